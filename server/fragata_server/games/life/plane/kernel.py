"""The inner loops of both engines, for numba. Importing this compiles them, or reads them from its cache.

They are in one file because numba renews its cache only when the file of a cached function changes.
"""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numpy.typing import NDArray

from fragata_server.games.life.board import Words
from fragata_server.games.life.jit import compiled, helper, intrinsic, widen
from fragata_server.games.life.plane.hashlife import BLOCK_LEVEL, RESULT, SHORT_POWER, SHORT_RESULT, UNKNOWN
from fragata_server.games.life.plane.tiles import ROW
from fragata_server.games.life.plane.tree import FOUR, NINE, Leaves, Numbers

Counts = NDArray[np.int64]
Word = np.uint64
_HALF, _END = Word(32), 2**62
#: The columns of `counts`. Work is in nanoseconds.
NODES, LEAVES, WORK = range(3)
_BLOCK_WORK, _GENERATION_WORK, _JOIN_WORK, _TILE_WORK = 30, 12, 25, 15
#: A frame of HashLife's stack has a node's sixteen parts, the results of nine squares and then of four, the
#: node, and its stage. Each of the 14 stages joins four of those.
_NODE, _STAGE, FRAME = 29, 30, 31
_PARTS = np.concatenate([NINE, 16 + FOUR, [[25, 26, 27, 28]]])
_ODD = np.random.PCG64(1).random_raw(32) | Word(1)

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_EIGHT, _LEAF = ir.VectorType(_I64, 8), ir.VectorType(_I32, 32)


class _Vectors:
    """Writes the step of a block as LLVM vectors, which keep all 64 rows in registers on most processors.

    Vector k has rows k, k + 8, k + 16 and so on, so the rows above and below are simply other vectors.
    """

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def shuffle(self, one: Any, other: Any, order: list[int]) -> Any:
        return self.builder.shuffle_vector(one, other, ir.Constant(ir.VectorType(_I32, len(order)), order))

    def add(self, a: Any, b: Any, c: Any) -> tuple[Any, Any]:
        either = self.builder.xor(a, b)
        return self.builder.xor(either, c), self.pick(either, c, a)

    def pick(self, condition: Any, yes: Any, no: Any) -> Any:
        return self.builder.xor(no, self.builder.and_(condition, self.builder.xor(yes, no)))

    def masks(self, counts: Any) -> list[Any]:
        """For each of ten bits, a vector that is all that bit."""
        b, spread = self.builder, []
        for count in range(10):
            word = b.neg(b.and_(b.lshr(counts, _I64(count)), _I64(1)))
            first = b.insert_element(_EIGHT(None), word, _I32(0))
            spread.append(self.shuffle(first, first, [0] * 8))
        return spread

    def generation(self, rows: list[Any], rule: list[tuple[Any, Any]] | None) -> list[Any]:
        """`rule` has survival and birth by the sum of a cell's block of nine. With none it is Conway's."""
        b, one_bit = self.builder, _EIGHT([1] * 8)
        sums = [self.add(b.shl(row, one_bit), b.lshr(row, one_bit), row) for row in rows]
        before = tuple(self.shuffle(digit, digit, [7, *range(7)]) for digit in sums[-1])
        beyond = tuple(self.shuffle(digit, digit, [*range(1, 8), 0]) for digit in sums[0])
        after = []
        for cell, above, level, below in zip(rows, [before, *sums], sums, [*sums[1:], beyond], strict=False):
            one, carry = self.add(above[0], below[0], level[0])
            two, four = self.add(above[1], below[1], level[1])
            more = b.and_(two, carry)
            two = b.xor(two, carry)
            if rule is None:
                three, stays = (
                    b.and_(two, b.not_(four)),
                    b.and_(b.and_(cell, b.not_(two)), b.xor(four, carry)),
                )
                after.append(self.pick(one, three, stays))
                continue
            by = [self.pick(cell, *outcomes) for outcomes in rule]
            by = [self.pick(one, by[total + 1], by[total]) for total in range(0, 10, 2)]
            low = self.pick(b.xor(four, more), self.pick(two, by[3], by[2]), self.pick(two, by[1], by[0]))
            after.append(self.pick(b.and_(four, more), by[4], low))
        return after

    def run(self, rows: list[Any], generations: Any, rule: list[tuple[Any, Any]] | None) -> list[Any]:
        b = self.builder
        start, test, body, end = b.block, *(b.append_basic_block() for _ in range(3))
        b.branch(test)
        b.position_at_end(test)
        left, *now = (b.phi(value.type) for value in (generations, *rows))
        b.cbranch(b.icmp_signed(">", left, _I64(0)), body, end)
        b.position_at_end(body)
        later = b.sub(left, _I64(1)), *self.generation(now, rule)
        for phi, first, then in zip((left, *now), (generations, *rows), later, strict=True):
            phi.add_incoming(first, start)
            phi.add_incoming(then, body)
        b.branch(test)
        b.position_at_end(end)
        return now

    def middle(self, quarters: list[Any], out: Any, generations: Any, birth: Any, survive: Any) -> None:
        b = self.builder
        nw, ne, sw, se = (b.load(quarter, align=4) for quarter in quarters)
        rows = []
        for k in range(8):
            order = [row + side for row in range(k, 32, 8) for side in (0, 32)]
            halves = self.shuffle(nw, ne, order), self.shuffle(sw, se, order)
            rows.append(b.bitcast(self.shuffle(*halves, list(range(16))), _EIGHT))

        def store(rows: list[Any]) -> None:
            parts = [b.trunc(b.lshr(row, _EIGHT([16] * 8)), ir.VectorType(_I32, 8)) for row in rows]
            while len(parts) > 2:
                whole = list(range(2 * parts[0].type.count))
                parts = [self.shuffle(parts[k], parts[k + 1], whole) for k in range(0, len(parts), 2)]
            b.store(
                self.shuffle(parts[0], parts[1], [row % 8 * 8 + row // 8 for row in range(16, 48)]), out, 4
            )

        is_life = b.and_(b.icmp_signed("==", birth, _I64(0b1000)), b.icmp_signed("==", survive, _I64(0b1100)))
        with b.if_else(is_life) as (life, other):
            with life:
                store(self.run(rows, generations, None))
            with other:
                rule = zip(self.masks(b.shl(survive, _I64(1))), self.masks(birth), strict=True)
                store(self.run(rows, generations, list(rule)))


@intrinsic
def _middle(typing_context: object, leaves: Any, numbers: object, rule: object) -> tuple[object, object]:
    """Writes over one leaf the middle of four, some generations on.

    `numbers` are the four and the one. `rule` is the generations, and birth and survival as bits.
    """

    def generate(context: Any, builder: Any, signature: object, arguments: list[Any]) -> None:
        widen(builder)
        set.add(builder.function.attributes, '"min-legal-vector-width"="512"')
        data = context.make_array(leaves)(context, builder, arguments[0]).data
        first = builder.bitcast(data, _LEAF.as_pointer())
        *quarters, out = (builder.gep(first, [builder.extract_value(arguments[1], n)]) for n in range(5))
        _Vectors(builder).middle(quarters, out, *(builder.extract_value(arguments[2], n) for n in range(3)))

    kinds: Any = types
    return kinds.void(leaves, kinds.UniTuple(kinds.int64, 5), kinds.UniTuple(kinds.int64, 3)), generate


@compiled("i8(i8[::1], u4[:, ::1], b1[::1], i8[:, ::1], b1, i8, i8, i8, i8, i8[::1], i8)")
def step_tiles(
    keys: Counts,
    cells: Leaves,
    changed: NDArray[np.bool_],
    layers: Counts,
    offset: bool,
    steps: int,
    generations: int,
    birth: int,
    survive: int,
    counts: Counts,
    work: int,
) -> int:
    """As `Tiles._next`, until the steps are done, or the work, or the room. Says how many were.

    `layers` has the start and end of the present layer, the one before and a spare. They take turns in the
    thirds of the arrays. The last tile of all is empty.
    """
    room, empty = len(keys) // 3 - 2, len(keys) - 1
    for step in range(steps):
        start, end, old, old_end, first = layers[0, 0], layers[0, 1], layers[1, 0], layers[1, 1], layers[2, 0]
        keys[end] = keys[old_end] = _END
        fresh, shift = old == old_end, (ROW + 1) * (offset ^ step & 1)
        # Each tile is a quarter of four blocks: four readers go through the list, one for each quarter.
        a = b = c = d = start
        new, stepped = first, 0
        while a < end:
            key = min(keys[a], keys[b] - 1, keys[c] - ROW, keys[d] - ROW - 1)
            nw, ne = a if keys[a] == key else empty, b if keys[b] == key + 1 else empty
            sw, se = c if keys[c] == key + ROW else empty, d if keys[d] == key + ROW + 1 else empty
            a, b, c, d = a + (nw != empty), b + (ne != empty), c + (sw != empty), d + (se != empty)
            key += shift
            while keys[old] < key:
                old += 1
            then = old if keys[old] == key else empty
            life = difference = np.uint32(0)
            if changed[nw] | changed[ne] | changed[sw] | changed[se]:
                _middle(cells, (nw, ne, sw, se, new), (generations, birth, survive))
                stepped += 1
                for row in range(32):
                    life |= cells[Word(new), row]
                    difference |= cells[Word(new), row] ^ cells[Word(then), row]
                changed[new] = fresh or difference != 0
            elif then != empty:
                for row in range(32):
                    life |= cells[Word(then), row]
                    cells[Word(new), row] = cells[Word(then), row]
                changed[new] = False
            else:
                continue
            keys[new] = key
            new += life != 0 or changed[new]
            if new - first > room:
                return step
        counts[WORK] += (end - start + 1) * _TILE_WORK + stepped * (
            _BLOCK_WORK + generations * _GENERATION_WORK
        )
        layers[2, 0], layers[1, 0], layers[1, 1] = layers[1, 0], start, end
        layers[0, 0], layers[0, 1] = first, new
        if counts[WORK] >= work:
            return step + 1
    return steps


# Nodes and leaves are found through `slots`, an open hash table. A slot has the top half of a hash, which
# also says where it belongs, over the number of a node or leaf.


@helper
def _home(slots: Words, tag: Word) -> Word:
    return tag * Word(len(slots)) >> _HALF


@helper
def _join(nodes: Numbers, slots: Words, counts: Counts, nw: int, ne: int, sw: int, se: int) -> int:
    if not nw | ne | sw | se:
        return 0
    tag = (Word(nw) * _ODD[0] + Word(ne) * _ODD[1] + Word(sw) * _ODD[2] + Word(se) * _ODD[3]) >> _HALF
    at = _home(slots, tag)
    while slots[at]:
        found = np.int32(slots[at])
        if slots[at] >> _HALF == tag and found > 0:
            n = Word(found)
            if (nodes[n, 0] == nw) & (nodes[n, 1] == ne) & (nodes[n, 2] == sw) & (nodes[n, 3] == se):
                return found  # type: ignore[return-value]
        at = (at + Word(1)) & Word(len(slots) - 1)
    n = Word(counts[NODES])
    counts[NODES] += 1
    nodes[n, 0], nodes[n, 1], nodes[n, 2], nodes[n, 3] = nw, ne, sw, se
    nodes[n, RESULT] = nodes[n, SHORT_POWER] = UNKNOWN
    slots[at] = tag << _HALF | n
    return np.int64(n)  # type: ignore[return-value]


@helper
def _keep_leaf(leaves: Leaves, slots: Words, counts: Counts) -> int:
    """The number of the leaf that has just been written after the last, which may be an earlier one's."""
    new, mixed = Word(counts[LEAVES]), Word(0)
    for row in range(32):
        mixed += Word(leaves[new, row]) * _ODD[row]
    life = np.uint32(0)
    for row in range(32):
        life |= leaves[new, row]
    if not life:
        return 0
    tag = mixed >> _HALF
    at = _home(slots, tag)
    while slots[at]:
        found = np.int32(slots[at])
        if slots[at] >> _HALF == tag and found < 0:
            difference = np.uint32(0)
            for row in range(32):
                difference |= leaves[new, row] ^ leaves[Word(-found), row]
            if not difference:
                return found  # type: ignore[return-value]
        at = (at + Word(1)) & Word(len(slots) - 1)
    counts[LEAVES] += 1
    slots[at] = tag << _HALF | Word(np.uint32(-np.int64(new)))
    return -np.int64(new)  # type: ignore[return-value]


@compiled("void(i4[:, ::1], u4[:, ::1], u8[::1], i8[::1], i4[:, ::1], i4[::1])")
def intern(
    nodes: Numbers, leaves: Leaves, slots: Words, counts: Counts, rows: Numbers, numbers: Numbers
) -> None:
    """Gives each row, which is a node's quarters or a leaf, its number. There must be room for all."""
    for n in range(len(rows)):
        if rows.shape[1] == 4:
            numbers[n] = _join(nodes, slots, counts, rows[n, 0], rows[n, 1], rows[n, 2], rows[n, 3])
        else:
            for row in range(32):
                leaves[counts[LEAVES], row] = rows[n, row]
            numbers[n] = _keep_leaf(leaves, slots, counts)


@compiled("void(u8[::1], u8[::1])")
def rehash(old: Words, slots: Words) -> None:
    for slot in old:
        if slot:
            at = _home(slots, slot >> _HALF)
            while slots[at]:
                at = (at + Word(1)) & Word(len(slots) - 1)
            slots[at] = slot


@compiled("i8(i4[:, ::1], u4[:, ::1], u8[::1], i8[::1], i4[:, ::1], i8, i8, i8, i8, i8, i8)")
def result(
    nodes: Numbers,
    leaves: Leaves,
    slots: Words,
    counts: Counts,
    stack: Numbers,
    root: int,
    top: int,
    power: int,
    birth: int,
    survive: int,
    most: int,
) -> int:
    """The result of a root of level `top`, depth first, or UNKNOWN once it has worked out `most` nodes.

    Each of those adds at most 18 nodes and 13 leaves. Another call finds its way back by the results so far.
    """
    level, node, entering = Word(top), root, True
    while True:
        if entering:
            for quarter in range(4):
                for part in range(4):
                    stack[level, quarter * 4 + part] = nodes[Word(nodes[Word(node), quarter]), part]
            stack[level, _NODE], stack[level, _STAGE], entering = node, 0, False
        stage, short = Word(stack[level, _STAGE]), power < np.int64(level) - 2
        nw, ne = stack[level, Word(_PARTS[stage, 0])], stack[level, Word(_PARTS[stage, 1])]
        sw, se = stack[level, Word(_PARTS[stage, 2])], stack[level, Word(_PARTS[stage, 3])]
        # A short jump has gone all the way with the nine, and only takes the middles of the four.
        waits, lowest = short and 9 <= stage < 13, level == BLOCK_LEVEL + 1
        if waits and not lowest:
            nw, ne, sw, se = nodes[nw, 3], nodes[ne, 2], nodes[sw, 1], nodes[se, 0]
        if stage < 9 and (0b101000101 >> stage) & 1:
            node = nodes[Word(stack[level, _NODE]), (stage + Word(1)) // Word(3)]
        else:
            node = _join(nodes, slots, counts, nw, ne, sw, se)
        found = node
        if stage == 13:
            node = stack[level, _NODE]
            nodes[node, SHORT_RESULT if short else RESULT] = found
            if short:
                nodes[node, SHORT_POWER] = power
            counts[WORK] += 10 * _JOIN_WORK
            if level == Word(top):
                return found
            most -= 1
            if most <= 0:
                return UNKNOWN
            level += Word(1)
            stage = Word(stack[level, _STAGE])
        elif node and (lowest or not waits):
            brief = power < np.int64(level) - 3
            found = nodes[Word(node), RESULT]
            if brief:
                found = nodes[node, SHORT_RESULT] if nodes[node, SHORT_POWER] == power else UNKNOWN
            if not lowest and found == UNKNOWN:
                level, entering = level - Word(1), True
                continue
            if waits or found == UNKNOWN:
                generations = 0 if waits else 1 << min(power, 4)
                numbers = -np.int64(nw), -np.int64(ne), -np.int64(sw), -np.int64(se), counts[LEAVES]
                _middle(leaves, numbers, (generations, birth, survive))
                found = _keep_leaf(leaves, slots, counts)
                counts[WORK] += 3 * _BLOCK_WORK + generations * _GENERATION_WORK
                if not waits:
                    nodes[Word(node), SHORT_RESULT if brief else RESULT] = found
                    if brief:
                        nodes[node, SHORT_POWER] = power
        stack[level, Word(16) + stage], stack[level, _STAGE] = found, stage + Word(1)
