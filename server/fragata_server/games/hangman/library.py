"""The lists that a server has: the built-in categories, and the host's own."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from fragata_game import Blob, Refusal
from fragata_server.games.hangman.lists import Picks, pick_words, sheet_of_words
from fragata_shared.hangman.letters import LETTER_OF, spelled
from fragata_shared.hangman.wire import LIMITS, Difficulty, Language
from fragata_shared.text import excerpt

#: Each category's id, which names its files in `words/`, and the Spanish name that also picks it.
CATEGORIES = {
    "animals": "animales",
    "body": "cuerpo",
    "food": "comida",
    "home": "casa",
    "jobs": "oficios",
    "music": "música",
    "nature": "naturaleza",
    "school": "escuela",
    "sports": "deportes",
    "travel": "viajes",
}


def as_blob(words: Iterable[str]) -> Blob:
    # Sorted, so that the same words are stored once however they were listed.
    return Blob("\n".join(sorted(words)).encode())


@cache
def built_in(language: Language, category: str) -> dict[str, list[str]]:
    """A category's words by difficulty. In its file each difficulty starts at a comment such as `# easy`."""
    text = (files(__package__) / "words" / language / f"{category}.txt").read_text(encoding="utf-8")
    _, *parts = re.split(rf"^# ({'|'.join(LIMITS)})$", text, flags=re.MULTILINE)
    return {
        difficulty: list(pick_words(sheet_of_words([part]), Picks()).words)
        for difficulty, part in zip(parts[::2], parts[1::2], strict=True)
    }


def _key(name: str) -> str:
    return "".join(LETTER_OF.get(char, char) for char in spelled(name))


class Library:
    def __init__(self, hosted: Mapping[str, Mapping[str, list[str]]]) -> None:
        """`hosted` is the host's lists by language, then by name."""
        self._hosted = {
            language: {name: as_blob(words) for name, words in lists.items()}
            for language, lists in hosted.items()
        }

    def categories(self, language: str) -> list[str]:
        return list(dict.fromkeys([*CATEGORIES, *self._hosted.get(language, {})]))

    def is_hosted(self, language: str, category: str) -> bool:
        return category in self._hosted.get(language, {})

    def lists(
        self, language: Language, category: str | None, difficulty: Difficulty | None
    ) -> dict[str, Blob]:
        """The words to draw from, by category. With no difficulty, those of all, as one list."""
        chosen = list(CATEGORIES)
        if category is not None:
            for name, blob in self._hosted.get(language, {}).items():
                if _key(name) == _key(category):
                    return {name: blob}
            chosen = [each for each in CATEGORIES if _key(category) in (each, _key(CATEGORIES[each]))]
        if not chosen:
            message = "There is no category “{category}”; there are {categories}."
            known = ", ".join(self.categories(language))
            raise Refusal(
                "bad_message", "no_such_category", message, category=excerpt(category or ""), categories=known
            )
        if difficulty is None:
            parts = (part for each in chosen for part in built_in(language, each).values())
            return {"" if category is None else chosen[0]: as_blob({word for part in parts for word in part})}
        return {each: as_blob(built_in(language, each)[difficulty]) for each in chosen}
