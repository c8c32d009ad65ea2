"""Going through every room or socket without holding up the moves."""

import asyncio
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

#: A slice takes a few milliseconds. The rest also spreads out the clients' answers.
SLICE, REST = 50, 0.01


async def in_slices(items: Iterable[T], visit: Callable[[T], None]) -> None:
    """Visits those that there are now, even if they have gone by their turn."""
    for count, item in enumerate(list(items), 1):
        visit(item)
        if count % SLICE == 0:
            await asyncio.sleep(REST)
