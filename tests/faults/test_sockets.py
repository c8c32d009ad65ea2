"""Too many clients at once, and clients that stop half way."""

import asyncio
import contextlib
import json
import socket
import sys
import time

import pytest

from fragata_client import Client
from fragata_server.app import serving
from fragata_server.net import sockets as server_socket
from fragata_server.timings import Timings
from tests.faults.crowd import Crowd
from tests.faults.gauges import FLAGS, gauges_when
from tests.faults.restartable_server import RestartableServer
from tests.faults.scale import PATIENCE, sized
from tests.support.bare import UPGRADE, Bare, frame_head
from tests.support.servers import ManualClock, eventually, local_settings
from tests.support.wire import Wire

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
    pytest.mark.usefixtures("many_descriptors"),
    pytest.mark.timeout(sized(120, 1800)),
]


def framed(kind):
    text = json.dumps({"type": kind}).encode()
    return frame_head(len(text)) + text


async def bare_socket(stack, url, data):
    """It sends that, and never reads."""
    return (await Bare.open(stack, url, data)).socket


def established(bare):
    return bare.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1) == b"\1"


async def test_everyone_comes_back_at_once_after_a_crash_and_moves_made_meanwhile_count(tmp_path):
    rooms, each = sized(5, 100), 10
    with RestartableServer(*FLAGS) as server:
        crowd, players = Crowd(server.url, 0), []
        async with contextlib.AsyncExitStack() as stack:
            for _ in range(rooms):
                client = await Client.login(server.url, "Ana", remember=False)
                code = (await client.create_room("hangman")).code
                players.append(await stack.enter_async_context(crowd.visit(code, client.token)))
                await players[-1].sit()
                for _ in range(each - 1):
                    await stack.enter_async_context(crowd.visit(code))
            server.kill()
            moves = asyncio.gather(*(player.move({"guess": "a"}) for player in players))
            await eventually(lambda: not any(room.connected for room in crowd.present), PATIENCE)
            await asyncio.to_thread(server.start)
            began = time.monotonic()
            await eventually(lambda: all(room.state.seq == 2 for room in crowd.present), PATIENCE)
            print(f"{len(crowd.present)} clients were back in {time.monotonic() - began:.1f} s")
            views = {state.code: state.view for state in await moves}
            assert all(room.state.view == views[room.code] for room in crowd.present)
            await gauges_when(server.url, lambda read: read["sockets"] == rooms * each)
    assert crowd.audit(tmp_path / "data/fragata.db")["acknowledged"] == 2 * rooms


async def test_sockets_that_fall_silent_at_any_stage_are_dropped():
    count, settings = sized(5, 200), local_settings(rate_limits="off")
    async with serving(settings, {}, make_clock=ManualClock) as server, Wire(server.url) as wire:
        code = await wire.room(await wire.player())
        upgrade, hello = UPGRADE.format(code=code).encode(), framed("hello")
        stages = [b"", upgrade[:40], upgrade, upgrade + hello, upgrade + hello + hello[:9]]
        with contextlib.ExitStack() as stack:
            silent = [await bare_socket(stack, server.url, data) for data in stages * count]
            presence = (await server.context.registry.room(code)).presence
            await eventually(lambda: len(presence.attendees()) == 2 * count, PATIENCE)
            assert all(map(established, silent))

            def all_dropped():
                server.services.clock.advance(5)
                return not any(map(established, silent)) and not server.context.sockets.open

            await eventually(all_dropped, PATIENCE)
        assert not presence.attendees()
        assert not server.context.sockets.by_address


async def test_watchers_that_never_read_are_dropped_and_hold_nobody_up():
    count, side = sized(3, 50), 1024
    timings = sized(Timings(socket_stuck=0.5), Timings())
    async with serving(local_settings(frame_budget=8192), {}, timings=timings) as server:
        client = await Client.login(server.url, "Ana")
        # Under this rule the board stays noise, which does not compress.
        code = (await client.create_room("life", {"rows": side, "cols": side, "rule": "Replicator"})).code
        async with client.join(code) as driver, contextlib.AsyncExitStack() as stack:
            greeting = UPGRADE.format(code=code).encode() + framed("hello")
            deaf = [await bare_socket(stack, server.url, greeting) for _ in range(count)]
            sockets, most = server.context.sockets.open, 0
            await eventually(lambda: len(sockets) == count + 1, PATIENCE)
            await driver.move({"run": 30})
            async with asyncio.timeout(PATIENCE):
                while len(sockets) > 1:
                    shown = (await eventually(lambda: driver.picture)).generation
                    await eventually(lambda shown=shown: driver.picture.generation > shown + 3, PATIENCE)
                    most = max(most, *(each._transport.get_write_buffer_size() for each in sockets), 0)
                    for bare in deaf:  # they still talk, so it is not for silence that they are dropped
                        with contextlib.suppress(OSError):
                            bare.send(framed("ping"))
            assert [each.player is not None for each in sockets] == [True]
            assert not (await driver.move({"pause": True})).view["running"]
    print(f"{count} watchers that never read: at most {most} bytes were kept for one")
    assert most < server_socket.BEHIND + 2 * side * side // 8
