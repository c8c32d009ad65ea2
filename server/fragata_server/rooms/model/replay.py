"""From a room's entries back to a match. Pure, and at times slow."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Raw

from fragata_game.blob import Blob
from fragata_game.game import AnyGame
from fragata_game.stream import Feed
from fragata_server.rooms.model.events import Change, Unpacker
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.seating import Opened, Seating
from fragata_server.rooms.ports import Stored


class Replayed(NamedTuple):
    match: Match
    feed: Feed[Any] | None


def opening(stored: Stored) -> Opened:
    opened = Unpacker([]).changes([stored.entries[0].change], Raw)[0].seating[0]
    assert isinstance(opened, Opened)
    return opened


def read(games: Mapping[str, AnyGame], stored: Stored) -> tuple[AnyGame, Any, list[Change[Any]]]:
    """A room's game, its setup and its changes."""
    unpacker = Unpacker(map(Blob, stored.blobs))
    opened = opening(stored)
    game = games[opened.game]
    changes = unpacker.changes((entry.change for entry in stored.entries), game.event_type)
    return game, unpacker.reader(game.setup_type)(opened.setup), changes


def replay(games: Mapping[str, AnyGame], stored: Stored) -> Replayed:
    game, setup, changes = read(games, stored)
    match = Match(game, Seating(), game.start(setup))
    for change in changes:
        match = match.evolve(change)
    if feed := game.feed():
        match = match.with_state(feed.restore(match.state, stored.checkpoint))
    return Replayed(match, feed)
