"""Reads the host's own word lists."""

import logging
from pathlib import Path

from fragata_game import Refusal
from fragata_server.games.hangman.lists import read_list
from fragata_shared.decoding import decode_text
from fragata_shared.hangman.wire import LANGUAGES
from fragata_shared.text import plain

logger = logging.getLogger(__name__)

MAX_FILE = 16 * 2**20
#: A system dictionary has no extension.
SUFFIXES = ("", ".txt", ".csv", ".tsv")


def _unusable(path: Path, reason: str) -> Refusal:
    message = "The word list {file} cannot be used. {reason}"
    return Refusal("settings", "bad_word_file", message, file=str(path), reason=reason)


def _read(file: Path) -> list[str]:
    if file.stat().st_size > MAX_FILE:
        raise _unusable(file, f"It is larger than {MAX_FILE // 2**20} MiB.")
    try:
        words, skipped, column = read_list(decode_text(file.read_bytes()))
    except Refusal as refusal:
        raise _unusable(file, refusal.message) from None
    if skipped:
        lines = ", ".join(map(str, skipped))
        logger.warning("%s: left out as a heading, or as not playable: lines %s", file, lines)
    if column:
        logger.warning("%s: it has several columns, and only column %s is played", file, column)
    return words


def _lists_in(folder: Path) -> dict[str, list[str]]:
    lists = {}
    for file in sorted(folder.iterdir()):
        if not file.is_file() or file.name[0] in ".~":  # hidden, or an editor's lock
            continue
        if file.suffix.lower() not in SUFFIXES:
            logger.warning("%s: not read; save it as .txt or .csv", file)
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
        raise _unusable(folder, "The folder has no .txt or .csv files.")
    return found
