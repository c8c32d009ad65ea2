"""The file that an offline run leaves behind: a pattern, a picture or an animation."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from fragata.games.life.choices import FORMS
from fragata.games.life.worlds import World
from fragata_server.games.life.images import pictures
from fragata_shared.refusal import Refusal


class Output:
    """The file of `--out`. One that exists is replaced only when the new one is whole."""

    def __init__(self, path: Path, turns: int) -> None:
        self._path, self._turns = path, turns
        self._form = FORMS[path.suffix.lower()]
        self._frames: dict[int, pictures.Frame] = {}
        self._stride = pictures.gif_stride(turns)
        with self._explained():  # now, and not after an hour's run
            tempfile.TemporaryFile(dir=path.parent).close()
            if path.exists():
                path.open("ab").close()

    def add_frame(self, world: World) -> int:
        """Takes a frame if one is due, and gives the generation at which the run must next stop."""
        if self._form != "gif":
            return self._turns
        generation = world.generation
        if generation % self._stride == 0 and generation not in self._frames:
            self._frames[generation] = world.frame(pictures.GIF_SIDE)
        return min(self._turns, generation - generation % self._stride + self._stride)

    def save(self, world: World) -> None:
        with self._explained(), tempfile.TemporaryDirectory(dir=self._path.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                self._write(file, world)
            draft.replace(self._path)

    def _write(self, file: BinaryIO, world: World) -> None:
        if self._form == "png":
            pictures.save_png(world.frame(pictures.PNG_SIDE), file)
        elif self._form == "gif":
            pictures.save_gif([*self._frames.values(), world.frame(pictures.GIF_SIDE)], file)
        else:
            file.writelines(piece.encode() for piece in world.pieces(self._form))

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            sentence, reason = "“{path}” cannot be written: {reason}.", error.strerror or str(error)
            raise Refusal("usage", "file_unwritable", sentence, path=str(self._path), reason=reason) from None
