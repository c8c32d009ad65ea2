"""Reads the host's own word lists."""

import logging
from pathlib import Path

from fragata_game import Refusal
from fragata_server.games.hangman.lists.text import read_file
from fragata_server.games.hangman.lists.words import Picks, pick_words
from fragata_shared.hangman.wire import LANGUAGES
from fragata_shared.text import plain

logger = logging.getLogger(__name__)

MAX_FILE = 16 * 2**20
#: A system dictionary has no extension.
SUFFIXES = ("", ".txt", ".csv", ".tsv", ".xlsx")


def _unusable(path: Path, reason: str) -> Refusal:
    message = "The word list {file} cannot be used. {reason}"
    return Refusal("settings", "bad_word_file", message, file=str(path), reason=reason)


def _read(file: Path) -> list[str]:
    if file.stat().st_size > MAX_FILE:
        raise _unusable(file, f"It is larger than {MAX_FILE // 2**20} MiB.")
    try:
        found = pick_words(read_file(file.read_bytes()), Picks())
        found.check()
    except Refusal as refusal:
        raise _unusable(file, refusal.message) from None
    if lines := [f"{each.line} ({each.cause})" for each in found.skipped if each.cause != "repeated"]:
        logger.warning("%s: left out lines %s", file, ", ".join(lines))
    if found.column and found.columns > 1:
        logger.warning("%s: it has several columns, and only column %s is played", file, found.column)
    if found.sheet.encoding:
        logger.warning("%s: read as Windows-1252; if its accents look wrong, save it as UTF-8", file)
    if found.sheet.number:
        logger.warning("%s: it has several sheets, and only sheet %s is read", file, found.sheet.number)
    return list(found.words)


def _lists_in(folder: Path) -> dict[str, list[str]]:
    lists = {}
    for file in sorted(folder.iterdir()):
        if not file.is_file() or file.name[0] in ".~":  # hidden, or an editor's lock
            continue
        if file.suffix.lower() not in SUFFIXES:
            logger.warning("%s: not read; save it as .txt, .csv or .xlsx", file)
        elif (name := plain(file.stem)) in lists:
            raise _unusable(file, "Another list in its folder has the same name.")
        else:
            lists[name] = _read(file)
    return lists


def read_folder(folder: Path) -> dict[str, dict[str, list[str]]]:
    """Lists by language, then by name. Those in `es/` or `en/` are for that language, the rest for both."""
    try:
        both = _lists_in(folder)
        found: dict[str, dict[str, list[str]]] = {
            each: both | (_lists_in(folder / each) if (folder / each).is_dir() else {}) for each in LANGUAGES
        }
    except OSError as error:
        raise _unusable(Path(error.filename or folder), f"{error.strerror}.") from None
    if not any(found.values()):
        raise _unusable(folder, "The folder has no .txt, .csv or .xlsx files.")
    return found
