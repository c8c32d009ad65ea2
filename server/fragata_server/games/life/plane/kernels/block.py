"""The step that both engines are made of: four leaves give their middle, some generations on."""

from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numpy.typing import NDArray

from fragata_server.games.life.jit import intrinsic, widen

Counts = NDArray[np.int64]
Word = np.uint64
#: The columns of the `counts` that a kernel keeps up to date. Work is in nanoseconds.
NODES, LEAVES, WORK = range(3)
BLOCK_WORK, GENERATION_WORK = 30, 12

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
def step_block(typing_context: object, leaves: Any, numbers: object, rule: object) -> tuple[object, object]:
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
