import asyncio
import socket

import pytest

from fragata_server.net.sockets import BEHIND
from fragata_server.rooms.failures import Uncertain
from fragata_server.rooms.registry import IDLE_AFTER
from fragata_shared.messages import Notice
from tests.support.servers import eventually
from tests.support.wire import duel_result


async def test_a_fourth_game_runs_through_real_sockets(still):
    _, wire = still
    code, x, o = await wire.seated("noughts")
    for peer, square in [(x, 0), (o, 3), (x, 1), (o, 4)]:
        await peer.do("move", move={"square": square})
    assert await x.refused("move", move={"square": 4}) == ("illegal_move", "square_taken")
    assert (await x.do("move", move={"square": 2}))["result"] == duel_result("x", "line", "xo")
    assert await wire.get(f"/api/rooms/{code}/record") == "0 3 1 4 2"


async def test_nothing_is_acknowledged_or_shown_before_it_is_on_disk(server, wire, monkeypatch):
    code, mover, other = await wire.battle()
    write, asked, allowed = server.db.write, asyncio.Event(), asyncio.Event()

    async def slow_write(*args):
        asked.set()
        await allowed.wait()
        await write(*args)

    monkeypatch.setattr(server.db, "write", slow_write)
    answer = asyncio.create_task(mover.ask("move", move={"turn": 1, "orders": []}))
    await asked.wait()
    try:
        await other.send(type="ping")
        await other.next("pong")
        assert other.state["view"]["turn"] == (await wire.get(f"/api/rooms/{code}"))["view"]["turn"] == 1
        assert not answer.done()
    finally:
        allowed.set()  # or a failure would hold up the server's drain
    assert (await answer)["type"] == "ok"


@pytest.mark.parametrize("stored", [True, False])
async def test_a_write_in_doubt_closes_the_socket_and_the_resend_settles_it(
    server, wire, monkeypatch, stored
):
    code, mover, _ = await wire.battle()
    write, seq, move = server.db.write, mover.state["seq"], {"turn": 1, "orders": ["forward"]}

    async def doubtful_write(*args):
        if stored:
            await write(*args)
        raise Uncertain

    monkeypatch.setattr(server.db, "write", doubtful_write)
    assert await mover.ask("move", id="x", move=move) == {"type": "close", "code": 1011}
    monkeypatch.setattr(server.db, "write", write)
    again = await wire.join(code, mover.token)
    assert again.state["seq"] == seq + stored
    assert await again.ask("move", id="x", move=move) == {"type": "ok", "id": "x", "seq": seq + 1}


async def test_a_fault_in_a_game_changes_nothing(still, monkeypatch):
    server, wire = still
    _, x, _ = await wire.seated("noughts")
    with monkeypatch.context() as patch:
        patch.setattr(server.context.registry.games["noughts"], "evolve", lambda *_: 1 / 0)
        assert await x.refused("move", move={"square": 0}) == ("internal", "internal")
    assert (await x.do("move", move={"square": 0}))["seq"] == 3


async def test_joining_a_room_as_it_leaves_memory_finds_one_room(still):
    server, wire = still
    registry, token = server.context.registry, await wire.player()
    code = await wire.room(token)

    async def keep_evicting():
        while True:
            for room in registry.loaded.values():
                room.presence.last_left_at = -IDLE_AFTER
            registry.evict_idle()
            await asyncio.sleep(0)

    evicting = asyncio.create_task(keep_evicting())
    for seq in range(1, 21):
        player, watcher = await asyncio.gather(wire.join(code, token), wire.join(code))
        await player.do("sit" if seq % 2 else "stand")
        await watcher.until(lambda state, seq=seq: state["seq"] == seq)
        await asyncio.gather(player.ws.close(), watcher.ws.close())
        await eventually(lambda: code not in registry.loaded)
    evicting.cancel()


async def test_a_deadline_outlives_eviction_and_does_not_run_while_the_server_is_down(start_still):
    async with start_still() as (server, wire):
        code, x, o = await wire.seated("noughts", seconds_a_move=1000)
        await asyncio.gather(x.ws.close(), o.ws.close())
        await eventually(lambda: not server.context.sockets.open)
        server.services.clock.advance(600)
        await eventually(lambda: code not in server.context.registry.loaded)
    async with start_still() as (server, wire):
        clock, loaded = server.services.clock, server.context.registry.loaded
        assert (clock.now(), loaded) == (600, {})
        assert await server.context.log.due(999) == []
        clock.advance(400)
        await eventually(lambda: clock.advance(1) or (code in loaded and loaded[code].status == "over"))
        assert (await wire.get(f"/api/rooms/{code}"))["result"] == duel_result("o", "timeout", "xo")


async def stall(server, wire, code, mover, other):
    """A watcher that has stopped reading, and twenty turns that are played while it is behind."""
    others = set(server.context.sockets.open)
    reader = await wire.join(code)
    [served] = server.context.sockets.open - others
    reader.link = reader.ws._conn.transport
    # Fixed sizes, or the kernel may grow its buffers until they hold all that is sent.
    served._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2**16)
    reader.link.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**16)
    reader.link.pause_reading()
    served.answer(Notice("x" * 2**20))
    unsent = served._transport.get_write_buffer_size()
    for turn in range(1, 21):
        await (mover if turn % 2 else other).do("move", move={"turn": turn, "orders": []})
    assert BEHIND < served._transport.get_write_buffer_size() <= unsent
    return reader, served


async def test_a_stuck_reader_holds_nobody_up_and_skips_to_the_newest_state(still):
    server, wire = still
    reader, _ = await stall(server, wire, *await wire.battle(quiet_turns=1000))
    reader.link.resume_reading()
    newest = asyncio.create_task(reader.until(lambda state: state["view"]["turn"] == 21))
    await eventually(lambda: server.services.clock.advance(0.01) or newest.done())
    await newest
    assert [each["view"]["turn"] for each in reader.seen if each["type"] == "state"] == [1, 21]


async def test_a_reader_that_stays_stuck_is_aborted(still):
    server, wire = still
    _, served = await stall(server, wire, *await wire.battle(quiet_turns=1000))
    server.services.clock.advance(server.services.timings.socket_stuck + 1)
    await eventually(lambda: served not in server.context.sockets.open)
    assert len(server.context.sockets.open) == 2
