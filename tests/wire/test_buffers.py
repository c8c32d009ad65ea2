"""Bytes and connections that are held, and who gives way when there are too many."""

import asyncio
import contextlib
import gc
import json
import tracemalloc
from dataclasses import dataclass

import pytest

from fragata_server.net.buffers import Buffers
from fragata_server.net.turns import FOR_A_PLAYER, Turns
from fragata_server.timings import Timings
from tests.support.bare import UPGRADE, Bare, frame_head, get, post
from tests.support.servers import ManualClock, eventually

KIB = 2**10


@dataclass(eq=False)
class Holder:
    address: str
    player: str | None = None
    moved_at: float = 0
    evicted: bool = False

    def evict(self):
        self.evicted = True


def evicted(*holdings, clock=None):
    """The places of those that are evicted from a budget of 100, as each takes its size in turn."""
    buffers = Buffers(100, clock or ManualClock())
    for holder, size in holdings:
        buffers.hold(holder, size)
    return [place for place, (holder, _) in enumerate(holdings) if holder.evicted]


def test_one_player_may_use_the_whole_budget_and_one_transfer_may_pass_it():
    assert evicted(*((Holder("a"), 25) for _ in range(4))) == []
    assert evicted((Holder("a"), 500)) == []


@pytest.mark.parametrize("bystander", [("b", None), ("a", "ben")])
def test_the_heaviest_loses_its_newest_to_a_bystander_at_any_address(bystander):
    assert evicted(*((Holder("a"), 25) for _ in range(4)), (Holder(*bystander), 20)) == [3]


def test_many_players_at_one_address_count_together():
    assert evicted(*((Holder("a", str(n)), 10) for n in range(10)), (Holder("b"), 20)) == [8, 9]


def test_a_stalled_transfer_goes_before_a_newcomer_that_is_as_heavy():
    stalled = [(Holder("a", str(n), moved_at=10 * n), 50) for n in range(2)]
    assert evicted(*stalled, (Holder("a", "ben", moved_at=10), 50), clock=ManualClock(10)) == [0]


def test_a_bystander_is_spared_even_while_the_evicted_have_not_let_go():
    assert evicted((Holder("a"), 100), (Holder("a"), 100), (Holder("b"), 30)) == [0, 1]


@pytest.fixture
async def tight(start_still):
    async with start_still(max_buffered=1) as (server, wire), contextlib.AsyncExitStack() as stack:
        yield server.context.connections, wire, lambda data: Bare.open(stack, wire.url, data)


async def test_an_upload_is_refused_unread_with_no_token_or_on_a_route_that_takes_no_file(tight):
    connections, _, bare = tight
    assert (await (await bare(post("/api/rooms", 900 * KIB))).answer())[0] == 401
    status, error = await (await bare(post("/api/players", 17 * KIB))).answer()
    assert (status, error["details"]) == (413, {"limit": 16})
    assert connections.buffers.total == 0


async def test_a_body_of_no_declared_length_is_limited_too(wire):
    async def chunks():
        for _ in range(3):
            yield b" " * 8 * KIB

    assert (await wire.call("POST", "/api/players", data=chunks()))[0] == 413


async def test_uploads_that_stop_short_are_refused_by_name_to_make_room_for_a_classmates(tight):
    connections, wire, bare = tight
    greedy, uploads = await wire.player(), []
    for count in (1, 2):
        uploads.append(await bare(post("/api/rooms", 500 * KIB, greedy) + b" " * 100 * KIB))
        await eventually(lambda count=count: connections.buffers.total == count * 500 * KIB)
    assert await wire.room(await wire.player(), "hangman", words="ancla\n" * 20_000)
    status, error = await uploads[1].answer()
    assert (status, error["details"]["setting"]) == (429, "max_buffered")
    uploads[0].socket.close()
    await eventually(lambda: connections.buffers.total == 0)


async def test_downloads_that_are_never_read_fill_only_their_own_share(tight):
    connections, wire, bare = tight
    token = await wire.player()
    path = f"/api/rooms/{await wire.room(token, 'life', rows=800, cols=800)}/record?format=cells"
    unread = await bare(get(path))
    await eventually(lambda: connections.buffers.total > 600_000)
    status, error = await wire.call("GET", path)
    assert (status, error["details"]["setting"]) == (429, "max_buffered")
    unread.socket.close()
    await eventually(lambda: connections.buffers.total == 0)
    assert (await wire.get(path, token)).count("\n") >= 800


@pytest.mark.parametrize("timings", [Timings(download_slice=0.05)])
async def test_a_download_that_stops_is_cut_off(tight):
    connections, wire, bare = tight
    code = await wire.room(await wire.player(), "life", rows=800, cols=800)
    unread = await bare(get(f"/api/rooms/{code}/record?format=cells"))
    await unread.read_until(b"200 OK")
    await eventually(lambda: connections.count == connections.buffers.total == 0)


@pytest.fixture
def large_blocks():
    """Counts those allocated since the test began. The collector is off, as it nearly is in a busy server."""
    gc.disable()
    tracemalloc.start()
    yield lambda: sum(trace.size > 500 * KIB for trace in tracemalloc.take_snapshot().traces)
    tracemalloc.stop()
    gc.enable()


async def test_a_transfer_that_is_cut_short_frees_its_bytes_at_once(tight, large_blocks):
    connections, wire, bare = tight
    token = await wire.player()
    path = f"/api/rooms/{await wire.room(token, 'life', rows=900, cols=900)}/record?format=cells"
    upload = post("/api/rooms", 900 * KIB, token) + b" " * 800 * KIB
    await wire.call("HEAD", path)
    await wire.get("/api/server")  # by now the server has let go of that answer
    before = large_blocks()
    for request in (get(path), upload) * 3:
        link = await bare(request)
        await eventually(lambda: connections.buffers.total > 800_000 and large_blocks() > before)
        link.socket.close()
        await eventually(lambda: connections.count == connections.buffers.total == 0)
    await eventually(lambda: large_blocks() <= before)


async def test_messages_that_never_end_are_counted_and_their_socket_is_told_why(tight):
    connections, wire, bare = tight
    code, west, _ = await wire.seated()
    unfinished = UPGRADE.format(code=code).encode() + frame_head(900 * KIB) + b" " * 600 * KIB
    await bare(unfinished)
    await eventually(lambda: connections.buffers.total > 600 * KIB)
    await (await bare(unfinished)).read_until(b"max_buffered")
    await west.do("chat", text="hi", padding="a" * 100 * KIB)


async def test_nothing_stays_counted_after_requests_and_messages_of_any_size(tight):
    _, wire, bare = tight
    link = await bare(b"")
    for size in (20, 20 * KIB):
        await link.send(post("/api/players", size) + json.dumps({"name": "Ana"}).encode().ljust(size))
        await link.answer()
    await link.send(get("/healthz"))
    await link.answer()
    [plain] = [each for own in tight[0]._plain.values() for each in own]
    assert plain.unhandled == 0
    _, west, east = await wire.seated()
    for peer in (west, east):
        for size in (1, 200, 70 * KIB):
            await peer.do("chat", text="hi", padding="ñ" * size)
    await eventually(lambda: tight[0].buffers.total == 0)


async def test_a_class_that_is_slow_to_take_one_large_frame_holds_one_copy_of_it(tight):
    connections, wire, bare = tight
    code = await wire.room(await wire.player(), "life", rows=2000, cols=2000, density=0.5)
    hello = json.dumps({"type": "hello"}).encode()
    pupils = [
        await bare(UPGRADE.format(code=code).encode() + frame_head(len(hello)) + hello) for _ in range(5)
    ]
    sockets = connections.buffers._held
    clock = connections.clock
    await eventually(lambda: clock.advance(0.05) or len(sockets) == len(pupils))
    assert 490_000 < connections.buffers.total < 510_000


async def test_past_its_count_of_plain_connections_an_address_loses_the_oldest(start_still):
    async with start_still(sockets_per_address=1) as (_, wire), contextlib.AsyncExitStack() as stack:
        oldest, newer, *_ = [await Bare.open(stack, wire.url, b"GET") for _ in range(4)]
        await wire.player()
        assert await oldest.receive() == b""
        await newer.send(get("/healthz")[3:])
        assert (await newer.answer())[0] == 200


async def test_a_burst_of_requests_waits_behind_itself_and_not_before_a_classmate():
    turns, started, finish = Turns(seconds=1000), [], asyncio.Event()

    async def request(token):
        async with turns.request("a", token):
            started.append(token)
            await finish.wait()

    requests = asyncio.gather(*map(request, ["greedy"] * 50 + ["ben"]))
    await eventually(lambda: "ben" in started)
    assert started.count("greedy") == FOR_A_PLAYER
    finish.set()
    await requests


@pytest.mark.parametrize("timings", [Timings(socket_dead=40)])
async def test_a_socket_whose_message_arrives_slowly_is_not_taken_for_dead(still):
    server, wire = still
    code, hello, sockets = await wire.room(await wire.player()), b'{"type": "hello"}', server.context.sockets
    async with contextlib.AsyncExitStack() as stack:
        slow = await Bare.open(
            stack, wire.url, UPGRADE.format(code=code).encode() + frame_head(len(hello)) + hello
        )
        await slow.read_until(b'"state"')
        [socket] = sockets.open
        for piece in [frame_head(15), b'{"type"', b':"ping"']:
            before = socket._connection.unhandled
            await slow.send(piece)
            await eventually(lambda before=before: socket._connection.unhandled > before)
            server.services.clock.advance(30)
            await sockets.sweep()
        await slow.send(b"}")
        await slow.read_until(b'"pong"')


async def test_reads_that_are_put_off_to_a_later_round_lose_nothing(wire, monkeypatch):
    monkeypatch.setattr("fragata_server.net.connections.READS_A_ROUND", 1)

    async def pupil():
        token = await wire.player()
        peer = await wire.join(await wire.room(token, "hangman", words="ancla" + " " * 600 * KIB), token)
        return (await peer.do("sit", padding="a" * 600 * KIB))["you"]

    assert await asyncio.gather(*(pupil() for _ in range(8))) == ["1"] * 8
