"""Makes a server's games from the installed plug-ins. One that fails is named in the log and left out."""

import logging
from collections.abc import Mapping
from typing import Any

from msgspec import NODEFAULT, inspect, json, msgpack

from fragata_game import discovery
from fragata_game.game import AnyGame, Game
from fragata_game.plugin import LANGUAGES, Plugin, resolve
from fragata_server.settings import Settings
from fragata_shared.api import GameInfo, OptionField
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
    return games, infos


def own_settings(plugin: Plugin, settings: Settings) -> dict[str, Any]:
    keys = plugin.settings.__struct_fields__ if plugin.settings else ()
    return {key: getattr(settings, key) for key in keys if hasattr(settings, key)}


def make_game(name: str, plugin: Plugin, values: Mapping[str, Any]) -> AnyGame:
    make = resolve(plugin.game)
    game = make(plugin.settings(**values)) if plugin.settings else make()
    if not isinstance(game, Game):
        raise TypeError("a plug-in's `game` should make a fragata_game.Game")
    if game.name != name:
        raise ValueError(f"the game calls itself “{game.name}”, but its entry point is “{name}”")
    # A type that msgspec cannot read should fail now, and not when a stored room is first opened.
    for sent in (game.options_type, game.move_type):
        json.Decoder(sent)
    for stored in (game.setup_type, game.event_type):
        msgpack.Decoder(stored)
    return game


def _describe(game: AnyGame, plugin: Plugin) -> GameInfo:
    fields = getattr(inspect.type_info(game.options_type), "fields", ())
    return GameInfo(
        name=game.name,
        texts={language: plugin.texts_in(language) for language in LANGUAGES},
        options=list(filter(None, map(_form_field, fields))),
        plain_board=game.plain_board is not None,
        quick=game.ranked is not None,
    )


def _form_field(field: inspect.Field) -> OptionField | None:
    """None for an option that a plain form cannot ask for."""
    name, kind = field.encode_name, field.type
    default: Any = None if field.default is NODEFAULT else getattr(field.default, "value", field.default)
    if isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
        kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
    match kind.type if isinstance(kind, inspect.Metadata) else kind:
        case inspect.BoolType():
            return OptionField(name, "switch", default)
        case inspect.LiteralType(values):
            return OptionField(name, "choice", default, choices=[each for each in values if each is not None])
        case inspect.EnumType(members):
            return OptionField(name, "choice", default, choices=[member.value for member in members])
        case inspect.IntType(ge=least, le=most):
            return OptionField(name, "integer", default, min=least, max=most)
        case inspect.FloatType(ge=least, le=most):
            return OptionField(name, "number", default, min=least, max=most)
        case inspect.StrType(max_length=most):
            return OptionField(name, "text", default, max=most)
    return None
