"""Shares a few workers between players and addresses."""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from fragata_game.game import AnyGame
from fragata_server.rooms.asker import Asker, asker, heaviest
from fragata_server.rooms.failures import over_limit, unavailable

#: Past use counts half after this many seconds.
HALF_LIFE = 10.0
#: Whoever has lately used more seconds than this has no job counted as quick.
LIGHT_USE = 1.0
#: What a turn costs the server itself.
LEAST_CHARGE = 0.001


class Worker(Protocol):
    #: The processor time that its jobs have taken.
    seconds: float

    def start(self) -> None:
        """Get ready in the background, if it is not running."""

    async def call(self, job: Callable[..., Any], game: AnyGame, args: tuple[Any, ...]) -> Any: ...

    async def close(self) -> None: ...


class _Turn:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._before = worker, worker.seconds

    @property
    def seconds(self) -> float:
        return self._worker.seconds - self._before

    async def run(self, job: Callable[..., Any], game: AnyGame, *args: Any) -> Any:
        return await self._worker.call(job, game, args)


@dataclass(eq=False)
class _Ticket:
    who: Asker
    quick: bool
    granted: asyncio.Future[Worker]


class _Usage:
    """Seconds of work, fading with time."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now, self._faded_at = now, now()
        self.of: dict[object, float] = {}

    def add(self, who: Asker, seconds: float) -> None:
        for key in (who.address, who[:2]):
            self.of[key] = self.of.get(key, 0) + seconds

    def fade(self) -> None:
        if (elapsed := self._now() - self._faded_at) > 1:
            self._faded_at, left = self._now(), math.exp2(-elapsed / HALF_LIFE)
            self.of = {key: used * left for key, used in self.of.items() if used * left > LEAST_CHARGE}


class WorkerPool:
    """The next turn goes to the address that has used least, and within it to the player who has.

    A job cannot be interrupted, so of several workers one is always left for quick jobs.
    """

    def __init__(
        self,
        workers: Sequence[Worker],
        max_waiting: float = math.inf,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._workers, self._max_waiting = workers, max_waiting
        self._tickets: list[_Ticket] = []
        #: Whether each busy worker's job is a quick one.
        self._busy: dict[Worker, bool] = {}
        self._usage = _Usage(now)

    @property
    def in_hand(self) -> int:
        """How many jobs are running or waiting."""
        return len(self._tickets) + len(self._busy)

    async def run(self, job: Callable[..., Any], game: AnyGame, *args: Any, quick: bool = False) -> Any:
        async with self.turn(quick=quick) as turn:
            return await turn.run(job, game, *args)

    @contextlib.asynccontextmanager
    async def turn(self, *, quick: bool = False) -> AsyncIterator[_Turn]:
        ticket = _Ticket(asker.get(), quick, asyncio.get_running_loop().create_future())
        self._tickets.append(ticket)
        self._grant()
        self._refuse_excess()
        try:
            worker = await ticket.granted
        except asyncio.CancelledError:
            if not ticket.granted.cancelled() and not ticket.granted.exception():
                self._release(ticket.granted.result())
            raise
        turn = _Turn(worker)
        try:
            yield turn
        finally:
            self._usage.add(ticket.who, LEAST_CHARGE + turn.seconds)
            self._release(worker)

    async def close(self) -> None:
        await asyncio.gather(*(worker.close() for worker in self._workers))

    def _release(self, worker: Worker) -> None:
        del self._busy[worker]
        self._grant()

    def _grant(self) -> None:
        self._usage.fade()
        used = self._usage.of
        for ticket in self._tickets:
            if ticket.who.gone and ticket.who.gone() and not ticket.granted.done():
                ticket.granted.set_exception(unavailable())
        self._tickets = [ticket for ticket in self._tickets if not ticket.granted.done()]

        def quick(ticket: _Ticket) -> bool:
            return ticket.quick and used.get(ticket.who[:2], 0) < LIGHT_USE

        while idle := [worker for worker in self._workers if worker not in self._busy]:
            slow_may_start = list(self._busy.values()).count(False) < max(1, len(self._workers) - 1)
            ready = self._tickets if slow_may_start else list(filter(quick, self._tickets))
            if not ready:
                return
            ticket = min(
                ready, key=lambda t: (used.get(t.who.address, 0), used.get(t.who[:2], 0), not t.quick)
            )
            self._tickets.remove(ticket)
            self._busy[idle[0]] = quick(ticket)
            ticket.granted.set_result(idle[0])
            if not quick(ticket) and idle[1:]:  # so that the next quick job does not wait for a start
                idle[1].start()

    def _refuse_excess(self) -> None:
        """Past the limit, whoever has most jobs waiting loses the newest."""
        if len(self._tickets) <= self._max_waiting:
            return
        refusable = [ticket for ticket in self._tickets if ticket.who.gone]
        if len(refusable) > self._max_waiting:
            tickets = heaviest((ticket.who, 1, ticket) for ticket in reversed(refusable))
            self._tickets.remove(tickets[0])
            tickets[0].granted.set_exception(over_limit("unavailable", "solver_queue", 5))
