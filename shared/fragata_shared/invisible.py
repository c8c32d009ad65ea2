"""Characters that draw nothing."""

import re
import unicodedata

#: Scotland's, Wales's and England's flags are a black flag and then a region's code in invisible letters.
FLAG_OR_CHARACTER = re.compile(
    r"\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f|.", re.DOTALL
)
#: Fillers, variation selectors and blanks, which Unicode files under letters, marks and symbols.
_BLANK = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\ufffc"
    r"\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)


def _draws(char: str) -> bool:
    return not _BLANK.match(char) and unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def visible(text: str) -> bool:
    return any(map(_draws, text))


def drawn(text: str) -> str:
    """Only the characters that leave a mark."""
    return "".join(char for char in FLAG_OR_CHARACTER.findall(text) if _draws(char[0]))
