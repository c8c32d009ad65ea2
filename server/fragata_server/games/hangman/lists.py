"""Reads a word list as people write and save them."""

import re
from typing import NamedTuple

from fragata_game import Refusal
from fragata_server.games.hangman.sheet import Sheet, entries_in, read_sheet
from fragata_shared.hangman.letters import LETTER_OF, SEPARATORS, spelled
from fragata_shared.hangman.wire import MAX_WORD
from fragata_shared.pasted import unwrapped
from fragata_shared.text import excerpt

MAX_LINES = 500_000
#: A dictionary always has a few odd entries, and nobody would mend it line by line: a list may leave out
#: one in every so many. In a shorter one each entry matters, and is refused so that it gets mended.
SPARE_ONE_IN = 500

_PLAYABLE = frozenset([*LETTER_OF, *SEPARATORS])
#: What a word processor hides in text.
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u00ad"))
#: How the files of Excel, Word and LibreOffice begin, new and old.
_DOCUMENTS = ("PK\3\4", "ÐÏ\x11à")
_BREAKS = str.maketrans("\t\n", "⇥↵")


class WordList(NamedTuple):
    words: list[str]
    #: The numbers of the lines that were left out: a heading, or a dictionary's odd entries.
    skipped: list[int]
    #: Which column was read, from 1, if there were several.
    column: int | None = None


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
        message = "“{text}” has “{char}”: use only letters, spaces, hyphens and apostrophes."
        shown = char if char.isprintable() else f"U+{ord(char):04X}"
        raise Refusal("illegal_move", "word_bad_char", message, text=excerpt(word), char=shown)
    return word


def _on_line(number: int, refusal: Refusal) -> Refusal:
    located = Refusal(refusal.code, f"{refusal.cause}_line", f"Line {number}: {refusal.message}")
    located.details = {**refusal.details, "line": number}
    return located


def read_list(text: str, *, bare: bool = False) -> WordList:
    """A `bare` list is known to have no heading and no columns."""
    if text.startswith(_DOCUMENTS):
        message = "This is a workbook or a document: save it as CSV or text, or paste its words."
        raise Refusal("illegal_move", "list_not_text", message)
    lines = re.sub("\r\n?", "\n", text).translate(_INVISIBLE).split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise Refusal("illegal_move", "list_too_long", "A list has at most {limit} lines.", limit=MAX_LINES)
    lines = list(map(unwrapped, lines))
    sheet = Sheet(entries_in(lines), []) if bare else read_sheet(lines)
    words: dict[str, None] = {}
    skipped: list[int] = []
    first_fault = None
    for number, entry in sheet.entries:
        try:
            # A tab or a line break parts two entries: as a space it would make a phrase of them.
            words[playable(entry.translate(_BREAKS))] = None
        except Refusal as refusal:
            first_fault = first_fault or _on_line(number, refusal)
            skipped.append(number)
            if len(skipped) > len(lines) // SPARE_ONE_IN:
                break
    if first_fault and len(skipped) > len(words) // SPARE_ONE_IN:
        raise first_fault
    if not words:
        raise Refusal("illegal_move", "list_empty", "The list has no words.")
    return WordList(list(words), sheet.heading + skipped, sheet.column)
