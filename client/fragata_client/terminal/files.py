"""The user's files. The server reads and writes what is in them."""

# ruff: noqa: PTH111, PTH113, PTH207 (pathlib raises on an unknown ~user or an overlong name)

import contextlib
import glob
import os
import shlex
from pathlib import Path

from textual.suggester import Suggester

from fragata_shared.refusal import Refusal

PATH_LIMIT = 1000
#: In Base64 this still fits a request.
MAX_MEGABYTES = 3


class PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        typed = os.path.expanduser(value)
        match = min(glob.iglob(glob.escape(typed) + "*"), default=None)
        return match and value + match[len(typed) :]


def path_of(text: str) -> Path:
    """A file dropped on a terminal comes in quotes, or on macOS with a backslash before each space."""
    if not text:
        raise Refusal("usage", "path_missing", "Type a file's name.")
    if os.sep == "/" and "\\" in text and not os.path.lexists(os.path.expanduser(text)):
        with contextlib.suppress(ValueError):  # not one word, or an open quote
            (word,) = shlex.split(text)
            return Path(os.path.expanduser(word))
    return Path(os.path.expanduser(text.strip("'\"")))


def read(path: Path, *, may_be_gzipped: bool = False) -> bytes:
    limit = MAX_MEGABYTES * 10**6
    if not os.path.isfile(path):
        raise Refusal("usage", "path_not_file", "There is no file {path}.", path=str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise _failed(path, error) from None
    if len(data) > limit and may_be_gzipped:
        message = "{path} is over {limit} MB. Compress it with gzip."
        raise Refusal("usage", "path_too_large", message, path=path.name, limit=MAX_MEGABYTES)
    if len(data) > limit:
        message = "{path} is over {limit} MB."
        raise Refusal("usage", "path_over_limit", message, path=path.name, limit=MAX_MEGABYTES)
    return data


def write(path: Path, content: str | bytes, *, replace: bool) -> None:
    mode = "w" if replace else "x"
    try:
        with (
            path.open(mode + "b") if isinstance(content, bytes) else path.open(mode, encoding="utf-8") as file
        ):
            file.write(content)
    except FileExistsError:
        message = "{path} exists. Press Enter again to replace it."
        raise Refusal("usage", "path_taken", message, path=str(path)) from None
    except OSError as error:
        raise _failed(path, error) from None


def _failed(path: Path, error: OSError) -> Refusal:
    return Refusal(
        "usage", "path_failed", "Cannot use {path}: {why}.", path=str(path), why=error.strerror or ""
    )
