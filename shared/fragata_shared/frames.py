"""Frames: a grid of bits that changes too often to be part of the state.

Each row is padded to whole bytes, with its first column in the lowest bit. A frame holds those bytes
compressed with zlib, either whole or XORed with one of the two frames before it.
"""

import struct
import zlib
from collections import deque
from dataclasses import dataclass, field

from fragata_shared.messages import Frame, WindowFrame

FORMAT = 1
#: How many frames a client must keep.
KEPT = 2
#: Format, rows, columns, number, base, generation, population.
_HEADER = struct.Struct("!BHHIIQI")


@dataclass(frozen=True)
class Picture:
    """The cells of one frame."""

    rows: int
    cols: int
    generation: int
    population: int
    bits: bytes = field(repr=False)

    def row(self, row: int) -> int:
        """A row as a number whose bit N is column N."""
        stride = (self.cols + 7) // 8
        return int.from_bytes(self.bits[row * stride : (row + 1) * stride], "little")

    def cells(self) -> list[tuple[int, int]]:
        """The live cells as (row, column), counted from 0."""
        digits = (f"{self.row(row):b}"[::-1] for row in range(self.rows))
        return [
            (row, col) for row, line in enumerate(digits) for col, digit in enumerate(line) if digit == "1"
        ]


@dataclass(frozen=True)
class WindowPicture:
    """A part of a grid with no edges, in pixels of 2^zoom cells a side. `top` and `left` count pixels."""

    top: int
    left: int
    zoom: int
    rows: int
    cols: int
    generation: int
    population: int
    #: A byte for each pixel, row by row: how much of it is alive, from 0 (none) to 255 (all).
    shades: bytes = field(repr=False)
    #: Whether the server placed it round all the live cells.
    fitted: bool = False

    def cells(self) -> list[tuple[int, int]]:
        """The pixels with life in them, as (row, column). At zoom 0 those are the live cells."""
        places = (divmod(at, self.cols) for at, shade in enumerate(self.shades) if shade)
        return [(self.top + row, self.left + col) for row, col in places]


def window_frame(picture: WindowPicture) -> WindowFrame:
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    cells = packer.compress(picture.shades) + packer.flush()
    place = str(picture.top), str(picture.left), picture.zoom, picture.rows, picture.cols
    return WindowFrame(*place, str(picture.generation), str(picture.population), cells, picture.fitted)


def read_window(frame: WindowFrame) -> WindowPicture:
    shades = zlib.decompressobj().decompress(frame.cells, frame.rows * frame.cols)
    place = int(frame.top), int(frame.left), frame.zoom, frame.rows, frame.cols
    return WindowPicture(*place, int(frame.generation), int(frame.population), shades, frame.fitted)


def as_binary(frame: Frame) -> bytes:
    """A frame for a JSON socket."""
    place = (frame.number, frame.base or 0, frame.generation, frame.population)
    return _HEADER.pack(FORMAT, frame.rows, frame.cols, *place) + frame.cells


class FrameReader:
    """Turns one socket's frames into pictures."""

    def __init__(self) -> None:
        self._kept: deque[tuple[int, bytes]] = deque(maxlen=KEPT)

    def read(self, frame: Frame) -> Picture:
        size = frame.rows * ((frame.cols + 7) // 8)
        bits = zlib.decompressobj().decompress(frame.cells, size)
        if frame.base is not None:
            bits = (int.from_bytes(bits) ^ int.from_bytes(dict(self._kept)[frame.base])).to_bytes(size)
        self._kept.append((frame.number, bits))
        return Picture(frame.rows, frame.cols, frame.generation, frame.population, bits)
