"""One room: its commands in order, each on disk before anyone hears of it."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Coroutine
from typing import Any

import msgspec

from fragata_server.games.blob import Blob
from fragata_server.games.game import Signal
from fragata_server.rooms.audience import Audience
from fragata_server.rooms.ports import Close, Entry, Subscriber, Timer, Write, unavailable
from fragata_server.rooms.projector import Projector
from fragata_server.rooms.replay import Replayed
from fragata_server.rooms.services import Services
from fragata_server.rooms.stored import Change, pack
from fragata_server.rooms.table import Withdrawn
from fragata_shared.api import Player
from fragata_shared.codec import malformed
from fragata_shared.messages import Command, Resign, State
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

MAX_QUEUE = 256
#: Bounds the time and memory of a replay.
MAX_ENTRIES = 200_000
RETRY_AFTER = 1.0

_canonical = msgspec.json.Encoder(order="deterministic").encode


class RoomClosed(Exception):
    """The room left memory and closed its sockets. Resending the command settles what became of it."""


def _digest(command: Command) -> bytes:
    try:
        return hashlib.blake2b(_canonical(command), digest_size=8).digest()
    except (TypeError, ValueError, RecursionError) as error:
        raise malformed(error) from None


class Room:
    def __init__(
        self, code: str, replayed: Replayed, entries: list[Entry], names: dict[str, str], services: Services
    ) -> None:
        self.code = code
        self.match = match = replayed.match
        self.seq = entries[-1].seq
        self.names = names
        self.closed = False
        self.audience = Audience(services.clock, match.table, self.state_for)
        self._services = services
        self._at = entries[-1].at
        self._listing = match.listing()
        self._applied = {(e.player, e.command): (e.seq, e.digest) for e in entries if e.command}
        # A lock's waiters are served in order, so this is the room's queue, with no task of its own.
        self.queue = asyncio.Lock()
        self._queued = 0
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking = False
        self._timer: Timer | None = None
        self._projector = replayed.feed and Projector(self, replayed.feed, services)
        self._projecting = False
        self._follow_up()

    @property
    def busy(self) -> bool:
        return bool(self.audience.members or self._queued or self._tasks)

    def state_for(self, player: str | None) -> State:
        return self.match.shown_to(player, self.code, self.seq, self.names)

    def join(self, member: Subscriber) -> None:
        self.audience.add(member)
        if self._projector:
            self._projector.wake()
            if not self._projecting:
                self._projecting = True
                self._spawn(self._project(self._projector))
        table = self.match.table
        seat = table.seat_of(member.player)
        if seat and seat in table.offered and member.player != table.owner:
            # The seat was on offer only because this player was away.
            self._spawn(
                self._act(lambda: Change([Withdrawn(seat)]) if seat in self.match.table.offered else None)
            )

    def leave(self, member: Subscriber) -> None:
        self.audience.remove(member)
        if self._projector and not self.audience.members:
            self._projector.wake()

    async def submit(self, player: Player | None, command: Command) -> int:
        """Apply a client's command and return its place in the log."""
        if self._queued >= MAX_QUEUE:
            raise unavailable()
        sender, digest = player.id if player else None, _digest(command)
        self._queued += 1
        try:
            async with self.queue:
                if self.closed:
                    raise RoomClosed
                if applied := self._applied.get((sender, command.id)):
                    if applied[1] != digest:
                        raise Refusal("id_reused", "id_reused", "That id belongs to another command.")
                    return applied[0]
                now = self._now()
                if change := self._overdue(now):  # a late timer must not let a late move through
                    await self._commit(change, now)
                change = await self._decide(sender, command, now)
                if player:
                    self.names[player.id] = player.name
                await self._commit(change, now, sender, command.id, digest)
                self._applied[sender, command.id] = self.seq, digest
                return self.seq
        finally:
            self._queued -= 1

    async def drain(self, code: Close) -> None:
        """Finish the commands that are queued, then close."""
        async with self.queue:
            if self._projector and not self.closed:
                await self._projector.save()
            self.close(code)

    def close(self, code: Close) -> None:
        self.closed = True
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()
        self.audience.dismiss(code)

    def _now(self) -> float:
        # After a crash the clock resumes from its last heartbeat, a moment before the last entry.
        return max(self._at, self._services.clock.now())

    async def _decide(self, player: str | None, command: Command, now: float) -> Change[Any]:
        match = self.match
        if self.seq >= MAX_ENTRIES and not isinstance(command, Resign):
            raise Refusal("illegal_move", "room_spent", "This room has taken all the commands that it can.")
        asked = (player, command, self.audience.away(), self._services.chance, now)
        if match.game.slow(match.state):
            return await self._services.pool.run(match.decide, *asked)
        return match.decide(*asked)

    async def _commit(
        self,
        change: Change[Any],
        now: float,
        player: str | None = None,
        command: str | None = None,
        digest: bytes | None = None,
    ) -> None:
        # Worked out first, so that an event that the game cannot replay is never stored.
        match, checkpoint = self.match.evolve(change), None
        if self._projector and change.game:
            match, checkpoint = await self._projector.follow(match)
        listing, blobs = match.listing(), list[Blob]()
        entry = Entry(self.seq + 1, now, player, command, digest, pack(change, blobs))
        write = Write(entry, None if listing == self._listing else listing, blobs, checkpoint)
        try:
            await self._services.log.append(self.code, write)
        except Refusal:
            raise
        except BaseException as error:
            # Only the disk knows now. Clients come back, the room is read again, and their resends settle it.
            self.close(Close.RELOAD)
            if isinstance(error, Exception):
                raise RoomClosed from error
            raise
        self.match, self.seq, self._at, self._listing = match, entry.seq, now, listing
        try:
            self.audience.publish(match.table)
            self._follow_up()
        except Exception as error:  # the command is stored, so it must not be answered with an error
            logger.exception("room %s cannot be shown", self.code)
            self.close(Close.RELOAD)
            raise RoomClosed from error

    def _follow_up(self) -> None:
        """Start whatever the present state asks of the room itself."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if (deadline := self._listing.deadline) is not None:
            clock = self._services.clock
            self._timer = clock.call_later(max(0.0, deadline - clock.now()), lambda: self._ring(deadline))
        if self._projector:
            self._projector.wake()
        if not self._thinking and self.match.awaited_computer():
            self._thinking = True
            self._spawn(self._play_computers())

    def _ring(self, deadline: float) -> None:
        # A timer may fire a hair early.
        self._spawn(self._act(lambda: self._overdue(max(deadline, self._now()))))

    def _overdue(self, now: float) -> Change[Any] | None:
        deadline = self._listing.deadline
        if deadline is None or now < deadline:
            return None
        return self.match.signal(None, Signal.DUE, self._services.chance, now)

    async def _project(self, projector: Projector) -> None:
        try:
            while self.audience.members:
                await projector.run()
                async with self.queue:
                    await projector.save()
        finally:
            self._projecting = False

    async def _play_computers(self) -> None:
        while awaited := self.match.awaited_computer():
            await self._play_computer(*awaited)
        self._thinking = False

    async def _play_computer(self, seat: str, name: str) -> None:
        game, chance = self.match.game, self._services.chance
        asked = self.match
        move = await self._services.pool.run(
            game.computer_move, name, game.view(asked.state, seat), seat, chance
        )
        # If the room has moved on meanwhile, the computer is asked again.
        await self._act(lambda: asked.move(seat, move, chance, self._now()) if self.match is asked else None)

    async def _act(self, decide: Callable[[], Change[Any] | None]) -> None:
        """Commit a change of the room's own, waiting for the disk if need be."""
        while True:
            try:
                async with self.queue:
                    if change := decide():
                        await self._commit(change, self._now())
                return
            except Refusal as refusal:
                if refusal.code != "unavailable":
                    raise
            await asyncio.sleep(RETRY_AFTER)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, RoomClosed):
            logger.error("room %s failed", self.code, exc_info=error)
