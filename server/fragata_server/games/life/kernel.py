"""The numba stepper. Importing this compiles it, or reads it from numba's cache: `engine` decides when."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.board import Words

Function = TypeVar("Function", bound=Callable[..., Any])
Word = np.uint64
_njit: Any = numba.njit

NONE, ONE, TOP, ALL = Word(0), Word(1), Word(63), Word(2**64 - 1)


def _helper(function: Function) -> Function:
    return cast(Function, _njit(function, nogil=True))


def _compiled(function: Function) -> Function:
    signature = "i8(u8[:, ::1], i8, i8, i8, b1, i8, i8[::1], u8[::1])"
    try:
        # From a read-only install numba caches in the user's own cache folder.
        return cast(Function, _njit(signature, nogil=True, cache=True)(function))
    except (RuntimeError, OSError):
        return cast(Function, _njit(signature, nogil=True)(function))


@_helper
def _add_rows(left: Words, band: Words, right: Words, shift: Word, ones: Words, twos: Words) -> None:
    """Each cell plus the two beside it. Leaves a copy of `band` in `left`, for the next band."""
    for row in range(len(band)):
        cell = band[row]
        west = (cell << ONE) | (left[row] >> TOP)
        east = (cell >> ONE) | (right[row] << shift)
        left[row] = cell
        ones[row + 8] = west ^ east ^ cell
        twos[row + 8] = (west & east) | ((west ^ east) & cell)


@_helper
def _add(a: Word, b: Word, c: Word) -> tuple[Word, Word]:
    return a ^ b ^ c, (a & b) | ((a ^ b) & c)


@_helper
def _pick(condition: Word, yes: Word, no: Word) -> Word:
    return no ^ (condition & (yes ^ no))


@_helper
def _conway(band: Words, ones: Words, twos: Words, mask: Word) -> bool:
    """Alive if the block of nine holds three, or four with the cell itself. Says whether anything changed."""
    changed = NONE
    for row in range(len(band)):
        one, carry = _add(ones[row + 7], ones[row + 8], ones[row + 9])
        two, four = _add(twos[row + 7], twos[row + 8], twos[row + 9])
        cell = band[row]
        new = _pick(one, (two ^ carry) & ~four, cell & ~(two ^ carry) & (four ^ carry)) & mask
        changed |= new ^ cell
        band[row] = new
    return bool(changed)


@_helper
def _by_pair(birth: int, survive: int, total: int, cell: Word, one: Word) -> Word:
    """The outcome where the block of nine holds `total` or one more."""
    born, lives = birth >> total, survive << 1 >> total
    even = _pick(cell, Word(-(lives & 1)), Word(-(born & 1)))
    odd = _pick(cell, Word(-(lives >> 1 & 1)), Word(-(born >> 1 & 1)))
    return _pick(one, odd, even)


@_helper
def _any_rule(band: Words, ones: Words, twos: Words, mask: Word, birth: int, survive: int) -> bool:
    changed = NONE
    for row in range(len(band)):
        one, carry = _add(ones[row + 7], ones[row + 8], ones[row + 9])
        two, four = _add(twos[row + 7], twos[row + 8], twos[row + 9])
        two, four, eight = two ^ carry, four ^ (two & carry), four & two & carry
        cell = band[row]
        low = _pick(two, _by_pair(birth, survive, 2, cell, one), _by_pair(birth, survive, 0, cell, one))
        high = _pick(two, _by_pair(birth, survive, 6, cell, one), _by_pair(birth, survive, 4, cell, one))
        new = _pick(eight, _by_pair(birth, survive, 8, cell, one), _pick(four, high, low)) & mask
        changed |= new ^ cell
        band[row] = new
    return bool(changed)


@_helper
def _scratch(count: int) -> Words:
    spare = np.zeros(count + 8, np.uint64)
    start = -np.int64(spare.ctypes.data) % 64 // 8
    return spare[start : start + count]


@_helper
def _copy(source: Words, shift: Word, target: Words) -> None:
    for row in range(len(source)):
        target[row] = source[row] << shift


@_compiled
def advance(
    words: Words,
    cols: int,
    birth: int,
    survive: int,
    wrap: bool,
    generations: int,
    places: NDArray[np.int64],
    values: Words,
) -> int:
    """As `engine.advance`. The rule comes as two sets of bits, one for each number of neighbours."""
    bands, rows = words.shape
    flat = words.reshape(-1)
    spare_bits = Word(bands * 64 - cols)
    left, beyond, ones, twos = _scratch(rows), _scratch(rows), _scratch(rows + 9), _scratch(rows + 9)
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
            band, last = words[index], index == bands - 1
            if last:
                _add_rows(left, band, beyond, TOP - spare_bits, ones, twos)
            else:
                _add_rows(left, band, words[index + 1], TOP, ones, twos)
            if wrap:
                ones[7], ones[rows + 8] = ones[rows + 7], ones[8]
                twos[7], twos[rows + 8] = twos[rows + 7], twos[8]
            mask = ALL >> spare_bits if last else ALL
            if birth == 0b1000 and survive == 0b1100:
                changing[index + 1] = _conway(band, ones, twos, mask)
            else:
                changing[index + 1] = _any_rule(band, ones, twos, mask, birth, survive)
        changed, changing = changing, changed
        for probe in range(len(places)):
            if flat[places[probe]] == values[probe]:
                return generation + 1
    return generations
