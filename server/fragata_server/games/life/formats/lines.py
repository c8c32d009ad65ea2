"""A file as numbered lines, unpacked and decoded a piece at a time so that none is ever held whole."""

import gzip
import io
import zlib
from collections.abc import Iterator
from typing import BinaryIO

from fragata_server.games.life.formats.errors import refuse
from fragata_shared.decoding import encoding_of
from fragata_shared.pasted import unwrapped

Lines = Iterator[tuple[int, str]]

#: A longer line comes in several pieces with the same number.
PIECE = 2**17
_SIGNATURES = {b"PK\3\4": "ZIP", b"\x89PNG": "PNG", b"GIF8": "GIF", b"%PDF": "PDF"}


class _Text(io.TextIOWrapper):
    def close(self) -> None:
        """The file is the caller's, who may read it again."""


def lines_of(file: BinaryIO, max_side: int) -> Lines:
    """`file` must be seekable. Lines lose their trailing white space."""
    # Room for the largest board with a separator after each cell, or as RLE in short lines.
    most_text, most_lines = 2 * max_side**2 + 2**22, max_side**2 // 32 + 2**18
    try:
        source: BinaryIO | gzip.GzipFile = file
        if _start(file).startswith(b"\x1f\x8b"):
            source = gzip.GzipFile(fileobj=file, mode="rb")
        start = _start(source)
        if name := _SIGNATURES.get(start[:4]):
            refuse("file_format", format=name)
        number, length = 1, 0
        with _Text(source, encoding_of(_whole_lines(start)), errors="replace") as text:
            while piece := text.readline(PIECE):
                length += len(piece)
                if length > most_text or number > most_lines:
                    refuse("file_long", line=number, megabytes=most_text // 2**20, lines=most_lines)
                if "\0" in piece:
                    refuse("file_binary", line=number)
                # Old DOS files end in Ctrl-Z, and joined files have marks in the middle.
                line = piece.replace("\ufeff", "").replace("\x1a", "").rstrip()
                bare = unwrapped(line).rstrip()
                if bare or not line.strip("> "):  # a fence on its own is no empty row
                    yield number, bare
                number += piece.endswith("\n")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        refuse("file_gzip")
    except UnicodeError:
        refuse("file_binary", line=1)


def _start(file: BinaryIO | gzip.GzipFile) -> bytes:
    start = file.read(PIECE)
    file.seek(0)
    return start


def _whole_lines(start: bytes) -> bytes:
    """A full piece may end in mid-character. An even offset beside a line break never does."""
    last = max(start.rfind(b"\n"), start.rfind(b"\r"))
    return start[: last + last % 2] if len(start) == PIECE and last > 0 else start
