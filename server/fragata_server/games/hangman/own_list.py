"""A room's own list, from its options. The preview and the room read it the same way."""

from collections.abc import Iterable
from itertools import islice

from fragata_game import Blob, Refusal
from fragata_server.games.hangman.library import CATEGORIES, built_in
from fragata_server.games.hangman.lists import (
    Picks,
    WordList,
    pick_words,
    read_file,
    read_text,
    sheet_of_words,
)
from fragata_server.games.hangman.lists.heading import headed_as_clues
from fragata_server.games.hangman.lists.language import likeliest
from fragata_shared.hangman.letters import EXTRA_LETTERS, LETTER_OF
from fragata_shared.hangman.wire import LANGUAGES, Options, Preview
from fragata_shared.text import excerpt

WORDS_SHOWN, ROWS_SHOWN, COLUMNS_SHOWN = 200, 6, 50
LINES_SHOWN = 10
#: In a list of fewer words, the key for an unusual letter would give its word away.
SHORT_LIST = 10


def read(options: Options) -> WordList | None:
    picks = Picks(options.column, options.clue_column, options.heading, options.heading_rows, options.entries)
    if options.file is not None:
        sheet = read_file(options.file, options.sheet)
    elif options.words is not None:
        sheet = read_text(options.words) if isinstance(options.words, str) else sheet_of_words(options.words)
    elif picks.column or picks.clue_column:
        message = "Columns can be picked only in the room's own list."
        raise Refusal("bad_message", "columns_without_list", message)
    else:
        return None
    return pick_words(sheet, picks)


def lines_left_out(found: WordList) -> tuple[int, ...]:
    """For the room's view. A repeated word is played all the same."""
    return tuple(dict.fromkeys(each.line for each in found.skipped if each.cause != "repeated"))[:LINES_SHOWN]


def extra_letters(lists: Iterable[Blob]) -> str:
    """The letters beyond the alphabet that any word has. For a short list it is all of them or none."""
    text = "\n".join(blob.data.decode() for blob in lists)
    used = {LETTER_OF.get(char) for char in set(text)}
    letters = "".join(letter for letter in EXTRA_LETTERS if letter in used)
    return EXTRA_LETTERS if letters and text.count("\n") + 1 < SHORT_LIST else letters


def preview(found: WordList) -> Preview:
    sheet = found.sheet
    words = list(islice(found.words, WORDS_SHOWN))
    samples = {
        language: [word for each in CATEGORIES for part in built_in(language, each).values() for word in part]
        for language in LANGUAGES
    }
    return Preview(
        count=len(found.words),
        words=words,
        columns=found.columns,
        skipped=found.skipped,
        skipped_count=found.skipped_count,
        clues=[found.words[word] or None for word in words],
        rows=[list(map(excerpt, row.cells[:COLUMNS_SHOWN])) for row in sheet.rows[:ROWS_SHOWN]],
        column=found.column,
        entries=found.entries,
        whole_lines=sheet.separator is not None,
        heading=found.heading_rows > 0,
        heading_rows=found.heading_rows,
        language=likeliest(words, samples) if words else None,
        encoding=sheet.encoding,
        sheet=sheet.number,
        sheets=list(sheet.names),
        suggested_clues=found.column and headed_as_clues(sheet, found.heading_rows, found.column),
    )
