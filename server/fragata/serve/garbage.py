"""Keeps the garbage collector's pauses short.

Python collects when the count of objects has grown. A move replaces as many objects as it makes, so the count
hardly grows, and by the time that it has, every room's state is new and must be walked in one long pause.
"""

import asyncio
import contextlib
import gc
import sys
from collections.abc import Iterator

YOUNG_EVERY = 0.25
#: Everything is walked only once memory has grown this much since the last time.
FULL_AFTER_GROWTH = 1.5
LOOK_AT_GROWTH_EVERY = 20


async def _collect() -> None:
    blocks = sys.getallocatedblocks()
    while True:
        for _ in range(LOOK_AT_GROWTH_EVERY):
            await asyncio.sleep(YOUNG_EVERY)
            gc.collect(1)
        if (now := sys.getallocatedblocks()) > blocks * FULL_AFTER_GROWTH:
            gc.collect()
            blocks = sys.getallocatedblocks()
        blocks = min(blocks, now)


@contextlib.contextmanager
def short_collections() -> Iterator[None]:
    gc.freeze()  # what start-up made lives for good
    gc.set_threshold(50_000, 10**9, 10**9)  # for a burst, such as a long replay
    collecting = asyncio.create_task(_collect())
    try:
        yield
    finally:
        collecting.cancel()
