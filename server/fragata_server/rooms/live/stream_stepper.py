"""Does a stream's work off the event loop, within its share of memory and processor time."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any

from fragata_game.stream import Stream
from fragata_server.rooms.failures import Conflict, Uncertain
from fragata_server.rooms.live.stream_budget import StreamBudget
from fragata_server.rooms.ports import Lease, Listener
from fragata_server.rooms.services import Services
from fragata_shared.frames import Picture
from fragata_shared.refusal import Refusal

#: The shortest time between frames, and about the longest that a step keeps commands waiting.
TICK = 1 / 30


class StreamStepper(Listener):
    """The room calls it in its queue, so its calls never overlap."""

    def __init__(
        self, lease: Lease, stream: Stream[Any], state: Any, budget: StreamBudget, services: Services
    ) -> None:
        #: When the room has paid for the processor time that it has used.
        self.free_at = 0.0
        self._lease, self._stream, self._saved, self._budget = lease, stream, state, budget
        self._clock, self._pool, self._log = services.clock, services.stream_pool, services.log
        #: How many steps fit in a tick, as last measured.
        self._affordable = 1
        budget.hold(self, stream.cells(state))

    def pace(self, state: Any) -> float:
        return self._stream.pace(state)

    def picture(self, state: Any) -> Picture:
        return self._stream.picture(state)

    async def follow(self, state: Any) -> tuple[Any, bytes]:
        self._budget.hold(self, self._stream.cells(state))
        if (wait := self.free_at - self._clock.now()) > 0:
            await asyncio.sleep(wait)
        state, _ = await self._charged(lambda: self._stream.follow(state))
        self._affordable = 1  # it may be a far larger board now
        return state, await self._pool.run(self._stream.checkpoint, state)

    async def advance(self, state: Any, steps: int) -> Any:
        """By as many of those steps as fit in a tick."""
        steps = min(steps, self._affordable)
        after, seconds = await self._charged(lambda: self._stream.advance(state, steps))
        self._affordable = max(1, min(int(steps * TICK / max(seconds, 1e-6)), 4 * self._affordable))
        return after

    async def save(self, state: Any) -> None:
        if state is not self._saved:
            self._saved = state
            checkpoint = await self._pool.run(self._stream.checkpoint, state)
            with contextlib.suppress(Refusal, Uncertain, Conflict):  # an older checkpoint is still a true one
                await self._log.checkpoint(self._lease, checkpoint)

    def closed(self, *_: object) -> None:
        self._budget.release(self)

    async def _charged(self, work: Callable[[], Any]) -> tuple[Any, float]:
        """What the work gives, and the processor seconds that it took."""

        def timed() -> tuple[Any, float]:
            before = time.thread_time()
            return work(), time.thread_time() - before

        began = self._clock.now()
        after, seconds = await self._pool.run(timed)
        self.free_at = self._budget.charge(began, min(seconds, self._clock.now() - began))
        return after, seconds
