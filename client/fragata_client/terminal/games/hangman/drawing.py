"""The gallows, the alphabet and the word, in text."""

import textwrap

from textual.content import Content

from fragata_shared.hangman.letters import ALPHABET, BLANK, capitals
from fragata_shared.hangman.wire import View

GALLOWS = r"""
  ┏━━━━━┑
  ┃     │
  ┃     O
  ┃    /│\
  ┃     │
  ┃    / \
  ┃
━━┻━━━━━━━━
""".strip("\n")
#: The stroke, from 0 to 9, that draws each character above.
ORDER = """
  1222222
  1     3
  1     4
  1    657
  1     5
  1    8 9
  1
00000000000
""".strip("\n")
STROKES = 10
LETTERS_IN_A_ROW = 9


def gallows(errors: int, limit: int) -> str:
    """Every error adds to it, and only the last completes it."""
    drawn = errors * STROKES // limit
    return "".join(
        " " if stroke.isdigit() and int(stroke) >= drawn else char
        for char, stroke in zip(GALLOWS, ORDER, strict=True)
    )


def alphabet(view: View) -> Content:
    def key(letter: str) -> tuple[str, str]:
        if letter in view.hits:
            return f"[{capitals(letter)}]", "bold $success"
        return (" · ", "$error") if letter in view.misses else (f" {capitals(letter)} ", "")

    rows = textwrap.wrap(ALPHABET + view.extra_letters, LETTERS_IN_A_ROW)
    return Content("\n").join(Content.assemble(*map(key, row)) for row in rows)


def word(view: View, width: int) -> Content:
    """Spaced out and wrapped between words. Once the round ends, it shows the letters nobody found."""
    text = view.word if view.word and view.phase == "ended" else view.pattern
    lines, place = [], 0
    for line in textwrap.wrap(text, max(1, width // 2)):
        place = text.index(line, place)
        letters = (
            Content.styled(capitals(char), "underline $error" if char != shown == BLANK else "bold")
            for char, shown in zip(line, view.pattern[place:], strict=False)
        )
        lines.append(Content(" ").join(letters))
        place += len(line)
    return Content("\n").join(lines)
