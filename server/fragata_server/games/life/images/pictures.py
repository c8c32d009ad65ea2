"""A board or the plane as a picture. Where a pixel is several cells, it is shaded by how many are alive."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.board import Board
from fragata_server.games.life.plane import Bounds, Pattern

if TYPE_CHECKING:
    from PIL.Image import Image

#: The most pixels a side.
PNG_SIDE, GIF_SIDE = 4096, 512
_GIF_STEPS = 150
_STRIP = 512
_DEAD, _ALIVE = (250, 248, 242), (16, 42, 67)
_SHADES = 16
#: Cells left round a pattern on the plane.
_MARGIN = 2
# The root keeps a lone glider visible on a huge board.
_BY_DENSITY = np.ceil(np.sqrt(np.arange(256) / 255) * (_SHADES - 1)).astype(np.uint8)
# The plane is mostly empty, and there the faintest shades could not be told from nothing.
_BY_DENSITY[1:] = np.maximum(_BY_DENSITY[1:], 6)


class Frame(NamedTuple):
    #: Shades of a board, or what `Pattern.window` gives.
    pixels: NDArray[np.uint8]
    #: On the plane: the cells that it shows, if any is alive, and its zoom.
    bounds: Bounds | None = None
    zoom: int | None = None


def of_board(board: Board, most: int) -> Frame:
    shrink = -(-max(board.rows, board.cols) // most)
    shades = np.empty((-(-board.rows // shrink), -(-board.cols // shrink)), np.uint8)
    starts = np.arange(0, board.cols, shrink)
    for index in range(len(shades)):
        cells = board.to_array(index * shrink, (index + 1) * shrink)
        alive = np.add.reduceat(cells.sum(axis=0, dtype=np.uint16), starts) / shrink**2
        shades[index] = np.ceil(np.sqrt(alive) * (_SHADES - 1))
    return Frame(shades)


def of_pattern(pattern: Pattern, most: int) -> Frame:
    if not pattern.bounds:
        return Frame(np.zeros((1, 1), np.uint8), None, 0)
    top, left, bottom, right = pattern.bounds
    bounds = Bounds(top - _MARGIN, left - _MARGIN, bottom + _MARGIN, right + _MARGIN)
    view, zoom = _view(bounds, most)
    # In strips, since a window takes many times its own size while it is made.
    strips = ((top, min(_STRIP, view.bottom + 1 - top)) for top in range(view.top, view.bottom + 1, _STRIP))
    pixels = np.vstack([pattern.window(top, view.left, rows, view.cols, zoom) for top, rows in strips])
    return Frame(pixels, bounds, zoom)


def gif_stride(generations: int) -> int:
    """The generations between two frames."""
    return max(1, -(-generations // _GIF_STEPS))


def save_png(frame: Frame, file: BinaryIO) -> None:
    _images([frame], PNG_SIDE)[0].save(file, "PNG")


def save_gif(frames: Sequence[Frame], file: BinaryIO) -> None:
    first, *rest = _images(frames, GIF_SIDE)
    first.save(file, "GIF", save_all=True, append_images=rest, duration=100, loop=0, optimize=False)


def _images(frames: Sequence[Frame], most: int) -> list["Image"]:
    """Frames of the plane share one view that holds them all, so that things are seen to move."""
    if frames[0].zoom is None:
        return [_image(frame.pixels, most) for frame in frames]
    seen = [frame.bounds for frame in frames if frame.bounds] or [Bounds(0, 0, 7, 7)]
    tops, lefts, bottoms, rights = zip(*seen, strict=True)
    view, zoom = _view(Bounds(min(tops), min(lefts), max(bottoms), max(rights)), most)
    return [_image(_BY_DENSITY[_placed(frame, view, zoom)], most) for frame in frames]


def _view(bounds: Bounds, most: int) -> tuple[Bounds, int]:
    """The pixels that hold these cells, at the closest zoom that needs no more than `most` a side."""
    zoom = 0
    while max((view := Bounds(*(edge >> zoom for edge in bounds))).rows, view.cols) > most:
        zoom += 1
    return view, zoom


def _placed(frame: Frame, view: Bounds, zoom: int) -> NDArray[np.uint8]:
    whole = np.zeros((view.rows, view.cols), np.uint8)
    if frame.bounds and frame.zoom is not None:
        pixels, top, left = frame.pixels, frame.bounds.top >> frame.zoom, frame.bounds.left >> frame.zoom
        for _ in range(zoom - frame.zoom):
            padding = [
                (start & 1, start + size & 1) for start, size in zip((top, left), pixels.shape, strict=True)
            ]
            even = np.pad(pixels, padding).astype(np.uint16)
            sums = even[::2, ::2] + even[::2, 1::2] + even[1::2, ::2] + even[1::2, 1::2]
            pixels, top, left = ((sums + 3) // 4).astype(np.uint8), top >> 1, left >> 1
        whole[top - view.top :, left - view.left :][: pixels.shape[0], : pixels.shape[1]] = pixels
    return whole


def _image(shades: NDArray[np.uint8], most: int) -> "Image":
    from PIL import Image

    zoom = min(16, max(1, min(most, 1024) // max(shades.shape)))
    image = Image.fromarray(shades if zoom == 1 else shades.repeat(zoom, 0).repeat(zoom, 1))
    image.putpalette(np.linspace(_DEAD, _ALIVE, _SHADES).round().astype(np.uint8).tobytes())
    return image
