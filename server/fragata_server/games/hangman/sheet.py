"""Finds the entries in a list's lines, which may be a spreadsheet's rows with a heading and other columns."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from fragata_game import Refusal
from fragata_shared.text import excerpt

#: The rows that settle whether a list is a table, and where its heading is.
_SAMPLE, _MAX_TITLES = 50, 3
#: What a spreadsheet puts around a column's cells.
_PADDING = ' \t,;"\u00a0\x1a'
_COMMENT = re.compile(r'(?:^"?|\s)#.*')
_WORD_HEADING = re.compile(r"words?|palabras?|terms?|t[eé]rminos?|vocab(ulary|ulario)?", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"translation|traducci[oó]n|meaning|significado|definition|definici[oó]n|clue|hint|pista"
    r"|category|categor[ií]a|english|ingl[eé]s|spanish|espa[nñ]ol|castellano",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"(vocabulary|vocabulario|word list|lista de palabras)\b.*"
    r"|(words|palabras|week|semana|unit|unidad|tema|lesson|lecci[oó]n|lista?)\b.*[0-9:].*",
    re.IGNORECASE,
)


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    #: Each entry with the number of its line.
    entries: list[tuple[int, str]]
    #: The lines of the heading and of any titles above it.
    heading: list[int]
    #: Which column the entries are, from 1, if there are others.
    column: int | None = None


def entries_in(lines: list[str]) -> list[tuple[int, str]]:
    """One entry a line, whatever it says."""
    entries = enumerate((_COMMENT.sub("", line).strip().strip(_PADDING) for line in lines), 1)
    return [(number, entry) for number, entry in entries if entry]


def read_sheet(lines: list[str]) -> Sheet:
    if lines[0].strip(_PADDING).lower() == "sep=":  # Excel's note of its separator
        lines = ["", *lines[1:]]
    entries = entries_in(lines)
    sample = [entry for _, entry in entries[:_SAMPLE]]
    for separator in "\t;,":
        # One phrase with a comma in it does not make a table.
        split = [entry for entry in sample if separator in entry]
        headed = any(_is_heading(entry.split(separator)) for entry in sample[: _MAX_TITLES + 1])
        if headed or 2 * len(split) > len(sample):
            return _table(list(_rows(lines, separator)), separator, split[0])
    titles = _title_lines(entries)
    return Sheet(entries[titles:], [number for number, _ in entries[:titles]])


def _title_lines(entries: list[tuple[int, str]]) -> int:
    """In a single column only its wording tells a heading from a word."""
    titles = 0
    for _, entry in entries[:-1][:_MAX_TITLES]:
        if _WORD_HEADING.fullmatch(entry):
            return titles + 1
        if not _TITLE.fullmatch(entry):
            break
        titles += 1
    return titles


def _names(cells: list[str]) -> list[int]:
    """The columns that these cells head as the one with the words."""
    return [place for place, cell in enumerate(cells) if _WORD_HEADING.fullmatch(cell.strip(_PADDING))]


def _is_heading(cells: list[str]) -> bool:
    known = _names(cells) or any(_OTHER_HEADING.fullmatch(cell.strip(_PADDING)) for cell in cells)
    return len(cells) > 1 and bool(known)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, strict=True)
    number = 1
    try:
        for cells in reader:
            comment = _COMMENT.match(lines[number - 1].lstrip())
            if not comment and any(cells := [_COMMENT.sub("", cell).strip() for cell in cells]):
                yield Row(number, cells)
            number = reader.line_num + 1
    except csv.Error:
        message = "Line {line}: a quotation mark is not closed, or is out of place."
        raise Refusal("illegal_move", "list_quotes", message, line=number) from None


def _heading_rows(rows: list[Row]) -> int:
    """How many rows come before the words: titles, each alone in its row, then the names of the columns."""
    for place, (_, cells) in enumerate(rows[:-1][: _MAX_TITLES + 1]):
        if len(filled := list(filter(None, cells))) > 1:
            return place + _is_heading(filled)
    return 0


def _table(rows: list[Row], separator: str, example: str) -> Sheet:
    start = _heading_rows(rows)
    heading, body = rows[:start], rows[start:]
    named = _names(heading[-1].cells) if heading else []
    # A column of numbers only counts the rows.
    worded = {place for row in body for place, cell in enumerate(row.cells) if any(map(str.isalpha, cell))}
    column = min(named or worded, default=0)
    # Unheaded, only a pair a line is plainly a word and its meaning: anything else may all be words to play.
    unclear = len(worded) > 2 or len(body) == 1 or (separator == "," and ", " in example)
    headed = named or (heading and _is_heading(heading[-1].cells))
    if len(named) > 1 or (unclear and not headed):
        line = next((row.line for row in rows if len(row.cells) > 1), 1)
        message = (
            "Line {line}: “{text}” has several entries. "
            "Put one on each line, or write the heading “Word” above the one column to play."
        )
        raise Refusal("illegal_move", "list_columns", message, line=line, text=excerpt(example))
    entries = [(line, "".join(cells[column : column + 1])) for line, cells in body]
    return Sheet(entries, [row.line for row in heading], column + 1)
