"""A board or a pattern on the plane as RLE, macrocell, plaintext or the `x`/`-` grid, a piece at a time."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.board import Board
from fragata_server.games.life.formats import macrocell
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.plane import Bounds, Pattern
from fragata_server.games.life.rule import Rule
from fragata_shared.text import excerpt

# RLE's lines have at most 70 characters, and never part a count from its cell.
_LINE = re.compile(r".{0,69}[bo$!]")
#: Golly reads no RLE with a coordinate or a side beyond this.
_RLE_REACH = 10**9 - 1
#: Bytes that it takes to list a tile with life as RLE, and to spell a cell out, dead or alive.
_TILE_BYTES, _CELL_BYTES = 2048, 4


def write(board: Board, rule: Rule, wrap: bool, form: str) -> str:
    return "".join(pieces(board, rule, wrap, form))


def pieces(board: Board, rule: Rule, wrap: bool, form: str) -> Iterator[str]:
    """What `write` gives, for a board too large to hold as text."""
    world = f"{rule}:{'T' if wrap else 'P'}{board.cols},{board.rows}"
    if form == "rle":
        yield f"#CXRLE Pos={-(board.cols // 2)},{-(board.rows // 2)}\n"
        yield f"x = {board.cols}, y = {board.rows}, rule = {world}\n"
        yield from _wrapped(_runs(board))
    elif form == "mc":
        yield from macrocell.pieces(Pattern.from_board(board, -(board.rows // 2), -(board.cols // 2)), world)
    elif form == "cells":
        yield f"!Name: Fragata\n!Rule: {world}\n"
        yield from _symbols(board, b".O")
    elif form == "grid":
        yield from _symbols(board, b"-x")
    else:
        refuse("no_such_format", format=excerpt(form))


def plane_pieces(pattern: Pattern, rule: Rule, form: str, memory: int = 1 << 30) -> Iterator[str]:
    """`rle` and `mc` keep the coordinates. Only `mc` holds any pattern: the others may be refused."""
    bounds = pattern.bounds or Bounds(0, 0, 0, 0)
    if form == "mc":
        yield from macrocell.pieces(pattern, str(rule))
    elif form == "rle":
        reach = max(*map(abs, bounds), bounds.rows, bounds.cols)
        if reach > _RLE_REACH or pattern.tiles * _TILE_BYTES > memory:
            refuse("plane_format", format="RLE")
        yield f"#CXRLE Pos={bounds.left},{bounds.top}\n"
        yield f"x = {bounds.cols}, y = {bounds.rows}, rule = {rule}\n"
        yield from _wrapped(_plane_runs(pattern, bounds))
    elif form in ("cells", "grid"):
        if max(bounds.rows, 64) * max(bounds.cols, 64) * _CELL_BYTES > memory:
            refuse("plane_format", format=".cells" if form == "cells" else ".txt")
        if form == "cells":
            yield f"!Name: Fragata\n!Rule: {rule}\n"
        yield from _symbols(pattern.to_board(bounds), b".O" if form == "cells" else b"-x")
    else:
        refuse("no_such_format", format=excerpt(form))


def rows_of(board: Board) -> Iterator[NDArray[np.bool_]]:
    for top in range(0, board.rows, 64):
        yield from board.to_array(top, min(top + 64, board.rows))


def _symbols(board: Board, symbols: bytes) -> Iterator[str]:
    table = bytes.maketrans(b"\0\1", symbols)
    for row in rows_of(board):
        yield row.tobytes().translate(table).decode() + "\n"


def _runs(board: Board) -> Iterator[str]:
    words = np.array([_run(count, cell) for count in range(board.cols + 1) for cell in "bo"], object)
    pen = 0
    for index, row in enumerate(rows_of(board)):
        # Runs are dead and alive by turns, from a dead one that may be empty.
        counts = np.diff(np.flatnonzero(np.diff(row, prepend=False, append=False)), prepend=0)
        if len(counts):
            counts *= 2
            counts[1::2] += 1
            yield _run(index - pen, "$") + "".join(words[counts].tolist())
            pen = index
    yield "!"


def _plane_runs(pattern: Pattern, bounds: Bounds) -> Iterator[str]:
    rows, places, words = pattern.words()
    row, col = bounds.top, bounds.left
    for start in range(0, len(words), 8192):
        word, bit = np.nonzero(words[start : start + 8192, None] >> np.arange(32, dtype=np.uint32) & 1)
        down, across = rows[start + word], places[start + word] * 32 + bit
        firsts = np.flatnonzero(np.append(True, (np.diff(down) > 0) | (np.diff(across) > 1)))
        counts, text = np.diff(firsts, append=len(word)).tolist(), []
        for top, left, count in zip(down[firsts].tolist(), across[firsts].tolist(), counts, strict=True):
            if top > row:
                text.append(_run(top - row, "$"))
                row, col = top, bounds.left
            text.append(_run(left - col, "b") + _run(count, "o"))
            col = left + count
        yield "".join(text)
    yield "!"


def _run(count: int, symbol: str) -> str:
    return f"{count}{symbol}" if count > 1 else symbol * count


def _wrapped(texts: Iterator[str]) -> Iterator[str]:
    rest = ""
    for text in texts:
        *lines, rest = _LINE.findall(rest + text)
        yield "".join(line + "\n" for line in lines)
    yield rest + "\n"
