"""A stream's side in its worker, which keeps a copy of the room's state so that only changes travel."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from fragata_game.game import AnyGame
from fragata_game.stream import Stream

#: The fields of a state that its stream replaced.
Changes = dict[str, Any]


@dataclass
class _Open:
    stream: Stream[Any]
    state: Any
    #: The state after the move that is being worked out.
    moved: Any = None


_open: dict[int, _Open] = {}


def _adopt(kept: _Open, before: Any, after: Any) -> Changes:
    kept.state, kept.moved = after, None
    fields = ((name, getattr(after, name)) for name in after.__struct_fields__)
    return {name: value for name, value in fields if value is not getattr(before, name)}


def open_stream(game: AnyGame, key: int, state: Any, checkpoint: bytes | None) -> Changes:
    assert game.streaming
    _open.pop(key, None)
    kept = _Open(game.streaming.open(), state)
    changes = _adopt(kept, state, kept.stream.restore(state, checkpoint))
    _open[key] = kept
    return changes


def follow(game: AnyGame, key: int, events: list[Any]) -> Changes | bool:
    """True if there is more to do: call again with no events. False if this worker lacks the stream."""
    if (kept := _open.get(key)) is None:
        return False
    if events:
        kept.moved = reduce(game.evolve, events, kept.state)
    return not kept.stream.prepare(kept.moved) or _adopt(kept, kept.moved, kept.stream.follow(kept.moved))


def advance(game: AnyGame, key: int, steps: int) -> Changes | bool:
    kept = _open.get(key)
    return kept is not None and _adopt(kept, kept.state, kept.stream.advance(kept.state, steps))


def close(game: AnyGame, key: int) -> None:
    _open.pop(key, None)
