"""The changes that people make to a run, and the stretches between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from fragata_server.games.life.board import Board
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Cells, Fate


@dataclass(frozen=True)
class Change:
    generation: int
    rule: Rule | None = None
    alive: Cells = ()
    dead: Cells = ()


@dataclass
class Era:
    """From the changes at one generation until the next ones: the board just follows its rule."""

    start: int
    rule: Rule
    changes: list[Change]
    fate: Fate | None = None
    #: The population at `fate.since`.
    settled: int = 0

    def distance(self, origin: int, target: int) -> int:
        """The steps from the board at one generation to that at another; negative if there is no way."""
        if not self.fate or target < self.fate.since:
            return target - origin
        entry = max(origin, self.fate.since)
        return entry - origin + (target - entry) % self.fate.period


class Leg(NamedTuple):
    """A part of a seek that lies in one era. In a cycle, `steps` is less than `target - origin`."""

    era: int
    origin: int
    steps: int
    target: int


def apply(board: Board, changes: Iterable[Change]) -> Board:
    for change in changes:
        if change.alive or change.dead:
            board = board.with_cells(change.alive, change.dead)
    return board
