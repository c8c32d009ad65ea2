"""Making text from other people safe to show."""

import re
import unicodedata

from fragata_shared.invisible import FLAG_OR_CHARACTER, visible

# Emoji sequences and some scripts need the two joiners; every other invisible character goes.
_JOINERS = "\u200c\u200d"
#: A few hundred characters, up to a space if there is one.
_PIECE = re.compile(r".{1,250}\S{0,250}", re.DOTALL)


def composed(text: str) -> str:
    """In Unicode's form NFC. A piece at a time, since normalising is quadratic in a run of accents."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text))


def plain(text: str) -> str:
    """One line with no control, escape or direction characters. It is empty if it would draw nothing."""
    kept = (
        char
        for char in FLAG_OR_CHARACTER.findall(" ".join(text.split()) if visible(text) else "")
        if char in _JOINERS or unicodedata.category(char[0]) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(composed("".join(kept)).split()).strip(_JOINERS + " ")


def spreadsheet_text(text: str) -> str:
    """For a cell of a CSV file: a spreadsheet would run one that starts like a formula."""
    return f"'{text}" if unicodedata.normalize("NFKC", text[:1]) in tuple("=+-@") else text


def excerpt(text: str, limit: int = 40) -> str:
    """The start of someone's input, fit to quote in an error."""
    return plain(text[:limit]) + ("…" if len(text) > limit else "")
