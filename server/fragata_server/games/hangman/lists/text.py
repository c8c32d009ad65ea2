"""Splits a list's text into rows and cells."""

import csv
import html
import re
from collections.abc import Iterable, Iterator

from fragata_game import Refusal
from fragata_server.games.hangman.lists.heading import MAX_TITLES, heading_rows, is_heading
from fragata_server.games.hangman.lists.sheet import PAIR, SAMPLE, Row, Sheet, most, sheet_of, trimmed
from fragata_server.games.hangman.lists.workbook import ZIP, not_a_list, read_workbook
from fragata_shared.decoding import decode_text, encoding_of
from fragata_shared.pasted import unwrapped

MAX_LINES = 500_000
#: A quotation mark that is not closed within so many lines is only a quotation mark.
_LINES_IN_A_CELL = 20

#: How the files of Excel, Word, LibreOffice and TextEdit begin, new and old, and a PDF.
_DOCUMENTS = (ZIP.decode(), "ÐÏ\x11à", "{\\rtf", "%PDF-")
#: What a word processor hides in text, and the mark that ends a DOS file.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad\x1a"))
#: What a spreadsheet puts around a column's cells.
_PADDING = " \t,;\u00a0"
_COMMENT_LINE = re.compile(r'\s*+"?#')
_EMPTY_CELL = re.compile(r'[,;]( ?)""(?= ?(?:[,;]|$))')
_COMMENT = re.compile(r"(?:^|\s)#\s.*")
#: Excel's note of its separator, and Anki's notes.
_EXCEL = re.compile(r'"?sep=(.?)"?[\s,;]*', re.IGNORECASE)
_ANKI = re.compile(r"#(separator|html|(?:guid|notetype|deck|tags) column):(.{1,12})")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_HTML = re.compile(r"<[^<>]*+>|\[sound:[^\[\]]*+\]")


def read_file(data: bytes, sheet: int | None = None) -> Sheet:
    if data.startswith(ZIP):
        return read_workbook(data, sheet)
    guessed = not data.isascii() and encoding_of(data) == "cp1252"
    return read_text(decode_text(data))._replace(encoding="windows-1252" if guessed else None)


def sheet_of_words(words: Iterable[str]) -> Sheet:
    """One entry a line, with no heading and no columns."""
    return Sheet(list(_rows(_lines("\n".join(words)), None)), bare=True)


def read_text(text: str) -> Sheet:
    if text.startswith(_DOCUMENTS) or "\0" in text[:100]:
        raise not_a_list()
    lines = _lines(text)
    notes = {found[1]: found[2] for line in lines[:10] if (found := _ANKI.fullmatch(line.strip()))}
    if _EXCEL.fullmatch(lines[0].strip()):
        lines[0] = ""
    if notes.get("html") == "true":
        lines = [html.unescape(_HTML.sub(" ", line)) for line in lines]
    declared = _SEPARATORS.get(notes.get("separator", "").lower())
    separator = declared or _separator(lines)
    if separator == "|":  # a Markdown table has one at each end too
        lines = [line.strip().removeprefix("|") for line in lines]
    rows = list(_rows(lines, separator))
    if separator is None:
        return sheet_of(rows)
    rows = _numbers_heading(lines, separator, rows) + rows
    if declared:
        columns = (value for name, value in notes.items() if name.endswith("column") and value.isdecimal())
        return Sheet(rows, labels=frozenset(int(column) - 1 for column in columns))
    sheet = sheet_of(rows, f"{separator} " if separator in ",;" else None)
    if len(rows) == 1 and len(sheet.rows[0].cells) > 2:
        return sheet._replace(entries="cells")
    # A spreadsheet puts no space after its commas, so these may belong to the phrases: drop nothing.
    several = [lines[row.line - 1] for row in rows[:SAMPLE] if len(row.cells) > 1]
    typed = separator == "," and most(several, lambda line: line.count(",") == line.count(", "))
    headed = (above := heading_rows(rows)) and is_heading(rows[above - 1].cells)
    return sheet._replace(entries="lines") if typed and not headed else sheet


def _lines(text: str) -> list[str]:
    lines = re.sub("\r\n?|[\v\u2028\u2029]", "\n", text).translate(_INVISIBLE).split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise Refusal("illegal_move", "list_too_long", "A list has at most {limit} lines.", limit=MAX_LINES)
    return list(map(unwrapped, lines))


def _separator(lines: list[str]) -> str | None:
    written = (_COMMENT.sub("", line) for line in lines if not _COMMENT_LINE.match(line))
    sample = [line for line in written if line.strip(_PADDING)][:SAMPLE]
    inner = [line.strip(_PADDING) for line in sample]
    for separator in "\t;,|":
        # One phrase with a comma in it does not make a table.
        top = ([cell.strip(' "') for cell in line.split(separator)] for line in inner[: MAX_TITLES + 1])
        if any(map(is_heading, top)) or most([separator in line for line in inner], bool):
            in_meanings = [
                f"{separator} " in line and PAIR.search(line.split(separator)[0]) for line in inner
            ]
            return None if separator in ",;" and most(in_meanings, bool) else separator
    # Few rows have a second cell. A tab is never part of a phrase, and a spreadsheet pads the other rows.
    if any("\t" in line for line in inner):
        return "\t"
    return next((each for each in ";," if sample and all(each in line for line in sample)), None)


def _rows(lines: list[str], separator: str | None) -> Iterator[Row]:
    place = 0
    while place < len(lines):
        line, taken = lines[place], 1
        if line and not _COMMENT_LINE.match(line):
            if separator is None:
                cells = [_unquoted(_EMPTY_CELL.sub("", _COMMENT.sub("", line)).strip().strip(_PADDING))]
            else:
                cells, taken = _cells(lines, place, separator)
                cells = [_COMMENT.sub("", cell).strip() for cell in cells]
            if any(cells):
                yield Row(place + 1, trimmed(cells), '""' in line and " " in _EMPTY_CELL.findall(line))
        place += taken


def _cells(lines: list[str], place: int, separator: str) -> tuple[list[str], int]:
    """The row that starts at that line, and how many lines it takes."""
    if '"' in lines[place]:
        following = (line + "\n" for line in lines[place : place + _LINES_IN_A_CELL])
        reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:  # typed, and not a spreadsheet's quoting
            return [_unquoted(cell.strip()) for cell in lines[place].split(separator)], 1
    return lines[place].split(separator), 1


def _unquoted(cell: str) -> str:
    if cell.count('"') == 1:
        return cell.strip('"').strip()
    if cell[:1] == cell[-1:] == '"' and '"' not in cell[1:-1].replace('""', ""):
        return cell[1:-1].replace('""', '"').strip()
    return cell


def _numbers_heading(lines: list[str], separator: str, rows: list[Row]) -> list[Row]:
    """Above a column of numbers, `#` is its name and starts no comment."""
    if rows and rows[0].cells[0].isdecimal():
        for place in reversed(range(rows[0].line - 1)):
            cells = trimmed([cell.strip(' "') for cell in lines[place].split(separator)])
            if cells:
                return [Row(place + 1, cells)] if cells[0] == "#" and len(cells) > 1 else []
    return []
