"""Finding and reading bots' files."""

import codecs
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple, Self

from fragata_shared.refusal import Refusal, unreadable

MAX_BYTES = 2**20


class Source(NamedTuple):
    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise unreadable("usage", path, error.strerror or str(error)) from None
        if len(data) > MAX_BYTES:
            raise Refusal("usage", "bot_too_large", "“{path}” is over 1 MB.", path=str(path))
        return cls(path, _decoded(data).replace("\r\n", "\n").replace("\r", "\n"))

    def line(self, number: int | None) -> str:
        lines = self.text.split("\n")
        return lines[number - 1].strip() if number and 1 <= number <= len(lines) else ""


def _decoded(data: bytes) -> str:
    """Python's own rules, and also what Windows' editors save as "Unicode" or "ANSI"."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        return data.decode("cp1252", errors="replace")


def in_folder(folder: Path) -> list[Path]:
    """A name that starts with `_` is a helper's, and one with `.` is the system's."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".py" and path.is_file()]
    except OSError as error:
        raise unreadable("usage", folder, error.strerror or str(error)) from None
    return sorted(path for path in paths if not path.name.startswith(("_", ".")))
