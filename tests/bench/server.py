"""Fragata's real server beside its peers, on Linux with two cores, Node 22 and a C compiler.

`python -m tests.bench.server [PART …]` runs those parts, or all of them.
The part `cluster` needs PostgreSQL and Redis installed.
"""

import asyncio
import contextlib
import gc
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time

import uvloop

from tests.bench import loads
from tests.bench.arena import arena as bots_arena
from tests.bench.cluster import measure
from tests.bench.contenders import INSTALLED, PEERS, Boardgame, Colyseus, Floor, Fragata, SocketIo
from tests.support.process import FRAGATA

RUNS = int(os.environ.get("RUNS", "3"))
CROWD_SECONDS = int(os.environ.get("CROWD_SECONDS", "300"))


def show(label, figures):
    print(
        f"  {label:<26}"
        + "  ".join(f"{value:,.{0 if value >= 100 else 2}f} {name}" for name, value in figures.items()),
        flush=True,
    )


async def compare(load, kinds):
    """In turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[await load(kind) for kind in kinds] for _ in range(RUNS)]
    results = [loads.medians(runs) for runs in zip(*rounds, strict=True)]
    for kind, figures in zip(kinds, results, strict=True):
        show(kind.name, figures)
    return results


def install_peers():
    shutil.copytree(PEERS, INSTALLED, dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=INSTALLED, check=True)
    subprocess.run(["cc", "-O2", "-o", "floor", "floor.c"], cwd=INSTALLED, check=True)


async def fan():
    """2,000 watchers of one duel, at 10 turns a second"""
    install_peers()
    size = (await loads.fan_out(Fragata, watchers=10, seconds=1))["bytes"]
    costs = await compare(lambda kind: loads.fan_out(kind, size), [Fragata, Colyseus, SocketIo, Floor])
    ours, colyseus, socketio, floor = (figures["µs a message"] for figures in costs)
    show("messages a CPU-second", {"× Colyseus": colyseus / ours, "× socket.io": socketio / ours})
    show("cost", {"× the floor": ours / floor})


async def duels():
    """500 duels with clocks, at 1,000 turns a second and then flat out"""
    install_peers()
    ours, *others = await compare(loads.duels, [Fragata, Colyseus, Boardgame])
    peers = dict(zip(("× Colyseus", "× boardgame.io"), others, strict=True))
    for figure in ("turns a CPU-second", "flat out"):
        show(figure, {name: ours[figure] / peer[figure] for name, peer in peers.items() if figure in peer})


async def melees():
    """250 melees of four ships, at 1,000 sealed orders a second"""
    await compare(loads.melees, [Fragata])


async def alone():
    """One duel on an idle server"""
    await compare(loads.alone, [Fragata])


async def life():
    """2,000 watchers of a 256² soup at 10 frames a second"""
    await compare(loads.life, [Fragata])


async def rush():
    """Watchers joining within 5 s"""
    for watchers in (200, 2000):
        show(f"{watchers} watchers", await loads.rush(Fragata, watchers))


async def crowd():
    """15,000 sockets, 5,000 duels among them, at 1,000 turns a second"""
    show(f"for {CROWD_SECONDS} s", await loads.crowd(Fragata, CROWD_SECONDS))


async def arena():
    """An arena of 200 bots that move flat out, with 500 watchers"""
    show("Fragata", await bots_arena())


async def growth():
    """Ten times the watchers, the rooms and the stored games"""
    show("200 watchers", await loads.fan_out(Fragata, watchers=200))
    show("50 duels", await loads.duels(Fragata, 50))
    with tempfile.TemporaryDirectory() as data:
        async with Fragata(data=data) as server:
            _, west, _ = await server.wire.battle(listed=True)
            await west.do("resign")
            for _ in range(50):
                await server.wire.room(west.token, listed=True)
        for games in (0, 100_000, 1_000_000):
            copy_finished_game(data, games)
            os.sync()  # or the server's first sync would wait for the copies to reach the disk
            show(f"{games:,} stored games", loads.medians([await starting(data) for _ in range(5)]))


async def starting(data):
    """Beside a server with no data, since most of a start is Python's imports and their speed varies."""
    began = time.monotonic()
    async with Fragata():
        empty = time.monotonic() - began
    began = time.monotonic()
    async with Fragata(data=data) as server:
        ready = time.monotonic()
        await loads.many(100, lambda: server.wire.get("/api/rooms"), 1)
        lobby = (time.monotonic() - ready) * 10
    return {"s to start": ready - began, "s with no data": empty, "ms for the lobby": lobby}


def copy_finished_game(data, games):
    with contextlib.closing(sqlite3.connect(f"{data}/fragata.db")) as db, db:
        [(code, have)] = db.execute("SELECT code, (SELECT count(*) FROM rooms) FROM rooms WHERE number = 1")
        db.execute("CREATE TEMP TABLE copies (code)")
        db.executemany("INSERT INTO copies VALUES (?)", ((f"C{number:07}",) for number in range(have, games)))
        db.execute("CREATE TEMP TABLE game AS SELECT * FROM entries WHERE room = ?", (code,))
        db.execute(
            "INSERT INTO events SELECT code, seq, at, player, command, digest, change FROM copies, game"
        )
        for table, key in [("rooms", "code"), ("members", "room")]:
            columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})") if name != "number"]
            values = ", ".join("copies.code" if name == key else name for name in columns)
            query = (
                f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM copies CROSS JOIN {table}"
            )
            db.execute(f"{query} WHERE {table}.{key} = ?", (code,))


async def cluster():
    """Two nodes on PostgreSQL and Redis. QUICK=1 only tries it out"""
    await measure(show)


async def start():
    """Starting"""
    runs = []
    for _ in range(5):
        began = time.monotonic()
        subprocess.run([*FRAGATA, "--help"], stdout=subprocess.DEVNULL, check=True)
        helped = time.monotonic()
        async with Fragata():
            runs.append({"s for --help": helped - began, "s until ready": time.monotonic() - helped})
    show("Fragata", loads.medians(runs))


async def main():
    parts = {
        part.__name__: part
        for part in (fan, duels, melees, alone, life, rush, arena, start, growth, crowd, cluster)
    }
    for name in sys.argv[1:] or parts:
        print(parts[name].__doc__, flush=True)
        await parts[name]()
        await asyncio.sleep(0.1)
        gc.collect()


if __name__ == "__main__":
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.sched_setaffinity(0, {1})
    gc.disable()  # a pause of the load's own would count against the server
    uvloop.run(main())
