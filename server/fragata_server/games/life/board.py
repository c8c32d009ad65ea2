"""A board of cells, 64 to a word."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fragata_shared.life.wire import Cell

Words = NDArray[np.uint64]

#: How many cells are unpacked at a time, so that the largest board needs little more than its own memory.
_BATCH = 1 << 18


def aligned_zeros(count: int) -> Words:
    """Words that start on a cache line, which vector instructions read and write much faster."""
    spare = np.zeros(count + 8, np.uint64)
    start = -spare.ctypes.data % 64 // 8
    return spare[start : start + count]


def _blank_words(rows: int, cols: int) -> Words:
    if rows < 1 or cols < 1:
        raise ValueError(f"a board cannot be {rows} x {cols}")
    return aligned_zeros(-(-cols // 64) * rows).reshape(-1, rows)


def _fill(words: Words, top: int, packed: NDArray[np.uint8]) -> None:
    padded = np.zeros((len(packed), len(words) * 8), np.uint8)
    padded[:, : packed.shape[1]] = packed
    words[:, top : top + len(packed)] = padded.view("<u8").T


def last_mask(cols: int) -> np.uint64:
    """The bits of the last band that are on the board."""
    return np.uint64((1 << ((cols - 1) % 64 + 1)) - 1)


class Board:
    """Immutable. Bit b of `words[band, row]` is column 64 * band + b; bits past the last column are 0.

    A band (64 columns, top to bottom) is contiguous, so that the engine's inner loops never meet an edge.
    """

    def __init__(self, words: Words, cols: int) -> None:
        """Takes `words` over: nothing may write to them afterwards."""
        words.flags.writeable = False
        self.words = words
        self.rows: int = words.shape[1]
        self.cols = cols

    @classmethod
    def blank(cls, rows: int, cols: int) -> Self:
        return cls(_blank_words(rows, cols), cols)

    @classmethod
    def random(cls, rows: int, cols: int, density: float, seed: int) -> Self:
        """One raw PCG64 value a cell, in reading order: numpy guarantees that stream for ever."""
        words = _blank_words(rows, cols)
        stream = np.random.PCG64(seed % 2**128)
        below = int(density * 2**53)
        batch = max(1, _BATCH // cols)
        for top in range(0, rows if below else 0, batch):
            draws = stream.random_raw(min(batch, rows - top) * cols).reshape(-1, cols)
            draws >>= 11
            _fill(words, top, np.packbits(draws < below, axis=1, bitorder="little"))
        return cls(words, cols)

    @classmethod
    def from_packed(cls, rows: int, cols: int, data: bytes) -> Self:
        packed = np.frombuffer(data, np.uint8).reshape(rows, -(-cols // 8))
        words = _blank_words(rows, cols)
        _fill(words, 0, packed)
        words[-1] &= last_mask(cols)
        return cls(words, cols)

    def packed(self) -> bytes:
        """Each row padded to whole bytes, with column 0 in the lowest bit."""
        return self._bytes(0, None)[:, : -(-self.cols // 8)].tobytes()

    def to_array(self, top: int = 0, bottom: int | None = None) -> NDArray[np.bool_]:
        bits = np.unpackbits(self._bytes(top, bottom), axis=1, count=self.cols, bitorder="little")
        return bits.view(np.bool_)

    @cached_property
    def population(self) -> int:
        return int(np.bitwise_count(self.words).sum(dtype=np.uint32))

    def cells(self) -> list[Cell]:
        """The live cells in reading order."""
        found: list[Cell] = []
        batch = max(1, _BATCH // self.cols)
        for top in range(0, self.rows, batch):
            rows, cols = np.divmod(np.flatnonzero(self.to_array(top, top + batch)), self.cols)
            found += zip((rows + top).tolist(), cols.tolist(), strict=True)
        return found

    def with_cells(self, alive: Iterable[Cell] = (), dead: Iterable[Cell] = ()) -> "Board":
        """A cell in both lists ends up alive. One off the board is a ValueError."""
        words = self.copy_words()
        where, bits = self._locate(dead)
        np.bitwise_and.at(words.reshape(-1), where, ~bits)
        where, bits = self._locate(alive)
        np.bitwise_or.at(words.reshape(-1), where, bits)
        return Board(words, self.cols)

    def copy_words(self) -> Words:
        words = _blank_words(self.rows, self.cols)
        words[:] = self.words
        return words

    def _bytes(self, top: int, bottom: int | None) -> NDArray[np.uint8]:
        return np.ascontiguousarray(self.words[:, top:bottom].T, "<u8").view(np.uint8)

    def _locate(self, cells: Iterable[Cell]) -> tuple[NDArray[np.int64], Words]:
        rows, cols = np.array(list(cells), np.int64).reshape(-1, 2).T
        if ((rows < 0) | (rows >= self.rows) | (cols < 0) | (cols >= self.cols)).any():
            raise ValueError(f"a cell is off the {self.rows} x {self.cols} board")
        return cols // 64 * self.rows + rows, np.uint64(1) << (cols % 64).astype(np.uint64)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board) and self.cols == other.cols and np.array_equal(self.words, other.words)
        )

    def __hash__(self) -> int:
        return hash((self.rows, self.cols, self.population))

    def __repr__(self) -> str:
        return f"<Board {self.rows} x {self.cols}, {self.population} alive>"
