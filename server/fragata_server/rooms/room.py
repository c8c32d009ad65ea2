"""One room: its commands in order, each on disk before anyone hears of it."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable
from typing import Any

import msgspec

from fragata_game.blob import Blob
from fragata_game.game import AnyGame
from fragata_server.rooms.failures import RoomClosed, id_reused, unavailable
from fragata_server.rooms.live.broadcast import Audience
from fragata_server.rooms.live.chat import RoomChat
from fragata_server.rooms.live.state_message import moved_on, state_of
from fragata_server.rooms.live.stream_runner import Projector
from fragata_server.rooms.live.timers import Decide, Steward
from fragata_server.rooms.model import access
from fragata_server.rooms.model.events import Change, pack
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.moderation import moderate, people
from fragata_server.rooms.model.replay import Replayed
from fragata_server.rooms.model.seat_rules import Absences
from fragata_server.rooms.model.seating import Closed, Guarded, Seating
from fragata_server.rooms.ports import Close, Entry, Lease, Member, Packet, Stored, Subscriber, Write
from fragata_server.rooms.services import Services
from fragata_shared.api import Person, Player
from fragata_shared.messages import Command, Guard, Move, Remove, Resign, Say, State, Status
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

MAX_QUEUE = 256
#: Bounds the time and memory of a replay.
MAX_ENTRIES = 200_000

_canonical = msgspec.json.Encoder(order="deterministic").encode


def _digest(command: Command) -> bytes:
    return hashlib.blake2b(_canonical(command), digest_size=8).digest()


class Room:
    def __init__(self, lease: Lease, replayed: Replayed, stored: Stored, services: Services) -> None:
        entries = stored.entries
        self.lease, self.code = lease, lease.code
        self.match = match = replayed.match
        self.seq = entries[-1].seq
        self.names = stored.names
        self.closed = False
        self._steward = Steward(self, services)
        self.audience = Audience(services.clock, match.seating, self.state_for, self._steward.look_around)
        self.chat = RoomChat(self, stored.chat, services)
        self._services = services
        self._at = entries[-1].at
        self._applied = {(e.player, e.command): (e.seq, e.digest) for e in entries if e.command}
        # A lock's waiters are served in order, so this is the room's queue, with no task of its own.
        self.queue = asyncio.Lock()
        self._queued = 0
        self._states: dict[str | None, State] = {}
        #: The first write after a load renews the listing, so that a room in use never looks neglected.
        self._standing: tuple[object, ...] = ()
        self._projector = replayed.feed and Projector(self, replayed.feed, services)
        self._steward.follow_up(match.deadline)

    @property
    def busy(self) -> bool:
        return bool(self.audience.members or self._queued or self._steward.tasks)

    @property
    def game(self) -> AnyGame:
        return self.match.game

    @property
    def seating(self) -> Seating:
        return self.match.seating

    @property
    def status(self) -> Status:
        return self.match.status

    def absences(self) -> Absences:
        return self.audience.absences()

    def public_state(self) -> State:
        return self.state_for(None)

    async def people(self) -> list[Person]:
        return people(self.match, self.audience.members, self.names)

    def state_for(self, player: str | None) -> State:
        if player not in self._states:
            self._states[player] = state_of(self.match, player, self.code, self.names, self.chat.on)
        return moved_on(
            self._states[player], self.match, player, self.audience.hosted(), self.seq, self._now()
        )

    def rename(self, player: Player) -> None:
        self.names[player.id] = player.name
        self._states = {}
        self.audience.publish(self.match.seating)

    async def join(self, socket: Subscriber, visitor: access.Visitor) -> None:
        for packet in self.first_packets(socket.player):
            socket.show(packet)
        self.audience.screens[socket] = None
        self.admit(socket)

    def leave(self, socket: Subscriber) -> None:
        self.audience.screens.pop(socket, None)
        self.remove_member(socket)

    def first_packets(self, player: str | None) -> list[Packet]:
        return list(filter(None, (self.audience.first_packet(player), self.chat.first_packet(player))))

    def admit(self, member: Member) -> None:
        self.audience.add(member)
        self._host_moved(member)
        self._steward.look_around()
        self.project()

    def remove_member(self, member: Member) -> None:
        self.audience.remove(member)
        self._host_moved(member)
        if self._projector and not self.audience.members:
            self._projector.wake()

    def project(self) -> None:
        """There is a new screen, which needs a frame."""
        if self._projector:
            self._projector.wake()
            self._steward.run("feed", self._projector.run)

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
                self.lease.check()  # even a refusal must come from the room's true state
                if applied := self._applied.get((sender, command.id)):
                    if applied[1] != digest:
                        raise id_reused()
                    return applied[0]
                if isinstance(command, Say):
                    await self.chat.say(player, command)
                    return self.seq
                now = self._now()
                if change := self.match.overdue(self._services.chance, now):  # the timer may be late
                    await self._commit(change, now)
                change = await self._decide(sender, command, now)
                if player:
                    self.names[player.id] = player.name
                await self._commit(change, now, sender, command.id, digest)
                self._applied[sender, command.id] = self.seq, digest
                if isinstance(command, Remove):
                    self._throw_out(command.who)
                return self.seq
        finally:
            self._queued -= 1

    async def act(self, decide: Decide) -> None:
        """Commit a change that no client asked for, if `decide` still finds one when its turn comes."""
        async with self.queue:
            now = self._now()
            if not self.closed and (change := decide(self.match, now)):
                await self._commit(change, now)

    async def store(self, write: Awaitable[None]) -> None:
        """Returns if it is on disk, and raises a `Refusal` if it is certainly not."""
        try:
            await write
        except Refusal:
            raise
        except BaseException as error:
            # Only the disk knows now. Clients come back, the room is read again, and their resends settle it.
            self.close(Close.RELOAD)
            if isinstance(error, Exception):
                raise RoomClosed from error
            raise

    async def abandon(self, *, even_under_way: bool) -> None:
        def decide(match: Match, now: float) -> Change[Any] | None:
            spared = match.result or (match.game.under_way(match.state) and not even_under_way)
            return None if spared else Change([Closed("abandoned")])

        await self.act(decide)

    async def shut(self) -> None:
        """End the game and keep everyone out, for good."""
        shut = Guarded(access.Access(shut=True))
        await self.act(lambda match, _: Change([shut] if match.result else [shut, Closed("closed")]))
        self.close(Close.REMOVED, access.shut())

    async def drain(self, code: Close) -> None:
        """Finish the commands that are queued, then close."""
        async with self.queue:
            if self._projector and not self.closed:
                try:
                    await self._projector.save()
                except Exception:  # the other rooms must still drain
                    logger.exception("room %s cannot be saved", self.code)
            self.close(code)

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.closed = True
        self._services.allowance.release(self._projector)
        self._steward.stop()
        self.audience.dismiss(code, why)

    def _host_moved(self, member: Member) -> None:
        """Who may start the next round depends on whether the host is here."""
        match = self.match
        if (
            member.player == match.seating.owner
            and match.status == "playing"
            and match.game.startable(match.state)
        ):
            self.audience.publish(match.seating)

    def _throw_out(self, who: str) -> None:
        for member in [member for member in self.audience.members if member.who == who]:
            member.close(Close.REMOVED, access.removed())
            self.remove_member(member)

    def _now(self) -> float:
        # After a crash the clock resumes from its last heartbeat, a moment before the last entry.
        return max(self._at, self.lease.now())

    async def _decide(self, player: str | None, command: Command, now: float) -> Change[Any]:
        match = self.match
        # Half is kept for moves, so that nobody can use up the room under an opponent.
        limit = MAX_ENTRIES if isinstance(command, Move) else MAX_ENTRIES // 2
        if self.seq >= limit and not isinstance(command, Resign):
            raise Refusal("illegal_move", "room_spent", "This room has taken all the commands that it can.")
        if isinstance(command, Guard | Remove):
            return moderate(match, player, command, self.audience.members, self._services.chance, now)
        asked = (
            player,
            command,
            self.audience.absences(),
            self.audience.hosted(),
            self._services.chance,
            now,
        )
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
        blobs, standing, deadline = list[Blob](), match.standing, match.deadline
        entry = Entry(self.seq + 1, now, player, command, digest, pack(change, blobs))
        new_standing = standing != self._standing
        listing = match.listing() if new_standing or deadline != self.match.deadline else None
        rated = match.rated() if listing and not self.match.result else None
        write = Write(entry, listing, new_standing, blobs, checkpoint, rated)
        await self.store(self._services.log.append(self.lease, write))
        self.match, self.seq, self._at, self._standing = match, entry.seq, now, standing
        try:
            if new_standing:
                self._states = {}
                self.chat.changed()
            self.audience.publish(match.seating)
            self._steward.follow_up(deadline)
            if self._projector:
                self._projector.wake()
        except Exception as error:  # the command is stored, so it must not be answered with an error
            logger.exception("room %s cannot be shown", self.code)
            self.close(Close.RELOAD)
            raise RoomClosed from error
