"""Making text from other people safe to show."""

import unicodedata

# Emoji sequences and some scripts need the two joiners; every other invisible character goes.
_JOINERS = "\u200c\u200d"


def plain(text: str) -> str:
    """One line with no control, escape or direction characters."""
    kept = (
        char
        for char in " ".join(text.split())
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split()).strip(_JOINERS + " ")


def excerpt(text: str, limit: int = 40) -> str:
    """The start of someone's input, fit to quote in an error."""
    return plain(text[:limit]) + ("…" if len(text) > limit else "")
