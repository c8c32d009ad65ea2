import asyncio
import socket
import struct
import zlib

from fragata_client import Client
from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded.engine import step
from fragata_server.games.life.rule import Rule
from fragata_server.rooms.failures import unavailable
from fragata_server.rooms.live import stream_jobs
from tests.support.servers import eventually

LIFE = Rule.parse("B3/S23")
SOUP = {"rows": 40, "cols": 50, "density": 0.35, "seed": 7}
BLOCK = [[0, 0], [0, 1], [1, 0], [1, 1]]


def soup(generation=0, rule=LIFE):
    return step(Board.random(**SOUP), rule, False, generation)


async def driver(wire, **options):
    token = await wire.player()
    code = await wire.room(token, "life", **(options or SOUP))
    peer = await wire.join(code, token, "msgpack")
    await peer.do("sit")
    return code, peer


async def view(peer, **move):
    return (await peer.do("move", move=move))["view"]


async def shows(room, board, generation):
    await eventually(
        lambda: room.picture and (room.picture.generation, room.picture.bits) == (generation, board.packed())
    )
    assert room.picture.cells() == board.cells()


def frames(peer):
    return [message for message in peer.seen if message["type"] == "frame"]


async def pass_time(server, peer, seconds):
    """Move the clock on, giving the room time for its work at each step."""
    for _ in range(round(seconds * 100)):
        server.services.clock.advance(0.01)
        await peer.send(type="ping")
        await peer.next("pong")


async def test_steps_jumps_and_runs_reach_the_right_board_for_a_late_watcher_too(wire):
    code, peer = await driver(wire)
    for move, generation in [({"step": 30}, 30), ({"step": -1}, 29), ({"goto": 5}, 5), ({"step": -9}, 0)]:
        seen = await view(peer, **move)
        assert (seen["generation"], seen["population"]) == (generation, soup(generation).population)
    assert (await view(peer, run=500, turns=60))["running"]
    async with Client(wire.url).join(code) as late:
        assert (await late.until(lambda state: not state.view["running"])).view["generation"] == 60
        await shows(late, soup(60), 60)


async def test_an_edit_replaces_the_future_and_reset_keeps_only_the_rule_and_the_first_drawing(wire):
    code, peer = await driver(wire)
    high = Rule.parse("B36/S23")
    first = soup().with_cells(BLOCK, [])
    async with Client(wire.url).join(code) as watcher:
        for move in [{"draw": {"alive": BLOCK}}, {"goto": 20}, {"goto": 10}, {"draw": {"dead": BLOCK}}]:
            seen = await view(peer, **move)
        assert seen["reached"] == 10
        await view(peer, rule="23/36")
        await view(peer, step=5)
        await shows(watcher, step(step(first, LIFE, False, 10).with_cells([], BLOCK), high, False, 5), 15)
        assert (await view(peer, goto=9))["rule"] == "B3/S23"
        await view(peer, goto=12)
        assert (await view(peer, reset=True))["rule"] == "B36/S23"
        await view(peer, step=12)
        await shows(watcher, step(first, high, False, 12), 12)


async def test_a_refused_move_leaves_the_board_as_it_was(server, wire, monkeypatch):
    code, peer = await driver(wire, rows=300, cols=300, seed=1)
    await view(peer, step=3)
    before = await wire.get(f"/api/rooms/{code}/record")
    for move in [
        {"load": {"pattern": "x = 3, y = 1\n3o?!"}},
        {"load": {"rows": 5000}},
        {"rule": "B9"},
        {"draw": {"alive": [[300, 0]]}},
        {"goto": 10**9},
    ]:
        assert (await peer.refused("move", move=move))[0] == "illegal_move"

    async def full_disk(*_):
        raise unavailable()

    with monkeypatch.context() as patch:
        patch.setattr(server.db, "write", full_disk)
        for move in [{"load": {}}, {"draw": {"alive": BLOCK}}]:
            assert (await peer.refused("move", move=move))[0] == "unavailable"
    await view(peer, step=0)
    assert await wire.get(f"/api/rooms/{code}/record") == before


async def test_the_owner_drives_and_may_open_or_hand_over_the_controls(wire):
    code, owner = await driver(wire)
    pupil = await wire.join(code, await wire.player("Ben"))
    assert await pupil.refused("move", move={"step": 1}) == ("not_seated", "not_seated")
    assert await pupil.refused("configure", shared=True) == ("unauthorized", "not_owner")
    await owner.do("configure", shared=True)
    await view(pupil, step=1)
    assert await pupil.refused("resign") == ("not_seated", "not_seated")
    await owner.do("configure", shared=False)
    await owner.do("open_seat", seat="driver")
    await pupil.do("sit")
    await view(pupil, step=1)
    assert (await view(owner, step=1))["generation"] == 3
    assert (await owner.do("resign"))["result"] == {"winner": None, "reason": "closed"}


async def test_a_json_socket_gets_the_documented_binary_frame(wire):
    code, peer = await driver(wire)
    await view(peer, step=4)
    data = (await (await wire.join(code)).next("frame"))["bytes"]
    form, rows, cols, _, base, generation, population = struct.unpack_from("!BHHIIQI", data)
    assert (form, rows, cols, base, generation, population) == (1, 40, 50, 0, 4, soup(4).population)
    assert zlib.decompress(data[25:]) == soup(4).packed()


async def test_frames_keep_to_thirty_a_second_and_are_differences_once_the_board_settles(still):
    server, wire = still
    _, peer = await driver(wire)
    while not frames(peer):
        await pass_time(server, peer, 0.01)
    await view(peer, goto=3000)
    await view(peer, run=10_000)
    while len(frames(peer)) < 21:
        await pass_time(server, peer, 0.01)
    assert server.services.clock.now() >= 18 / 30
    assert frames(peer)[-1]["base"] is not None
    assert len(frames(peer)[-1]["cells"]) < len(frames(peer)[0]["cells"]) / 3


async def test_a_busy_board_keeps_to_the_budget_of_bytes(start_still):
    async with start_still(frame_budget=10) as (server, wire):
        _, peer = await driver(wire, rows=200, cols=200, seed=1)
        await view(peer, run=30)
        while len(frames(peer)) < 6:
            await pass_time(server, peer, 0.01)
        assert (
            sum(len(frame["cells"]) for frame in frames(peer)[:-1]) <= server.services.clock.now() * 10 * 1024
        )


async def test_a_board_that_nobody_watches_stands_still_and_leaves_its_worker(still):
    server, wire = still
    others = set(stream_jobs._open)  # the workers here are threads, which all tests share
    code, peer = await driver(wire)
    [copy] = set(stream_jobs._open) - others
    await view(peer, run=100)
    while not any(frame["generation"] for frame in frames(peer)):
        await pass_time(server, peer, 0.01)
    await peer.ws.close()
    await eventually(lambda: not server.context.registry.loaded[code].busy)
    before = (await wire.get(f"/api/rooms/{code}"))["view"]
    server.services.clock.advance(100)
    await eventually(lambda: code not in server.context.registry.loaded)
    await eventually(lambda: copy not in stream_jobs._open)
    after = (await wire.get(f"/api/rooms/{code}"))["view"]
    assert before["generation"] == after["generation"] > 0
    assert after["running"]


async def test_a_slow_watcher_costs_one_frame_and_skips_ahead_to_a_whole_one(start_still):
    async with start_still(frame_budget=10**6) as (server, wire):
        code, peer = await driver(wire, rows=512, cols=512, seed=1)
        others = set(server.context.sockets.open)
        slow = await wire.join(code, encoding="msgpack")
        [served] = server.context.sockets.open - others
        served._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        slow.ws._conn.transport.pause_reading()
        for generation in range(1, 41):
            await view(peer, step=1)
            while not frames(peer) or frames(peer)[-1]["generation"] < generation:
                await pass_time(server, peer, 0.01)
        assert 0 < served._transport.get_write_buffer_size() < 80_000
        slow.ws._conn.transport.resume_reading()
        while not frames(slow) or frames(slow)[-1]["generation"] < 40:
            await pass_time(server, slow, 0.1)
        assert frames(slow)[-1]["base"] is None
        assert len(frames(slow)) < len(frames(peer))


async def test_a_long_run_adds_nothing_to_the_log(still):
    server, wire = still
    _, peer = await driver(wire)
    await view(peer, run=1000)
    while peer.state["view"]["generation"] < 500 or server.services.clock.now() < 5:
        await pass_time(server, peer, 0.1)
    assert await server.db.read(
        "SELECT count(*) FROM entries UNION ALL SELECT count(*) FROM checkpoints"
    ) == [
        (3,),
        (1,),
    ]


async def test_a_killed_room_returns_with_its_original_its_edits_their_undoing_and_a_recent_generation(
    process,
):
    client = await Client.login(process.url, "Ana")
    edited = soup(5).with_cells(BLOCK, [])
    async with client.join((await client.create_room("life", SOUP)).code) as room:
        await room.sit()
        for move in [{"step": 5}, {"draw": {"alive": BLOCK}}, {"run": 100}]:
            await room.move(move)
        seen = (await room.until(lambda state: state.view["generation"] > 300)).view["generation"]
        process.kill()
        await asyncio.to_thread(process.start)
        generation = (await room.move({"pause": True})).view["generation"]
        assert generation > seen - 250
        await shows(room, step(edited, LIFE, False, generation - 5), generation)
        await room.move({"goto": 6})
        await shows(room, step(edited, LIFE, False, 1), 6)
        await room.move({"reset": True})
        await shows(room, soup(), 0)
        await room.move({"load": {}})
        process.kill()
        await asyncio.to_thread(process.start)
        await room.move({"undo": True})
        assert (await room.move({"undo": True})).view["reached"] >= generation
        await shows(room, step(edited, LIFE, False, 1), 6)
