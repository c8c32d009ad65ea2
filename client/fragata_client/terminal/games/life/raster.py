"""Cells as characters. It is imported late, so that the menu does not wait for numpy."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region

from fragata_client.terminal.games.life.scale import Scale
from fragata_shared.frames import Picture, WindowPicture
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
    return _glyphs(_lit(counts, scale), scale)


def of_window(
    shown: WindowPicture, window: Region, scale: Scale, tones: tuple[Style, Style]
) -> list[list[Segment]]:
    """Scaled down, the glyphs that are thinly peopled get the first tone."""
    counts = np.zeros((-(-window.height // scale.block), -(-window.width // scale.block)), np.int64)
    shades = np.frombuffer(shown.shades, np.uint8).reshape(shown.rows, shown.cols)
    rows = _dots(shown.top, shown.rows, shown.zoom, window.y, scale.block, counts.shape[0])
    cols = _dots(shown.left, shown.cols, shown.zoom, window.x, scale.block, counts.shape[1])
    down, across = np.nonzero(shades * (rows >= 0)[:, None] * (cols >= 0))
    np.add.at(counts, (rows[down], cols[across]), shades[down, across])
    busiest = _tiles(counts, scale.dot_rows, scale.dot_cols).max(axis=(1, 3))
    dense = (3 * busiest >= busiest.max()) | (scale.block == 1)
    lines = zip(_glyphs(_lit(counts, scale), scale), dense.tolist(), strict=True)
    return [
        [
            Segment("".join(glyph for glyph, _ in run), tones[tone])
            for tone, run in groupby(zip(*line, strict=True), lambda each: each[1])
        ]
        for line in lines
    ]


def _dots(first: int, pixels: int, zoom: int, edge: int, block: int, dots: int) -> Numbers:
    """Along one side, the dot that each pixel falls in, or -1. Coordinates outgrow numpy's integers."""
    places = (((pixel << zoom) - edge) // block for pixel in range(first, first + pixels))
    return np.array([dot if 0 <= dot < dots else -1 for dot in places])


def _lit(counts: Numbers, scale: Scale) -> NDArray[np.bool_]:
    """Scaled down, a soup would light every dot; so a crowded view shows only its busier half."""
    return counts >= (max(1, int(np.median(counts))) if scale.block > 1 else 1)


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
