"""From a room's stored changes back to a match. It can be slow."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Raw

from fragata_game.blob import Blob, unpacker
from fragata_game.game import AnyGame
from fragata_server.rooms.model.events import EVENT_FORMAT, Change, Opened, SeatTaken
from fragata_server.rooms.model.match import evolve
from fragata_server.rooms.model.seating import Seating


class Decoded(NamedTuple):
    setup: Any
    changes: list[Change[Any]]


def opening(first_change: bytes) -> Opened:
    opened = unpacker(Change[Raw], ())(first_change).room[0]
    assert isinstance(opened, Opened)
    return opened


def lag_at(change: bytes) -> float:
    return unpacker(Change[Raw], ())(change).lag or 0.0


def first_players(first_change: bytes) -> list[str]:
    """Those whom the room was made with, as a rematch is."""
    events = unpacker(Change[Raw], ())(first_change).room
    return [each.holder.player for each in events if isinstance(each, SeatTaken) and each.holder.player]


def decode(game: AnyGame, packed: Sequence[bytes], blob_data: Sequence[bytes]) -> Decoded:
    blobs, event_type = list(map(Blob, blob_data)), game.event_type
    changes = list(map(unpacker(Change[event_type], blobs), packed))  # type: ignore[valid-type]
    if any(change.format > EVENT_FORMAT for change in changes):
        raise ValueError("the events are from a newer version")
    setup = unpacker(game.setup_type or game.options_type, blobs)(changes[0].room[0].setup)
    return Decoded(setup, changes)


def replay(game: AnyGame, log: Decoded) -> tuple[Seating, Any]:
    """In a game with a stream, the state still needs its `restore`."""
    seating, state = Seating(), game.start(log.setup)
    for change in log.changes:
        seating, state = evolve(game, seating, state, change)
    return seating, state
