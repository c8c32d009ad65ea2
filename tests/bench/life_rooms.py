"""What a Life room costs its watchers and its neighbours, on a real server."""

import asyncio
import statistics
import time

import msgpack

from tests.support.process import scratch_server
from tests.support.wire import Wire

SECONDS = 10


async def driver(wire, side):
    token = await wire.player()
    peer = await wire.join(await wire.room(token, "life", rows=side, cols=side, seed=1), token, "msgpack")
    await peer.do("sit")
    return peer


async def watch(peer):
    """The frames and bytes that a socket is sent each second."""
    frames, size, end = 0, 0, time.monotonic() + SECONDS
    while time.monotonic() < end:
        message = await peer.receive()
        peer.seen.clear()
        frames += message["type"] == "frame"
        size += len(msgpack.packb(message))
    return frames / SECONDS, size / SECONDS


async def duel(wire):
    """Milliseconds from a move to its ok, at 100 moves a second."""
    _, *captains = await wire.battle(quiet_turns=1000)
    delays = []
    for turn in range(1, SECONDS * 100):
        began = time.perf_counter()
        await captains[(turn - 1) % 2].do("move", move={"turn": turn, "orders": []})
        delays.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(max(0, 0.01 - delays[-1] / 1000))
    cuts = statistics.quantiles(delays, n=100)
    return f"p50 {cuts[49]:.1f}, p99 {cuts[98]:.1f}, worst {max(delays):.1f} ms"


async def main(url):
    async with Wire(url) as wire:
        settled = await driver(wire, 256)
        await settled.do("move", move={"goto": 20_000})
        await settled.do("move", move={"run": 10})
        frames, size = await watch(settled)
        print(f"a settled 256² soup: {frames:.1f} frames and {size / 1000:.1f} KB a second")
        await settled.ws.close()

        print("a duel alone:", await duel(wire))
        huge = await driver(wire, 4096)
        await huge.do("move", move={"run": 1_000_000})
        delays, (frames, size) = await asyncio.gather(duel(wire), watch(huge))
        print("a duel beside a 4096² soup at full speed:", delays)
        speed = huge.state["view"]["generation"] / SECONDS
        print(f"that soup: {speed:.0f} generations, {frames:.1f} frames and {size / 1000:.0f} KB a second")


if __name__ == "__main__":
    with scratch_server() as server:
        asyncio.run(main(server.url))
