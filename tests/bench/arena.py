"""An arena of bots that move as fast as they are answered, with a crowd that follows it."""

import asyncio
import os
import re
import time

import msgpack

from tests.bench.contenders import ORDERS, Fragata
from tests.bench.loads import many, percentile
from tests.bench.rawsocket import open_socket
from tests.support.wire import IRONCLAD

#: Found without decoding the standings, which would make the load the slower side.
YOUR_GAME = re.compile(rb"\xa9your_game\xa6(\w{6})")
#: A watcher is shown a game at a pace that people can follow, and so stays with it this long.
WATCH_FOR = 10


async def connect(server, path, token, heard):
    socket = await open_socket(server.port, path, heard, "fragata.v1.msgpack")
    socket.send(msgpack.packb({"type": "hello", "token": token}))
    return socket


class Bot:
    """Sails in circles, so each game is drawn after 60 turns."""

    def __init__(self, server, token, delays, waits):
        self.server, self.token, self.delays, self.waits = server, token, delays, waits
        self.game = self.free_since = self.sent_at = self.answered = None

    def on_tournament(self, _, __, payload):
        if (found := YOUR_GAME.search(payload[-200:])) and found[1] != self.game:
            if self.free_since:
                self.waits.append(time.monotonic() - self.free_since)
            self.game, self.free_since, self.answered = found[1], None, None
            path = f"/api/rooms/{found[1].decode()}/ws"
            self.joining = asyncio.create_task(connect(self.server, path, self.token, self.on_room))

    def on_room(self, socket, kind, payload):
        message = msgpack.unpackb(payload) if kind == 2 else {"type": "close"}
        assert message["type"] != "error", message
        if message["type"] == "ok":
            self.delays.append(time.monotonic() - self.sent_at)
        elif message["type"] == "state" and message["result"]:
            self.free_since = time.monotonic() if message["code"].encode() == self.game else None
            asyncio.get_running_loop().call_soon(socket.transport.close)
        elif message["type"] == "state" and message["you"] in message["awaited"]:
            view = message["view"]
            if self.answered != (asked := (view["phase"], view["turn"])):
                move = (
                    {"build": IRONCLAD}
                    if view["phase"] == "build"
                    else {"turn": view["turn"], "orders": ORDERS}
                )
                # After this batch of messages, in which the last move's `ok` may follow its state.
                self.answered = asked
                asyncio.get_running_loop().call_soon(self.send, socket, move)

    def send(self, socket, move):
        self.sent_at = time.monotonic()
        socket.send(msgpack.packb({"type": "move", "id": os.urandom(8).hex(), "move": move}))


async def arena(bots=200, watchers=500, seconds=30):
    delays, waits = [], []
    async with Fragata() as server:
        wire = server.wire
        owner, asked = await wire.player(), {"game": "frigates", "system": "arena"}
        path = (
            "/api/tournaments/" + (await wire.call("POST", "/api/tournaments", owner, json=asked))[1]["code"]
        )

        async def enter():
            bot = Bot(server, await wire.player(f"bot-{os.urandom(4).hex()}"), delays, waits)
            await wire.call("POST", f"{path}/players", bot.token)
            bot.feed = await connect(server, f"{path}/ws", bot.token, bot.on_tournament)
            return bot

        async def watch(number):
            await asyncio.sleep(WATCH_FOR * number / watchers)
            while True:
                socket = await connect(server, f"/api/rooms/{featured}/ws", None, lambda *_: None)
                await asyncio.sleep(WATCH_FOR)
                socket.transport.close()

        entrants = await many(bots, enter)
        await many(watchers, lambda: connect(server, f"{path}/ws", None, lambda *_: None))
        featured = (await wire.call("POST", f"{path}/start", owner))[1]["games"][0]["code"]
        crowd = [asyncio.create_task(watch(number)) for number in range(watchers)]
        began = time.monotonic()
        while time.monotonic() < began + seconds:
            await asyncio.sleep(1)
            featured = (seen := await wire.get(path))["games"][0]["code"]
        for bot in entrants:
            bot.feed.transport.abort()  # or it would follow its next pairing to a server that has gone
        for task in [*crowd, *(bot.joining for bot in entrants)]:
            task.cancel()
        return {
            "games": seen["played"],
            "moves a second": len(delays) / seconds,
            "p50 ms": percentile(delays, 0.5),
            "p99 ms": percentile(delays, 0.99),
            "s to be paired, p50": percentile(waits, 0.5) / 1000,
            "at most": max(waits),
        }
