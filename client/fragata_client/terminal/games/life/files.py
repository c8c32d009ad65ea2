"""Life's files."""

from pathlib import Path

from fragata_client.terminal import files
from fragata_shared.refusal import Refusal

FORMATS = {".rle": "rle", ".cells": "cells", ".txt": "grid"}


def read_board(typed: str) -> bytes:
    return files.read(files.path_of(typed), may_be_gzipped=True)


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise Refusal("usage", "path_extension", "The name must end in .rle, .cells or .txt.")
    return FORMATS[path.suffix.lower()]
