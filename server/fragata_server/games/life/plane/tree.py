"""The plane as a quadtree in which equal squares are stored once, worked on a whole level at a time.

A leaf is 32 x 32 cells: a word for each row, with the first column in the lowest bit. A branch is the
numbers of its four quarters in the level below, in reading order. Number 0 is the empty square of every
level. The root is the last branch of the last level, and its south-east quarter starts at cell (0, 0).
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Leaves = NDArray[np.uint32]
Numbers = NDArray[np.int32]
#: int64, or Python's own integers where those would overflow.
Integers = NDArray[Any]

SIDE = 32
#: A square of level n is 2ⁿ cells a side.
LEAF_LEVEL = 5
#: Picks the nine overlapping 2 x 2 squares of a 4 x 4 one that is listed quarter by quarter.
NINE = np.array(
    [
        [(r // 2 * 2 + c // 2) * 4 + r % 2 * 2 + c % 2 for r in (row, row + 1) for c in (col, col + 1)]
        for row in range(3)
        for col in range(3)
    ]
)
#: Picks the four 2 x 2 squares of a 3 x 3 one.
FOUR = np.array([[0, 1, 3, 4], [1, 2, 4, 5], [3, 4, 6, 7], [4, 5, 7, 8]])
_DOWN, _ACROSS = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])


class Bounds(NamedTuple):
    """A rectangle of cells, its last row and column included."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def rows(self) -> int:
        return self.bottom - self.top + 1

    @property
    def cols(self) -> int:
        return self.right - self.left + 1


class Tree(NamedTuple):
    leaves: Leaves
    #: From the level above the leaves up to the root's.
    branches: Sequence[Numbers]

    @property
    def level(self) -> int:
        return LEAF_LEVEL + len(self.branches)


def distinct(rows: NDArray[Any]) -> tuple[NDArray[Any], Numbers]:
    """The different rows in order, after one of zeros, and where each of the given ones is among them."""
    rows = np.concatenate([np.zeros((1, rows.shape[1]), rows.dtype), rows])
    keys = rows.astype(">u4", order="C").view(f"S{4 * rows.shape[1]}").ravel()
    _, first, places = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], places[1:].astype(np.int32)


def canonical(tree: Tree) -> Tree:
    """The one smallest tree with these cells, given that every square is in use."""
    leaves, renamed = distinct(tree.leaves)
    branches = []
    for level in tree.branches:
        rows, renamed = distinct(renamed[level])
        branches.append(rows)
    while len(branches) > 1:
        sixteen = branches[-2][branches[-1][-1]].ravel()
        middle = sixteen[NINE[4]]
        if np.count_nonzero(middle) < np.count_nonzero(sixteen):
            break
        branches[-2:] = [distinct(middle[None])[0]]
    return Tree(leaves, tuple(branches))


def gather(leaves: Leaves, branches: Sequence[Numbers], root: int) -> Tree:
    """What a root uses of larger tables. A leaf's number may be negated."""
    used, kept = np.array([0, root]), []
    for level in reversed(branches):
        used, places = np.unique(level[used].ravel(), return_inverse=True)
        kept.append(places.reshape(-1, 4).astype(np.int32))
    return canonical(Tree(leaves[np.abs(used)], kept[::-1]))


def raised(tree: Tree, level: int) -> Tree:
    """With empty space round it, up to a root of at least that level."""
    branches = list(tree.branches)
    for _ in range(level - tree.level):
        corners = np.zeros((5, 4), np.int32)
        corners[[1, 2, 3, 4], [3, 2, 1, 0]] = branches[-1][-1]
        branches[-1:] = corners, np.array([[0, 0, 0, 0], [1, 2, 3, 4]], np.int32)
    return Tree(tree.leaves, branches)


def group(rows: Integers, cols: Integers) -> tuple[Integers, Integers, NDArray[np.intp]]:
    """The different pairs, and where each of the given ones is among them."""
    span = 2 * int(max(np.abs(rows).max(initial=0), np.abs(cols).max(initial=0))) + 1
    kind = object if span >> 31 else np.int64
    rows, cols = rows.astype(kind), cols.astype(kind)
    _, first, places = np.unique(rows * span + cols, return_index=True, return_inverse=True)
    return rows[first], cols[first], places


def from_tiles(rows: Integers, cols: Integers, tiles: Leaves) -> Tree:
    """From leaves in different places, which are counted in leaves."""
    branches = []
    while True:
        numbers = np.arange(1, len(rows) + 1)
        if not len(rows) or (min(rows.min(), cols.min()) >= -1 and max(rows.max(), cols.max()) <= 0):
            break
        quarters = ((rows & 1) * 2 + (cols & 1)).astype(np.intp)
        rows, cols, parents = group(rows >> 1, cols >> 1)
        branches.append(np.zeros((len(rows) + 1, 4), np.int32))
        branches[-1][parents + 1, quarters] = numbers
    root = np.zeros((1, 4), np.int32)
    root[0, (rows * 2 + cols + 3).astype(np.intp)] = numbers
    return canonical(Tree(np.concatenate([np.zeros((1, SIDE), np.uint32), tiles]), [*branches, root]))


def to_tiles(tree: Tree) -> tuple[Integers, Integers, Numbers]:
    """The place and number of every leaf that has life, which can be astronomically many."""
    kind = object if tree.level > 62 else np.int64
    rows, cols = (_DOWN - 1).astype(kind), (_ACROSS - 1).astype(kind)
    numbers = tree.branches[-1][-1]
    for level in reversed(tree.branches[:-1]):
        quarters = level[numbers]
        parent, quarter = np.nonzero(quarters)
        rows, cols = rows[parent] * 2 + _DOWN[quarter], cols[parent] * 2 + _ACROSS[quarter]
        numbers = quarters[parent, quarter]
    return rows[numbers != 0], cols[numbers != 0], numbers[numbers != 0]


def total(tree: Tree, each_leaf: Integers) -> int:
    """The exact sum of a count of at most 1024 over every place that has a leaf."""
    sums = each_leaf.astype(np.int64)
    for level, branches in enumerate(tree.branches, LEAF_LEVEL + 1):
        sums = (sums.astype(object) if level == 32 else sums)[branches].sum(axis=1)
    return int(sums[-1])


def blocks_of(leaves: Leaves, quarters: NDArray[np.integer]) -> NDArray[np.uint64]:
    """Fours of leaves, each as 64 rows of 64 cells."""
    west, east = leaves[quarters[:, ::2]], leaves[quarters[:, 1::2]]
    rows: NDArray[np.uint64] = east.astype(np.uint64) << np.uint64(SIDE) | west
    return rows.reshape(-1, 2 * SIDE)


def moved(tree: Tree, down: int, across: int) -> Tree:
    """Each new square is cut from four old ones, at an offset that is the same all over its level."""
    tree = raised(tree, max(tree.level, max(abs(down), abs(across)).bit_length() + 1) + 1)
    old = raised(tree, tree.level + 1)
    top, left = ((1 << tree.level - 1) - shift for shift in (down, across))
    fours, branches = old.branches[-1], []
    for level in range(tree.level - 1, LEAF_LEVEL - 1, -1):
        corner = (top >> level & 1) * 3 + (left >> level & 1)
        sixteen = old.branches[level - LEAF_LEVEL][fours].reshape(-1, 16)
        fours, places = distinct(sixteen[:, NINE[corner + FOUR[0]]].reshape(-1, 4))
        branches.append(places.reshape(-1, 4))
    rows = blocks_of(tree.leaves, fours)[:, top % SIDE :][:, :SIDE]
    return canonical(Tree((rows >> np.uint64(left % SIDE)).astype(np.uint32), branches[::-1]))


def combined(one: Tree, other: Tree, operation: Callable[[Leaves, Leaves], Leaves]) -> Tree:
    """A bitwise operation, cell by cell. It must leave dead what is dead in both."""
    one, other = raised(one, other.level), raised(other, one.level)
    pairs = np.array([[0, 0], [len(one.branches[-1]) - 1, len(other.branches[-1]) - 1]])
    branches = []
    for first, second in zip(one.branches[::-1], other.branches[::-1], strict=True):
        pairs, places = distinct(np.stack([first[pairs[:, 0]].ravel(), second[pairs[:, 1]].ravel()], 1))
        branches.append(places.reshape(-1, 4))
    return canonical(Tree(operation(one.leaves[pairs[:, 0]], other.leaves[pairs[:, 1]]), branches[::-1]))
