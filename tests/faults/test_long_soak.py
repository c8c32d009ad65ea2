import asyncio
import itertools
import os
import time
from random import Random
from statistics import median

import pytest

from tests.faults.crowd import KINDS, Crowd
from tests.faults.gauges import FLAGS, gauges, gauges_when
from tests.faults.scale import SEED
from tests.support.process import ServerProcess
from tests.support.wire import Wire

SECONDS = float(os.environ.get("SOAK_MINUTES", "20")) * 60
SAMPLES = 120
#: Two for jobs and one for streams. They start on first use, and each then has a task and three pipes.
WORKERS = 3


async def drift_through(crowd):
    """Visitors who vanish without a goodbye, talk nonsense, or open a room and never play."""
    chance = Random(SEED)
    for number in itertools.count():
        await asyncio.sleep(1)
        async with Wire(crowd.url) as wire:
            code = chance.choice(sorted(crowd.live) or ["222222"])
            if number % 10 == 0:
                code = await wire.room(await wire.player(), chance.choice(KINDS)[0], listed=True)
            peer = await wire.open(code, chance.choice(["json", "msgpack"]))
            await peer.send(type=chance.choice(["hello", "hello", "hello", "nonsense"]))
            await peer.receive()
            await wire.get("/api/rooms")
            await wire.call("GET", f"/api/rooms/{code}/record")
        crowd.counts["visitors"] += 1


@pytest.mark.timeout(SECONDS + 600)
async def test_memory_tasks_and_descriptors_are_flat_after_a_soak_with_churn(tmp_path):
    with ServerProcess(*FLAGS) as server:
        idle, samples = await gauges(server.url), []
        async with Crowd(server.url, 12, pause=1).playing() as crowd, asyncio.TaskGroup() as group:
            visitors, began = group.create_task(drift_through(crowd)), time.monotonic()
            for number in range(1, SAMPLES + 1):
                await asyncio.sleep(began + SECONDS * number / SAMPLES - time.monotonic())
                samples.append(await gauges(server.url))
                if number % 6 == 0:
                    print(f"{time.monotonic() - began:5.0f} s", samples[-1], flush=True)
            visitors.cancel()
        quarters = [
            {name: median(each[name] for each in samples[start : start + SAMPLES // 4]) for name in idle}
            for start in range(0, SAMPLES, SAMPLES // 4)
        ]
        print("medians by quarter", *quarters, crowd.audit(tmp_path / "data/fragata.db"), sep="\n")
        after = await gauges_when(
            server.url, lambda read: not read["rooms"] and read["tasks"] <= idle["tasks"] + WORKERS
        )
        print("idle before", idle, "and after", after)
    _, warm, _, last = quarters  # caches fill in the first
    assert last["memory"] <= warm["memory"] * 1.05
    assert last["tasks"] <= warm["tasks"] * 1.15
    assert last["descriptors"] <= warm["descriptors"] * 1.15
    assert after["sockets"] == 0
    assert after["descriptors"] <= idle["descriptors"] + 3 * WORKERS + 2  # SQLite opens files on first use
