"""Makes a server's games from the installed plug-ins. One that fails is named in the log and left out."""

import logging
from collections.abc import Mapping
from typing import Any

from msgspec import to_builtins

from fragata_game import discovery, validation
from fragata_game.form import form_fields
from fragata_game.game import AnyGame
from fragata_game.plugin import LANGUAGES, Plugin
from fragata_server.settings import Settings
from fragata_shared.api import GameInfo
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)


def load_games(
    plugins: Mapping[str, Plugin], settings: Settings
) -> tuple[list[AnyGame], dict[str, GameInfo]]:
    games, infos = [], {}
    for name, plugin in plugins.items():
        if (name, "settings") in discovery.failures:
            continue
        try:
            game = make_game(name, plugin, own_settings(plugin, settings))
            infos[name] = _describe(game, plugin)
            games.append(game)
        except (Exception, SystemExit) as error:
            if isinstance(error, Refusal) and error.code == "settings":
                raise  # the host's mistake, and theirs to mend
            logger.error("the game %s cannot be loaded, and is left out", name, exc_info=error)
    for (name, part), failure in discovery.failures.items():
        if name in infos or name not in plugins or part == "settings":
            logger.error("the game %s has a part that cannot be loaded: %s", name, part, exc_info=failure)
    if not plugins:
        logger.error("no game is installed: install Fragata again, with pip")
    for name, info in infos.items():
        card = plugins[name].card
        if isinstance(card, str) and card in infos and not plugins[card].card:
            info.card = card
    return games, infos


def own_settings(plugin: Plugin, settings: Settings) -> dict[str, Any]:
    keys = plugin.settings.__struct_fields__ if plugin.settings else ()
    return {key: getattr(settings, key) for key in keys if hasattr(settings, key)}


def make_game(name: str, plugin: Plugin, values: Mapping[str, Any]) -> AnyGame:
    game = validation.make_game(plugin, values)
    if game.name != name:
        raise ValueError(f"the game calls itself “{game.name}”, but its entry point is “{name}”")
    return game


def _describe(game: AnyGame, plugin: Plugin) -> GameInfo:
    against = game.computers.options if game.computers else None
    return GameInfo(
        name=game.name,
        texts={language: plugin.texts_in(language) for language in LANGUAGES},
        options=form_fields(game),
        plain_board=game.plain_board is not None,
        quick=game.ranked is not None,
        computer=None if against is None else to_builtins(dict(against)),
    )
