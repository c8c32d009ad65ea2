"""Runs a room's feed while anyone is watching: its steps, its frames and its checkpoints."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from typing import Any, Protocol

from fragata_game.stream import Feed
from fragata_server.rooms.failures import Conflict, Uncertain
from fragata_server.rooms.live.broadcast import Audience
from fragata_server.rooms.live.frame_encoder import RETRY_EVERY, FrameEncoder
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.ports import Lease
from fragata_server.rooms.services import Services
from fragata_shared.refusal import Refusal

#: The shortest time between frames, and about the longest that a step keeps commands waiting.
TICK = 1 / 30
STATE_EVERY = 1.0
CHECKPOINT_EVERY = 2.0


class Host(Protocol):
    lease: Lease
    match: Match
    audience: Audience
    queue: asyncio.Lock


class Projector:
    def __init__(self, room: Host, feed: Feed[Any], services: Services) -> None:
        self._room, self._feed, self._services = room, feed, services
        self._clock, self._pool = services.clock, services.feed_pool
        self._woken = asyncio.Event()
        self._saved = room.match.state
        self._saved_at = self._told_at = self._stepped_at = self._frame_due = self._clock.now()
        #: How many steps fit in a tick, as last measured.
        self._affordable = 1
        self._pace = 0.0
        #: When the room has paid for the processor time that it has used.
        self._free_at = 0.0
        services.allowance.hold(self, feed.cells(room.match.state))

    async def follow(self, match: Match) -> tuple[Match, bytes]:
        """A match just after a move, completed by the feed, and the checkpoint to store with the move."""
        self._services.allowance.hold(self, self._feed.cells(match.state))
        if (wait := self._free_at - self._clock.now()) > 0:
            await asyncio.sleep(wait)
        state, _ = await self._work(self._feed.follow, match.state)
        self._affordable = 1  # it may be a far larger board now
        return match.with_state(state), await self._pool.run(self._feed.checkpoint, state)

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        """Returns when the room is empty, so a board that nobody watches costs nothing."""
        while self._room.audience.members:
            await self._show()
            async with self._room.queue:
                await self.save()

    async def _show(self) -> None:
        room, film, filmed = self._room, FrameEncoder(self._services.frame_budget), None
        self._pace = 0
        while room.audience.members:
            self._woken.clear()
            next_step = await self._step()
            state, now = room.match.state, self._clock.now()
            if state is not filmed and now >= self._frame_due:
                filmed = state
                seconds = await self._pool.run(lambda shown: film.add(self._feed.picture(shown)), state)
                self._frame_due = now + max(TICK, seconds)
            if state is not filmed:
                await self._rest(min(next_step, self._frame_due))
                continue
            complete = await film.show(room.audience.screens, self._pool, self._clock)
            await self._rest(min(next_step, math.inf if complete else now + RETRY_EVERY))

    async def save(self) -> None:
        """Store a checkpoint. Call it holding the room's queue, or it could overwrite a newer one."""
        state = self._room.match.state
        if state is not self._saved:
            self._saved, self._saved_at = state, self._clock.now()
            checkpoint = await self._pool.run(self._feed.checkpoint, state)
            with contextlib.suppress(Refusal, Uncertain, Conflict):  # an older checkpoint is still a true one
                await self._services.log.checkpoint(self._room.lease, checkpoint)

    async def _step(self) -> float:
        """Take the steps that are due, and return when the next is."""
        room = self._room
        async with room.queue:
            now, pace = self._clock.now(), self._feed.pace(room.match.state)
            if pace != self._pace:
                self._pace, self._stepped_at = pace, now
            if not pace:
                return math.inf
            due = int((now - self._stepped_at) * pace + 1e-6)
            if due and now >= self._free_at:
                await self._advance(min(due, self._affordable), now)
                # What the machine had no time for is dropped, not owed.
                self._stepped_at += due / pace
            return max(now + TICK, self._stepped_at + 1 / pace, self._free_at)

    async def _advance(self, steps: int, now: float) -> None:
        room = self._room
        state, seconds = await self._work(lambda before: self._feed.advance(before, steps), room.match.state)
        self._affordable = max(
            1, min(int(steps * TICK / max(seconds, 1e-6)), 4 * max(steps, self._affordable))
        )
        room.match = room.match.with_state(state)
        room.audience.forget()
        stopped = not self._feed.pace(state)
        if stopped or now >= self._saved_at + CHECKPOINT_EVERY:
            await self.save()
        if stopped or now >= self._told_at + STATE_EVERY:
            self._told_at = now
            room.audience.publish(room.match.seating)

    async def _work(self, step: Callable[[Any], Any], state: Any) -> tuple[Any, float]:
        """The state after a step of the feed, and the processor seconds that it took."""

        def timed() -> tuple[Any, float]:
            before = time.thread_time()
            return step(state), time.thread_time() - before

        began = self._clock.now()
        after, seconds = await self._pool.run(timed)
        self._free_at = self._services.allowance.charge(began, min(seconds, self._clock.now() - began))
        return after, seconds

    async def _rest(self, until: float) -> None:
        timer = (
            None
            if until == math.inf
            else self._clock.call_later(max(0.001, until - self._clock.now()), self.wake)
        )
        try:
            await self._woken.wait()
        finally:
            if timer:
                timer.cancel()
