"""What a room does without being asked: deadlines, computers' moves, absences and rematches."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol, TypeVar

from fragata_server.rooms.create import found
from fragata_server.rooms.failures import RoomClosed, Uncertain
from fragata_server.rooms.live.broadcast import Audience
from fragata_server.rooms.model.events import Change
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.seating import Continued, Opened
from fragata_server.rooms.ports import Lease, Timer
from fragata_server.rooms.services import Services
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

RETRY_AFTER = 1.0
#: How early a timer may fire.
HAIR = 0.05

T = TypeVar("T")
Decide = Callable[[Match, float], Change[Any] | None]


class Host(Protocol):
    code: str
    lease: Lease
    match: Match
    audience: Audience

    async def act(self, decide: Decide) -> None: ...


class Steward:
    __slots__ = ("_room", "_services", "_timer", "tasks")

    def __init__(self, room: Host, services: Services) -> None:
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self._room, self._services = room, services
        self._timer: Timer | None = None

    def follow_up(self, deadline: float | None) -> None:
        """Start whatever the room's new state asks for."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if deadline is not None:
            wait = max(0.0, deadline - self._room.lease.now())
            self._timer = self._services.clock.call_later(wait, lambda: self._ring(deadline))
        self.look_around()

    def look_around(self) -> None:
        room = self._room
        if room.match.awaited_computer():
            self.run("computers", self._play_computers)
        if room.match.rematch_agreed:
            self.run("rematch", self._open_rematch)
        if room.audience.members and self._mind_absences(room.match, room.lease.now()):
            self.run("absences", lambda: self._act(self._mind_absences))

    def run(self, job: str, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """Start a job, unless it is running already."""
        if job not in self.tasks or self.tasks[job].done():
            self.tasks[job] = asyncio.create_task(work())
            self.tasks[job].add_done_callback(lambda task: self._finished(job, task))

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        for task in self.tasks.values():
            task.cancel()

    def _mind_absences(self, match: Match, now: float) -> Change[Any] | None:
        return match.mind(self._room.audience.absences(), self._services.chance, now)

    def _ring(self, deadline: float) -> None:
        def decide(match: Match, now: float) -> Change[Any] | None:
            return match.overdue(self._services.chance, max(deadline, now))

        if deadline - self._room.lease.now() > HAIR:  # the room's time has stood still meanwhile
            self.follow_up(deadline)
        else:
            self.run(f"deadline {deadline}", lambda: self._act(decide))

    async def _play_computers(self) -> None:
        while awaited := self._room.match.awaited_computer():
            await self._play_computer(*awaited)

    async def _play_computer(self, seat: str, name: str) -> None:
        asked, chance = self._room.match, self._services.chance
        game = asked.game
        move = await self._services.thinking_pool.run(
            game.computer_move, name, game.view(asked.state, seat), seat, chance
        )
        # If the room has moved on meanwhile, the computer is asked again.
        await self._act(lambda match, now: match.move(seat, move, chance, now) if match is asked else None)

    async def _open_rematch(self) -> None:
        match, absences = self._room.match, self._room.audience.absences()
        game, seating = match.game, match.seating
        seated = {
            seat: holder for seat, holder in seating.holders.items() if game.duel or seat not in absences
        }
        follows = hashlib.sha256(
            " ".join([self._room.code, seating.owner, *seating.players()]).encode()
        ).digest()
        opened = Opened(
            game.name,
            seating.owner,
            seating.listed,
            wins=match.wins,
            chat=seating.chat,
            access=seating.access,
            follows=follows,
        )
        code = await _patiently(lambda: found(self._services, game, game.again(match.state), opened, seated))
        await self._act(lambda *_: Change([Continued(code)]))

    async def _act(self, decide: Decide) -> None:
        await _patiently(lambda: self._room.act(decide))

    def _finished(self, job: str, task: asyncio.Task[None]) -> None:
        if self.tasks.get(job) is task:
            del self.tasks[job]
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, RoomClosed):
            logger.error("room %s failed at %s", self._room.code, job, exc_info=error)


async def _patiently(write: Callable[[], Awaitable[T]]) -> T:
    """Nobody will resend what a room does by itself, so it waits for the disk."""
    while True:
        try:
            return await write()
        except Uncertain:
            pass
        except Refusal as refusal:
            if refusal.code != "unavailable":
                raise
        await asyncio.sleep(RETRY_AFTER)
