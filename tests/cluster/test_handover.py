"""A room passes from one node to another."""

import asyncio
from contextlib import AsyncExitStack

from fragata_client import Client
from fragata_server.cluster.messages import Answer
from fragata_shared.messages import Window
from tests.cluster.test_relay import duel, tap
from tests.rooms.test_life import driver, view
from tests.rooms.test_life_windows import GLIDER, glider, sees
from tests.support.servers import eventually
from tests.support.wire import RAIDER


async def test_a_socket_stays_open_while_its_room_passes_on_and_a_move_in_flight_is_made_once(start_node):
    async with start_node() as heir:
        async with start_node() as first:
            code, _, east = await duel(first, heir)
            watcher, seq = await heir.join(code), east.state["seq"]
            tap(first, lambda messages: any(isinstance(each, Answer) for each in messages))
            await east.send(type="move", id="x", move={"build": RAIDER})
            await eventually(lambda: first.node.registry.loaded[code].room.seq > seq)
        assert await east.next("ok") == {"type": "ok", "id": "x", "seq": seq + 1}
        await east.do("resign")
        assert (await watcher.until(lambda state: state["result"]))["seq"] == seq + 2


async def test_a_watcher_keeps_their_socket_and_their_window_when_a_third_node_takes_the_room(start_node):
    async with start_node() as relay, start_node() as heir, AsyncExitStack() as stack:
        open_room, taken = relay.node.open, asyncio.Event()

        async def after_the_heir(code):
            await taken.wait()
            return await open_room(code)

        async with start_node() as first:
            code, peer = await driver(first, **GLIDER)
            watcher = await stack.enter_async_context(Client(relay.url).join(code))
            await watcher.look(Window(8, 8, "0", "0"))
            await sees(watcher, 0, glider(0))
            sockets, relay.node.open = set(relay.server.context.sockets.open), after_the_heir
        peer = await heir.join(code, peer.token)
        taken.set()
        await view(peer, step=4)
        await sees(watcher, 4, glider(1))
        assert (relay.server.context.sockets.open, relay.node.registry.loaded) == (sockets, {})


async def test_a_room_whose_people_do_not_come_back_is_counted_as_empty_by_its_new_owner(start_node):
    async with start_node() as heir:
        async with start_node() as first:
            await first.join(code := await first.room(await first.player(), listed=True))
            await first.node.keep_time()
        assert (await heir.node.crowds([code]))[code].sockets == 1
        await heir.get(f"/api/rooms/{code}")
        await heir.node.keep_time()
        assert (await heir.node.crowds([code]))[code].sockets == 0
