"""Who owns a room and who sits where: the part of its state that is the same in every game."""

from msgspec import Raw, Struct, field
from msgspec.structs import asdict, replace

from fragata_server.rooms.model.access import Access
from fragata_shared.messages import Occupant, Result, Status


class Holder(Struct, frozen=True, omit_defaults=True):
    """A player's id or a computer's name."""

    player: str | None = None
    computer: str | None = None

    def shown(self, names: dict[str, str]) -> Occupant:
        return Occupant(self.computer or names.get(self.player or "", "?"), self.computer is not None)


class Opened(Struct, frozen=True, tag="opened"):
    game: str
    owner: str
    listed: bool
    setup: Raw = Raw()
    #: In a quick match, what it is paired by.
    pool: bytes | None = None
    #: In a rematch, what is carried over.
    wins: dict[str, int] | None = None
    chat: bool | None = None
    access: Access = field(default=Access(), name="door")
    #: In a rematch, a hash that names the game before.
    follows: bytes | None = None


class Sat(Struct, frozen=True, tag="sat"):
    seat: str
    holder: Holder


class Stood(Struct, frozen=True, tag="stood"):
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


class Continued(Struct, frozen=True, tag="continued"):
    code: str


class Guarded(Struct, frozen=True, tag="guarded"):
    access: Access = field(name="door")


class Closed(Struct, frozen=True, tag="closed"):
    """The room ends with no winner, whatever its game says."""

    reason: str


class Configured(Struct, frozen=True, tag="configured", omit_defaults=True):
    """Each field is one of the seating's; None leaves it as it is."""

    shared: bool | None = None
    chat: bool | None = None


RoomEvent = (
    Opened | Sat | Stood | Released | Offered | Withdrawn | Configured | Agreed | Continued | Guarded | Closed
)


class Seating(Struct, frozen=True):
    owner: str = ""
    listed: bool = False
    holders: dict[str, Holder] = {}
    kept: bool = True
    offered: frozenset[str] = frozenset()
    shared: bool = False
    #: None leaves it to the game.
    chat: bool | None = None
    pool: bytes | None = None
    wins: dict[str, int] | None = None
    agreed: frozenset[str] = frozenset()
    next: str | None = None
    access: Access = field(default=Access(), name="door")
    closed: str | None = None

    def seat_of(self, player: str | None) -> str | None:
        if player:
            for seat, holder in self.holders.items():
                if holder.player == player:
                    return seat
        return None

    def belongs(self, player: str | None) -> bool:
        """Whether the access is no concern of this player's."""
        member = player == self.owner or self.seat_of(player) is not None
        return member and player not in self.access.barred and not self.access.shut

    def players(self) -> list[str]:
        return [holder.player for holder in self.holders.values() if holder.player]

    def evolve(self, event: RoomEvent) -> "Seating":
        match event:
            case Opened():
                return Seating(
                    event.owner,
                    event.listed,
                    kept=bool(event.owner),
                    chat=event.chat,
                    pool=event.pool,
                    wins=event.wins,
                    access=event.access,
                )
            case Sat(seat, holder):
                return replace(self, holders={**self.holders, seat: holder}, offered=self.offered - {seat})
            case Stood(seat):
                holders = {other: holder for other, holder in self.holders.items() if other != seat}
                return replace(self, holders=holders, offered=self.offered - {seat})
            case Configured():
                return replace(
                    self, **{name: value for name, value in asdict(event).items() if value is not None}
                )
            case Agreed(player, wanted):
                return replace(self, agreed=self.agreed | {player} if wanted else self.agreed - {player})
            case Continued(code):
                return replace(self, next=code)
            case Guarded(access):
                return replace(self, access=access)
            case Closed(reason):
                return replace(self, closed=reason)
            case Released():
                return replace(self, kept=False)
            case Offered(seat):
                return replace(self, offered=self.offered | {seat})
            case Withdrawn(seat):
                return replace(self, offered=self.offered - {seat})


class Listing(Struct, frozen=True):
    """What is stored beside a room's log, so that the lobby and the timers need not replay it."""

    game: str
    owner: str
    listed: bool
    status: Status
    seats: dict[str, Holder | None]
    open: list[str]
    deadline: float | None
    under_way: bool
    result: Result | None
