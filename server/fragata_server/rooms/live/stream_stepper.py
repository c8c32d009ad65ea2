"""Has a stream's work done in a worker, within its share of memory and processor time."""

import asyncio
import contextlib
import itertools
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from fragata_game.game import AnyGame
from fragata_server.rooms.asker import Asker, asker
from fragata_server.rooms.failures import Conflict, Uncertain, unavailable, worker_failed
from fragata_server.rooms.live import stream_jobs
from fragata_server.rooms.live.stream_budget import StreamBudget
from fragata_server.rooms.ports import Lease, Listener
from fragata_server.rooms.services import Services
from fragata_shared.frames import Picture, WindowPicture
from fragata_shared.messages import Window
from fragata_shared.refusal import Refusal

#: The shortest time between frames, and about the longest that a step keeps commands waiting.
TICK = 1 / 30

_keys = itertools.count()
_closing: set[asyncio.Task[None]] = set()


class StreamStepper(Listener):
    """The room calls it in its queue, so its calls never overlap."""

    def __init__(
        self, lease: Lease, game: AnyGame, owner: str, budget: StreamBudget, services: Services
    ) -> None:
        assert game.streaming
        #: When it may work again without going over its share of processor time.
        self.free_at = 0.0
        #: Called if the room must give up its memory to someone who has less.
        self.evict: Callable[[], None] = lambda: None
        self._lease, self._game, self._budget, self._key = lease, game, budget, next(_keys)
        self._clock, self._threads, self._log = services.clock, services.frame_threads, services.log
        self._worker = services.stream_workers[self._key % len(services.stream_workers)]
        #: The room's share is its owner's, at the address of whoever opened it.
        self._who = Asker(asker.get().address, owner)
        #: Only for what reads the state alone. The stream that steps is in the worker.
        self._stream = game.streaming.open()
        #: The state that the worker has a copy of, and the last whose checkpoint was stored.
        self._copied: Any = None
        self._saved: Any = None
        #: How many steps fit in a tick, as last measured.
        self._affordable = 1
        self._took = 0.0
        self._closed = False

    def pace(self, state: Any) -> float:
        return self._stream.pace(state)

    def picture(self, state: Any) -> Picture:
        return self._stream.picture(state)

    def window(self, state: Any, window: Window) -> WindowPicture | None:
        return self._stream.window(state, window)

    async def restore(self, state: Any, checkpoint: bytes | None) -> Any:
        self._hold(state)
        changes = await self._call(stream_jobs.open_stream, state, checkpoint)
        self._copied = self._saved = replace(state, **changes)
        return self._copied

    async def follow(self, before: Any, events: Sequence[Any], after: Any) -> tuple[Any, bytes]:
        self._hold(after)
        try:
            changes = await self._call_at(before, stream_jobs.follow, list(events))
            while changes is True:  # a long jump comes in slices, and other rooms' work goes between them
                if (gone := asker.get().gone) and gone():
                    raise unavailable()
                changes = await self._call(stream_jobs.follow, [])
            state = self._applied(after, changes)
        except Refusal:
            self._hold(before)
            raise
        self._affordable = 1  # it may be a far larger board now
        return state, await self._threads.run(self._stream.checkpoint, state)

    async def advance(self, state: Any, steps: int) -> Any:
        """By as many of those steps as fit in a tick."""
        steps = min(steps, self._affordable)
        after = self._applied(state, await self._call_at(state, stream_jobs.advance, steps))
        self._affordable = max(1, min(int(steps * TICK / max(self._took, 1e-6)), 4 * self._affordable))
        try:
            self._hold(after)  # it may have grown
        except Refusal:
            self.evict()
        return after

    async def save(self, state: Any) -> None:
        if state is not self._saved:
            self._saved = state
            checkpoint = await self._threads.run(self._stream.checkpoint, state)
            with contextlib.suppress(Refusal, Uncertain, Conflict):  # an older checkpoint is still a true one
                await self._log.checkpoint(self._lease, checkpoint)

    def closed(self, *_: object) -> None:
        self._budget.release(self)
        self._closed, self.evict = True, lambda: None
        if self._copied is not None:
            _closing.add(task := asyncio.create_task(self._close()))
            task.add_done_callback(_closing.discard)

    async def _close(self) -> None:
        with contextlib.suppress(Refusal):
            await self._call(stream_jobs.close)

    def _hold(self, state: Any) -> None:
        if not self._closed:
            self._budget.hold(self, self._who, self._stream.cells(state))

    def _applied(self, state: Any, changes: Any) -> Any:
        if changes is False:
            raise worker_failed()
        self._copied = replace(state, **changes)
        return self._copied

    async def _call_at(self, state: Any, job: Callable[..., Any], argument: object) -> Any:
        """The worker's copy is made again if a move could not be stored, or the worker has died."""
        if state is self._copied and (answer := await self._call(job, argument)) is not False:
            return answer
        await self._call(
            stream_jobs.open_stream, state, await self._threads.run(self._stream.checkpoint, state)
        )
        self._copied = state
        return await self._call(job, argument)

    async def _call(self, job: Callable[..., Any], *args: object) -> Any:
        if (wait := self.free_at - self._clock.now()) > 0:
            await asyncio.sleep(wait)
        token = asker.set(self._who)
        try:
            async with self._worker.turn() as turn:
                began = self._clock.now()
                answer = await turn.run(job, self._game, self._key, *args)
                self._took = turn.seconds
        finally:
            asker.reset(token)
        self.free_at = self._budget.charge(began, min(self._took, self._clock.now() - began))
        return answer
