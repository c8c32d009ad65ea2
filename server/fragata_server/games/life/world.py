"""A Life room's state and the stored events that change it.

The log holds an original board and what was done to it, stamped with the generation. Any generation's
board follows from those, so ticks are not stored.
"""

import zlib
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from fragata_game import Blob
from fragata_server.games.life.board import Board
from fragata_server.games.life.era import Change
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Cell, Fate

#: What a drawn cell costs in memory, in bytes.
CELL_COST = 100


def squeeze(board: Board) -> bytes:
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    return packer.compress(board.packed()) + packer.flush()


class Original(Struct, frozen=True):
    rows: int
    cols: int
    wrap: bool
    rule: str
    cells: Blob

    @classmethod
    def of(cls, board: Board, rule: Rule, wrap: bool) -> Self:
        return cls(board.rows, board.cols, wrap, str(rule), Blob(squeeze(board)))

    def board(self, squeezed: bytes | None = None) -> Board:
        """The original board, or another of its size."""
        return Board.from_packed(self.rows, self.cols, zlib.decompress(squeezed or self.cells.data))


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


class Drew(Struct, frozen=True, tag="drew"):
    generation: int
    alive: tuple[Cell, ...]
    dead: tuple[Cell, ...]


class Ruled(Struct, frozen=True, tag="ruled"):
    generation: int
    rule: str


class Reset(Struct, frozen=True, tag="reset"):
    rule: str


class Closed(Struct, frozen=True, tag="closed"):
    generation: int


Event = Began | Loaded | Ran | Paused | Drew | Ruled | Reset | Closed


class Present(Struct, frozen=True):
    """What the stream last worked out."""

    generation: int
    board: Board
    population: int
    reached: int
    fate: Fate | None
    chart: list[tuple[int, int]]


class World(Struct, frozen=True):
    original: Original
    changes: tuple[Change, ...] = ()
    generation: int = 0
    speed: float = 10.0
    #: The generation at which the board rests; None while it runs on without end.
    until: int | None = 0
    began: bool = False
    closed: bool = False
    #: Bytes of boards and drawings that a replay has to hold.
    weight: int = 0
    present: Present | None = None

    @property
    def running(self) -> bool:
        return self.until is None or self.generation < self.until

    @property
    def rule(self) -> str:
        ruled = (c.rule for c in reversed(self.changes) if c.rule and c.generation <= self.generation)
        return str(next(ruled, self.original.rule))


def evolve(world: World, event: Event) -> World:
    match event:
        case Began():
            return replace(world, began=True)
        case Loaded(original):
            return World(
                original, speed=world.speed, began=world.began, weight=world.weight + len(original.cells.data)
            )
        case Ran(generation, speed, until):
            return replace(world, generation=generation, speed=speed, until=until)
        case Paused(generation):
            return replace(world, generation=generation, until=generation)
        case Drew(generation, alive, dead):
            return _change(world, Change(generation, alive=alive, dead=dead))
        case Ruled(generation, rule):
            return _change(world, Change(generation, rule=Rule.parse(rule)))
        case Reset(rule):
            # What was drawn before the first step is part of the original board.
            drawn = tuple(change for change in world.changes if change.generation == 0 and not change.rule)
            original = replace(world.original, rule=rule)
            return replace(world, original=original, changes=drawn, generation=0, until=0, present=None)
        case Closed(generation):
            return replace(world, generation=generation, until=generation, closed=True)


def _change(world: World, change: Change) -> World:
    earlier = tuple(each for each in world.changes if each.generation <= change.generation)
    weight = world.weight + CELL_COST * (len(change.alive) + len(change.dead))
    return replace(world, changes=(*earlier, change), generation=change.generation, weight=weight)
