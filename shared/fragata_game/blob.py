"""Large data in a setup or an event, and the stored form of both."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any
from weakref import WeakValueDictionary

from msgspec import msgpack


class Blob:
    """Bytes that are stored once, by their hash, however many rooms refer to them."""

    __slots__ = ("__weakref__", "data", "digest")

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.digest = hashlib.sha256(data).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[object, ...]:
        return _shared, (self.data,)


#: Rooms with the same word list share one copy.
_in_memory = WeakValueDictionary[bytes, Blob]()


def _shared(data: bytes) -> Blob:
    blob = Blob(data)
    return _in_memory.setdefault(blob.digest, blob)


def pack(value: object, blobs: list[Blob]) -> bytes:
    """A value as it is stored. Each blob in it is written as its hash, and added to `blobs`."""

    def refer(blob: object) -> bytes:
        if not isinstance(blob, Blob):
            raise TypeError(f"a {type(blob).__name__} cannot be stored")
        blobs.append(blob)
        return blob.digest

    return msgpack.encode(value, enc_hook=refer)


def unpacker(shape: Any, blobs: Iterable[Blob]) -> Callable[[Any], Any]:
    """The reverse of `pack`, for values of that type."""
    found = {blob.digest: _in_memory.setdefault(blob.digest, blob) for blob in blobs}
    return msgpack.Decoder(shape, dec_hook=lambda _, digest: found[digest]).decode
