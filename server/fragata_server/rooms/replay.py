"""From options to a room's first entry, and from its entries back to a match. Pure, and at times slow."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from msgspec import Raw

from fragata_server.games.blob import Blob
from fragata_server.games.feed import Feed
from fragata_server.games.game import AnyGame
from fragata_server.rooms.match import Match
from fragata_server.rooms.ports import Entry, Stored, Write
from fragata_server.rooms.stored import Change, Unpacker, pack
from fragata_server.rooms.table import Holder, Opened, Table, TableEvent


class Replayed(NamedTuple):
    match: Match
    feed: Feed[Any] | None


def first_write(game: AnyGame, setup: Any, owner: str, listed: bool, chance: Random, now: float) -> Write:
    """A new room, with its computers seated."""
    blobs: list[Blob] = []
    table_events: list[TableEvent] = [Opened(game.name, owner, listed, Raw(pack(setup, blobs)))]
    game_events: list[Any] = []
    match = Match(game, Table(), game.start(setup)).evolve(Change(table_events))
    for seat, name in game.computers(match.state).items():
        change = match.seat(seat, Holder(computer=name), chance, now)
        table_events += change.table
        game_events += change.game
        match = match.evolve(change)
    entry = Entry(0, now, owner, None, None, pack(Change(table_events, game_events), blobs))
    return Write(entry, match.listing(), blobs)


def read(games: Mapping[str, AnyGame], stored: Stored) -> tuple[AnyGame, Any, list[Change[Any]]]:
    """A room's game, its setup and its changes."""
    unpacker = Unpacker(map(Blob, stored.blobs))
    opened = unpacker.changes([stored.entries[0].change], Raw)[0].table[0]
    assert isinstance(opened, Opened)
    game = games[opened.game]
    changes = unpacker.changes((entry.change for entry in stored.entries), game.event_type)
    return game, unpacker.reader(game.setup_type)(opened.setup), changes


def replay(games: Mapping[str, AnyGame], stored: Stored) -> Replayed:
    game, setup, changes = read(games, stored)
    match = Match(game, Table(), game.start(setup))
    for change in changes:
        match = match.evolve(change)
    if feed := game.feed():
        match = match.with_state(feed.restore(match.state, stored.checkpoint))
    return Replayed(match, feed)
