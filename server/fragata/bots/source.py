"""Finding and reading bots' files."""

from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple, Self

from fragata_shared.decoding import decode_text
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
        return cls(path, _decoded(data))

    def line(self, number: int | None) -> str:
        lines = self.text.split("\n")
        return lines[number - 1].strip() if number and 1 <= number <= len(lines) else ""


def _decoded(data: bytes) -> str:
    """Python's own rules, and also what Windows' editors save as "Unicode" or "ANSI"."""
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeError, LookupError):
        return decode_text(data)


def in_folder(folder: Path) -> tuple[list[Path], list[Path]]:
    """Its bots, and what else it holds. A name that starts with `_` or `.` is in neither."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith(("_", ".")))
        bots = [path for path in paths if path.suffix.lower() == ".py" and path.is_file()]
    except OSError as error:
        raise unreadable("usage", folder, error.strerror or str(error)) from None
    return bots, [path for path in paths if path not in bots]
