"""What time does to a room: its game's deadline, and players who stay away."""

from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.seat_rules import AWAY_AFTER, absent_for
from fragata_server.rooms.model.server_commands import TOLERANCE, ApplyAbsences, MeetDeadline
from fragata_server.rooms.ports import Clock, Commit, Listener, RoomPort, Timer

#: So that a timer does not spin while the room's time stands just short of the deadline.
SHORTEST_RETRY = 0.02


class DeadlineTimer(Listener):
    """A chess clock moves its deadline later with most turns, so the timer is left and set again if early."""

    __slots__ = ("_clock", "_deadline", "_port", "_set_for", "_timer")

    def __init__(self, port: RoomPort, clock: Clock) -> None:
        self._port, self._clock = port, clock
        self._timer: Timer | None = None
        self._deadline: float | None = None
        self._set_for = 0.0

    def committed(self, commit: Commit) -> None:
        self._deadline = deadline = commit.match.summary.deadline
        if deadline is not None and not (self._timer and self._set_for <= deadline):
            self._set(deadline)

    def clock_changed(self) -> None:
        if self._deadline is not None:
            self._set(self._deadline)

    def closed(self, *_: object) -> None:
        if self._timer:
            self._timer.cancel()

    def _set(self, deadline: float, at_least: float = 0.0) -> None:
        if self._timer:
            self._timer.cancel()
        self._set_for = deadline
        self._timer = self._clock.call_later(max(at_least, deadline - self._port.now()), self._fire)

    def _fire(self) -> None:
        self._timer = None
        if self._deadline is None:
            return
        if self._deadline - self._port.now() > TOLERANCE:  # it moved, or the room's time stood still
            self._set(self._deadline, SHORTEST_RETRY)
        else:
            self._port.start_task("deadline", self._meet)

    async def _meet(self) -> None:
        if self._deadline is not None and self._deadline - self._port.now() <= TOLERANCE:
            await self._port.submit(MeetDeadline())


class AbsenceCheck(Listener):
    """Lets a game go on without those who are away, and withdraws a seat's offer once its player is back."""

    __slots__ = ("_match", "_port", "_someone_missing")

    def __init__(self, port: RoomPort, match: Match) -> None:
        self._port, self._match, self._someone_missing = port, match, True

    def committed(self, commit: Commit) -> None:
        if commit.relisted:
            self._match, self._someone_missing = commit.match, True
        if self._someone_missing and not (commit.running or isinstance(commit.command, ApplyAbsences)):
            self.attendance_changed()

    def attendance_changed(self) -> None:
        attendance = self._port.attendance
        absences = attendance.absences()
        self._someone_missing = bool(absences or self._match.seating.offered)
        pending = self._match.seating.offered or (absences and absent_for(AWAY_AFTER, absences))
        if pending and any(attendance.attendees()):  # in an empty room, the game waits
            self._port.start_task("rules", self._apply)

    async def _apply(self) -> None:
        await self._port.submit(ApplyAbsences())
