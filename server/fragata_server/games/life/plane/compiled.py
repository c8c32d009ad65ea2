"""The two engines with their inner loops in `kernels`. Importing this loads numba."""

import numpy as np

from fragata_server.games.life.board import aligned_zeros
from fragata_server.games.life.plane.hashlife import UNKNOWN, HashLife, enlarged
from fragata_server.games.life.plane.kernels import hashlife, tiles
from fragata_server.games.life.plane.kernels.block import LEAVES, NODES, WORK
from fragata_server.games.life.plane.limits import Full, Work
from fragata_server.games.life.plane.tiles import NOTHING, Layer, Tiles
from fragata_server.games.life.plane.tree import SIDE, Integers, Leaves, Numbers

#: What one call does, at most: nanoseconds of tiles, and nodes of HashLife. Each is a few milliseconds.
_TILES_A_CALL, _NODES_A_CALL = 2_000_000, 2048


class CompiledTiles(Tiles):
    STEP_WORK, TILE_WORK = 0.1, 0.25

    #: Three layers' room, and the layer in it that `_now` was when the kernel last ran.
    _tables = _placed = NOTHING

    def _steps(self, most: int) -> Work[tuple[int, float]]:
        yield 10
        if self._now is not self._placed:
            self._place(max(len(self._now.keys), len(self._before.keys)))
        counts, rule = np.zeros(3, np.int64), (self._stride, *self._rule.bits)
        while not (
            steps := tiles.step_tiles(
                *self._tables, self._layers, self._offset, min(most, 2**30), *rule, counts, _TILES_A_CALL
            )
        ):
            if (room := len(self._tables.keys) // 3 - 2) >= self._most:
                raise Full
            self._place(room)
        self._now, self._before = (
            Layer._make(table[start:end] for table in self._tables)
            for start, end in self._layers[:2].tolist()
        )
        self._placed, self._offset = self._now, self._offset ^ bool(steps & 1)
        return steps, counts.item(WORK) / 1000

    def _place(self, count: int) -> None:
        room = min(2 * count + 64, self._most) + 2
        cells = aligned_zeros(3 * room * SIDE // 2).view(np.uint32).reshape(-1, SIDE)
        self._tables = Layer(np.zeros(3 * room, np.int64), cells, np.zeros(3 * room, np.bool_))
        self._layers = np.array([[0, 0], [room, room], [2 * room, 0]])
        for place, layer in zip(self._layers, (self._now, self._before), strict=False):
            place[1] += len(layer.keys)
            part = slice(*place)
            self._tables.keys[part], self._tables.cells[part], self._tables.changed[part] = layer


class CompiledHashLife(HashLife):
    #: With their slots.
    NODE_BYTES, LEAF_BYTES = 64, 160

    def _start_index(self) -> None:
        self._slots, self._used = np.zeros(1024, np.uint64), np.array([1, 1, 0])

    def _counts(self) -> tuple[int, int]:
        return self._used.item(NODES), self._used.item(LEAVES)

    def _make_room(self, more_nodes: int, more_leaves: int) -> None:
        if self.nbytes > self._memory:
            raise Full
        nodes, leaves = self._counts()
        nodes, leaves = nodes + more_nodes, leaves + more_leaves + 1
        if nodes > len(self._nodes):
            self._nodes = self._enlarged(self._nodes, nodes, self.NODE_BYTES)
        if leaves > len(self._leaves):
            self._leaves = self._enlarged(self._leaves, leaves, self.LEAF_BYTES)
        if (nodes + leaves) * 3 // 2 > len(self._slots):
            old, self._slots = self._slots, np.zeros(1 << ((nodes + leaves) * 2).bit_length(), np.uint64)
            hashlife.rehash(old, self._slots)

    def _enlarged(self, table: Integers, rows: int, each: int) -> Integers:
        """Memory that is never written costs nothing, so it grows by much, and seldom."""
        most = self._memory // each + 20 * _NODES_A_CALL
        return enlarged(table, max(rows, most if rows * 16 > most else rows * 4))

    def _join(self, quarters: Numbers) -> Numbers:
        self._make_room(len(quarters), 0)
        return self._numbers(quarters)

    def _add_leaves(self, leaves: Leaves) -> Numbers:
        self._make_room(0, len(leaves))
        return self._numbers(leaves.view(np.int32))

    def _numbers(self, rows: Numbers) -> Numbers:
        numbers = np.empty(len(rows), np.int32)
        hashlife.intern(
            self._nodes, self._leaves, self._slots, self._used, np.array(rows, order="C"), numbers
        )
        return numbers

    def _result(self, node: int, level: int, power: int) -> Work[int]:
        stack, found = np.empty((level + 1, hashlife.FRAME), np.int32), UNKNOWN if node else 0
        while found == UNKNOWN:
            most = min(_NODES_A_CALL, max(32, self._counts()[0] // 16))
            self._make_room(18 * (most + level), 13 * (most + 1))
            self._used[WORK] = 0
            tables = self._nodes, self._leaves, self._slots, self._used, stack
            found = hashlife.result(*tables, node, level, power, *self._rule.bits, most)
            yield 10 + self._used.item(WORK) / 1000
        return found
