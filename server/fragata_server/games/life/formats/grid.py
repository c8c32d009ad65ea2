"""Rows of symbols: a plain grid, which is the whole board, or plaintext, which is a pattern.

Rows of `O` and `.` are plaintext if they have a `!` comment, or are uneven as no grid is.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from fragata_server.games.life.formats import life1, notes
from fragata_server.games.life.formats.errors import refuse
from fragata_server.games.life.formats.lines import Lines
from fragata_server.games.life.formats.sketch import Sketch, bits_of
from fragata_shared.text import excerpt

MAX_TITLE_LINES = 20
_ALIVE, _DEAD = "xo*1", "-.0"
_ALPHABETS = ("x-", "o*.", "01")
_SEPARATORS = ",;\t "
# Spreadsheets add quotes, and word processors join dots and dashes.
_TIDY = str.maketrans({'"': None, "…": "...", "—": "--", "–": "-", "−": "-", "\xa0": " ", "X": "x", "O": "o"})
_UNSEPARATED = str.maketrans("", "", _SEPARATORS)
_DECIMALS = re.compile(r"(?<=[01])(?:\.0++)?(?:[eE]\+00)?(?![^,;\t ])")
_GAP = re.compile(r"[,;\t] *+[,;\t]")
# A spreadsheet's `#N/A`, or `#` as a live cell: skipped as a comment, the row would be lost in silence.
_ROW_WITH_HASH = re.compile(r"#[A-Z/0!?¡¿]{3,}+[,;\t][-.01xX]|#++\.[#.]*+$")
#: A title has a letter or a number that no cell is written with, or is a line drawn under one.
_WORDS = re.compile(r"[^\W01xo_]|\A[=_~+]++\Z")
_SIZE = re.compile(r"([0-9]{1,30})(?:(?: *+[x×] *+|[,;\t ]++)([0-9]{1,30}))?")


class _Row(NamedTuple):
    line: int
    text: str
    cells: str
    #: How many separators come before the first cell.
    indent: int
    #: Whether it begins or ends with a spreadsheet's empty cell.
    padded: bool
    typed: str

    def is_valid(self) -> bool:
        return not self.cells.strip(_ALIVE + _DEAD)

    def is_title(self) -> bool:
        """Words, rather than a row with a slip in it, which must not be skipped in silence."""
        likeness = max(sum(map(self.cells.count, alphabet)) for alphabet in _ALPHABETS)
        if 2 * likeness >= len(self.cells) or self.is_valid() or not _WORDS.search(self.cells):
            return False
        if self.cells.isdigit() or _SIZE.fullmatch(self.text):
            return False
        # `n/a,1` is a row, and `Board 1` a title.
        fields = re.split(r"[,;\t ]+", self.text)
        cells = sum(len(field) == 1 and field in _ALIVE + _DEAD for field in fields)
        return 2 * cells < len(fields) + (" " in self.text)


class _Size(NamedTuple):
    line: int
    rows: int
    cols: int


def is_comment(text: str) -> bool:
    return text.startswith(("!", "#")) and not _ROW_WITH_HASH.match(text)


def is_title(text: str) -> bool:
    return _row(0, text).is_title()


def read(lines: Lines, sketch: Sketch, plaintext: bool) -> None:
    rows = _rows(lines, sketch)
    head = list(islice(rows, MAX_TITLE_LINES))
    size = _take_heading(head, sketch)
    if size:
        if not size.rows or not size.cols:
            refuse("grid_zero", line=size.line)
        sketch.check(size.rows, size.cols, size.line)
    height, width, pattern = _draw(chain(head, rows), sketch, plaintext and not size, sized=bool(size))
    if size and (size.rows, size.cols) != (height, width):
        refuse(
            "grid_size", line=size.line, rows=size.rows, cols=size.cols, found_rows=height, found_cols=width
        )
    if not height:
        refuse("file_empty")
    sketch.frame = height, width
    if size or not pattern:
        sketch.size = sketch.size or sketch.frame


def _rows(lines: Lines, sketch: Sketch) -> Iterator[_Row]:
    begun = False
    for number, text in lines:
        if not is_comment(text):
            begun = True
            yield _row(number, text)
        elif begun and life1.BLOCK.match(text):  # the rows after it belong somewhere else
            refuse("file_second", line=number)
        else:
            notes.read_comment(number, text, sketch)


def _row(number: int, line: str) -> _Row:
    text = line.translate(_TIDY)
    if (".0" in text or "+0" in text) and any(separator in text for separator in _SEPARATORS):
        text = _DECIMALS.sub("", text)
    indent = len(text) - len(text.lstrip(_SEPARATORS))
    return _Row(
        number, text.strip(_SEPARATORS), text.translate(_UNSEPARATED), indent, text != text.strip(",;"), line
    )


def _take_heading(head: list[_Row], sketch: Sketch) -> _Size | None:
    """Remove the titles and the size, which may be one number for a square, or take two lines."""
    numbers: list[int] = []
    line = 0
    while head:
        row = head[0]
        if len(numbers) < 2 and (found := _SIZE.fullmatch(row.text)) and not _starts_grid(head):
            numbers += [int(number) for number in found.groups() if number]
            line = line or row.line
        elif row.is_title() and not _ends_in_a_row(head):
            notes.read_title(row.line, row.typed, sketch)
        elif row.cells:
            break
        del head[0]
    return _Size(line, numbers[0], numbers[-1]) if numbers else None


def _ends_in_a_row(head: list[_Row]) -> bool:
    """Whether the first row may have been typed on its title's line, as in `Glider: .O.`."""
    title, _, last = head[0].text.rpartition(" ")
    below = head[1].cells if len(head) > 1 else ""
    alike = any(set(last + below) <= set(alphabet) for alphabet in _ALPHABETS)
    return alike and len(last) == len(below) > 2 and (title.endswith(":") or not last.isdigit())


def _starts_grid(head: list[_Row]) -> bool:
    """Whether a line like `10` or `1 1` is the first row, and not a size."""
    first, *rest = (row for row in head if row.cells)
    if _GAP.search(first.text) and not first.cells.strip("01"):
        return True
    if first.cells.strip("01"):
        return len(first.cells) > 5 and first.text.isdigit()
    if first.text != first.cells:
        return len(first.cells) == 2 and (not rest or len(rest[0].cells) == 2)
    # `10` above rows of ten cells is a size; above rows of any other width, it is a row.
    widths = {len(row.cells) for row in rest[:2]}
    return (
        first.cells[0] == "0" or len(first.cells) > 5 or int(first.cells) not in widths - {len(first.cells)}
    )


def _draw(rows: Iterator[_Row], sketch: Sketch, plaintext: bool, *, sized: bool) -> tuple[int, int, bool]:
    """The height, the width, and whether the rows were plaintext."""
    symbols: set[str] = set()
    first: _Row | None = None
    height = width = blank = 0
    empty: _Row | None = None
    hole: _Row | None = None  # the first empty row with cells both above and below it
    for row in rows:
        if not row.cells:
            empty = empty or row
            blank += 1
            continue
        hole, empty = hole or (empty if first else None), None
        first = first or row
        symbols.update(row.cells)
        _check(row, first, symbols)
        uneven = len(row.cells) != len(first.cells)
        if symbols <= set("o*."):
            plaintext |= uneven or blank > 0
            height += blank
        elif uneven:
            refuse("grid_width", line=row.line, found=len(row.cells), expected=len(first.cells))
        width, blank = max(width, len(row.cells)), 0
        sketch.check(height + 1, width, row.line)
        sketch.add(height, 0, bits_of(row.cells, _ALIVE), row.line)
        height += 1
    if first and first.padded and not symbols & set(_DEAD):  # its blank cells may be the dead ones
        refuse("grid_gap", line=first.line)
    # A blank line is only spacing where dead cells are written out. A spreadsheet's empty row may be cells.
    if hole and not (sized or symbols <= set("o*.")) and (hole.padded or not symbols & set(_DEAD)):
        refuse("grid_blank", line=hole.line)
    return height, width, plaintext and symbols <= set("o*.")


def _check(row: _Row, first: _Row, symbols: set[str]) -> None:
    if not symbols <= set(_ALIVE + _DEAD):
        refuse("file_symbol", line=row.line, text=excerpt(row.cells.lstrip(_ALIVE + _DEAD), 10))
    alive = sorted(symbols & set(_ALIVE))
    if len(alive) > 1 and alive != ["*", "o"]:
        refuse("grid_symbols", line=row.line, first=alive[0], second=alive[-1])
    # A file that leaves its dead cells blank would be read with its live ones pushed together.
    shifted = row.indent != first.indent and not symbols & set(_DEAD)
    if shifted or (row.text != row.cells and _GAP.search(row.text)):
        refuse("grid_gap", line=row.line)
