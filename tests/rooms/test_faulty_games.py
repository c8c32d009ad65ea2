"""A faulty plug-in hurts only its own rooms, and their players are told."""

import asyncio

import pytest

from fragata_game import (
    Away,
    Computers,
    Moved,
    Plugin,
    Ranked,
    Refusal,
    Resigned,
    Result,
    Seats,
    Status,
    TimeUp,
)
from fragata_server.housekeeping import tidy
from fragata_server.store.upkeep import Upkeep
from tests.support.noughts import PLUGIN, Began, Forfeited, Marked, Move, Noughts
from tests.support.servers import eventually, keep_time


def answering(kind, answer, **options):
    """Noughts, but for what it does with one kind of signal."""

    class Faulty(Noughts):
        def decide(self, state, signal, chance, now):
            return answer(state) if isinstance(signal, kind) else super().decide(state, signal, chance, now)

    return {"noughts": Plugin(type("Faulty", (Faulty,), options))}


def changed(**methods):
    return {"noughts": Plugin(type("Faulty", (Noughts,), methods))}


def refuse(*_):
    raise Refusal("illegal_move", "no", "No.")


def crash(*_):
    return 1 / 0


def told(part):
    return lambda state: state.get("fault") == part


@pytest.mark.parametrize(
    "answer",
    [
        lambda _: [],
        refuse,
        crash,
        lambda state: [Began(state.since)],
        lambda state: [Began(state.since + 1)],
        lambda _: [Forfeited("x", object())],
    ],
    ids=["nothing", "refusal", "crash", "same", "now", "unstorable"],
)
async def test_a_failed_deadline_writes_nothing_and_blocks_no_command(start_still, caplog, answer):
    async with start_still(answering(TimeUp, answer)) as (server, wire):
        code, x, o = await wire.seated("noughts", seconds_a_move=10)
        before = x.state["seq"]
        server.services.clock.advance(11)
        assert (await o.until(told("deadline")))["seq"] == before
        await keep_time(server)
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


@pytest.mark.parametrize(
    "methods",
    [
        {"seats": lambda *_: Seats("duel", (0, 1))},
        {"seats": lambda *_: Seats("duel", ("x", "o", "z"))},
        {"seats": lambda *_: Seats(2, ("x", "o"))},
        {"result": lambda *_: Result(1, "line")},
        {"deadline": lambda *_: "soon"},
    ],
    ids=["names", "count", "kind", "result", "deadline"],
)
async def test_a_summary_of_the_wrong_type_is_never_stored_where_the_lobby_reads(start_still, methods):
    async with start_still(changed(**methods)) as (_, wire):
        token = await wire.player()
        status, _ = await wire.call("POST", "/api/rooms", token, json={"game": "noughts", "listed": True})
        assert ((await wire.get("/api/rooms"))["rooms"], status) == ([], 500)


async def test_a_status_that_is_only_falsy_does_not_break_the_lobby(start_still):
    async with start_still(changed(status=lambda _, state: Status(state.since))) as (_, wire):
        code = await wire.room(await wire.player(), "noughts", listed=True)
        assert [room["code"] for room in (await wire.get("/api/rooms"))["rooms"]] == [code]


async def test_an_event_that_could_not_be_read_back_is_not_stored(start_still):
    async with start_still(answering(Moved, lambda _: [Marked(0, "noon")])) as (_, wire):
        code, x, _ = await wire.seated("noughts")
        assert (await x.refused("move", move={"square": 0}))[0] == "internal"
    async with start_still() as (_, wire):
        assert (await wire.join(code, x.token)).state["view"]["marks"] == "." * 9


async def test_a_view_that_fails_between_moves_closes_its_room_and_spoils_no_rename(still, monkeypatch):
    server, wire = still
    _, x, o = await wire.seated("noughts")
    duel = await wire.join(await wire.room(x.token), x.token)
    await duel.do("sit")
    monkeypatch.setattr(Noughts, "view", crash)
    player = await server.context.by_token(x.token)
    server.context.registry.rename(type(player)(player.id, "Anita"))
    await duel.until(lambda state: state["seats"]["west"]["name"] == "Anita")
    assert (await o.next("close"))["code"] == 1011


async def test_a_room_with_a_slow_command_does_not_hold_up_the_servers_clock(still, monkeypatch):
    server, wire = still
    _, x, _ = await wire.seated("noughts", seconds_a_move=10)
    append, began, finish = server.services.log.append, asyncio.Event(), asyncio.Event()

    async def slow(*args):
        began.set()
        await finish.wait()
        await append(*args)

    monkeypatch.setattr(server.services.log, "append", slow)
    moving = asyncio.create_task(x.do("move", move={"square": 0}))
    await began.wait()
    server.services.clock.time += 11
    try:
        await asyncio.wait_for(server.context.directory.keep_time(), 20)
    finally:
        finish.set()
    assert (await moving)["view"]["marks"] == "x........"


async def test_ranks_that_leave_a_seat_out_put_it_last(start_still):
    def result(_, state):
        return state.forfeit and Result("o", "resigned", {"o": 1})

    async with start_still(changed(result=result, ranked=Ranked(lambda options: options))) as (_, wire):
        peers = []
        for token in (await wire.player("Ana"), await wire.player("Ben")):
            _, link = await wire.call("POST", "/api/quick", token, json={"game": "noughts"})
            peers.append(await wire.join(link["code"], token))
        assert (await peers[0].do("resign"))["status"] == "over"
        (ended,) = (await wire.get("/api/me/history", peers[1].token))["rooms"]
        assert ended["rating_change"] > 0


async def test_a_resend_is_known_even_if_the_game_changed_the_move_that_it_was_given(start_still):
    def decide(self, state, signal, chance, now):
        if isinstance(signal, Moved):
            signal.move.square = 8 - signal.move.square
        return Noughts.decide(self, state, signal, chance, now)

    async with start_still(changed(decide=decide)) as (_, wire):
        _, x, _ = await wire.seated("noughts")
        first, again = [await x.ask("move", id="once", move={"square": 0}) for _ in range(2)]
        assert first["type"] == "ok"
        assert again == first
