"""The engine for chaos: a sorted list of the tiles that have life, each of them a leaf of 32 x 32.

A step makes a tile from the middle of every four, so the grid of tiles moves by half a tile, and back at the
next step. Where four tiles are as they were two steps ago, so is their middle: settled ash is only copied.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.plane import blocks
from fragata_server.games.life.plane import tree as trees
from fragata_server.games.life.plane.limits import Full, Work
from fragata_server.games.life.plane.pattern import Pattern
from fragata_server.games.life.plane.tree import SIDE, Leaves
from fragata_server.games.life.rule import Rule

#: A tile's key is its row times this, plus its column.
ROW = 1 << 32
#: From the key of each of four tiles to the key of the first.
TO_FIRST = np.array([0, 1, ROW, ROW + 1])
#: The highest root whose tiles have keys, with room to grow for longer than anyone would wait.
MAX_LEVEL = 35
#: Bytes for each tile: two layers, and the next while it is made.
TILE_BYTES = 1000


class Layer(NamedTuple):
    keys: NDArray[np.int64]
    cells: Leaves
    #: Whether each tile differs from two steps ago. One that has just emptied stays listed, to say so.
    changed: NDArray[np.bool_]


NOTHING = Layer(np.zeros(0, np.int64), np.zeros((0, SIDE), np.uint32), np.zeros(0, np.bool_))


class Tiles:
    #: About what a step costs, and what each tile adds to that.
    STEP_WORK, TILE_WORK = 300.0, 5.0

    def __init__(self, pattern: Pattern, rule: Rule, memory: int) -> None:
        self._rule, self._most = rule, memory // TILE_BYTES
        if self.estimate(pattern, memory) == math.inf:
            raise Full
        rows, cols, numbers = trees.to_tiles(pattern.tree)
        order = np.argsort(keys := rows * ROW + cols)
        self._now = Layer(keys[order], pattern.tree.leaves[numbers[order]], np.ones(len(keys), np.bool_))
        self._before = NOTHING
        #: Whether the grid stands half a tile down and to the right, and the generations of the last step.
        self._offset, self._stride = False, 0

    @classmethod
    def estimate(cls, pattern: Pattern, memory: int) -> float:
        """The work of a step, which is endless if the pattern does not fit."""
        if pattern.tree.level > MAX_LEVEL or pattern.tiles > memory // TILE_BYTES:
            return math.inf
        return cls.STEP_WORK + cls.TILE_WORK * pattern.tiles

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (*self._now, *self._before))

    def pattern(self) -> Pattern:
        layer = self._now
        if self._offset:
            work = self._next(_afresh(layer), NOTHING, 0)
            try:
                while True:
                    next(work)
            except StopIteration as done:
                layer = done.value
        rows = (layer.keys + ROW // 2) >> 32
        return Pattern(trees.from_tiles(rows, layer.keys - rows * ROW, layer.cells))

    def advance(self, most: int) -> Work[tuple[int, float]]:
        """Goes on by at least one generation and at most so many. Says how many, and any work not yielded."""
        stride = min(most, blocks.REACH)
        if stride != self._stride:
            self._now, self._before, self._stride = _afresh(self._now), NOTHING, stride
        steps, work = yield from self._steps(most // stride)
        return steps * stride, work

    def _steps(self, most: int) -> Work[tuple[int, float]]:
        after = yield from self._next(self._now, self._before, self._stride)
        if len(after.keys) > self._most:
            raise Full
        self._now, self._before, self._offset = after, self._now, not self._offset
        return 1, 0

    def _next(self, now: Layer, before: Layer, generations: int) -> Work[Layer]:
        count = len(now.keys)
        if not count:
            yield 1
            return NOTHING
        # Each tile is a quarter of four blocks. The four lists are sorted, which a stable sort only merges.
        wanted = (now.keys - TO_FIRST[:, None] + self._offset * (ROW + 1)).ravel()
        order = wanted.argsort(kind="stable")
        wanted = wanted[order]
        starts = np.concatenate([[True], wanted[1:] != wanted[:-1]])
        keys, block = wanted[starts], starts.cumsum() - 1
        quarter, tile = np.divmod(order, count)
        quarters = np.full((len(keys), 4), count)
        quarters[block, quarter] = tile
        active = np.zeros(len(keys), np.bool_)
        active[block[now.changed[tile]]] = True

        # Whatever had life two steps ago has a tile listed beside it, so its key is among these.
        cells, listed = np.zeros((len(keys), SIDE), np.uint32), np.zeros(len(keys), np.bool_)
        lived = ~before.changed
        lived[before.changed] = before.cells[before.changed].any(axis=1)
        places = keys.searchsorted(before.keys[lived])
        cells[places], listed[places] = before.cells[lived], True
        yield 60 + count * 0.3

        leaves = np.concatenate([now.cells, np.zeros((1, SIDE), np.uint32)])
        new = yield from blocks.middles(leaves, quarters[active], generations, self._rule)
        changed = np.zeros(len(keys), np.bool_)
        changed[active] = (new != cells[active]).any(axis=1) if len(before.keys) else True
        cells[active] = new
        listed |= changed
        return Layer(keys[listed], cells[listed], changed[listed])


def _afresh(layer: Layer) -> Layer:
    """With no past to compare with, every tile counts as changed, in this layer and the next."""
    return layer._replace(changed=np.ones(len(layer.keys), np.bool_))
