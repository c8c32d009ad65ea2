"""The engine for regular patterns and far jumps: a quadtree whose squares remember their own futures.

A square of level n has a result: its middle, 2ⁿ⁻² generations on, or fewer for a shorter jump. That is put
together from the results of nine overlapping squares of half its size, and then of four more.
"""

import numpy as np

from fragata_server.games.life.board import aligned_zeros
from fragata_server.games.life.plane import blocks
from fragata_server.games.life.plane import tree as trees
from fragata_server.games.life.plane.limits import Full, Work
from fragata_server.games.life.plane.pattern import Pattern
from fragata_server.games.life.plane.tree import FOUR, LEAF_LEVEL, NINE, SIDE, Integers, Leaves, Numbers
from fragata_server.games.life.rule import Rule

#: A node's columns, after its four quarters: its result, its result for a shorter jump, and that jump's
#: power of two. Node 0 is the empty square of every level, and a leaf goes by its negated number.
RESULT, SHORT_RESULT, SHORT_POWER = 4, 5, 6
UNKNOWN = 2**31 - 1
BLOCK_LEVEL = LEAF_LEVEL + 1
#: Nodes worked out together.
_BATCH = 1024


class HashLife:
    """With numpy, which needs many squares at once: each level is worked out for a whole batch of nodes."""

    #: With what the dictionaries take to find them.
    NODE_BYTES, LEAF_BYTES = 190, 420

    def __init__(self, pattern: Pattern, rule: Rule, memory: int) -> None:
        self._rule, self._memory = rule, memory
        self._nodes: Numbers = np.zeros((1, 8), np.int32)
        self._leaves: Leaves = np.zeros((1, SIDE), np.uint32)
        self._start_index()
        #: How many jumps it has made, and whether the last left room for one twice as long.
        self.jumps, self.fits_longer_jump = 0, True
        self.adopt(pattern)

    @property
    def nbytes(self) -> int:
        nodes, leaves = self._counts()
        return nodes * self.NODE_BYTES + leaves * self.LEAF_BYTES

    def pattern(self) -> Pattern:
        levels = [self._nodes[:, :4]] * (self._level - LEAF_LEVEL)
        return Pattern(trees.gather(self._leaves, levels, self._root))

    def adopt(self, pattern: Pattern) -> None:
        """Goes on from another pattern, with all that it has learnt."""
        tree = pattern.tree
        numbers = self._add_leaves(tree.leaves)
        for branches in tree.branches:
            numbers = self._join(numbers[branches])
        self._root, self._level = int(numbers[-1]), tree.level

    def jump(self, power: int) -> Work[None]:
        """Goes on by 2^power generations."""
        root, level, before = self._root, self._level, self.nbytes
        while level > BLOCK_LEVEL and level > power + 2 and self._has_margin(root):
            root, level = int(self._join(self._sixteen(root)[:, NINE[4]])[0]), level - 1
        # Life spreads by at most a cell a generation, and must stay within the middle.
        for _ in range(max(2, power + 3 - level)):
            corners = np.zeros((4, 4), np.int32)
            corners[[0, 1, 2, 3], [3, 2, 1, 0]] = self._nodes[root, :4]
            root, level = int(self._join(self._join(corners)[None])[0]), level + 1
        yield 60
        self._root, self._level = (yield from self._result(root, level, power)), level - 1
        self.jumps, self.fits_longer_jump = self.jumps + 1, self.nbytes - before < self._memory // 4

    def _has_margin(self, node: int) -> bool:
        sixteen = self._sixteen(node)[0]
        return bool(np.count_nonzero(sixteen) == np.count_nonzero(sixteen[NINE[4]]))

    def _sixteen(self, nodes: Numbers | int) -> Numbers:
        return self._nodes[self._nodes[nodes, :4], :4].reshape(-1, 16)

    def _start_index(self) -> None:
        self._node_numbers, self._leaf_numbers = {bytes(16): 0}, {bytes(4 * SIDE): 0}

    def _counts(self) -> tuple[int, int]:
        return len(self._node_numbers), len(self._leaf_numbers)

    def _join(self, quarters: Numbers) -> Numbers:
        """The nodes that have these quarters."""
        start = len(self._node_numbers)
        numbers, self._nodes = self._intern(quarters, self._node_numbers, self._nodes)
        self._nodes[start : len(self._node_numbers), RESULT:] = UNKNOWN
        return numbers

    def _add_leaves(self, leaves: Leaves) -> Numbers:
        numbers, self._leaves = self._intern(leaves, self._leaf_numbers, self._leaves)
        return -numbers

    def _intern(self, rows: Integers, known: dict[bytes, int], table: Integers) -> tuple[Numbers, Integers]:
        if self.nbytes > self._memory:
            raise Full
        width, number = rows.shape[1], known.setdefault
        keys = np.ascontiguousarray(rows).view(f"V{4 * width}").ravel().tolist()
        numbers = np.array([number(key, len(known)) for key in keys], np.int32)
        if len(known) > len(table):
            table = enlarged(table, len(known) * 3 // 2)
        table[numbers, :width] = rows
        return numbers, table

    def _result(self, node: int, level: int, power: int) -> Work[int]:
        return int((yield from self._results(np.array([node], np.int32), level, power))[0])

    def _results(self, nodes: Numbers, level: int, power: int) -> Work[Numbers]:
        short = power < level - 2
        missing = nodes[self._missing(nodes, short, power)]
        missing = np.unique(missing) if len(missing) > 1 else missing
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            if level == BLOCK_LEVEL:
                results = yield from self._step(batch, 1 << min(power, level - 2))
            else:
                nine = self._join(self._sixteen(batch)[:, NINE].reshape(-1, 4))
                yield 45 + len(batch) * 2
                nine = yield from self._results(nine, level - 1, power)
                four = self._join(nine.reshape(-1, 9)[:, FOUR].reshape(-1, 4))
                if not short:
                    four = yield from self._results(four, level - 1, power)
                elif level - 1 == BLOCK_LEVEL:
                    four = yield from self._step(four, 0)
                else:
                    four = self._join(self._sixteen(four)[:, NINE[4]])
                results = self._join(four.reshape(-1, 4))
                yield 30 + len(batch) * 1.5
            self._nodes[batch, SHORT_RESULT if short else RESULT] = results
            if short:
                self._nodes[batch, SHORT_POWER] = power
        return np.asarray(self._nodes[nodes, SHORT_RESULT if short else RESULT])

    def _missing(self, nodes: Numbers, short: bool, power: int) -> Integers:
        missing = self._nodes[nodes, SHORT_POWER] != power if short else self._nodes[nodes, RESULT] == UNKNOWN
        return np.flatnonzero(missing & (nodes != 0))

    def _step(self, nodes: Numbers, generations: int) -> Work[Numbers]:
        leaves = yield from blocks.middles(self._leaves, -self._nodes[nodes, :4], generations, self._rule)
        yield 25 + len(nodes) * 0.5
        return self._add_leaves(leaves)


def enlarged(table: Integers, rows: int) -> Integers:
    larger = aligned_zeros(rows * table[0].nbytes // 8).view(table.dtype).reshape(rows, -1)
    larger[: len(table)] = table
    return larger
