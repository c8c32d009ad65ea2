"""Keeps the garbage collector's pauses short.

Python collects when the count of objects has grown. A move replaces as many objects as it makes, so the count
hardly grows, and by the time that it has, every room's state is new and must be walked in one long pause.
"""

import asyncio
import contextlib
import gc
import sys
import time
from collections.abc import Iterator

YOUNG_EVERY = 0.25
#: Everything is walked once the number of objects has grown this much. A few can hold a large board, so it
#: is also walked after a rest of so many times the last walk: every few seconds, in a small server.
FULL_AFTER_GROWTH, FULL_AFTER_REST = 1.5, 500
LOOK_EVERY = 8


async def _collect() -> None:
    blocks, rested_at = sys.getallocatedblocks(), 0.0
    while True:
        for _ in range(LOOK_EVERY):
            await asyncio.sleep(YOUNG_EVERY)
            gc.collect(1)
        blocks = min(blocks, now := sys.getallocatedblocks())
        if now > blocks * FULL_AFTER_GROWTH or time.monotonic() > rested_at:
            began = time.thread_time()
            gc.collect()
            rested_at = time.monotonic() + FULL_AFTER_REST * (time.thread_time() - began)
            blocks = sys.getallocatedblocks()


@contextlib.contextmanager
def short_collections() -> Iterator[None]:
    gc.freeze()  # what start-up made lives for good
    gc.set_threshold(50_000, 10**9, 10**9)  # for a burst, such as a long replay
    collecting = asyncio.create_task(_collect())
    try:
        yield
    finally:
        collecting.cancel()
