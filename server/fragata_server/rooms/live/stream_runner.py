"""Paces a room's stream while anyone is watching: asks for steps and checkpoints, and sends frames."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from fragata_server.rooms.live.frame_encoder import RETRY_EVERY, FrameEncoder
from fragata_server.rooms.live.stream_stepper import TICK, StreamStepper
from fragata_server.rooms.ports import Clock, Commit, Listener, RoomPort, Screen
from fragata_server.rooms.services import Services

CHECKPOINT_EVERY = 2.0


async def wait_for(woken: asyncio.Event, seconds: float, clock: Clock) -> None:
    """Until the event is set, or for so many seconds, which may be infinite."""
    timer = None if seconds == math.inf else clock.call_later(seconds, woken.set)
    try:
        await woken.wait()
    finally:
        if timer:
            timer.cancel()


class StreamRunner(Listener):
    def __init__(
        self,
        port: RoomPort,
        stepper: StreamStepper,
        step: Callable[[int], Awaitable[None]],
        save: Callable[[], Awaitable[None]],
        screens: Collection[Screen],
        looking: Collection[Screen],
        services: Services,
    ) -> None:
        self._port, self._stepper, self._step, self._save = port, stepper, step, save
        self._screens, self._services, self._clock = screens, services, services.clock
        #: Those who have asked for a window, in place of frames.
        self._looking = looking
        self._state: Any = None
        self._woken = asyncio.Event()
        self._saved_at = self._stepped_at = self._frame_due = self._clock.now()
        self._pace = 0.0

    def committed(self, commit: Commit) -> None:
        self._state = commit.match.state
        if commit.command:
            self.wake()

    def wake(self) -> None:
        """The state has changed, or who is watching it."""
        self._woken.set()
        if self._screens:
            self._port.start_task("stream", self._run)

    async def _run(self) -> None:
        """Returns when the room is empty, so a board that nobody watches costs nothing."""
        encoder, encoded = FrameEncoder(self._services.frame_budget), None
        threads, self._pace = self._services.frame_threads, 0
        while self._screens:
            self._woken.clear()
            next_step = await self._take_due_steps()
            state, now = self._state, self._clock.now()
            if not self._framed():
                encoder, encoded = FrameEncoder(self._services.frame_budget), None
                await self._rest(next_step)
                continue
            if state is not encoded and now >= self._frame_due:
                encoded = state
                seconds = await threads.run(self._encode, encoder, state)
                self._frame_due = now + max(TICK, seconds)
            if state is not encoded:
                await self._rest(min(next_step, self._frame_due))
                continue
            complete = await encoder.show(self._framed(), threads, self._clock)
            await self._rest(min(next_step, math.inf if complete else now + RETRY_EVERY))
        await self._save()

    def _framed(self) -> Collection[Screen]:
        return (
            [each for each in self._screens if each not in self._looking] if self._looking else self._screens
        )

    def _encode(self, encoder: FrameEncoder, state: Any) -> float:
        return encoder.add(self._stepper.picture(state))

    async def _take_due_steps(self) -> float:
        """Returns when the next is due."""
        now, pace = self._clock.now(), self._stepper.pace(self._state)
        if pace != self._pace:
            self._pace, self._stepped_at = pace, now
        if not pace:
            return math.inf
        due = int((now - self._stepped_at) * pace + 1e-6)
        if due and now >= self._stepper.free_at:
            await self._step(due)
            self._stepped_at += due / pace  # steps that the machine had no time for are dropped, not owed
            if now >= self._saved_at + CHECKPOINT_EVERY or not self._stepper.pace(self._state):
                self._saved_at = now
                await self._save()
        return max(now + TICK, self._stepped_at + 1 / pace, self._stepper.free_at)

    async def _rest(self, until: float) -> None:
        await wait_for(self._woken, max(0.001, until - self._clock.now()), self._clock)
