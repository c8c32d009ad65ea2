"""Checks on a game that the server and the test kit both make."""

from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType
from typing import Any, get_args, get_type_hints

from msgspec import json, msgpack

from fragata_game.blob import Blob
from fragata_game.dispatch import GameFault
from fragata_game.game import AnyGame, Game
from fragata_game.plugin import Plugin, resolve
from fragata_shared.codec import convert
from fragata_shared.refusal import Refusal

#: The attributes that a game may set, with their classes. `Game` declares each as `Class | None`.
OPT_INS = {
    name: get_args(hint)[0] for name, hint in get_type_hints(Game).items() if NoneType in get_args(hint)
}


def make_game(plugin: Plugin, settings: Mapping[str, Any]) -> AnyGame:
    """What is wrong with a game's attributes fails here, and not in the first room that needs them."""
    make = resolve(plugin.game)
    if isinstance(make, Game):
        raise GameFault("a plug-in's `game` should be the class, as in Plugin(Rules), and not Rules()")
    game = make(plugin.settings(**settings)) if plugin.settings else make()
    if not isinstance(game, Game):
        raise GameFault("a plug-in's `game` should make a fragata_game.Game")
    for name in ("name", "move_type", "event_type"):
        if not hasattr(game, name):
            raise GameFault(f"the game has no `{name}`")
    for name, kind in OPT_INS.items():
        if not isinstance(getattr(game, name), kind | None):
            raise GameFault(f"the game's `{name}` should be {kind.__name__}(…)")
    for sent in (game.options_type, game.move_type):
        json.Decoder(sent)
    for stored in (game.setup_type, game.event_type):
        msgpack.Decoder(stored)
    if game.computers and game.computers.options is not None:
        try:
            convert(game.computers.options, game.options_type)
        except Refusal as refusal:
            raise GameFault(f"the `options` of `computers` do not fit `options_type`: {refusal}") from refusal
    return game


@cache
def reader(shape: Any) -> Callable[[bytes], object]:
    """Decodes stored bytes of that type, with every blob left empty."""
    return msgpack.Decoder(shape, dec_hook=lambda *_: Blob(b"")).decode


def check_readable(packed: bytes, shape: Any) -> None:
    """msgspec checks types only as it reads, and one entry that it cannot read loses the whole room."""
    reader(shape)(packed)


def check_deadline_moved(game: AnyGame, before: float, after: float | None, now: float) -> None:
    """Otherwise `TimeUp` would be sent again at once, without end."""
    # A later deadline that has also passed is allowed: the game may be catching up after a restart.
    if after is not None and (after <= before or after == now):
        raise GameFault(f"{game.name} answered its deadline without ending it or moving it later than `now`")
