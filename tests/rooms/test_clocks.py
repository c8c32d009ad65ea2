"""Nobody loses time for the server's fault, and nobody gains any by their own doing."""

import asyncio
import contextlib
import signal
import sys
from types import SimpleNamespace

import pytest

from fragata_server import clock as uptime
from fragata_server.rooms.failures import unavailable
from tests.support.noughts import PLUGIN
from tests.support.servers import ManualClock, eventually, keep_time
from tests.support.wire import Wire

CHESS = {"seconds": 60, "increment": 0}
FORWARD = {"turn": 1, "orders": ["forward"]}


@pytest.fixture
def host(monkeypatch):
    """An `Uptime` on a host whose event loop, monotonic clock and date are moved by hand."""
    loop = ManualClock()
    host = SimpleNamespace(run=loop.advance, frozen=0.0, asleep=0.0)
    system = SimpleNamespace(
        monotonic=lambda: loop.time + host.frozen, time=lambda: loop.time + host.frozen + host.asleep
    )
    monkeypatch.setattr(uptime, "time", system)
    monkeypatch.setattr(uptime, "asyncio", SimpleNamespace(get_running_loop=lambda: loop))
    host.clock = uptime.Uptime(100)
    return host


@pytest.mark.parametrize("how", ["frozen", "asleep"])  # on Windows, sleep looks like a freeze
def test_uptime_leaves_out_a_freeze_and_a_sleep_and_says_how_long_they_were(host, how):
    host.run(10.1)
    assert (host.clock.now(), host.clock.stood_still()) == (pytest.approx(110.1), 0)
    setattr(host, how, 3600)
    assert host.clock.now() == pytest.approx(110.1)  # before any timer has run
    host.run(5)
    assert host.clock.now() == pytest.approx(115.1, abs=uptime.TICK)
    assert host.clock.stood_still() == pytest.approx(3600, abs=uptime.TICK)


def test_a_timer_that_a_freeze_has_brought_forward_waits_for_its_time(host):
    fired = []
    timer = host.clock.call_later(10, lambda: fired.append(host.clock.now()))
    host.run(1)
    host.frozen = 60
    timer._handle.cancel()
    timer._fire()  # as a real event loop would
    host.run(10)
    assert fired == [pytest.approx(110, abs=uptime.PRECISION)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
async def test_a_move_sent_to_a_frozen_process_is_in_time_and_countdowns_are_corrected(process):
    async with Wire(process.url) as wire:
        _, idle, _ = await wire.battle(clock=CHESS)
        _, mover, _ = await wire.battle(clock={"seconds": 4})
        process.popen.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(0.2)
            await mover.send(type="move", id="during", move=FORWARD)
            await asyncio.sleep(4)
        finally:
            process.popen.send_signal(signal.SIGCONT)
        assert (await mover.next("ok", "error"))["type"] == "ok"
        before, after = idle.state, await idle.next("state")
        assert (after["seq"], after["status"]) == (before["seq"], "playing")
        assert after["remaining"] < before["remaining"]


@contextlib.asynccontextmanager
async def busy(server, code):
    """The room's queue waits, as behind a slow command."""
    room = server.context.registry.loaded[code].room
    async with room._queue:
        yield room


async def test_a_move_counts_from_its_arrival_and_the_next_turn_from_when_it_is_shown(start_still):
    async with start_still() as (server, wire):
        clock = server.services.clock
        code, mover, other = await wire.battle(clock=CHESS)
        clock.advance(59.99)
        async with busy(server, code) as room:
            moving = asyncio.create_task(mover.do("move", move=FORWARD))
            await eventually(lambda: room.queued)
            clock.advance(100)  # past both captains' time, and the timer joins the queue
            await asyncio.sleep(0)
        state = await moving
        assert (state["status"], state["remaining"]) == ("playing", 60)
        assert state["view"]["clocks"][state["you"]] == 0.01
        clock.advance(20)
        await keep_time(server)
    async with start_still() as (server, wire):  # what was given back outlives the server
        back = await wire.join(code, other.token)
        assert back.state["remaining"] == 40
        server.services.clock.advance(40)
        assert (await back.until(lambda state: state["result"]))["result"]["reason"] == "timeout"


async def test_a_move_that_arrives_late_is_refused_even_if_the_timer_has_not_run(still):
    server, wire = still
    _, x, _ = await wire.seated("noughts", seconds_a_move=10)
    server.services.clock.time += 10.01
    assert await x.refused("move", move={"square": 0}) == ("illegal_move", "game_over")


async def test_a_slow_command_that_begins_no_turn_earns_its_sender_no_time(still):
    server, wire = still
    code, mover, _ = await wire.battle(clock=CHESS)
    async with busy(server, code) as room:
        offering = asyncio.create_task(mover.do("move", move={"draw": True}))
        await eventually(lambda: room.queued)
        server.services.clock.advance(25)
    assert (await offering)["remaining"] == 35


async def test_clocks_and_absences_stand_still_while_the_disk_refuses_writes(still, monkeypatch):
    server, wire = still
    clock = server.services.clock
    code, x, o = await wire.seated("noughts", seconds_a_move=10)
    await o.ws.close()
    await eventually(server.context.registry.loaded[code].absences)
    clock.advance(2)
    await keep_time(server)

    async def refuse(*_):
        raise unavailable()

    with monkeypatch.context() as full:
        full.setattr(server.db, "write", refuse)
        full.setattr(type(server.services.log), "failing", True)
        assert await x.refused("move", move={"square": 0}) == ("unavailable", "unavailable")
        clock.advance(500)
        assert (await x.next("state"))["remaining"] == 8
    assert (await x.ask("claim"))["details"]["seconds"] == 88
    assert (await x.do("move", move={"square": 0}))["remaining"] == 10
    new = await wire.room(x.token, "noughts", seconds_a_move=10)
    for token in (x.token, o.token):
        await (await wire.join(new, token)).do("sit")
    clock.advance(4)
    assert [(await wire.get(f"/api/rooms/{each}"))["remaining"] for each in (code, new)] == [6, 6]


async def test_a_room_whose_game_was_missing_starts_its_turn_again_but_only_once(start_still):
    async with start_still() as (server, wire):
        code, x, _ = await wire.seated("noughts", seconds_a_move=10)
    async with start_still({}, rooms_per_player=1) as (server, wire):
        await wire.room(x.token)  # the other does not count
        assert (await wire.call("POST", "/api/rooms", x.token, json={"game": "frigates"}))[0] == 429
        server.services.clock.time += 5000
        await keep_time(server)
    for left in (10, 7):
        async with start_still({"noughts": PLUGIN}) as (server, wire):
            assert (await wire.join(code, x.token)).state["remaining"] == left
            server.services.clock.advance(3)
            await keep_time(server)
    async with start_still({"noughts": PLUGIN}) as (server, wire):
        server.services.clock.time += 4
        await keep_time(server)  # with nobody asking for the room
        assert server.context.registry.loaded[code].status == "over"
