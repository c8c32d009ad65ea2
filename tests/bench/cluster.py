"""What a relayed move and a relayed watcher cost against local ones, and how long a takeover lasts.

The owner has the first core and the load the second. The relaying node and the engines use either.
"""

import asyncio
import contextlib
import os
import time
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import asyncpg
from redis.asyncio import Redis as RedisClient

from tests.bench.contenders import Fragata, processor_time
from tests.bench.loads import WATCHERS, many, paced, percentile
from tests.support.engines import Postgres, Redis
from tests.support.servers import eventually

QUICK = bool(os.environ.get("QUICK"))
DUELS, RATE, CROWD, SECONDS, TAKEOVERS = (20, 50, 50, 1, 1) if QUICK else (250, 500, WATCHERS, 5, 3)
ASKING = 4
#: Each arrangement's engines.
SQLITE, POSTGRES, CLUSTER = (), ("database",), ("database", "redis")


class Node(Fragata):
    def __init__(self, flags, owner=None):
        super().__init__()
        self.flags, self.owner, self.opened = flags, owner or self, set()
        self.cores = "0,1" if owner else "0"

    def command(self):
        return [*super().command(), *self.flags]

    async def connect(self, code, token, heard):
        if code not in self.owner.opened:
            await self.owner.wire.get(f"/api/rooms/{code}")  # the first to open a room owns it
            self.owner.opened.add(code)
        return await super().connect(code, token, heard)


class Rig:
    """An owner, and in a cluster a second node, on an empty database."""

    def __init__(self, engines, uses):
        self.postgres, self.redis, self._uses = *engines, uses

    async def __aenter__(self):
        async with contextlib.AsyncExitStack() as stack:
            urls = {"database": self.postgres.fresh(), "redis": self.redis.url}
            self.flags = [word for name in self._uses for word in (f"--{name}", urls[name])]
            self.owner = await stack.enter_async_context(Node(self.flags))
            self.relay = None
            if self._uses == CLUSTER:
                self.relay = await stack.enter_async_context(Node(self.flags, self.owner))
            self._db = await asyncpg.connect(urls["database"])
            stack.push_async_callback(self._db.close)
            self._bus = await stack.enter_async_context(RedisClient.from_url(self.redis.url))
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        await self._stack.aclose()

    def memory(self):
        nodes = {"owner": self.owner, "relay": self.relay}
        return {f"KiB a watcher, {name}": node.memory() for name, node in nodes.items() if node}

    async def meters(self):
        """Running totals."""
        seconds, sizes = {"owner": self.owner.cpu()}, {}
        if self.relay:
            seconds |= {"relay": self.relay.cpu(), "Redis": processor_time(self.redis.popen.pid)}
            stats = await self._bus.info("stats")
            sizes["B of Redis"] = stats["total_net_input_bytes"] + stats["total_net_output_bytes"]
            owners = await self._db.fetchval("SELECT count(DISTINCT node) FROM leases")
            assert owners <= 1, "the relaying node owns a room"
        if self._uses:
            seconds["PostgreSQL"] = family_time(self.postgres.popen.pid)
            sizes["B of WAL"] = int(await self._db.fetchval("SELECT pg_current_wal_insert_lsn() - '0/0'"))
        seconds["in all"] = sum(seconds.values())
        return {f"µs {name}": value * 1e6 for name, value in seconds.items()} | sizes


def family_time(pid):
    """Of a process and its children, living or not."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    total = processor_time(pid) + (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with contextlib.suppress(OSError):
            total += processor_time(int(child))
    return total


def each(before, after, count):
    return {name: (after[name] - before[name]) / count for name in before}


def latency(delays):
    return {"p50 ms": percentile(delays, 0.5), "p99 ms": percentile(delays, 0.99)}


async def idle(rig):
    await asyncio.sleep(1)
    before = await rig.meters()
    await asyncio.sleep(SECONDS)
    return each(before, await rig.meters(), SECONDS)


async def moves(rig, players, watcher=None):
    """`players` and `watcher` name the nodes that they are on."""
    playing, memory = await many(DUELS, getattr(rig, players).duel, 25), {}
    if watcher:
        empty = rig.memory()
        for duel in playing:
            await getattr(rig, watcher).connect(duel.code, None, lambda *_: None)
        memory = each(empty, rig.memory(), DUELS)
    await paced(playing, RATE, SECONDS / 3)  # warms up
    before = await rig.meters()
    delays = await paced(playing, RATE, SECONDS)
    return each(before, await rig.meters(), len(delays)) | latency(delays) | memory


async def states(rig, watchers):
    """A delay runs from the sending of a move to one watcher's having its state."""
    node, delays, sent = getattr(rig, watchers), [], 0

    async def broadcast(count):
        nonlocal sent
        delays.clear()
        for number in range(1, count + 1):
            sent, answered = time.monotonic(), asyncio.Event()
            node.watched.move(answered.set)
            await asyncio.gather(answered.wait(), asyncio.sleep(0.1))
            await eventually(lambda number=number: len(delays) >= number * CROWD, 60)

    node.watched, empty = await rig.owner.duel(), rig.memory()
    await many(CROWD, lambda: node.watcher(lambda _: delays.append(time.monotonic() - sent)))
    await broadcast(SECONDS * 2)  # warms up
    before = await rig.meters()
    await broadcast(SECONDS * 10)
    return each(before, await rig.meters(), len(delays)) | latency(delays) | each(empty, rig.memory(), CROWD)


async def frames(rig, watchers):
    """A delay runs from the first arrival of a frame anywhere, the driver's socket on the owner included."""
    node, delays, first = getattr(rig, watchers), [], {}

    def delay(payload):
        now = time.monotonic()
        return now - first.setdefault(payload[:96], now)  # its start names its generation

    token = await rig.owner.wire.player()
    code = await rig.owner.wire.room(token, "life", rows=256, cols=256, seed=1)
    driver = await rig.owner.connect(code, token, lambda _, __, payload: delay(payload))
    node.watched, empty = SimpleNamespace(code=code), rig.memory()
    await many(CROWD, lambda: node.watcher(lambda payload: delays.append(delay(payload)), b"\xa5frame"))
    await asyncio.sleep(1)
    delays.clear()
    first.clear()
    before = await rig.meters()
    await rig.owner.ask(driver, "move", move={"run": 10, "turns": SECONDS * 10})
    await asyncio.sleep(SECONDS)
    arrived = None
    while arrived != len(delays):  # a late frame is not a lost one
        arrived = len(delays)
        await asyncio.sleep(0.4)
    # One more frame shows the board as the run starts.
    lost = {"frames lost": max(0, CROWD * (SECONDS * 10 + 1) - len(delays))}
    cost = each(before, await rig.meters(), len(delays))
    return cost | latency(delays) | each(empty, rig.memory(), CROWD) | lost


async def takeover(rig, end):
    """From the signal to a watcher's having the room again, on the same socket at the other node."""
    heir, took = rig.relay, []
    for number in range(TAKEOVERS):
        async with Node(rig.flags) as owner:
            code = (await owner.duel()).code
            peer = await heir.wire.join(code)
            await asyncio.sleep(number / TAKEOVERS)  # at different moments between renewals of the lease
            began = time.monotonic()
            getattr(owner.process, end)()
            await peer.next("state")
            took.append(time.monotonic() - began)
    return {"s at best": min(took), "s at worst": max(took)}


async def quick_matches(rig, *nodes):
    """Players ask for the same pool as fast as they are answered, `ASKING` at a time on each node."""
    wires = [getattr(rig, node).wire for node in nodes for _ in range(ASKING)]
    tokens, delays, rooms = await many(DUELS * 4, rig.owner.wire.player), [], Counter()

    async def ask(wire):
        while tokens:
            began = time.monotonic()
            status, link = await wire.call("POST", "/api/quick", tokens.pop(), json={"game": "frigates"})
            assert status == 200, link
            delays.append(time.monotonic() - began)
            rooms[link["code"]] += 1

    began = time.monotonic()
    await asyncio.gather(*map(ask, wires))
    rate = len(delays) / (time.monotonic() - began)
    return {"players a second": rate, "left waiting": list(rooms.values()).count(1)} | latency(delays)


def fan_outs(load):
    return [
        ("SQLite", SQLITE, load, "owner"),
        ("cluster, local", CLUSTER, load, "owner"),
        ("cluster, relayed", CLUSTER, load, "relay"),
    ]


TABLES = {
    "Each second, with nobody there": [("two nodes", CLUSTER, idle)],
    f"Each move, with {DUELS} duels at {RATE} moves a second": [
        ("SQLite", SQLITE, moves, "owner"),
        ("PostgreSQL alone", POSTGRES, moves, "owner"),
        ("cluster, local", CLUSTER, moves, "owner"),
        ("cluster, both relayed", CLUSTER, moves, "relay"),
        ("local, a local watcher", CLUSTER, moves, "owner", "owner"),
        ("local, a relayed watcher", CLUSTER, moves, "owner", "relay"),
    ],
    f"Each state delivered, to {CROWD:,} watchers of a duel at 10 moves a second": fan_outs(states),
    f"Each frame delivered, to {CROWD:,} watchers of a 256² soup at 10 a second": fan_outs(frames),
    "Quick match, flat out": [
        ("SQLite", SQLITE, quick_matches, "owner"),
        ("cluster, one node", CLUSTER, quick_matches, "owner"),
        ("cluster, two nodes", CLUSTER, quick_matches, "owner", "relay"),
    ],
    f"Takeover, out of {TAKEOVERS}": [
        ("after kill -9", CLUSTER, takeover, "kill"),
        ("after SIGTERM", CLUSTER, takeover, "terminate"),
    ],
}


async def measure(show):
    with contextlib.ExitStack() as stack:
        own = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {0, 1})  # for the engines to inherit
        engines = stack.enter_context(Postgres()), stack.enter_context(Redis())
        os.sched_setaffinity(0, own)
        for title, rows in TABLES.items():
            print(f" {title}", flush=True)
            for label, uses, load, *where in rows:
                async with Rig(engines, uses) as rig:
                    show(label, await load(rig, *where))
