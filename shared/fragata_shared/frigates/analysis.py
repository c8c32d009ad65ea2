"""What the solver says about a duel: the answers of a room's `review` and `hint`."""

from typing import Literal

from msgspec import Struct

from fragata_shared.frigates.sailing import Rules, Ship
from fragata_shared.messages import Result


class Verdict(Struct, frozen=True):
    """With best play by both, a disabled ship counted as lost, and no limit on quiet turns."""

    #: A seat, or None for a draw.
    winner: str | None
    #: The winner's turns until the loser is disabled or sunk; 0 in a draw.
    turns: int


class ReviewedTurn(Struct, frozen=True):
    turn: int
    seat: str
    orders: tuple[str, ...]
    #: Both ships before the turn.
    ships: dict[str, Ship]
    before: Verdict
    after: Verdict
    #: What the turn threw away, and then the orders that would have kept it.
    lost: Literal["win", "draw"] | None
    better: tuple[str, ...] | None


class Review(Struct, frozen=True):
    rules: Rules
    #: By seat.
    names: dict[str, str]
    #: Before the first turn.
    opening: Verdict
    #: What decided the game before any turn: the builds, whoever moved first; the coin; or nothing.
    decided_by: Literal["builds", "coin"] | None
    turns: list[ReviewedTurn]
    #: Both ships at the end.
    ships: dict[str, Ship]
    result: Result | None


class Hint(Struct, frozen=True):
    turn: int
    orders: tuple[str, ...]
    verdict: Verdict
