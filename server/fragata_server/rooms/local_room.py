"""A room on this server with its listeners wired to it, as sockets and routes meet it."""

from collections.abc import Iterable

from fragata_game.game import AnyGame
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.faults import Faults
from fragata_server.rooms.live.broadcast import Broadcast
from fragata_server.rooms.live.chat import RoomChat
from fragata_server.rooms.live.computers import ComputerPlayers
from fragata_server.rooms.live.presence import PresenceTracker
from fragata_server.rooms.live.stranded import BACK_WITHIN, StrandedPlayers
from fragata_server.rooms.live.stream_runner import StreamRunner
from fragata_server.rooms.live.stream_stepper import StreamStepper
from fragata_server.rooms.live.stream_windows import StreamWindows
from fragata_server.rooms.live.tasks import Tasks
from fragata_server.rooms.live.timers import AbsenceCheck, DeadlineTimer
from fragata_server.rooms.model import access, moderation
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.seat_rules import Absences
from fragata_server.rooms.model.seating import Seating
from fragata_server.rooms.model.server_commands import Expire, Shut
from fragata_server.rooms.ports import (
    Close,
    Commit,
    Lease,
    Member,
    Packet,
    RoomPort,
    Screen,
    Stored,
    Subscriber,
)
from fragata_server.rooms.room import Room
from fragata_server.rooms.services import Services
from fragata_shared.api import Person, Player
from fragata_shared.messages import Look, Presence, Say, State, Status
from fragata_shared.refusal import Refusal


class LocalRoom:
    def __init__(
        self,
        lease: Lease,
        match: Match,
        stored: Stored,
        stepper: StreamStepper | None,
        services: Services,
    ) -> None:
        self.lease, self.code = lease, lease.code
        self.presence = PresenceTracker(match.seating, services.clock, lease.now, self._announce)
        faults = Faults(self.code, self._send_state)
        self.room = room = Room(lease, match, stored, self.presence, stepper, faults, services)
        self.submit = room.submit
        room.on_set_back = self.wake

        self._tasks = Tasks(faults, services.timings.write_retry)
        port = RoomPort(
            self.code,
            room.clock.now,
            self.presence,
            room.submit_own,
            self._tasks.start,
            room.receipts.has_any,
            room.between_commits,
        )
        loaded = Commit(match, room.seq, relisted=True)
        self.broadcast = Broadcast(port, loaded, stored.names, faults, services)
        self.chat = RoomChat(lease, match, stored.chat, self.broadcast.names, self.broadcast.send, services)
        self._absence_check = AbsenceCheck(port, match)
        self._deadline_timer = DeadlineTimer(port, services.clock)
        # Presence is first, since a state depends on it.
        room.listeners += [self.presence, self.chat, self.broadcast, self._tasks, self._absence_check]
        room.listeners += [self._deadline_timer, *(make(port) for make in services.listeners)]
        self.stranded = StrandedPlayers(room.clock, services.clock, self._clock_changed)
        room.listeners.append(self.stranded)
        if match.game.computers:
            room.listeners.append(ComputerPlayers(port, match, services))
        self._runner = self._windows = None
        if stepper:
            screens = self.broadcast.screens()
            self._windows = StreamWindows(port, stepper, services)
            self._runner = StreamRunner(
                port, stepper, room.step_stream, room.save_stream, screens, self._windows.watchers, services
            )
            room.listeners += [stepper, self._runner, self._windows]
            stepper.evict = lambda: self._tasks.start("stream", lambda: self.drain(Close.TRY_LATER))
        for listener in room.listeners:
            listener.committed(loaded)
        if match.summary.deadline is not None and stored.wake_at is None:
            self.wake()  # or its turn would start again with each load
        if lease.inherited:
            self.wait_for(match.seating.players())

    @property
    def closed(self) -> bool:
        return self.room.closed

    @property
    def busy(self) -> bool:
        in_use = bool(self.presence.attendees() or self.room.queued or self._tasks.busy)
        return in_use or any(listener.keeps_room for listener in self.room.listeners)

    @property
    def game(self) -> AnyGame:
        return self.room.match.game

    @property
    def seating(self) -> Seating:
        return self.room.match.seating

    @property
    def status(self) -> Status:
        return self.room.match.summary.status

    def absences(self) -> Absences:
        return self.presence.absences()

    def departed(self) -> list[str]:
        return self.presence.departed()

    def public_state(self) -> State:
        return self.broadcast.state_for(None, self.room.clock.now())

    async def people(self) -> list[Person]:
        return moderation.people(self.seating, self.presence, self.broadcast.names, self.chat.known())

    async def join(self, socket: Subscriber, visitor: access.Visitor) -> None:
        for packet in self.first_packets(socket.player):
            socket.show(packet)
        self.add_screen(socket)
        self.add_member(socket)

    def leave(self, socket: Subscriber) -> None:
        self.remove_screen(socket)
        self.remove_member(socket)

    def first_packets(self, player: str | None) -> list[Packet]:
        return list(filter(None, (self.broadcast.first_packet(player), self.chat.first_packet(player))))

    def add_screen(self, screen: Screen) -> None:
        self.broadcast.add(screen)
        if self._runner:
            self._runner.wake()

    def remove_screen(self, screen: Screen) -> None:
        self.broadcast.remove(screen)
        if self._windows:
            self._windows.look(screen, Look())
        if self._runner and not self.broadcast.screens():
            self._runner.wake()

    async def look(self, screen: Screen, look: Look) -> None:
        self.set_window(screen, look)

    def set_window(self, screen: Screen, look: Look) -> None:
        if self._windows and self._runner and not self.closed:
            self._windows.look(screen, look)
            self._runner.wake()

    def add_member(self, member: Member) -> None:
        self.presence.add(member)
        self.stranded.remove([member.player])
        self._follow_host()
        self._absence_check.attendance_changed()

    def remove_member(self, member: Member) -> None:
        self.presence.remove(member)
        self._follow_host()

    def wait_for(self, players: Iterable[str | None], since: float = 0.0) -> None:
        """The cluster cut these off `since` seconds ago. For a while, no time counts against those seated."""
        seated = [player for player in players if player and self.seating.seat_of(player)]
        if self.status == "playing" and not self.closed:
            self.presence.excuse(seated, BACK_WITHIN)
            self.stranded.add(seated, since)

    def send_remaining(self) -> None:
        if self.room.match.summary.deadline is not None:
            self._send_state()

    async def say(self, player: Player | None, command: Say) -> int:
        if self.closed:
            raise RoomClosed
        self.lease.check()
        try:
            await self.chat.say(player, command)
        except Refusal:
            raise
        except BaseException as error:
            raise self.room.in_doubt(error) from None
        return self.room.seq

    async def abandon(self, *, even_under_way: bool) -> None:
        await self.room.submit_own(Expire(even_under_way))

    async def shut(self) -> None:
        await self.room.submit_own(Shut())
        self.room.close(Close.REMOVED, access.shut())

    async def drain(self, code: Close) -> None:
        await self.room.drain(code)
        await self.chat.drain()

    def release(self) -> None:
        """For a closed room that leaves memory."""
        self.lease.release()
        self.unlink()

    def unlink(self) -> None:
        """A room's parts refer to each other in circles, which are cut here once it is closed.

        Otherwise only the garbage collector would free it, and that stops a large server for a second.
        """
        self.room.unlink()
        self.presence.announce, self.stranded.on_change = lambda _: None, lambda: None

    def wake(self) -> None:
        """In a task, so that the server's heartbeat never waits in one room's queue."""
        self._tasks.start("deadline", self.room.wake)

    def rename(self, player: Player) -> None:
        self.presence.rename(player)
        if player.id in self.broadcast.names:
            self.broadcast.rename(player.id, player.name)
            self._send_state()
        self.chat.rename(player)

    def _send_state(self) -> None:
        self.room.between_commits(self.broadcast.send_state)

    def _clock_changed(self) -> None:
        if self.room.match.summary.deadline is not None and not self.closed:
            self._deadline_timer.clock_changed()
            self.wake()
            self._send_state()

    def _announce(self, presence: Presence) -> None:
        packet = Packet(presence)
        self.broadcast.send(lambda _: packet)
        self._follow_host()
        for listener in self.room.listeners:
            listener.attendance_changed()

    def _follow_host(self) -> None:
        if self.broadcast.host_changed():
            self._send_state()
