"""Makes a server's games from the installed plug-ins. One that fails is named in the log and left out."""

import logging
from collections.abc import Mapping
from typing import Any, get_args

from msgspec import NODEFAULT, inspect, structs, to_builtins

from fragata_game import discovery, validation
from fragata_game.game import AnyGame
from fragata_game.plugin import LANGUAGES, Plugin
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
    for name, info in infos.items():
        host = plugins[name].card
        if isinstance(host, str) and host in infos and not plugins[host].card:
            info.card = host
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
    shape = inspect.type_info(game.options_type)
    fields = getattr(shape, "fields", ())
    declared = structs.fields(shape.cls) if isinstance(shape, inspect.StructType) else ()
    hints = {each.name: each.type for each in declared}
    against = game.computers.options if game.computers else None
    return GameInfo(
        name=game.name,
        texts={language: plugin.texts_in(language) for language in LANGUAGES},
        options=[asked for each in fields if (asked := _form_field(each, hints.get(each.name)))],
        plain_board=game.plain_board is not None,
        quick=game.ranked is not None,
        computer=None if against is None else to_builtins(dict(against)),
    )


def _literals(hint: Any) -> list[Any]:
    """In the author's order, which msgspec does not keep."""
    return [value for part in get_args(hint) for value in _literals(part)] or [hint]


def _form_field(field: inspect.Field, hint: Any) -> OptionField | None:
    """None for an option that a plain form cannot ask for."""
    name, kind = field.encode_name, field.type
    default: Any = None if field.default is NODEFAULT else getattr(field.default, "value", field.default)
    if isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
        kind = next(each for each in kind.types if not isinstance(each, inspect.NoneType))
    match kind.type if isinstance(kind, inspect.Metadata) else kind:
        case inspect.BoolType():
            return OptionField(name, "switch", default)
        case inspect.LiteralType(values):
            ordered = [each for each in _literals(hint) if each in values] or values
            return OptionField(name, "choice", default, choices=[v for v in ordered if v is not None])
        case inspect.EnumType(members):
            return OptionField(name, "choice", default, choices=[member.value for member in members])
        case inspect.IntType(ge=least, le=most):
            return OptionField(name, "integer", default, min=least, max=most)
        case inspect.FloatType(ge=least, le=most):
            return OptionField(name, "number", default, min=least, max=most)
        case inspect.StrType(max_length=most):
            return OptionField(name, "text", default, max=most)
    return None
