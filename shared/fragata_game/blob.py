"""Large data in a setup or an event."""

import hashlib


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
