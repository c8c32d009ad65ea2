"""Finds the installed games. One that fails is left out, and never stops the others."""

import contextlib
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import entry_points

from fragata_game.plugin import Plugin

GROUP = "fragata.games"
#: A game's name goes into URLs, file names and text keys.
NAME = re.compile(r"[a-z][a-z0-9_-]{0,31}")

#: What could not be loaded and why, by the game's name and its part. A server logs these as it starts.
failures: dict[tuple[str, str], BaseException] = {}


@contextlib.contextmanager
def loading(game: str, part: str) -> Iterator[None]:
    """Notes an error in a plug-in's code in `failures`, instead of raising it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        failures[game, part] = error


@cache
def installed() -> dict[str, Plugin]:
    """By name, in the menus' order."""
    found: dict[str, Plugin] = {}
    # Fragata's own come first, so that no package can take over their names and their stored rooms.
    for entry in sorted(entry_points(group=GROUP), key=lambda each: not each.value.startswith("fragata.")):
        with loading(entry.name, f"entry point {entry.value}"):
            if not NAME.fullmatch(entry.name):
                raise ValueError("a game's name is up to 32 of a-z, 0-9, - and _, and starts with a letter")
            if entry.name in found:
                raise ValueError("another installed game has that name")
            if not isinstance(plugin := entry.load(), Plugin) or not isinstance(plugin.order, int):
                raise TypeError("it should name a fragata_game.Plugin")
            found[entry.name] = plugin
    return dict(sorted(found.items(), key=lambda item: (item[1].order, item[0])))
