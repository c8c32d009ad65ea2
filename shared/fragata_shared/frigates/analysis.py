"""What the solver says about a duel: the answers of a room's `review` and `hint`."""

from typing import Literal

from msgspec import Struct

from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import SEATS, Rules, Ship
from fragata_shared.messages import Occupant, Result


class Verdict(Struct, frozen=True, omit_defaults=True):
    """With best play by both, a disabled ship counted as lost, and the game's limit on quiet turns."""

    #: A seat, or None for a draw.
    winner: str | None
    #: The winner's turns until the loser is disabled or sunk; 0 in a draw.
    turns: int
    #: Whether it is a draw only because the quiet turns run out.
    by_limit: bool = False


class BetterBuild(Struct, frozen=True):
    """A build that does not lose against the winner's, with the same first mover."""

    build: Build
    verdict: Verdict


class ReviewedTurn(Struct, frozen=True, omit_defaults=True):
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
    #: Who sat there then, for each seat that has changed hands since.
    earlier: dict[str, Occupant] = {}
    #: Turns of either ship since the last hit, before this one.
    quiet: int = 0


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
    quiet_turns: int = 30
    #: For the loser, when the builds decided the game. None then means that every build loses.
    better_build: BetterBuild | None = None

    def slips(self) -> dict[tuple[str, Occupant | None], int]:
        """How many turns threw something away, by seat and earlier captain, or None for its last one."""
        counts: dict[tuple[str, Occupant | None], int] = {}
        for seat in SEATS:
            for turn in self.turns:
                if turn.seat == seat:
                    captain = seat, turn.earlier.get(seat)
                    counts[captain] = counts.get(captain, 0) + bool(turn.lost)
            counts.setdefault((seat, None), 0)
        return counts

    @property
    def build_outcome(self) -> Literal["win", "draw", "none"]:
        """What the better build would have got."""
        if self.better_build is None:
            return "none"
        return "win" if self.better_build.verdict.winner else "draw"


class Hint(Struct, frozen=True):
    turn: int
    orders: tuple[str, ...]
    verdict: Verdict
