"""The step that both engines are made of, in numpy: four leaves give their middle, some generations on."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.board import Words
from fragata_server.games.life.plane.limits import Work
from fragata_server.games.life.plane.tree import SIDE, Leaves, blocks_of
from fragata_server.games.life.rule import LIFE, Rule

#: Nothing outside a block can reach its middle in this many generations.
REACH = SIDE // 2
#: Blocks stepped at once: few enough to stay in the processor's cache.
_BATCH = 160
_ONE, _ALL = np.array(1, np.uint64), np.array(2**64 - 1, np.uint64)


def middles(leaves: Leaves, quarters: NDArray[np.integer], generations: int, rule: Rule) -> Work[Leaves]:
    result = np.empty((len(quarters), SIDE), np.uint32)
    for start in range(0, len(quarters), _BATCH):
        blocks = blocks_of(leaves, quarters[start : start + _BATCH])
        count = len(blocks)
        rows = blocks.T[REACH - generations : REACH + SIDE + generations].ravel()
        for _ in range(generations):
            rows = _step(rows, count, rule)
        result[start : start + count] = (rows >> np.uint64(REACH)).reshape(SIDE, count).T
        yield 15 + count * 0.2 + generations * (12 + count * 0.3) * (1 if rule == LIFE else 1.5)
    return result


def _step(rows: Words, count: int, rule: Rule) -> Words:
    """`rows` has the first row of every block, then the second, and so on. The first and last are lost."""
    west, east = rows << _ONE, rows >> _ONE
    # The ones and twos of the two cells beside, and then of those with the cell itself.
    ones, twos = west ^ east, np.bitwise_and(west, east, west)
    row_ones, row_twos = ones ^ rows, np.bitwise_and(ones, rows, east)
    row_twos |= twos
    alive, ones, twos = rows[count:-count], ones[count:-count], twos[count:-count]
    up, down = row_ones[: -2 * count], row_ones[2 * count :]
    either, carry = up ^ down, up & down
    carry |= either & ones
    ones ^= either
    # What remains is to count the four twos: above, below, beside and carried.
    up, down = row_twos[: -2 * count], row_twos[2 * count :]
    outer, inner = np.bitwise_xor(up, down, either), twos ^ carry
    if rule is LIFE or rule == LIFE:
        outer ^= inner
        carry |= twos
        carry ^= np.bitwise_or(up, down, inner)
        ones |= alive
        ones &= outer
        ones &= carry
        return ones
    up, carry = up & down, carry & twos
    values = [_ALL, alive, ones, outer ^ inner, (up ^ carry) | (outer & inner), up & carry]
    program, answer = _program(rule)
    for operation, a, b in program:
        values.append(operation(values[a], values[b]))
    return values[answer]


@lru_cache(maxsize=64)
def _program(rule: Rule) -> tuple[list[tuple[np.ufunc, int, int]], int]:
    """The rule as an exclusive or of products: operations on earlier values, and which value is the outcome.

    The first values are all ones, the cell, and the four binary digits of its count of neighbours.
    """
    program: list[tuple[np.ufunc, int, int]] = []

    def apply(operation: np.ufunc, a: int, b: int) -> int:
        if (operation, a, b) not in program:
            program.append((operation, a, b))
        return 6 + program.index((operation, a, b))

    def build(table: list[bool]) -> int:
        if all(table):
            return 0
        half = len(table) // 2
        low, high = table[:half], table[half:]
        if low == high:
            return build(low)
        flips = build([x != y for x, y in zip(low, high, strict=True)])
        term = apply(np.bitwise_and, half.bit_length(), flips) if flips else half.bit_length()
        return apply(np.bitwise_xor, build(low), term) if any(low) else term

    table = [count in counts for count in range(9) for counts in (rule.birth, rule.survive)]
    return program, build(table + table[2:16]) if any(table) else apply(np.bitwise_xor, 1, 1)
