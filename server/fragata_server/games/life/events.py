"""What a Life room stores: an original board and what was done to it, stamped with the generation.

Any generation's board follows from those, so ticks are not stored.
"""

import zlib
from typing import Self

from msgspec import Raw, Struct

from fragata_game import Blob
from fragata_server.games.life.board import Board
from fragata_server.games.life.plane import Pattern
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import ChangeKind


def compressed(board: Board) -> bytes:
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return packer.compress(board.packed()) + packer.flush()


class Original(Struct, frozen=True, omit_defaults=True):
    rows: int
    cols: int
    wrap: bool
    rule: str
    cells: Blob
    #: On the plane there are no rows and columns, and the cells are a `Pattern`'s bytes.
    endless: bool = False
    name: str = ""
    comments: tuple[str, ...] = ()
    library: str = ""

    @classmethod
    def of(cls, board: Board, rule: Rule, wrap: bool) -> Self:
        return cls(board.rows, board.cols, wrap, str(rule), Blob(compressed(board)))

    def board(self, cells: bytes | None = None) -> Board:
        """The original board, or another of its size."""
        return Board.from_packed(self.rows, self.cols, zlib.decompress(cells or self.cells.data))

    def pattern(self) -> Pattern:
        return Pattern.from_bytes(self.cells.data)


class Landmark(Struct, frozen=True, array_like=True):
    """A board of a long run, so that what lies near it need not be worked out from the start."""

    generation: int
    cells: Blob


class Place(Struct, frozen=True, array_like=True):
    """Where the room was when it left a version, with what it takes to come back."""

    generation: int
    #: An `Outline` in msgpack, or nothing once the room is full.
    outline: bytes = b""
    landmarks: tuple[Landmark, ...] = ()


class Began(Struct, frozen=True, tag="began"):
    pass


class Loaded(Struct, frozen=True, tag="loaded"):
    original: Original


class Ran(Struct, frozen=True, tag="ran"):
    generation: int
    speed: float
    until: int | None


class Paused(Struct, frozen=True, tag="paused"):
    """Also a step or a jump: the board rests at that generation."""

    generation: int


class Aimed(Struct, frozen=True, tag="aimed"):
    """The board is to be stepped by hand as far as the goal."""

    goal: int


class Drew(Struct, frozen=True, tag="drew"):
    """Only in older logs. Its lists of `[row, col]` stay encoded: as tuples they take 100 bytes a cell."""

    generation: int
    alive: Raw
    dead: Raw


class Painted(Struct, frozen=True, tag="painted"):
    generation: int
    #: From `pack_cells`; on the plane, a `Drawing` in msgpack.
    cells: bytes


class Ruled(Struct, frozen=True, tag="ruled"):
    generation: int
    rule: str


class Reset(Struct, frozen=True, tag="reset"):
    rule: str


class Closed(Struct, frozen=True, tag="closed"):
    generation: int


class Marked(Struct, frozen=True, tag="marked"):
    """Comes before a change, so that it can be undone. Older logs have none."""

    kind: ChangeKind
    place: Place


class Undid(Struct, frozen=True, tag="undid"):
    place: Place


class Redid(Struct, frozen=True, tag="redid"):
    place: Place


Event = (
    Began | Loaded | Ran | Paused | Aimed | Drew | Painted | Ruled | Reset | Closed | Marked | Undid | Redid
)
