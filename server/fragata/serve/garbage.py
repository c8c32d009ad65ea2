"""Keeps the garbage collector's pauses short and rare.

Python collects when the count of objects has grown. A move replaces as many objects as it makes, so the count
hardly grows, and by the time that it has, every room's state is new and must be walked in one long pause.
So young objects are collected often. Old ones seldom need to be: rooms and sockets free themselves.
"""

import asyncio
import contextlib
import gc
import sys
import time
from collections.abc import Callable, Iterator

from msgspec import Struct

YOUNG_EVERY = 0.5
LOOK_EVERY = 4
#: More blocks of memory than an ordinary room or socket takes.
BLOCKS_EACH = 250


class Heap(Struct, frozen=True):
    at: float
    blocks: int
    #: The rooms and sockets in memory. A full collection takes about 60 µs for each.
    in_use: int


def needs_full_collection(last: Heap, took: float, now: Heap) -> bool:
    """`last` is the heap as the last one left it, and `took` its seconds."""
    expected = last.blocks + BLOCKS_EACH * max(0, now.in_use - last.in_use)
    # A few objects can hold a large board, so time counts too: seconds for a class, hours for a full server.
    rest = max(500 * took, (now.in_use / 200) ** 2)
    return now.blocks > 1.5 * expected or now.at > last.at + rest


async def _collect(in_use: Callable[[], int]) -> None:
    def heap() -> Heap:
        return Heap(time.monotonic(), sys.getallocatedblocks(), in_use())

    last, took = heap(), 0.0
    while True:
        for _ in range(LOOK_EVERY):
            await asyncio.sleep(YOUNG_EVERY)
            gc.collect(1)
        if needs_full_collection(last, took, heap()):
            began = time.thread_time()
            gc.collect()
            last, took = heap(), time.thread_time() - began


@contextlib.contextmanager
def short_collections(in_use: Callable[[], int]) -> Iterator[None]:
    gc.freeze()  # what start-up made lives for good
    gc.set_threshold(50_000, 10**9, 10**9)  # for a burst, such as a long replay
    collecting = asyncio.create_task(_collect(in_use))
    try:
        yield
    finally:
        collecting.cancel()
