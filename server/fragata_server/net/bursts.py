"""Under load, sockets' messages are handled in bursts.

A move waits for its group's commit anyway. Handled one after another, a dozen cost a third less than one at a
time, since the code is still in the processor's caches.
"""

import asyncio
import time
from collections.abc import Callable

#: Longer than a commit's longest window, so that a burst's commit need not wait.
BURST_EVERY = 0.012
#: Bursts begin once so many different sockets have sent something within `COUNTED_FOR` seconds.
BUSY_SOCKETS, COUNTED_FOR = 50, 0.1


class Bursts:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._busy, self._count_ends = now, False, 0.0
        self._heard: set[object] = set()
        self._held: list[Callable[[], None]] = []

    def holds(self, sender: object, release: Callable[[], None]) -> bool:
        """Whether the message must wait. If so, `release` is called at the next burst."""
        if (now := self._now()) >= self._count_ends:
            self._busy = len(self._heard) >= BUSY_SOCKETS and now < self._count_ends + COUNTED_FOR
            self._heard, self._count_ends = set(), now + COUNTED_FOR
        self._heard.add(sender)
        if self._busy:
            if not self._held:
                asyncio.get_running_loop().call_later(BURST_EVERY - now % BURST_EVERY, self._release)
            self._held.append(release)
        return self._busy

    def _release(self) -> None:
        held, self._held = self._held, []
        for release in held:
            release()
