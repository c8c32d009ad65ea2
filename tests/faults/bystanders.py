"""Two players who time their own games, in a process apart from the busy test.

It prints a line when they are ready, plays until its input ends, and prints the times as JSON.
"""

import asyncio
import contextlib
import itertools
import json
import sys
import time
from collections import defaultdict

import aiohttp

from tests.support.wire import IRONCLAD, Wire

ADDRESSES = {"another address": "127.0.0.2", "the same address": "127.0.0.1"}


class Bystander:
    """Has a game of each kind under way, and times one thing after another."""

    def __init__(self, wire):
        self.wire, self.seconds = wire, defaultdict(list)

    async def sit_down(self):
        wire = self.wire
        _, self.mover, self.other = await wire.battle(quiet_turns=1000)
        self.token = await wire.player()
        self.driver = await self._seated(await wire.room(self.token, "life", rows=10, cols=10))
        self.turns = itertools.count(1)
        await self.play_round()  # which starts the workers
        self.seconds.clear()

    async def move(self):
        with self._timed("move"):
            await self.mover.do("move", move={"turn": next(self.turns), "orders": []})
        self.mover, self.other = self.other, self.mover

    async def play_round(self):
        wire, token = self.wire, await self.wire.player()
        with self._timed("Life step"):
            await self.driver.do("move", move={"step": 1})
        with self._timed("new room"):
            code = await wire.room(token, "hangman")
        guesser = await self._seated(code, token)
        with self._timed("guess"):
            await guesser.do("move", move={"guess": "a"})
        captain = await self._seated(await wire.room(token, opponent="captain"), token)
        await captain.do("move", move={"build": IRONCLAD})
        state = await captain.until(self._to_move)
        if state["status"] != "over":
            with self._timed("computer's reply"):
                await captain.do("move", move={"turn": state["view"]["turn"], "orders": []})
                await captain.until(self._to_move)
        await guesser.ws.close()
        with self._timed("log after a reload"):
            await wire.get(f"/api/rooms/{state['code']}/ask/log", token)
        await captain.ws.close()

    async def play_until(self, done):
        async def repeat(play, pause):
            await play()
            while not done():
                await asyncio.sleep(pause)
                await play()

        # Moves go on by themselves, so that no stall of the server falls between two of them.
        await asyncio.gather(repeat(self.move, 0.25), repeat(self.play_round, 0.5))

    async def _seated(self, code, token=None):
        peer = await self.wire.join(code, token or self.token)
        await peer.do("sit")
        return peer

    @staticmethod
    def _to_move(state):
        return state["status"] == "over" or state["view"].get("to_move") == state["you"]

    @contextlib.contextmanager
    def _timed(self, what):
        began = time.perf_counter()
        yield
        self.seconds[what].append(time.perf_counter() - began)


async def bystander_at(address, url, stack):
    wire = Wire(url)
    connector = aiohttp.TCPConnector(force_close=True, local_addr=(address, 0))
    wire.http = await stack.enter_async_context(aiohttp.ClientSession(connector=connector))
    bystander = Bystander(wire)
    await bystander.sit_down()
    return bystander


async def main(url):
    async with contextlib.AsyncExitStack() as stack:
        players = {where: await bystander_at(address, url, stack) for where, address in ADDRESSES.items()}
        print("ready", flush=True)
        end = asyncio.create_task(asyncio.to_thread(sys.stdin.read))
        await asyncio.gather(*(each.play_until(end.done) for each in players.values()))
    print(
        json.dumps(
            {
                f"{where}, {what}": seconds
                for where, who in players.items()
                for what, seconds in who.seconds.items()
            }
        )
    )


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
