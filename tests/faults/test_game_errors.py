"""A fault is put into a real game's code, for the one room whose options hold the number 13."""

import pytest

from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.life.stream import LifeStream
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD

PASS = {"turn": 1, "orders": []}


class Fault:
    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self.hits = 0

    def put(self, kind, method, unlucky):
        sound = getattr(kind, method)

        def faulty(game, *args):
            if unlucky(*args):
                self.hits += 1
                raise ZeroDivisionError("a fault put here by a test")
            return sound(game, *args)

        self._monkeypatch.setattr(kind, method, faulty)

    def mend(self):
        self._monkeypatch.undo()


@pytest.fixture
def fault():
    """A test asks for this before its server, which then has to stop with the fault still there."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        yield Fault(monkeypatch)


def unlucky_duel(state, *_):
    return state.options.quiet_turns == 13


def unlucky_board(state, *_):
    return state.original.rows == 13


async def alone(wire, game, **options):
    token = await wire.player()
    code = await wire.room(token, game, **options)
    peer = await wire.join(code, token, "msgpack")
    await peer.do("sit")
    return code, peer


async def others_play_on(wire, neighbour):
    """A duel that was under way, and new rooms that need the same threads as the faulty one."""
    await neighbour.do("move", move=PASS)
    _, captain = await alone(wire, "frigates", opponent="cadet")
    await captain.do("move", move={"build": IRONCLAD})
    await captain.until(lambda state: state["view"]["phase"] == "battle")
    _, driver = await alone(wire, "life", library="glider")
    await driver.do("move", move={"run": 1000, "turns": 3})
    await driver.until(lambda state: state["view"]["generation"] == 3)
    await wire.get("/api/rooms")


@pytest.mark.parametrize("method", ["decide", "evolve"])
async def test_a_fault_in_the_rules_refuses_that_move_and_changes_nothing(fault, wire, caplog, method):
    (code, mover, _), (_, neighbour, _) = await wire.battle(quiet_turns=13), await wire.battle()
    before = mover.state["seq"]
    fault.put(Frigates, method, unlucky_duel)
    assert (await mover.refused("move", move=PASS))[0] == "internal"
    assert code in caplog.text
    await others_play_on(wire, neighbour)
    fault.mend()
    assert (await mover.do("move", move=PASS))["seq"] == before + 1


async def test_a_fault_in_a_view_closes_that_room_and_keeps_the_move(fault, server, wire, caplog):
    (code, mover, _), (_, neighbour, _) = await wire.battle(quiet_turns=13), await wire.battle()
    before = mover.state["seq"]
    fault.put(Frigates, "view", unlucky_duel)
    assert await mover.ask("move", id="x", move=PASS) == {"type": "close", "code": 1011}
    assert code in caplog.text
    assert (await wire.call("GET", f"/api/rooms/{code}"))[0] >= 500
    await others_play_on(wire, neighbour)
    fault.mend()
    back = await wire.join(code, mover.token)
    assert back.state["seq"] == before + 1
    assert await back.ask("move", id="x", move=PASS) == {"type": "ok", "id": "x", "seq": before + 1}


@pytest.mark.parametrize("method", ["advance", "picture"])
async def test_a_fault_in_a_stream_stops_only_its_own_board_and_its_people_are_told(
    fault, wire, caplog, method
):
    _, neighbour, _ = await wire.battle()
    code, driver = await alone(wire, "life", rows=13, seed=1)
    fault.put(LifeStream, method, unlucky_board)
    await driver.do("move", move={"run": 1000})
    await driver.until(lambda state: state.get("fault") == "stream")
    assert code in caplog.text
    await others_play_on(wire, neighbour)
    fault.mend()
    assert "fault" not in await driver.do("move", move={"run": 1000})
    await driver.until(lambda state: state["view"]["generation"] > 5)
    assert (await driver.do("resign"))["status"] == "over"


async def test_whoever_comes_to_a_room_that_cannot_be_shown_is_turned_away_and_forgotten(fault, server, wire):
    code = await wire.room(await wire.player(), quiet_turns=13)
    fault.put(Frigates, "view", unlucky_duel)
    peer = await wire.open(code)
    await peer.send(type="hello")
    assert (await peer.receive())["code"] == "internal"
    await peer.ws.close()
    await eventually(lambda: not server.context.sockets.open)
    assert not any(room.presence.attendees() for room in server.context.registry.loaded.values())


async def test_a_room_that_cannot_be_loaded_does_not_hold_up_other_rooms_deadlines(fault, still):
    server, wire = still
    registry, codes = server.context.registry, []
    for quiet_turns, seconds in ((13, 100), (30, 110)):
        codes.append((await wire.battle(quiet_turns=quiet_turns, clock={"seconds": seconds}))[0])
    await registry.drain()
    registry.loaded.clear()
    registry.draining = False
    fault.put(Frigates, "status", unlucky_duel)
    server.services.clock.time += 200
    await server.context.directory.keep_time()
    assert fault.hits
    await eventually(lambda: registry.loaded[codes[1]].status == "over")
    assert await server.context.log.due(10**6) == []  # so it is not replayed again in every round


async def test_a_board_that_cannot_be_saved_does_not_spoil_a_stop(fault, start_still):
    async with start_still() as (_, wire):
        _, driver = await alone(wire, "life", rows=13)
        await driver.do("move", move={"step": 1})
        fault.put(LifeStream, "checkpoint", unlucky_board)
    assert fault.hits
