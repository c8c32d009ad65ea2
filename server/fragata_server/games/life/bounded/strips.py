"""The numpy stepper: a fixed list of bitwise operations, run on one cache-sized strip of bands at a time."""

import threading
from collections.abc import Callable

import numpy as np

from fragata_server.games.life.board import Words, aligned_zeros, last_mask
from fragata_server.games.life.rule import LIFE, Rule

#: Small enough for the arrays of a strip to stay in the second-level cache.
STRIP_WORDS = 16384
#: For all the scratch space that is kept between steps.
SCRATCH_BYTES = 16 << 20

AND, OR, XOR = np.bitwise_and, np.bitwise_or, np.bitwise_xor
_ONE, _TOP, _ALL = (np.array(value, np.uint64) for value in (1, 63, 2**64 - 1))

Operation = tuple[Callable[[Words, Words, Words], object], Words, Words, Words]


class Strips:
    """Steps boards of one size, rule and kind of edges. It holds scratch space: one thread at a time."""

    def __init__(self, rows: int, cols: int, rule: Rule, wrap: bool) -> None:
        self._wrap, self._empty_stays = wrap, 0 not in rule.birth
        self._tail, self._mask = (cols - 1) % 64 + 1, last_mask(cols)
        bands = -(-cols // 64)
        strips = -(-bands // max(1, STRIP_WORDS // rows))
        self._width = -(-bands // strips)
        # Each band is followed by spare rows, which stand for what lies below it and above the next.
        stride = (rows + 9) // 8 * 8
        self._size = self._width * stride
        padded = aligned_zeros(8 + self._size + 2 * stride)
        self._cells = padded[8:].reshape(-1, stride)[:, :rows]
        self._above, self._below = padded[7:-1:stride], padded[8 + rows :: stride]
        self._program: list[Operation] = []
        # These start a cache line early, to take in the row above the first band.
        left, middle, right = (padded[band * stride :][: self._size + 8] for band in range(3))
        result = self._write_program(left, middle, right, rule)
        self._result = result.reshape(-1, stride)[:, :rows]
        arrays = {id(out.base) for *_, out in self._program}
        self.nbytes = padded.nbytes * (1 + len(arrays)) + 500 * len(self._program)

    def step(self, words: Words) -> None:
        """One generation, in place."""
        cells, width, bands = self._cells, self._width, len(words)
        first = words[0].copy() if self._wrap else 0
        cells[0] = words[-1] << (64 - self._tail) if self._wrap else 0
        for start in range(0, bands, width):
            count = min(width, bands - start)
            if start:
                cells[0] = cells[width]
            if start + count < bands:
                cells[1 : count + 2] = words[start : start + count + 1]
            else:
                cells[1 : count + 1] = words[start:]
                cells[count + 1] = first
                if self._wrap and self._tail < 64:
                    cells[count] |= first << self._tail
            if self._empty_stays and not cells[1, len(cells[1]) // 2] and not cells[: count + 2].max():
                continue
            if self._wrap:
                self._above[:] = cells[:, -1]
                self._below[:] = cells[:, 0]
            for operation, a, b, out in self._program:
                operation(a, b, out)
            words[start : start + count] = self._result[:count]
        if self._tail < 64:
            words[-1] &= self._mask

    def _write_program(self, left: Words, middle: Words, right: Words, rule: Rule) -> Words:
        """Adds up the neighbours of 64 cells at once, with an array for each binary digit of the count."""
        size = self._size
        a, b, c, d = (aligned_zeros(size + 16) for _ in range(4))
        west, east, spare, pair = (array[: size + 8] for array in (a, b, c, d))
        self._program += [
            (np.left_shift, middle, _ONE, west),
            (np.right_shift, left, _TOP, spare),
            (OR, west, spare, west),
            (np.right_shift, middle, _ONE, east),
            (np.left_shift, right, _TOP, spare),
            (OR, east, spare, east),
            # The two cells beside: ones in a, twos in d. With the cell itself: ones in b, twos in c.
            (AND, west, east, pair),
            (XOR, west, east, west),
            (AND, west, middle, spare),
            (OR, spare, pair, spare),
            (XOR, west, middle, east),
        ]
        alive, ones, beside, carry = (array[8 : size + 8] for array in (middle, a, d, b))
        up, down, up_twos, down_twos = b[7 : size + 7], b[9 : size + 9], c[7 : size + 7], c[9 : size + 9]
        e, f = aligned_zeros(size), aligned_zeros(size)
        self._program += [
            (XOR, up, down, e),
            (AND, up, down, f),
            (AND, e, ones, carry),
            (OR, carry, f, carry),
            (XOR, ones, e, ones),
            # What remains is to count the four twos: above, below, beside and carried.
            (XOR, up_twos, down_twos, e),
            (XOR, beside, carry, f),
        ]
        if rule == LIFE:
            self._program += [
                (XOR, e, f, e),
                (OR, up_twos, down_twos, f),
                (OR, beside, carry, carry),
                (XOR, f, carry, f),
                (AND, e, f, e),
                (OR, ones, alive, ones),
                (AND, e, ones, e),
            ]
            return e
        twos, fours, eights = e, f, carry
        self._program += [
            (AND, beside, carry, beside),
            (AND, up_twos, down_twos, carry),
            (AND, e, f, c[8 : size + 8]),
            (XOR, e, f, twos),
            (XOR, beside, carry, fours),
            (OR, fours, c[8 : size + 8], fours),
            (AND, beside, carry, eights),
        ]
        table = [count in counts for count in range(9) for counts in (rule.birth, rule.survive)]
        return self._write_table(table + table[2:16], [alive, ones, twos, fours, eights])

    def _write_table(self, table: list[bool], inputs: list[Words]) -> Words:
        """Any truth table, as the exclusive or of products of its inputs. `inputs[0]` is its lowest digit."""

        def apply(operation: np.ufunc, a: Words, b: Words) -> Words:
            out = aligned_zeros(self._size)
            self._program.append((operation, a, b, out))
            return out

        known: dict[tuple[bool, ...], Words] = {}

        def build(table: tuple[bool, ...]) -> Words:
            if all(table):
                return _ALL
            half = len(table) // 2
            low, high = table[:half], table[half:]
            if low == high:
                return build(low)
            if table not in known:
                digit = inputs[half.bit_length() - 1]
                flips = build(tuple(x != y for x, y in zip(low, high, strict=True)))
                term = digit if flips is _ALL else apply(AND, digit, flips)
                known[table] = apply(XOR, build(low), term) if any(low) else term
            return known[table]

        if all(table) or not any(table):
            return np.full(self._size, _ALL if table[0] else 0, np.uint64)
        return build(tuple(table))


_kept: dict[tuple[int, int, int, Rule, bool], Strips] = {}
_lock = threading.Lock()


def strips_for(rows: int, cols: int, rule: Rule, wrap: bool) -> Strips:
    """This thread's own, kept for the next time unless more recent ones need the space."""
    key = threading.get_ident(), rows, cols, rule, wrap
    with _lock:
        known = _kept.pop(key, None)
        strips = _kept[key] = known or Strips(rows, cols, rule, wrap)
        while not known and sum(each.nbytes for each in _kept.values()) > SCRATCH_BYTES:
            del _kept[next(iter(_kept))]
    return strips
