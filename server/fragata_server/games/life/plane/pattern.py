"""The live cells of an endless plane."""

import zlib
from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.board import Board
from fragata_server.games.life.plane import tree as trees
from fragata_server.games.life.plane.tree import LEAF_LEVEL, SIDE, Bounds, Integers, Leaves, Tree
from fragata_shared.life.wire import Cell

_FORMAT = 1


class Pattern:
    """Immutable. Its memory and the cost of its methods go by its different squares, not by its extent."""

    def __init__(self, tree: Tree) -> None:
        """Takes over a canonical tree."""
        self.tree = tree

    @classmethod
    def from_cells(cls, cells: Iterable[Cell] = ()) -> Self:
        rows, cols = np.array(list(cells), object).reshape(-1, 2).T
        return cls.from_words(rows, cols >> LEAF_LEVEL, (1 << (cols & SIDE - 1)).astype(np.uint32))

    @classmethod
    def from_words(cls, rows: Integers, places: Integers, words: Leaves) -> Self:
        """Each word is 32 cells of a row, from column 32 * place on. They may overlap."""
        down, across, tile = trees.group(rows >> LEAF_LEVEL, places)
        tiles = np.zeros((len(down), SIDE), np.uint32)
        np.bitwise_or.at(tiles, (tile, (rows & SIDE - 1).astype(np.intp)), words)
        return cls(trees.from_tiles(down, across, tiles))

    @classmethod
    def from_board(cls, board: Board, top: int = 0, left: int = 0) -> "Pattern":
        """With the board's first cell at (top, left)."""
        words = np.pad(board.words, ((0, 0), (0, -board.rows % SIDE))).astype("<u8", copy=False)
        tiles = words.view("<u4").reshape(len(words), -1, SIDE, 2).transpose(0, 1, 3, 2)
        band, row, half = np.nonzero(tiles.any(axis=3))
        return cls(trees.from_tiles(row, band * 2 + half, tiles[band, row, half])).moved(top, left)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """What `to_bytes` gave. It is for storage, and does not guard against a stranger's bytes."""
        if data[0] != _FORMAT:
            raise ValueError(f"a stored pattern has the unknown format {data[0]}")
        words = np.frombuffer(zlib.decompress(data[1:]), "<u4")
        start = 1 + int(words[0])
        leaves, *branches = np.split(words[start:], np.cumsum(words[1:start])[:-1])
        levels = tuple(level.astype(np.int32).reshape(-1, 4) for level in branches)
        return cls(Tree(leaves.astype(np.uint32).reshape(-1, SIDE), levels))

    def to_bytes(self) -> bytes:
        """A format byte, then zlib of 32-bit words: the number of tables, their sizes, and the tables."""
        tables = self._tables()
        sizes = np.array([len(tables), *(table.size for table in tables)])
        words = b"".join(part.astype("<u4").tobytes() for part in (sizes, *tables))
        return bytes([_FORMAT]) + zlib.compress(words, 1)

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes + 128 for table in self._tables())

    @cached_property
    def population(self) -> int:
        return trees.total(self.tree, np.bitwise_count(self.tree.leaves).sum(axis=1))

    @cached_property
    def tiles(self) -> int:
        """How many squares of 32 x 32 have life: what listing its cells costs."""
        return trees.total(self.tree, np.arange(len(self.tree.leaves)) > 0)

    @cached_property
    def bounds(self) -> Bounds | None:
        """The smallest rectangle that holds every live cell."""
        if len(self.tree.leaves) == 1:
            return None
        return Bounds(*(self._edge(columns, last) for last in (False, True) for columns in (False, True)))

    def moved(self, down: int, across: int) -> "Pattern":
        return Pattern(trees.moved(self.tree, down, across)) if down or across else self

    def __or__(self, other: "Pattern") -> "Pattern":
        return Pattern(trees.combined(self.tree, other.tree, np.bitwise_or))

    def __sub__(self, other: "Pattern") -> "Pattern":
        return Pattern(trees.combined(self.tree, other.tree, lambda mine, theirs: mine & ~theirs))

    def with_cells(self, alive: Iterable[Cell] = (), dead: Iterable[Cell] = ()) -> "Pattern":
        """A cell in both lists ends up alive."""
        return (self - Pattern.from_cells(dead)) | Pattern.from_cells(alive)

    def cells(self) -> list[Cell]:
        """The live cells, in reading order. Look at the population first: they may be astronomically many."""
        rows, cols = self.coordinates()
        return list(zip(rows.tolist(), cols.tolist(), strict=True))

    def coordinates(self) -> tuple[Integers, Integers]:
        """The rows and the columns of `cells`."""
        rows, places, words = self.words()
        word, bit = np.nonzero(_unpacked(words[:, None]))
        return rows[word], places[word] * SIDE + bit

    def words(self) -> tuple[Integers, Integers, Leaves]:
        """What `from_words` takes, in reading order and without empty words."""
        down, across, numbers = trees.to_tiles(self.tree)
        tiles = self.tree.leaves[numbers]
        tile, row = np.nonzero(tiles)
        rows, places = down[tile] * SIDE + row, across[tile]
        order = np.lexsort((places, rows))
        return rows[order], places[order], tiles[tile, row][order]

    def window(self, top: int, left: int, rows: int, cols: int, zoom: int = 0) -> NDArray[np.uint8]:
        """So many pixels of 2^zoom cells a side. The first starts at cell (top << zoom, left << zoom).

        A pixel is the share of its cells that are alive, from 0 to 255, rounded up: only an empty one is 0.
        """
        level = max(zoom, LEAF_LEVEL)
        tree, finer = trees.raised(self.tree, level + 1), level - zoom
        view = Bounds(top, left, top + rows - 1, left + cols - 1)
        shades = np.zeros((rows, cols), np.uint8)
        grid, row, col = tree.branches[-1][-1].reshape(2, 2), -1, -1
        for at in range(tree.level - 1, level - 1, -1):
            grid, row, col = _crop(grid, row, col, view, at - zoom)
            if not grid.size:
                return shades
            if at > level:
                grid, row, col = _spread(tree.branches[at - LEAF_LEVEL - 1], grid, 2), row * 2, col * 2
        if finer:
            used, places = np.unique(grid.ravel(), return_inverse=True)
            batches = np.array_split(used, len(used) // 512 + 1)  # a leaf takes 3 kB while it is shaded
            shaded = np.concatenate([_leaf_shades(tree.leaves[batch], zoom) for batch in batches])
            pixels = _spread(shaded, places.reshape(grid.shape), 1 << finer)
        else:
            density = np.bitwise_count(tree.leaves).sum(axis=1) / SIDE**2
            for branches in tree.branches[: level - LEAF_LEVEL]:
                quarters = density[branches]
                # The floor keeps a lone cell from rounding to nothing, hundreds of levels up.
                density = np.maximum(quarters.mean(axis=1), quarters.any(axis=1) * 1e-300)
            pixels = np.ceil(density * 255).astype(np.uint8)[grid]
        pixels, row, col = _crop(pixels, row << finer, col << finer, view, 0)
        shades[row - top :, col - left :][: pixels.shape[0], : pixels.shape[1]] = pixels
        return shades

    def to_board(self, bounds: Bounds) -> Board:
        """A rectangle as a board of its own."""
        top, left, rows, cols = bounds.top, bounds.left, bounds.rows, bounds.cols
        strips = (self.window(top + row, left, min(1024, rows - row), cols) for row in range(0, rows, 1024))
        packed = b"".join(np.packbits(strip, axis=1, bitorder="little").tobytes() for strip in strips)
        return Board.from_packed(rows, cols, packed)

    def _tables(self) -> list[Integers]:
        return [self.tree.leaves, *self.tree.branches]

    def _edge(self, columns: bool, last: bool) -> int:
        """Follows the squares that touch one side of the bounds, from the root down."""
        halves = ([0, 2], [1, 3]) if columns else ([0, 1], [2, 3])
        numbers, edge = np.array([-1]), 0
        for branches in reversed(self.tree.branches):
            quarters = branches[numbers]
            half = last if quarters[:, halves[last]].any() else not last
            numbers, edge = np.unique(quarters[:, halves[half]]), edge * 2 + half
        rows = np.bitwise_or.reduce(self.tree.leaves[numbers], axis=0)
        used = np.flatnonzero(_unpacked(rows[:, None]).any(axis=0) if columns else rows)
        return edge * SIDE + int(used[-1 if last else 0]) - (1 << self.tree.level - 1)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pattern)
            and self.tree.level == other.tree.level
            and all(map(np.array_equal, self._tables(), other._tables()))
        )

    def __hash__(self) -> int:
        return hash((self.tree.level, self.population))

    def __repr__(self) -> str:
        return f"<Pattern of {self.population} cells in {self.bounds}>"


def _unpacked(words: Leaves) -> NDArray[np.uint8]:
    return np.unpackbits(np.ascontiguousarray(words, "<u4").view(np.uint8), axis=-1, bitorder="little")


def _leaf_shades(leaves: Leaves, zoom: int) -> NDArray[np.uint8]:
    counts = _unpacked(leaves).reshape(-1, SIDE, SIDE).astype(np.uint16)
    for _ in range(zoom):
        counts = counts[:, ::2] + counts[:, 1::2]
        counts = counts[:, :, ::2] + counts[:, :, 1::2]
    return np.asarray((counts * 255 + (4**zoom - 1)) >> 2 * zoom, np.uint8)


def _spread(parts: Integers, grid: Integers, side: int) -> Integers:
    """Replaces each number of a grid by its square of `side` x `side` parts."""
    rows, cols = grid.shape
    return parts[grid].reshape(rows, cols, side, side).swapaxes(1, 2).reshape(rows * side, cols * side)


def _crop(grid: Integers, row: int, col: int, view: Bounds, shift: int) -> tuple[Integers, int, int]:
    """The part of a grid that is in view. It starts at (row, col), in squares of 2^shift pixels a side."""
    top, left, bottom, right = (edge >> shift for edge in view)
    down, across = max(0, top - row), max(0, left - col)
    return grid[down : max(0, bottom - row + 1), across : max(0, right - col + 1)], row + down, col + across
