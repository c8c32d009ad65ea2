"""Checks a plug-in's texts against what its games showed."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from fragata_game.dispatch import GameFault
from fragata_game.form import form_fields
from fragata_game.game import AnyGame
from fragata_game.plugin import LANGUAGES, Plugin

VALUE_IN_TEXT = re.compile(r"\{(\w+)(?::[\w.-]+)?\}")


@dataclass
class Shown:
    """The texts that one game's players would have read, by key."""

    keys: set[str] = field(default_factory=set)
    #: Seats and computer players. Without a text, the clients show their names as they are in the code.
    names: set[str] = field(default_factory=set)
    #: Each phrase's key, with the names of the values that it was given.
    phrases: set[tuple[str, frozenset[str]]] = field(default_factory=set)


def check(plugin: Plugin, game: AnyGame, shown: Sequence[Shown]) -> None:
    client = find_spec("fragata_client")  # its texts, such as `reason.resigned`, serve every game
    assert client and client.origin
    common = Plugin("", texts=Path(client.origin).parent / "locales")
    needed = {f"game.{game.name}"}.union(*(each.keys for each in shown), *map(plugin.texts_in, LANGUAGES))
    for language in LANGUAGES:
        texts = plugin.texts_in(language)
        known = texts.keys() | common.texts_in(language).keys()
        if missing := sorted(needed - known):
            raise GameFault(f"The plug-in's texts in “{language}” lack {', '.join(missing)}.")
        for key, values in {phrase for each in shown for phrase in each.phrases}:
            if unfilled := set(VALUE_IN_TEXT.findall(texts.get(key, ""))) - values:
                raise GameFault(f"The Phrase {key} lacks `{min(unfilled)}`, which its text has.")
    if game.plain_board and not plugin.web:  # a board of its own may have other keys for these
        names = _option_keys(game).union(*(each.names for each in shown))
        if untranslated := ", ".join(sorted(names - known)):
            message = f"Players will see names from your code, for lack of these texts: {untranslated}."
            warnings.warn(message, stacklevel=3)


def _option_keys(game: AnyGame) -> set[str]:
    """Those of the questions in the clients' form, and of the answers that are words."""
    keys = set()
    for option in form_fields(game):
        keys.add(key := f"{game.name}.option.{option.name}")
        keys |= {f"{key}.{choice}" for choice in option.choices or () if isinstance(choice, str)}
    return keys
