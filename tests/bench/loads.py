"""The loads that a server is put under. Each returns its figures by name."""

import asyncio
import os
import statistics
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from tests.support.servers import eventually

WATCHERS = 2000


async def many(count, make, at_once=50):
    made = []
    while len(made) < count:
        made += await asyncio.gather(*(make() for _ in range(min(at_once, count - len(made)))))
    return made


def percentile(delays, share):
    return sorted(delays)[int(len(delays) * share)] * 1000


async def paced(duels, rate, seconds):
    """Each move's delay, counted from when it was due, so that a stalled server cannot hide one."""
    delays, start, count = [], time.monotonic(), int(rate * seconds)
    owed = {duel: [] for duel in duels}

    def answered(duel):
        delays.append(time.monotonic() - owed[duel].pop(0))
        if owed[duel]:
            duel.move(partial(answered, duel))

    for number in range(count):
        due, duel = start + number / rate, duels[number * 7 % len(duels)]
        if (wait := due - time.monotonic()) > 0:
            await asyncio.sleep(max(wait, 0.001))
        owed[duel].append(min(due, time.monotonic()))
        if len(owed[duel]) == 1:
            duel.move(partial(answered, duel))
    await eventually(lambda: len(delays) == count, 60)
    return delays


async def flat_out(duels, seconds):
    """Each moves again as soon as it is answered. Returns how many moves were made."""
    made, resting, end = [0], [], time.monotonic() + seconds

    def answered(duel):
        made[0] += 1
        duel.move(partial(answered, duel)) if time.monotonic() < end else resting.append(duel)

    for duel in duels:
        duel.move(partial(answered, duel))
    await eventually(lambda: len(resting) == len(duels), seconds + 60)
    return made[0]


async def fan_out(kind, size=0, watchers=WATCHERS, seconds=5):
    heard = SimpleNamespace(count=0, bytes=0)

    def on(payload):
        heard.count += 1
        heard.bytes += len(payload)

    async def broadcast(count):
        heard.count = heard.bytes = 0
        await server.broadcast(size, count, 10)
        await eventually(lambda: heard.count >= count * watchers, 60)

    async with kind(watchers) as server:
        await server.prepare_room()
        empty = server.memory()
        await many(watchers, lambda: server.watcher(on))
        await broadcast(15)  # warms up
        before = server.cpu()
        await broadcast(seconds * 10)
        return {
            "µs a message": (server.cpu() - before) / heard.count * 1e6,
            "KiB a watcher": (server.memory() - empty) / watchers,
            "bytes": heard.bytes // heard.count,
        }


async def duels(kind, count=500, seconds=6):
    async with kind() as server:
        playing = await many(count, server.duel, 25)
        await paced(playing, 1000, 3)  # warms up
        before = server.cpu()
        delays = await paced(playing, 1000, seconds)
        between = server.cpu()
        figures = {
            "turns a CPU-second": len(delays) / (between - before),
            "p50 ms": percentile(delays, 0.5),
            "p99 ms": percentile(delays, 0.99),
        }
        if kind.plays_flat_out:
            figures["flat out"] = await flat_out(playing, seconds / 2) / (server.cpu() - between)
        return figures


async def melees(kind, count=250):
    async with kind() as server:
        playing = await many(count, server.melee, 25)
        await paced(playing, 1000, count * 4 / 1000)  # a round, to warm up
        before = server.cpu()
        delays = await paced(playing, 1000, count * 4 * 5 / 1000)
        return {
            "orders sealed a CPU-second": len(delays) / (server.cpu() - before),
            "p50 ms": percentile(delays, 0.5),
            "p99 ms": percentile(delays, 0.99),
        }


async def alone(kind, turns=300):
    """Two people answer each other at once, beside as many bare syncs of the same disk."""
    async with kind() as server:
        duel, delays, syncs = await server.duel(), [], []
        with Path(server.data, "syncs").open("wb", buffering=0) as file:
            for _ in range(turns):
                began, answered = time.monotonic(), asyncio.Event()
                duel.move(answered.set)
                await answered.wait()
                delays.append((between := time.monotonic()) - began)
                file.write(bytes(4096))
                os.fdatasync(file.fileno())
                syncs.append(time.monotonic() - between)
        return {
            "p50 ms": percentile(delays, 0.5),
            "p99 ms": percentile(delays, 0.99),
            "ms a sync": percentile(syncs, 0.5),
        }


async def life(kind, seconds=10):
    """Watchers of a 256² soup, from its first generation, when its frames are largest."""
    async with kind() as server:
        token, frames = await server.wire.player(), []
        code = await server.wire.room(token, "life", rows=256, cols=256, seed=1)
        server.watched = SimpleNamespace(code=code)
        driver = await server.connect(code, token, lambda *_: None)
        await many(WATCHERS, lambda: server.watcher(lambda _: frames.append(None), b"\xa5frame"))
        await asyncio.sleep(1)
        frames.clear()
        before, began = server.cpu(), time.monotonic()
        await server.ask(driver, "move", move={"run": 10, "turns": seconds * 10})
        await asyncio.sleep(seconds)
        cores = (server.cpu() - before) / (time.monotonic() - began)
        await asyncio.sleep(1)
        # One more frame shows the board as the run starts.
        return {"cores": cores, "frames lost": max(0, WATCHERS * (seconds * 10 + 1) - len(frames))}


async def rush(kind, watchers=WATCHERS):
    """Watchers join a duel within five seconds while it, and fifty others, go on."""
    async with kind() as server:
        await server.prepare_room()
        others, before, joining = await many(50, server.duel), server.cpu(), []
        playing = asyncio.gather(paced([server.watched], 1, 5), paced(others, 100, 5))
        for _ in range(100):
            joining += [asyncio.create_task(server.watcher(lambda _: None)) for _ in range(watchers // 100)]
            await asyncio.sleep(0.045)
        await asyncio.gather(*joining)
        own, delays = await playing
        return {
            "CPU ms a watcher, with the play": (server.cpu() - before) / watchers * 1000,
            "p99 ms": percentile(own + delays, 0.99),
        }


async def crowd(kind, seconds):
    """15,000 sockets: 5,000 duels, each with a watcher and a turn every five seconds."""

    async def watched_duel():
        duel = await server.duel()
        await server.connect(duel.code, None, lambda *_: None)
        return duel

    async with kind() as server:
        playing = await many(5000, watched_duel)
        before = server.cpu()
        delays = await paced(playing, 1000, seconds)
        cost = (server.cpu() - before) / len(delays) * 1e6
        return {
            "MB": server.memory() / 1024,
            "µs a turn": cost,
            "p50 ms": percentile(delays, 0.5),
            "p99 ms": percentile(delays, 0.99),
        }


def medians(runs):
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}
