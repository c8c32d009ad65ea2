"""What players read, in Spanish and English: one catalogue for the terminal and the browser.

A language is a folder of flat JSON files, one for each topic. The built-in games' are in `games/`, and come
in through their plug-ins. In a text, `{name}` stands for a value and `{name:prefix}` for the text of the key
`prefix.<value>`. With `count=1`, `key.one` is used if it exists. A key with no text is shown as it is.
"""

import json
import locale
import os
import re
from collections import ChainMap
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from fragata_game.discovery import installed, loading
from fragata_game.plugin import LANGUAGES as LANGUAGES
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.]+))?\}")
#: Line breaks, wide and unbreakable spaces, and the joiners that emoji and some scripts need.
KEPT = "\n\u00a0\u3000\u200c\u200d"

#: A game's texts, by language and then by key.
Texts = Mapping[str, Mapping[str, str]]


@cache
def _shell(language: str) -> dict[str, str]:
    files = sorted((Path(__file__).parent / language).glob("*.json"))
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


def _preferring(language: str, texts: Texts) -> dict[str, str]:
    """What a game has not written in this language comes from its other."""
    return {key: text for each in (*LANGUAGES, language) for key, text in texts.get(each, {}).items()}


@cache
def installed_texts() -> dict[str, Texts]:
    """By game. One whose texts cannot be read has none."""
    found: dict[str, Texts] = {}
    for name, plugin in installed().items():
        with loading(name, "texts"):
            found[name] = {language: plugin.texts_in(language) for language in LANGUAGES}
    return found


def texts_by_owner(language: str) -> tuple[dict[str, str], dict[str, dict[str, str]]]:
    """The shell's texts, and each installed game's."""
    return _shell(language), {game: _preferring(language, texts) for game, texts in installed_texts().items()}


@cache
def catalogue(language: str) -> dict[str, str]:
    """The shell's texts and the installed games'. The shell wins a shared key, and then the earlier game."""
    return dict(ChainMap(_shell(language), *(_preferring(language, t) for t in installed_texts().values())))


def printable(text: str) -> str:
    """Someone else's text without escapes or invisible characters. Unlike `plain`, it keeps the layout."""
    return "".join(char for char in text if char.isprintable() or char in KEPT)


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.getlocale()[0] or ""
    # Windows spells the language out.
    return "es" if re.match(r"es(?![a-z])|spanish", chosen, re.IGNORECASE) else "en"


class Translator:
    def __init__(self, language: str, game: Texts | None = None) -> None:
        """A game's texts, which may have come from a server, win over other games' but not the shell's."""
        self.language = language
        self._texts = catalogue(language)
        if game:
            own = {key: printable(text) for key, text in _preferring(language, game).items()}
            self._texts = self._texts | own | _shell(language)

    def get(self, key: str, default: str = "") -> str:
        return self(key) if key in self._texts else default

    def __call__(self, key: str, /, **values: object) -> str:
        def fill(place: re.Match[str]) -> str:
            value = str(values.get(place[1], ""))
            return self._texts.get(f"{place[2]}.{value}", value) if place[2] else value

        singular = self._texts.get(f"{key}.one") if values.get("count") == 1 else None
        return PLACEHOLDER.sub(fill, singular or self._texts.get(key, key))

    def explain(self, refusal: Refusal) -> str:
        """A refusal in this language, or in the server's words if its cause is unknown here."""
        key = f"error.{refusal.cause}"
        text = plain(self(key, **refusal.details) if key in self._texts else refusal.message)
        return text if text.startswith("http") else text[:1].upper() + text[1:]
