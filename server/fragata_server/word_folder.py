"""Reads the host's own word lists."""

import logging
from pathlib import Path

from fragata_server.games.hangman.lists import read_list
from fragata_shared.decoding import decode_text
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

logger = logging.getLogger(__name__)

MAX_FILE = 16 * 2**20
LANGUAGES = ("es", "en")


def _unusable(path: Path, reason: str) -> Refusal:
    message = "The word list {file} cannot be used. {reason}"
    return Refusal("settings", "bad_word_file", message, file=str(path), reason=reason)


def _read(file: Path) -> list[str]:
    if file.stat().st_size > MAX_FILE:
        raise _unusable(file, f"It is larger than {MAX_FILE // 2**20} MiB.")
    try:
        words, skipped = read_list(decode_text(file.read_bytes()))
    except Refusal as refusal:
        raise _unusable(file, refusal.message) from None
    if skipped:
        logger.warning(
            "%s: lines that cannot be played were left out: %s", file, ", ".join(map(str, skipped))
        )
    return words


def _lists_in(folder: Path) -> dict[str, list[str]]:
    # A system dictionary has no extension. Hidden files and an editor's lock files are not lists.
    files = (file for file in sorted(folder.iterdir()) if file.is_file() and file.name[0] not in ".~")
    return {
        plain(file.stem): _read(file) for file in files if file.suffix.lower() in ("", ".txt", ".csv", ".tsv")
    }


def read_folder(folder: Path) -> dict[str, dict[str, list[str]]]:
    """Lists by language, then by name. Those in `es/` or `en/` are for that language, the rest for both."""
    try:
        both = _lists_in(folder)
        found = {
            each: both | (_lists_in(folder / each) if (folder / each).is_dir() else {}) for each in LANGUAGES
        }
    except OSError as error:
        raise _unusable(Path(error.filename or folder), f"{error.strerror}.") from None
    if not any(found.values()):
        raise _unusable(folder, "The folder has no .txt or .csv files.")
    return found
