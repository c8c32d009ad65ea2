"""Life's files."""

import contextlib
import gzip
from pathlib import Path

from fragata_client.terminal import files
from fragata_shared.refusal import Refusal

FORMATS = {".rle": "rle", ".mc": "mc", ".cells": "cells", ".txt": "grid", ".png": "png", ".gif": "gif"}
#: The most that a room unpacks, in bytes.
MAX_UNPACKED = 36 * 10**6


def read_board(typed: str) -> bytes:
    """A file that is too large is gzipped, so that a large board that was saved loads again."""
    path, limit = files.path_of(typed), files.MAX_MEGABYTES * 10**6
    with contextlib.suppress(OSError, ValueError):  # `files.read` explains these
        if limit < path.stat().st_size <= MAX_UNPACKED:
            packed = gzip.compress(path.read_bytes(), compresslevel=6)
            if len(packed) <= limit:
                return packed
            message = "{path} is over {limit} MB."
            raise Refusal("usage", "path_over_limit", message, path=path.name, limit=files.MAX_MEGABYTES)
    return files.read(path, may_be_gzipped=True)


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise Refusal(
            "usage", "path_extension", "The name must end in .rle, .mc, .cells, .txt, .png or .gif."
        )
    return FORMATS[path.suffix.lower()]
