"""The numba stepper. Importing this compiles it, or reads it from numba's cache: `engine` decides when."""

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.board import Words
from fragata_server.games.life.jit import compiled, helper, prefer_wide_vectors

Word = np.uint64
#: The ones and the twos of 64 sums.
Sum = tuple[Word, Word]
#: Birth and survival, with a bit for each number of neighbours.
Bits = tuple[int, int]

NONE, ONE, TOP, ALL = Word(0), Word(1), Word(63), Word(2**64 - 1)


@helper
def _add(a: Word, b: Word, c: Word) -> Sum:
    return a ^ b ^ c, (a & b) | (c & (a | b))


@helper
def _add_row(left: Word, cell: Word, right: Word, shift: Word) -> Sum:
    """Each cell plus the two beside it."""
    return _add((cell << ONE) | (left >> TOP), cell, (cell >> ONE) | (right << shift))


@helper
def _pick(condition: Word, yes: Word, no: Word) -> Word:
    return no ^ (condition & (yes ^ no))


@helper
def _by_pair(rule: Bits, total: int, cell: Word, one: Word) -> Word:
    """The outcome where the block of nine holds `total` or one more."""
    born, lives = rule[0] >> total, rule[1] << 1 >> total
    even = _pick(cell, Word(-(lives & 1)), Word(-(born & 1)))
    odd = _pick(cell, Word(-(lives >> 1 & 1)), Word(-(born >> 1 & 1)))
    return _pick(one, odd, even)


@helper
def _outcome(cell: Word, above: Sum, level: Sum, below: Sum, rule: Bits | None) -> Word:
    """With no `rule`, Conway's: alive if the block of nine holds three, or four with the cell itself."""
    one, carry = _add(above[0], level[0], below[0])
    two, four = _add(above[1], level[1], below[1])
    if rule is None:
        return _pick(one, (two ^ carry) & ~four, cell & ~(two ^ carry) & (four ^ carry))
    two, four, eight = two ^ carry, four ^ (two & carry), four & two & carry
    low = _pick(two, _by_pair(rule, 2, cell, one), _by_pair(rule, 0, cell, one))
    high = _pick(two, _by_pair(rule, 6, cell, one), _by_pair(rule, 4, cell, one))
    return _pick(eight, _by_pair(rule, 8, cell, one), _pick(four, high, low))


@helper
def _step_band(left: Words, band: Words, right: Words, spare: Word, wrap: bool, rule: Bits | None) -> bool:
    """Says whether anything changed, and leaves the old `band` in `left` for the next one.

    The sums of the rows above are carried from turn to turn, so that they never leave the registers.
    """
    prefer_wide_vectors()
    shift, mask, changed = TOP - spare, ALL >> spare, NONE
    cell = band[0]
    level = _add_row(left[0], cell, right[0], shift)
    above = _add_row(left[-1], band[-1], right[-1], shift) if wrap else (NONE, NONE)
    beyond = level if wrap else (NONE, NONE)
    left[0] = cell
    for row in range(len(band) - 1):
        under = band[row + 1]
        below = _add_row(left[row + 1], under, right[row + 1], shift)
        new = _outcome(cell, above, level, below, rule) & mask
        left[row + 1], band[row] = under, new
        changed |= new ^ cell
        above, level, cell = level, below, under
    band[-1] = _outcome(cell, above, level, beyond, rule) & mask
    return bool(changed | (band[-1] ^ cell))


@helper
def _scratch(count: int) -> Words:
    spare = np.zeros(count + 8, np.uint64)
    start = -np.int64(spare.ctypes.data) % 64 // 8
    return spare[start : start + count]


@helper
def _copy(source: Words, shift: Word, target: Words) -> None:
    prefer_wide_vectors()
    for row in range(len(source)):
        target[row] = source[row] << shift


@helper
def _born(a: Word, b: Word, c: Word, births: int) -> Word:
    one, two = _add(a, b, c)
    lone, pair, three = Word(-(births >> 1 & 1)), Word(-(births >> 2 & 1)), Word(-(births >> 3 & 1))
    return _pick(two, _pick(one, three, pair), one & lone)


@helper
def _spills(words: Words, last: Word, births: int) -> bool:
    """As `engine.spills`. `last` is the bit of the last column."""
    prefer_wide_vectors()
    bands, rows = words.shape
    born = NONE
    for side in range(2):
        band, bit, line = words[-side], (ONE << last if side else ONE), words[:, -side]
        touched = NONE
        for row in range(rows):
            touched |= band[row]
        above = level = before = NONE
        for row in range(rows + 2 if touched & bit else 0):
            below = band[row] if row < rows else NONE
            born |= _born(above, level, below, births) & bit
            above, level = level, below
        for index in range(bands + 1):
            word = line[index] if index < bands else NONE
            born |= _born(word, word << ONE | before >> TOP, word << Word(2) | before >> Word(62), births)
            before = word
    return bool(born)


@compiled("i8(u8[:, ::1], i8, i8, i8, b1, i8, i8[::1], u8[::1], i8)", allocates=True)
def advance(
    words: Words,
    cols: int,
    birth: int,
    survive: int,
    wrap: bool,
    generations: int,
    places: NDArray[np.int64],
    values: Words,
    edge_births: int,
) -> int:
    """As `engine.advance`. The rule comes as two sets of bits, one for each number of neighbours."""
    prefer_wide_vectors()
    bands, rows = words.shape
    flat = words.reshape(-1)
    spare_bits = Word(bands * 64 - cols)
    left, beyond = _scratch(rows), _scratch(rows)
    # A band cannot change unless it or one beside it just did. These have an extra entry at each end.
    changed, changing = np.ones(bands + 2, np.bool_), np.zeros(bands + 2, np.bool_)
    for generation in range(generations):
        changed[0], changed[-1] = wrap and changed[bands], wrap and changed[1]
        if wrap:
            _copy(words[0], NONE, beyond)
            _copy(words[-1], spare_bits, left)
        else:
            _copy(beyond, NONE, left)
        skipped = False
        for index in range(bands):
            if not (changed[index] or changed[index + 1] or changed[index + 2]):
                changing[index + 1], skipped = False, True
                continue
            if skipped:
                _copy(words[index - 1], NONE, left)
                skipped = False
            right, spare = (beyond, spare_bits) if index == bands - 1 else (words[index + 1], NONE)
            if birth == 0b1000 and survive == 0b1100:
                changing[index + 1] = _step_band(left, words[index], right, spare, wrap, None)
            else:
                changing[index + 1] = _step_band(left, words[index], right, spare, wrap, (birth, survive))
        changed, changing = changing, changed
        for probe in range(len(places)):
            if flat[places[probe]] == values[probe]:
                return generation + 1
        if edge_births and _spills(words, TOP - spare_bits, edge_births):
            return generation + 1
    return generations
