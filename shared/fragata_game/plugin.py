"""What a package's entry point in the group `fragata.games` names."""

import json
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import Struct, convert

LANGUAGES = ("en", "es")


@dataclass(frozen=True)
class Plugin:
    """A game and all that comes with it.

    Every run of `fragata` imports this, so a part that is slow to import can be given as `"module:name"`.
    """

    #: Makes the `Game`, as its class does. With `settings`, it is passed their values.
    game: Callable[..., Any] | str
    #: What players read: `{language: {key: text}}`, or a folder with JSON files of that in `en/` and `es/`.
    texts: Mapping[str, Mapping[str, str]] | Path = field(default_factory=dict)
    #: The host's settings for this game. Each field is `Annotated[type, "METAVAR", "help"]`, with a default.
    settings: type[Struct] | None = None
    #: A folder with the browser board's `card.js`.
    web: Path | None = None
    #: The terminal board, as `"module:name"`.
    terminal: str | None = None
    #: A `typer.Typer` of subcommands for `fragata NAME`, as `"module:name"`.
    commands: str | None = None
    #: Menus list games by this, and then by name.
    order: int = 100
    #: Another game, on whose card in the menus this one is shown. Where that game is missing, it has its own.
    card: str | None = None
    #: Not public: how students' bots play a built-in game, as `"module:name"` of a `fragata.bots.kit.Kit`.
    bots: str | None = None

    def texts_in(self, language: str) -> dict[str, str]:
        if not isinstance(self.texts, Path):
            return convert(self.texts.get(language, {}), dict[str, str])
        files = sorted((self.texts / language).glob("*.json"))
        parts = (convert(json.loads(file.read_bytes()), dict[str, str]) for file in files)
        return {key: text for part in parts for key, text in part.items()}


def resolve(part: Any) -> Any:
    """A part of a plug-in, imported if it was given by name."""
    return pkgutil.resolve_name(part) if isinstance(part, str) else part
