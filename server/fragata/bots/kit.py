"""What a game brings so that it can be played by bots. A `Plugin` names it in `bots`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from fragata_game import discovery
from fragata_game.plugin import resolve
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt


@dataclass(frozen=True)
class Kit:
    #: The msgspec type of the game's view.
    view_type: Any
    #: The functions that a bot's file must have. Each takes one argument.
    functions: tuple[str, ...]
    #: `(view, seat)`: the name of the bot's function to call now, and what to pass it.
    question: Callable[[Any, str], tuple[str, object]]
    #: `(view, seat, what the function returned)`: the move, or a raised `Refusal`.
    move: Callable[[Any, str, object], object]
    #: The options of an arena's games, for each value of `--rules`. The first is the default.
    rules: Mapping[str, Mapping[str, Any]]
    #: `(language)`: the text of a first bot.
    starter: Callable[[str], str]


def games() -> list[str]:
    """Those that bots can play. The first is the default."""
    return [name for name, plugin in discovery.installed().items() if plugin.bots]


def kit_name(game: str) -> str:
    plugin = discovery.installed().get(game)
    if not (plugin and plugin.bots):
        message = "Bots cannot play “{game}”. They play: {games}."
        raise Refusal("usage", "bot_game", message, game=excerpt(game), games=", ".join(games()))
    return plugin.bots


def kit_of(game: str) -> Kit:
    kit: Kit = resolve(kit_name(game))
    return kit
