"""Cells as characters. It is imported late, so that the menu does not wait for numpy."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from textual.geometry import Region

from fragata_client.terminal.games.life.scale import Scale
from fragata_shared.frames import Picture
from fragata_shared.life.wire import Cell

Numbers = NDArray[np.integer]


def of_picture(picture: Picture, window: Region, scale: Scale) -> list[list[str]]:
    """A window's glyphs. It starts at a whole glyph, and ends at one or at the board's edge."""
    packed = np.frombuffer(picture.bits, np.uint8).reshape(picture.rows, -1)
    packed = packed[window.y : window.bottom, window.x // 8 : (window.right + 7) // 8]
    if scale.block >= 8:
        counts = _sums(np.bitwise_count(packed), scale.block, scale.block // 8)
    else:
        cells = np.unpackbits(packed, axis=1, bitorder="little")[:, window.x % 8 :][:, : window.width]
        counts = _sums(cells, scale.block, scale.block)
    # Scaled down, a soup would light every dot; so a crowded view shows only its busier half.
    least = max(1, int(np.median(counts))) if scale.block > 1 else 1
    return _glyphs(counts >= least, scale)


def of_cells(cells: Iterable[Cell], window: Region, scale: Scale) -> list[list[str]]:
    dots = np.zeros((-(-window.height // scale.block), -(-window.width // scale.block)), np.bool_)
    for row, col in cells:
        if window.contains(col, row):
            dots[(row - window.y) // scale.block, (col - window.x) // scale.block] = True
    return _glyphs(dots, scale)


def _tiles(grid: Numbers, rows: int, cols: int) -> Numbers:
    padded = np.pad(grid, ((0, -grid.shape[0] % rows), (0, -grid.shape[1] % cols)))
    return padded.reshape(padded.shape[0] // rows, rows, -1, cols)


def _sums(grid: Numbers, rows: int, cols: int) -> Numbers:
    sums: Numbers = _tiles(grid, rows, cols).sum(axis=1, dtype=np.uint16).sum(axis=2)
    return sums


def _glyphs(dots: NDArray[np.bool_], scale: Scale) -> list[list[str]]:
    weights = 1 << np.arange(scale.dot_rows * scale.dot_cols).reshape(scale.dot_rows, 1, scale.dot_cols)
    numbers = (_tiles(dots.astype(np.uint8), scale.dot_rows, scale.dot_cols) * weights).sum(axis=(1, 3))
    return [[scale.glyphs[number] for number in line] for line in numbers.tolist()]
