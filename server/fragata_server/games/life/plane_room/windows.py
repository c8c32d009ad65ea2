"""What a watcher sees of the plane."""

import numpy as np

from fragata_game import Picture, Window, WindowPicture
from fragata_server.games.life.plane import Bounds, Pattern

#: The side of the square round (0, 0) that is sent to a client that asks for no window.
FIXED_SIDE = 256
_LEAST_SIDE = 24


def fixed_picture(pattern: Pattern, generation: int) -> Picture:
    cells = pattern.window(-FIXED_SIDE // 2, -FIXED_SIDE // 2, FIXED_SIDE, FIXED_SIDE)
    bits = np.packbits(cells, axis=1, bitorder="little").tobytes()
    # A frame's header has 32 bits for the population.
    return Picture(FIXED_SIDE, FIXED_SIDE, generation, min(pattern.population, 2**32 - 1), bits)


def picture_through(window: Window, pattern: Pattern, generation: int) -> WindowPicture:
    if window.top is None or window.left is None:
        zoom, (top, rows), (left, cols) = _fitted(pattern.bounds or Bounds(0, 0, 0, 0), window)
    else:
        zoom, top, left, rows, cols = window.zoom, int(window.top), int(window.left), window.rows, window.cols
    shades = pattern.window(top, left, rows, cols, zoom)
    if zoom > 2:  # the eye tells few shades apart, and fewer compress far better
        shades |= (shades > 0).astype(np.uint8) * np.uint8(7)
    fitted = window.top is None or window.left is None
    return WindowPicture(
        top, left, zoom, rows, cols, generation, pattern.population, shades.tobytes(), fitted
    )


def _fitted(bounds: Bounds, window: Window) -> tuple[int, tuple[int, int], tuple[int, int]]:
    """The closest zoom that shows it all, and each side's first pixel and length."""
    zoom = max(0, max(bounds.rows // window.rows, bounds.cols // window.cols).bit_length() - 1)
    least = max(1, min(_LEAST_SIDE, window.rows // 2, window.cols // 2))
    while True:
        top, left, bottom, right = (edge >> zoom for edge in bounds)
        # Edges are rounded outwards to a coarse grid, so that the picture stays put while the pattern stirs.
        grid = max(least // 3, 1 << (max(bottom - top, right - left) // 16).bit_length())
        down, across = _rounded(top, bottom, grid, least), _rounded(left, right, grid, least)
        # However far out, cells on both sides of an axis take two pixels.
        if down[1] <= max(window.rows, 2) and across[1] <= max(window.cols, 2):
            return zoom, down, across
        zoom += 1


def _rounded(first: int, last: int, grid: int, least: int) -> tuple[int, int]:
    start, end = (first - grid // 2) // grid * grid, (last + grid // 2) // grid * grid + grid
    return start, max(end - start, least)
