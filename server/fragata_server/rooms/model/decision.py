"""What deciding a command reads, and what it gives."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec import Struct

from fragata_game.signals import Signal
from fragata_server.rooms.model.events import RoomEvent
from fragata_server.rooms.model.seat_rules import Absences


class Attendee(Protocol):
    player: str | None
    name: str | None
    address: str

    @property
    def who(self) -> str:
        """The player's id, or one for this socket if it has no player."""


class Attendance(Protocol):
    """Who is connected to a room now."""

    def attendees(self) -> Iterable[Attendee]: ...

    def absences(self) -> Absences: ...

    def owner_absence(self) -> float | None:
        """The seconds for which the owner has had no socket here, or None if they have one."""


class Decision(Struct, frozen=True):
    """The room's own events, and the signals that its game must still answer or refuse."""

    events: Sequence[RoomEvent] = ()
    signals: Sequence[Signal] = ()
