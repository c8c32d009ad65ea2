"""The clock that stops with the server."""

import asyncio
import time
from collections.abc import Callable


class Uptime:
    def __init__(self, resume_at: float) -> None:
        self._offset = resume_at - time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)
