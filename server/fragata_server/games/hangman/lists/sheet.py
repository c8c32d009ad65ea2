"""A list as rows of cells, whatever it was saved as."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct

from fragata_shared.hangman.wire import Entries

T = TypeVar("T")

#: The rows that settle what shape a list has.
SAMPLE = 50

_BULLET = "[•◦▪▫■□●○‣⁃·∙►▶➢➤→✓✔☐☑\uf000-\uf0ff]"  # Word's own are in the range for private use
_NUMBER = r"\(?\d{1,4}(?:[.)]|\.-|\.\))"
#: A bullet or a number that cannot be the start of a word.
MARKER = re.compile(
    rf"(?:{_BULLET}\s*|[-–—*+]\s+(?:\[[ xX]\]\s*)?|{_NUMBER}\s*|\d{{1,4}}\s*[-–—:]\s+|\(?[a-zA-Z]\)\s+)(?=\S)"
)
#: One that could, as in “-ing”, “J. Smith” or “1º piso”. It counts only if most of the list has one.
LIKELY_MARKER = re.compile(r"(?:[-–—*]|\d{1,4}[\sº°-]\s*|(?:[a-zA-Z]|[ivxIVX]{2,5})\.\s+)(?=\S)")
#: A word processor puts a tab after its bullet, which may be the letter o.
_LONE_MARKER = re.compile(rf"{_BULLET}|[-–—*+o§Ø]|{_NUMBER}|\d{{1,4}}[º°]|\(?[a-zA-Z][.)]|[ivxIVX]{{2,5}}\.")

#: Between a word and its meaning, as people type them.
PAIR = re.compile(r"(?<=\S)(?:\s[-–—]\s|\s?(?:=>?|->|→|—)|:\s)(?=.)")
_BEFORE_A_COUNT = re.compile(r"(?<=[^\s\d])\s(?=\d[\d.,]{0,20}$)")


class Row(Struct, gc=False):  # as small as can be, since a dictionary has half a million
    line: int
    #: With no empty ones at the end.
    cells: tuple[str, ...]
    #: It has an empty cell that someone typed out, as in `"sol"; ""`. A spreadsheet's padding has no space.
    typed_gap: bool = False


class Sheet(NamedTuple):
    rows: list[Row]
    #: What to play, unless the person picks.
    entries: Entries = "column"
    #: What stood between the cells, if it could as well be part of a phrase.
    separator: str | None = None
    #: Given as words, so that no row is a heading.
    bare: bool = False
    #: The columns, from 0, that the file itself says are not for playing.
    labels: frozenset[int] = frozenset()
    #: "windows-1252" if the file was not Unicode.
    encoding: str | None = None
    #: In a workbook that has several, the names of all, and this one's number, from 1.
    names: tuple[str, ...] = ()
    number: int | None = None


def most(items: Sequence[T], test: Callable[[T], object]) -> bool:
    sample = items[:SAMPLE]
    return 2 * sum(bool(test(item)) for item in sample) > len(sample)


def trimmed(cells: list[str]) -> tuple[str, ...]:
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)


def without(marker: re.Pattern[str], cell: str) -> str:
    return cell[found.end() :] if (found := marker.match(cell)) else cell


def sheet_of(rows: list[Row], separator: str | None = None) -> Sheet:
    """A column of bullets is no column, and a single one of `word - meaning` or `word 123` is two."""
    firsts = [row.cells[0] for row in rows if len(row.cells) > 1]
    if firsts and all(map(_LONE_MARKER.fullmatch, firsts)):
        for row in rows:
            row.cells = row.cells[1:] or row.cells
    if any(len(row.cells) > 1 for row in rows):
        return Sheet(rows, separator=separator)
    for row in rows:
        row.typed_gap = False  # in a single column it tells nothing
    sample = [without(MARKER, row.cells[0]) for row in rows[:SAMPLE]]
    for between in (PAIR, _BEFORE_A_COUNT):
        if most(sample, between.search):
            shown = next(filter(None, map(between.search, sample)))[0]
            for row in rows:
                row.cells = tuple(map(str.strip, between.split(without(MARKER, row.cells[0]), 1)))
            return Sheet(rows, separator=shown)
    return Sheet(rows)
