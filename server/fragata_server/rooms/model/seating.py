"""Who owns a room and who sits where: the part of its state that is the same in every game."""

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import asdict, replace

from fragata_server.rooms.model.access import Access
from fragata_server.rooms.model.events import (
    Agreed,
    Closed,
    Configured,
    Continued,
    Guarded,
    Holder,
    InTournament,
    Offered,
    Opened,
    Released,
    RoomEvent,
    SeatFreed,
    SeatTaken,
    Withdrawn,
)


class Seating(Struct, frozen=True):
    """It travels between nodes, so its fields keep their encoded names."""

    owner: str = ""
    listed: bool = False
    #: In the order in which they sat.
    holders: dict[str, Holder] = {}
    #: Whether the last free seat is kept for the owner.
    kept: bool = True
    offered: frozenset[str] = frozenset()
    shared: bool = False
    #: None leaves it to the game.
    chat: bool | None = None
    pool: bytes | None = None
    #: None outside a series. An older log has wins by seat: they wait here for the seat's first holder.
    wins: dict[str, int] | None = None
    #: The players who want a rematch, and then its code.
    agreed: frozenset[str] = frozenset()
    next: str | None = None
    access: Access = field(default=Access(), name="door")
    #: Why the room was ended, if not by its game.
    closed: str | None = None
    #: The wins in the series before this game, by `Holder.key`, whether or not the winner is still seated.
    scores: dict[str, int] | UnsetType = UNSET
    tournament: InTournament | UnsetType = UNSET
    #: Which of the game's other rematches was asked for.
    variant: str | UnsetType = UNSET

    @property
    def rated(self) -> bool:
        return self.pool is not None or bool(self.tournament and self.tournament.rated)

    def seat_of(self, player: str | None) -> str | None:
        if player:
            for seat, holder in self.holders.items():
                if holder.player == player:
                    return seat
        return None

    def belongs(self, player: str | None) -> bool:
        """Whether this player comes in whatever the lock and the password say."""
        member = player == self.owner or self.seat_of(player) is not None
        return member and player not in self.access.barred and not self.access.shut

    def players(self) -> list[str]:
        return [holder.player for holder in self.holders.values() if holder.player]

    def _with_wins_claimed(self, seat: str) -> "Seating":
        if not (self.wins and seat in self.wins):
            return self
        wins = dict(self.wins)
        scores = {**(self.scores or {}), self.holders[seat].key(seat): wins.pop(seat)}
        return replace(self, wins=wins, scores=scores)

    def evolve(self, event: RoomEvent) -> "Seating":
        match event:
            case Opened():
                return Seating(
                    event.owner,
                    event.listed,
                    kept=event.kept and bool(event.owner),
                    chat=event.chat,
                    pool=event.pool,
                    tournament=event.tournament or UNSET,
                    wins=event.wins if event.scores is None else {},
                    scores=event.scores or UNSET,
                    access=event.access,
                )
            case SeatTaken(seat, holder):
                freed = self.evolve(SeatFreed(seat))
                return replace(freed, holders={**freed.holders, seat: holder})._with_wins_claimed(seat)
            case SeatFreed(seat):
                holders = {other: holder for other, holder in self.holders.items() if other != seat}
                return replace(self, holders=holders, offered=self.offered - {seat})
            case Configured():
                return replace(
                    self, **{name: value for name, value in asdict(event).items() if value is not None}
                )
            case Agreed(player, wanted, variant):
                agreed = self.agreed | {player} if wanted else self.agreed - {player}
                return replace(self, agreed=agreed, variant=self.variant if self.agreed else variant)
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
