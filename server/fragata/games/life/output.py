"""What an offline run leaves behind: JSON, a pattern file, a picture or an animation."""

import contextlib
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from fragata.games.life.choices import FORMS
from fragata_server.games.life import formats
from fragata_server.games.life.board import Board
from fragata_server.games.life.formats.writing import rows_of
from fragata_server.games.life.rule import Rule
from fragata_shared.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

#: The most pixels a side. A larger board is shaded by how many cells of each pixel are alive.
PNG_SIDE, GIF_SIDE = 4096, 512
GIF_STEPS = 150
_DEAD, _ALIVE = (250, 248, 242), (16, 42, 67)
_SHADES = 16


def json_pieces(board: Board, rule: Rule, wrap: bool, generation: int) -> Iterator[str]:
    """A row at a time: the list of a large board's cells would not fit in memory."""
    facts = {
        "rows": board.rows,
        "cols": board.cols,
        "rule": str(rule),
        "edges": "wrap" if wrap else "dead",
        "generation": generation,
        "population": board.population,
    }
    yield json.dumps(facts)[:-1] + ', "cells": ['
    numbers = np.array([str(col) for col in range(board.cols)], object)
    comma = ""
    for index, row in enumerate(rows_of(board)):
        if cols := numbers[row].tolist():
            yield f"{comma}[{index}, " + f"], [{index}, ".join(cols) + "]"
            comma = ", "
    yield "]}\n"


class Output:
    """The file of `--out`. One that exists is replaced only when the new one is whole."""

    def __init__(self, path: Path, turns: int) -> None:
        self._path, self._turns = path, turns
        self._form = FORMS[path.suffix.lower()]
        self._frames: list[Image] = []
        self._stride = max(1, -(-turns // GIF_STEPS))
        with self._explained():  # now, and not after an hour's run
            tempfile.TemporaryFile(dir=path.parent).close()
            if path.exists():
                path.open("ab").close()

    def add_frame(self, generation: int, board: Board) -> int:
        """Takes a frame if one is due, and gives the generation at which the run must next stop."""
        if self._form != "gif":
            return self._turns
        if generation % self._stride == 0:
            self._frames.append(picture(board, GIF_SIDE))
        return min(self._turns, generation - generation % self._stride + self._stride)

    def save(self, board: Board, rule: Rule, wrap: bool) -> None:
        with self._explained(), tempfile.TemporaryDirectory(dir=self._path.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                self._write(file, board, rule, wrap)
            draft.replace(self._path)

    def _write(self, file: BinaryIO, board: Board, rule: Rule, wrap: bool) -> None:
        if self._form == "png":
            picture(board, PNG_SIDE).save(file, "PNG")
        elif self._form == "gif":
            first, *rest = [*self._frames, picture(board, GIF_SIDE)]
            first.save(file, "GIF", save_all=True, append_images=rest, duration=100, loop=0, optimize=False)
        else:
            file.writelines(piece.encode() for piece in formats.pieces(board, rule, wrap, self._form))

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            sentence, reason = "“{path}” cannot be written: {reason}.", error.strerror or str(error)
            raise Refusal("usage", "file_unwritable", sentence, path=str(self._path), reason=reason) from None


def picture(board: Board, most: int) -> "Image":
    from PIL import Image

    side = max(board.rows, board.cols)
    shrink, zoom = -(-side // most), min(16, max(1, min(most, 1024) // side))
    shades = np.empty((-(-board.rows // shrink), -(-board.cols // shrink)), np.uint8)
    starts = np.arange(0, board.cols, shrink)
    for index in range(len(shades)):
        cells = board.to_array(index * shrink, (index + 1) * shrink)
        alive = np.add.reduceat(cells.sum(axis=0, dtype=np.uint16), starts) / shrink**2
        # The root keeps a lone glider visible on a huge board.
        shades[index] = np.ceil(np.sqrt(alive) * (_SHADES - 1))
    image = Image.fromarray(shades if zoom == 1 else shades.repeat(zoom, 0).repeat(zoom, 1))
    image.putpalette(np.linspace(_DEAD, _ALIVE, _SHADES).round().astype(np.uint8).tobytes())
    return image
