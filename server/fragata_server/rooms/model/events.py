"""A room's own events, and a log entry's content. They are stored: add, but never rename or remove."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import UNSET, Raw, Struct, UnsetType, field

from fragata_server.rooms.model.access import Access
from fragata_shared.messages import Occupant

E = TypeVar("E")

EVENT_FORMAT = 1


class Holder(Struct, frozen=True, omit_defaults=True):
    """A player's id or a computer's name."""

    player: str | None = None
    computer: str | None = None
    #: Whether the player is a bot. That never changes, so it is kept here and needs no looking up.
    bot: bool = False

    def key(self, seat: str) -> str:
        """Whose wins they are. One computer may sit in several seats, and each counts apart."""
        return self.player or f"{seat}:{self.computer}"

    def shown(self, names: dict[str, str]) -> Occupant:
        name = self.computer or names.get(self.player or "", "?")
        return Occupant(name, self.computer is not None, bot=self.bot)


class InTournament(Struct, frozen=True):
    code: str
    rated: bool


class Opened(Struct, frozen=True, tag="opened"):
    game: str
    owner: str
    listed: bool
    setup: Raw = Raw()
    #: In a quick match, what it is paired by.
    pool: bytes | None = None
    #: In a rematch, what is carried over. The wins by seat count only where there are no `scores`.
    wins: dict[str, int] | None = None
    chat: bool | None = None
    access: Access = field(default=Access(), name="door")
    #: In a rematch, a hash that names the game before.
    follows: bytes | None = None
    #: In a rematch, the wins by `Holder.key`.
    scores: dict[str, int] | None = None
    #: Whether the last free seat is kept for the owner.
    kept: bool = True
    tournament: InTournament | None = None


class SeatTaken(Struct, frozen=True, tag="sat"):
    seat: str
    holder: Holder


class SeatFreed(Struct, frozen=True, tag="stood"):
    seat: str


class Released(Struct, frozen=True, tag="released"):
    """The last free seat is no longer kept for the owner."""


class Offered(Struct, frozen=True, tag="offered"):
    seat: str


class Withdrawn(Struct, frozen=True, tag="withdrawn"):
    seat: str


class Agreed(Struct, frozen=True, tag="agreed"):
    """A player wants a rematch, or no longer does."""

    player: str
    wanted: bool
    variant: str | UnsetType = UNSET


class Continued(Struct, frozen=True, tag="continued"):
    code: str


class Guarded(Struct, frozen=True, tag="guarded"):
    access: Access = field(name="door")


class Closed(Struct, frozen=True, tag="closed"):
    """The room ends with no winner, whatever its game says."""

    reason: str


class Configured(Struct, frozen=True, tag="configured", omit_defaults=True):
    """Each field is one of `Seating`'s; None leaves it as it is."""

    shared: bool | None = None
    chat: bool | None = None


RoomEvent = (
    Opened
    | SeatTaken
    | SeatFreed
    | Released
    | Offered
    | Withdrawn
    | Configured
    | Agreed
    | Continued
    | Guarded
    | Closed
)


class Change(Struct, Generic[E], frozen=True, array_like=True):
    """All that one command did."""

    room: Sequence[RoomEvent] = ()
    game: Sequence[E] = ()
    format: int = EVENT_FORMAT
    #: That of the room's clock, if it has one.
    lag: float | None = None
