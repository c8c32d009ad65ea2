"""A faulty plug-in hurts only its own rooms, and their players are told."""

import pytest

from fragata_game import Away, Computers, Moved, Plugin, Refusal, Resigned, TimeUp
from fragata_server.housekeeping import tidy
from fragata_server.store.upkeep import Upkeep
from tests.support.noughts import PLUGIN, Began, Move, Noughts
from tests.support.servers import eventually


def answering(kind, answer, **options):
    """Noughts, but for what it does with one kind of signal."""

    class Faulty(Noughts):
        def decide(self, state, signal, chance, now):
            return answer(state) if isinstance(signal, kind) else super().decide(state, signal, chance, now)

    return {"noughts": Plugin(type("Faulty", (Faulty,), options))}


def refuse(*_):
    raise Refusal("illegal_move", "no", "No.")


def crash(*_):
    return 1 / 0


def told(part):
    return lambda state: state.get("fault") == part


@pytest.mark.parametrize(
    "answer",
    [lambda _: [], refuse, crash, lambda state: [Began(state.since)]],
    ids=["nothing", "refusal", "crash", "same"],
)
async def test_a_failed_deadline_writes_nothing_and_blocks_no_command(start_still, caplog, answer):
    async with start_still(answering(TimeUp, answer)) as (server, wire):
        code, x, o = await wire.seated("noughts", seconds_a_move=10)
        before = x.state["seq"]
        server.services.clock.advance(11)
        assert (await o.until(told("deadline")))["seq"] == before
        await server.context.directory.keep_time()
        assert await server.context.log.due(10**6) == []
        state = await x.do("resign")
        assert (state["seq"], state["result"]["winner"], state.get("fault")) == (before + 1, "o", None)
        assert sum(code in record.getMessage() for record in caplog.records) == 1


@pytest.mark.parametrize(
    ("move", "kind"),
    [(crash, ()), (lambda *_: Move(0), ()), (lambda *_: Move(1), Moved)],
    ids=["crash", "illegal", "idle"],
)
async def test_a_failed_computer_is_reported_and_a_person_can_take_its_seat(start_still, move, kind):
    def mark_only_for_x(state):
        return [] if state.to_move == "o" else Noughts().decide(state, Moved("x", Move(0)), None, 0)

    games = answering(kind, mark_only_for_x, computers=Computers(lambda _: {"o": "robot"}, move))
    async with start_still(games) as (_, wire):
        token = await wire.player()
        x = await wire.join(code := await wire.room(token, "noughts"), token)
        await x.do("sit")
        seq = (await x.do("move", move={"square": 0}))["seq"]
        assert (await x.until(told("computer")))["seq"] == seq
        await x.do("open_seat")
        friend = await wire.join(code, await wire.player("Ben"))
        assert "fault" not in await friend.do("sit")


async def test_a_game_that_always_answers_an_absence_is_not_asked_again_for_its_own_answer(start_still):
    async with start_still(answering(Away, lambda _: [Began(0)])) as (server, wire):
        code, x, o = await wire.seated("noughts")
        room, before = server.context.registry.loaded[code], x.state["seq"]
        await o.ws.close()
        await eventually(room.absences)
        server.services.clock.advance(5)
        await x.until(lambda state: state["seq"] > before)
        await x.ws.close()
        await eventually(lambda: not room.busy)
        assert room.room.seq <= before + 3


async def test_a_game_that_ignores_a_resignation_says_so(start_still):
    async with start_still(answering(Resigned, lambda _: None)) as (_, wire):
        _, x, _ = await wire.seated("noughts")
        assert await x.refused("resign") == ("illegal_move", "cannot_resign")


async def test_the_rooms_of_a_game_that_is_not_installed_wait_quietly_and_open_once_it_is(
    start_still, caplog, monkeypatch
):
    monkeypatch.setattr("fragata_server.store.upkeep.ROOMS_A_ROUND", 1)
    async with start_still() as (server, wire):
        code, x, _ = await wire.seated("noughts", listed=True, seconds_a_move=10)
        await x.do("move", move={"square": 4})
        await server.db.write([("UPDATE rooms SET changed = 0", ())])
        other, *_ = await wire.battle()
        await server.db.write([("UPDATE rooms SET changed = 1 WHERE code = ?", (other,))])
    async with start_still({}) as (server, wire):
        context = server.context
        for _ in range(2):
            await tidy(context, Upkeep(server.db, context.settings))
        assert (await wire.get(f"/api/rooms/{other}"))["status"] == "over"
        assert await context.log.due(10**6) == []
        assert await wire.turned_away(code) == ("game_not_installed", 4500)
        assert (await wire.get("/api/rooms"))["rooms"] == []
        assert not caplog.records
    async with start_still({"noughts": PLUGIN}) as (server, wire):
        back = await wire.join(code, x.token)
        assert (back.state["status"], back.state["view"]["marks"]) == ("playing", "....x....")
        server.services.clock.advance(11)
        assert (await back.until(lambda state: state["result"]))["result"]["reason"] == "timeout"
