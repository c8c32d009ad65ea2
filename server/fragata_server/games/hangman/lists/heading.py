"""The first suggestion for a sheet's heading and its column of words. The preview lets people correct it."""

import re
from collections.abc import Sequence

from fragata_server.games.hangman.lists.sheet import Row, Sheet, most

MAX_TITLES = 3
_WORD_HEADING = re.compile(r"words?|palabras?|terms?|t[eé]rminos?|vocab(ulary|ulario)?", re.IGNORECASE)
_OTHER_HEADING = re.compile(
    r"#|translation|traducci[oó]n|meaning|significado|definition|definici[oó]n|clue|hint|pista"
    r"|category|categor[ií]a|english|ingl[eé]s|spanish|espa[nñ]ol|castellano",
    re.IGNORECASE,
)
#: These head what is said about a word, and not the word.
_ABOUT_HEADING = re.compile(
    r"(translation|meaning|definition|clue|hint|topic|theme|unit|level|group|type|question)s?|categor(y|ies)"
    r"|(significado|pista|categor[ií]a|tema|grupo|tipo|pregunta)s?"
    r"|(traducci[oó]n|definici[oó]n|unidad|nivel)(es)?",
    re.IGNORECASE,
)
_CLUE_HEADING = re.compile(r"(clue|hint|pista)s?", re.IGNORECASE)
_TITLE = re.compile(
    r"(vocabulary|vocabulario|word list|lista de palabras)\b.*"
    r"|(words|palabras|week|semana|unit|unidad|tema|lesson|lecci[oó]n|lista?)\b.*[0-9:].*",
    re.IGNORECASE,
)


def is_heading(cells: Sequence[str]) -> bool:
    known = (_WORD_HEADING.fullmatch(cell) or _OTHER_HEADING.fullmatch(cell) for cell in cells)
    return len(cells) > 1 and any(known)


def _filled(row: Row) -> list[str]:
    """A gap that was typed out counts: it makes a word with no meaning, which would else pass for a title."""
    cells = list(filter(None, row.cells))
    if row.typed_gap and cells and (_WORD_HEADING.fullmatch(cells[0]) or not _is_title(cells[0])):
        cells.append("")
    return cells


def _is_title(cell: str) -> bool:
    return bool(_TITLE.fullmatch(cell[:200]))


def heading_rows(rows: list[Row]) -> int:
    """How many rows come before the words: titles, each alone in its row, then the names of the columns."""
    top = [_filled(row) for row in rows[: MAX_TITLES + 2][:-1]]
    for place, cells in enumerate(top):
        if is_heading(cells):
            return place + 1
        if len(cells) > 1:
            if place and most(rows[place:], lambda row: len(_filled(row)) > 1):
                return place
            break
    # In a single column only its wording tells a heading from a word.
    titles = 0
    for cells in top[:MAX_TITLES]:
        if len(cells) == 1 and _WORD_HEADING.fullmatch(cells[0]):
            return titles + 1
        if len(cells) > 1 or not _is_title(cells[0]):
            break
        titles += 1
    return titles


def _headed(pattern: re.Pattern[str], sheet: Sheet, heading: int) -> set[int]:
    """The columns, from 0, whose name matches. The names are in the last of the `heading` rows."""
    names = sheet.rows[heading - 1].cells if 0 < heading <= len(sheet.rows) else ()
    return {place for place, cell in enumerate(names) if pattern.fullmatch(cell)}


def headed_as_clues(sheet: Sheet, heading: int, words: int) -> int | None:
    """It counts from 1, as `words` does."""
    return min({place + 1 for place in _headed(_CLUE_HEADING, sheet, heading)} - {words}, default=None)


def word_column(sheet: Sheet, heading: int, clues: int | None) -> int:
    """The column that is headed as the words, or else the first with letters that is not headed as
    something else, such as their category. It counts from 0, as `clues` does.
    """
    named, about = _headed(_WORD_HEADING, sheet, heading), _headed(_ABOUT_HEADING, sheet, heading)
    worded = {
        place
        for row in sheet.rows[heading:]
        for place, cell in enumerate(row.cells)
        if any(map(str.isalpha, cell))
    }
    free = worded - sheet.labels - {clues}
    return min(named - {clues} or free - about or free or worded, default=0)
