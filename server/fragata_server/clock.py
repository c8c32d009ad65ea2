"""The clock that stops with the server: while it is down, frozen, stalled or asleep."""

import asyncio
import time
from collections.abc import Callable

TICK = 0.25
#: With no tick for this long, the event loop is not running, and nobody's move could be read.
STALLED_AFTER = 2 * TICK
#: The event loop's timers are only this precise.
PRECISION = 0.02


class Uptime:
    """It ticks, to notice when the event loop has not been running. A stall is left out whole."""

    def __init__(self, resume_at: float) -> None:
        self._now, self._stood_still = resume_at, 0.0
        self._offset = resume_at - time.monotonic()
        self._ticked_at, self._date = time.monotonic(), time.time()
        self._timer = asyncio.get_running_loop().call_later(TICK, self._tick)

    def now(self) -> float:
        # After a stall, sockets and timers may ask before the tick has run.
        if (moment := time.monotonic()) < self._ticked_at + STALLED_AFTER:
            self._now = moment + self._offset
        return self._now

    def stood_still(self) -> float:
        return self._stood_still

    def call_later(self, seconds: float, callback: Callable[[], object]) -> "_Timer":
        return _Timer(self, seconds, callback)

    def close(self) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        before, now = self._ticked_at + self._offset, self.now()
        moment, date = time.monotonic(), time.time()
        # Only Windows counts sleep in its monotonic clock. Elsewhere, only the date shows it.
        if (passed := max(moment - self._ticked_at, date - self._date)) >= STALLED_AFTER:
            self._stood_still += passed - (now - before)
            self._offset = now - moment
        self._ticked_at, self._date = moment, date
        self._timer = asyncio.get_running_loop().call_later(TICK, self._tick)


class _Timer:
    """Waits on if the clock stood still meanwhile. Once spent, it keeps nothing in memory."""

    __slots__ = ("_callback", "_clock", "_due", "_handle")

    def __init__(self, clock: Uptime, seconds: float, callback: Callable[[], object]) -> None:
        self._clock, self._due = clock, clock.now() + seconds
        self._callback: Callable[[], object] | None = callback
        self._handle = asyncio.get_running_loop().call_later(seconds, self._fire)

    def cancel(self) -> None:
        self._handle.cancel()
        self._callback = None

    def _fire(self) -> None:
        if (left := self._due - self._clock.now()) > PRECISION:
            self._handle = asyncio.get_running_loop().call_later(left, self._fire)
        elif callback := self._callback:
            self.cancel()
            callback()
