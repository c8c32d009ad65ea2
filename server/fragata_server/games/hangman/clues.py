"""A list's clues as a room stores them: a line for each word that has one, with a tab after the word."""

from collections.abc import Mapping

from fragata_game import Blob


def stored(clues: Mapping[str, str]) -> Blob | None:
    pairs = [(word, clue) for word, clue in clues.items() if clue]
    lines = "".join(f"\n{word}\t{clue}" for word, clue in sorted(pairs))
    return Blob(f"{lines}\n".encode()) if pairs else None


def clue_of(clues: Blob | None, word: str) -> str | None:
    """It searches the whole list: ask once, when the word is dealt."""
    key = f"\n{word}\t".encode()
    if clues is None or (place := clues.data.find(key)) < 0:
        return None
    start = place + len(key)
    return clues.data[start : clues.data.index(b"\n", start)].decode()
