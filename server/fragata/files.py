"""A file that the user names on the command line."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from fragata_shared.refusal import Refusal, unreadable


def unwritable(folder: Path, error: Exception) -> Refusal:
    reason = getattr(error, "strerror", None) or str(error)
    message = "Cannot write to {folder}: {reason}."
    return Refusal("usage", "config_unwritable", message, folder=str(folder), reason=reason)


@contextlib.contextmanager
def reading(path: str) -> Iterator[BinaryIO]:
    """`-` is standard input. A failure to open or to read becomes a refusal."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise unreadable("usage", path, error.strerror or str(error)) from None
