"""A puzzle's moves, views and hints."""

from typing import Literal

from msgspec import Struct

from fragata_shared.frigates.sailing import Rules, Ship

#: The player's seat in every puzzle, and the enemy's.
YOU, HER = "west", "east"

#: After a wrong turn, best play wins too late (`slower`), draws (`escaped`) or loses (`lost`).
Outcome = Literal["open", "solved", "slower", "escaped", "lost"]


class PuzzleMove(Struct, frozen=True, forbid_unknown_fields=True):
    orders: tuple[str, ...]


class PuzzleView(Struct, frozen=True):
    rules: Rules
    #: The turns that the whole puzzle allows.
    turns: int
    ships: dict[str, Ship]
    outcome: Outcome = "open"
    #: The enemy's answer to the last move. `ships` are as they stand after it.
    defence: tuple[str, ...] | None = None


class PuzzleHint(Struct, frozen=True):
    #: Where the winning turn ends.
    square: str
    orders: tuple[str, ...]
