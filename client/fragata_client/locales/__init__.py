"""What players read, in Spanish and English: one catalogue for the terminal and the browser.

A language is a folder of flat JSON files, one for each topic. In a text, `{name}` stands for a value and
`{name:prefix}` for the text of the key `prefix.<value>`. With `count=1`, `key.one` is used if it exists.
"""

import json
import locale
import os
import re
from functools import cache
from pathlib import Path

from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

LANGUAGES = ("en", "es")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([\w.]+))?\}")


@cache
def catalogue(language: str) -> dict[str, str]:
    files = sorted((Path(__file__).parent / language).glob("*.json"))
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


def system_language() -> str:
    named = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.getlocale()[0] or ""
    # Windows spells the language out.
    return "es" if re.match(r"es(?![a-z])|spanish", chosen, re.IGNORECASE) else "en"


class Translator:
    def __init__(self, language: str) -> None:
        self.language = language
        self._texts = catalogue(language)

    def __call__(self, key: str, /, **values: object) -> str:
        def fill(place: re.Match[str]) -> str:
            value = str(values.get(place[1], ""))
            return self._texts.get(f"{place[2]}.{value}", value) if place[2] else value

        singular = self._texts.get(f"{key}.one") if values.get("count") == 1 else None
        return PLACEHOLDER.sub(fill, singular or self._texts[key])

    def explain(self, refusal: Refusal) -> str:
        """A refusal in this language, or in the server's words if its cause is unknown here."""
        key = f"error.{refusal.cause}"
        text = plain(self(key, **refusal.details) if key in self._texts else refusal.message)
        return text if text.startswith("http") else text[:1].upper() + text[1:]
