"""A board as RLE, plaintext or the `x`/`-` grid, a row at a time."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.board import Board
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.rule import Rule
from fragata_shared.text import excerpt

# RLE's lines have at most 70 characters, and never part a count from its cell.
_LINE = re.compile(r".{0,69}[bo$!]")


def write(board: Board, rule: Rule, wrap: bool, form: str) -> str:
    return "".join(pieces(board, rule, wrap, form))


def pieces(board: Board, rule: Rule, wrap: bool, form: str) -> Iterator[str]:
    """What `write` gives, for a board too large to hold as text."""
    world = f"{rule}:{'T' if wrap else 'P'}{board.cols},{board.rows}"
    if form == "rle":
        yield f"#CXRLE Pos={-(board.cols // 2)},{-(board.rows // 2)}\n"
        yield f"x = {board.cols}, y = {board.rows}, rule = {world}\n"
        yield from _wrapped(_runs(board))
    elif form == "cells":
        yield f"!Name: Fragata\n!Rule: {world}\n"
        yield from _symbols(board, b".O")
    elif form == "grid":
        yield from _symbols(board, b"-x")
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


def _run(count: int, symbol: str) -> str:
    return f"{count}{symbol}" if count > 1 else symbol * count


def _wrapped(texts: Iterator[str]) -> Iterator[str]:
    rest = ""
    for text in texts:
        *lines, rest = _LINE.findall(rest + text)
        yield "".join(line + "\n" for line in lines)
    yield rest + "\n"
