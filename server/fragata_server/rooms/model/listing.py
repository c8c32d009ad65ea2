"""What is stored beside a room's log, so that lists of rooms need not replay it."""

from typing import Self

from msgspec import Struct

from fragata_server.rooms.model.events import Holder
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.permissions import open_seats
from fragata_shared.messages import Result, Status


class Listing(Struct):
    game: str
    owner: str
    listed: bool
    status: Status
    seats: dict[str, Holder | None]
    open: list[str]
    #: When to wake the room: its game's deadline, plus the lag of its clock.
    deadline: float | None
    under_way: bool
    result: Result | None
    kind: str = ""

    def __post_init__(self) -> None:
        # The first release stored no kind, and among its games the count of seats tells it well enough.
        self.kind = self.kind or {1: "solo", 2: "duel"}.get(len(self.seats), "party")

    @classmethod
    def of(cls, match: Match, wake_at: float | None = None) -> Self:
        seating, summary = match.seating, match.summary
        return cls(
            game=match.game.name,
            owner=seating.owner,
            listed=seating.listed and not seating.access.guarded,
            status=summary.status,
            seats={seat: seating.holders.get(seat) for seat in summary.seats.names},
            open=open_seats(match, None),
            deadline=summary.deadline if wake_at is None else wake_at,
            under_way=summary.under_way,
            result=summary.result,
            kind=summary.seats.kind,
        )
