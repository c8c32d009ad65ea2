"""Takes the words and clues from a sheet, and notes each line that is left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from fragata_game import Refusal
from fragata_server.games.hangman.lists.heading import heading_rows, word_column
from fragata_server.games.hangman.lists.sheet import LIKELY_MARKER, MARKER, SAMPLE, Row, Sheet, most, without
from fragata_shared.hangman.letters import LETTER_OF, SEPARATORS, spelled
from fragata_shared.hangman.wire import MAX_CLUE, MAX_WORD, Entries, LeftOut
from fragata_shared.text import excerpt

#: Of each list, so many lines that were left out are kept. The rest are only counted.
MAX_SKIPPED = 200

_PLAYABLE = frozenset([*LETTER_OF, *SEPARATORS])
_COMMENT = re.compile(r"(?:^|\s)#.*")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
#: As a space or as punctuation, one of these would make a phrase of two entries.
_SEVERAL = re.compile(r"[\t\n]|[,;][^\W\d]")


class Picks(NamedTuple):
    """What a person has chosen. None leaves it to the reader. Columns count from 1."""

    column: int | None = None
    clue_column: int | None = None
    heading: bool | None = None
    heading_rows: int | None = None
    entries: Entries | None = None


@dataclass
class WordList:
    sheet: Sheet
    columns: int
    entries: Entries
    #: None unless `entries` is "column".
    column: int | None
    heading_rows: int
    #: Each word, in the list's order, with its clue or "".
    words: dict[str, str] = field(default_factory=dict)
    skipped: list[LeftOut] = field(default_factory=list)
    skipped_count: int = 0
    #: Why the first line that could not be played was left out.
    fault: Refusal | None = None

    def leave_out(self, line: int, cause: str, text: str, char: str | None = None) -> None:
        self.skipped_count += 1
        if len(self.skipped) < MAX_SKIPPED:
            self.skipped.append(LeftOut(line, cause, excerpt(text), char))

    def check(self) -> None:
        """Refuse a list with nothing to play."""
        if not self.words:
            raise self.fault or _empty()


def _empty() -> Refusal:
    return Refusal("illegal_move", "list_empty", "The list has no words.")


def playable(typed: str) -> str:
    """A word or phrase as it is kept, or a refusal that says what is wrong with it."""
    # However it is accented, so much text is too long: the rest is not worth normalising.
    word = spelled(" ".join(typed.split(maxsplit=MAX_WORD))[: 10 * MAX_WORD])
    if len(word) > MAX_WORD:
        message = "“{text}” is longer than {limit} characters."
        raise Refusal("illegal_move", "word_too_long", message, text=excerpt(word), limit=MAX_WORD)
    if not any(map(str.isalpha, word)):
        raise Refusal("illegal_move", "word_no_letters", "“{text}” has no letters.", text=excerpt(word))
    if not _PLAYABLE.issuperset(word):
        char = next(char for char in word if char not in _PLAYABLE)
        message = "“{text}” has “{char}”: use only letters, spaces and punctuation."
        shown = char if char.isprintable() else f"U+{ord(char):04X}"
        raise Refusal("illegal_move", "word_bad_char", message, text=excerpt(word), char=shown)
    return word


def pick_words(sheet: Sheet, picks: Picks) -> WordList:
    if not sheet.rows and not sheet.names:  # another sheet may have the words
        raise _empty()
    found = _layout(sheet, picks)
    for row in sheet.rows[: found.heading_rows]:
        found.leave_out(row.line, "heading", _shown(row))
    sample = [entry for _, entry in islice(_entries(sheet, found), SAMPLE)]
    marked = not sheet.bare and len(sample) > 1 and most(sample, LIKELY_MARKER.match)
    for row, cell in _entries(sheet, found):
        entry = without(MARKER, cell)
        entry = _COMMENT.sub("", without(LIKELY_MARKER, entry) if marked else entry)
        if not entry:
            found.leave_out(row.line, "empty_cell", _shown(row))
        elif _SEVERAL.search(entry):
            found.leave_out(row.line, "several_entries", entry)
        else:
            _add(found, row.line, entry, _cell(row, picks.clue_column))
    return found


def _add(found: WordList, line: int, entry: str, clue: str) -> None:
    try:
        word = playable(entry)
    except Refusal as refusal:
        char = refusal.details.get("char")
        found.leave_out(line, refusal.cause, entry, str(char) if char else None)
        found.fault = found.fault or _on_line(line, refusal)
        return
    if word in found.words:
        found.leave_out(line, "repeated", entry)
    if word == entry:
        word = entry  # one string for both, which saves a dictionary a fifth of its memory
    found.words[word] = found.words.get(word) or (clue and excerpt(clue, MAX_CLUE))


def _on_line(number: int, refusal: Refusal) -> Refusal:
    located = Refusal(refusal.code, f"{refusal.cause}_line", f"Line {number}: {refusal.message}")
    located.details = {**refusal.details, "line": number}
    return located


def _layout(sheet: Sheet, picks: Picks) -> WordList:
    columns = max((len(row.cells) for row in sheet.rows), default=1)
    for column in (picks.column, picks.clue_column):
        if column and column > columns:
            message = "There is no column {column}: the list has {columns}."
            raise Refusal("bad_message", "no_such_column", message, column=column, columns=columns)
    above = picks.heading_rows
    if above is None:
        above = 0 if sheet.bare or picks.heading is False else heading_rows(sheet.rows)
        above = max(above, bool(picks.heading))
    entries = "column" if picks.column or picks.clue_column else picks.entries or sheet.entries
    if entries != "column":
        return WordList(sheet, columns, entries, None, above)
    clues = picks.clue_column - 1 if picks.clue_column else None
    column = picks.column or (1 if columns == 1 else word_column(sheet, above, clues) + 1)
    if column == picks.clue_column:
        raise Refusal("bad_message", "clue_is_word", "The clues must be in another column than the words.")
    return WordList(sheet, columns, entries, column, above)


def _entries(sheet: Sheet, layout: WordList) -> Iterator[tuple[Row, str]]:
    for row in sheet.rows[layout.heading_rows :]:
        if layout.entries == "cells":
            yield from ((row, cell) for cell in row.cells if cell)
        elif layout.entries == "lines":
            yield row, (sheet.separator or " ").join(filter(None, row.cells))
        else:
            yield row, _cell(row, layout.column)


def _cell(row: Row, column: int | None) -> str:
    cell = row.cells[column - 1] if column and column <= len(row.cells) else ""
    return _BOLD.sub(r"\1", cell) if "*" in cell else cell


def _shown(row: Row) -> str:
    return " · ".join(filter(None, row.cells))
