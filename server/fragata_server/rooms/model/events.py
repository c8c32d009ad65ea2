"""The stored form of a room's changes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from msgspec import Struct, msgpack

from fragata_game.blob import Blob
from fragata_server.rooms.model.seating import RoomEvent

E = TypeVar("E")

EVENT_FORMAT = 1

#: Rooms with the same word list share one copy.
_in_memory = WeakValueDictionary[bytes, Blob]()


class Change(Struct, Generic[E], frozen=True, array_like=True):
    """All that one command did."""

    seating: Sequence[RoomEvent] = ()
    game: Sequence[E] = ()
    format: int = EVENT_FORMAT


def pack(value: object, blobs: list[Blob]) -> bytes:
    """Each blob is written as its hash, and added to `blobs`."""

    def refer(blob: Blob) -> bytes:
        blobs.append(blob)
        return blob.digest

    return msgpack.encode(value, enc_hook=refer)


class Unpacker:
    def __init__(self, blobs: Iterable[Blob]) -> None:
        self._blobs = {blob.digest: _in_memory.setdefault(blob.digest, blob) for blob in blobs}

    def reader(self, shape: Any) -> Callable[[Any], Any]:
        return msgpack.Decoder(shape, dec_hook=lambda _, digest: self._blobs[digest]).decode

    def changes(self, packed: Iterable[bytes], event_type: Any) -> list[Change[Any]]:
        changes = list(map(self.reader(Change[event_type]), packed))
        if any(change.format > EVENT_FORMAT for change in changes):
            raise ValueError("the events are from a newer version")
        return changes
