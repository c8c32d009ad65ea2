"""The changes that people make to a run, and the stretches between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from fragata_server.games.life.board import Board
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Cell, Fate

_BLOCK = 100


def pack_cells(alive: Sequence[Cell] = (), dead: Sequence[Cell] = ()) -> bytes:
    """Four bytes for each different cell: its row, its column, and 1 if it lives. One in both lists lives."""
    codes = {row << 16 | col << 1: 0 for row, col in dead} | {row << 16 | col << 1: 1 for row, col in alive}
    return np.array([code | lives for code, lives in codes.items()], "<u4").tobytes()


class Change(Struct, frozen=True):
    generation: int
    rule: Rule | None = None
    #: From `pack_cells`.
    cells: bytes = b""


Blocks = tuple[tuple[Change, ...], ...]


def _then(old: Blocks, change: Change) -> Blocks:
    blocks = list(old)
    while blocks and blocks[-1][0].generation > change.generation:
        blocks.pop()
    last = list(blocks.pop()) if blocks else []
    while last and last[-1].generation > change.generation:
        last.pop()
    return (*blocks, (*last, change)) if len(last) < _BLOCK else (*blocks, tuple(last), (change,))


class Changes(Struct, frozen=True):
    """Changes in order. They are in blocks, so that adding one copies few, and versions share the rest."""

    blocks: Blocks = ()
    #: Only the drawings at generation 0, which count as part of the original board.
    first: Blocks = ()

    def then(self, change: Change) -> "Changes":
        """With that one last, and without those of later generations."""
        is_first = not change.generation and not change.rule
        return Changes(_then(self.blocks, change), _then(self.first, change) if is_first else self.first)

    def __iter__(self) -> Iterator[Change]:
        return chain.from_iterable(self.blocks)

    def __reversed__(self) -> Iterator[Change]:
        return chain.from_iterable(map(reversed, reversed(self.blocks)))

    def __len__(self) -> int:
        return sum(map(len, self.blocks))


def first_difference(old: Sequence[Change], new: Sequence[Change]) -> tuple[int, int] | None:
    """How many changes two runs share, and the generation at which they part. None if they never do."""
    same = 0
    while same < min(len(old), len(new)) and old[same] == new[same]:
        same += 1
    parting = [side[same].generation for side in (old, new) if same < len(side)]
    return (same, min(parting)) if parting else None


@dataclass(slots=True)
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
    """Applying a generation's changes to a board that already has some of them gives the same board."""
    codes = np.frombuffer(b"".join(change.cells for change in changes), "<u4")
    if not len(codes):
        return board
    words, rows, cols = board.copy_words(), codes >> 16, codes >> 1 & 0x7FFF
    # Only the bands and rows that are drawn on are unpacked.
    band, top = int(cols.min()) // 64, int(rows.min())
    part = words[band : int(cols.max()) // 64 + 1, top : int(rows.max()) + 1]
    bits = np.unpackbits(np.ascontiguousarray(part, "<u8").view(np.uint8), bitorder="little")
    # Where an index is repeated, numpy assigns the last value.
    bits[((cols // 64 - band) * part.shape[1] + rows - top) * 64 + cols % 64] = codes & 1
    part[:] = np.packbits(bits, bitorder="little").view("<u8").reshape(part.shape)
    return Board(words, board.cols)
