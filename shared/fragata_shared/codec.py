"""Bytes to checked messages and back, in both encodings."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import msgspec

from fragata_shared.messages import ClientMessage, Hello, Look, Move, Ping, RoomCommand, ServerMessage
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

T = TypeVar("T")

CHECKED_SIZE = 16 * 2**10

_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def malformed(error: Exception) -> Refusal:
    reason = "it is nested too deeply" if isinstance(error, RecursionError) else excerpt(str(error), 200)
    return Refusal("bad_message", "malformed", "The message is malformed: {reason}.", reason=reason)


def convert(value: Any, shape: type[T]) -> T:
    """Check already decoded data, such as a game's options or move, against its type."""
    try:
        return msgspec.convert(value, shape)
    except _UNREADABLE as error:
        raise malformed(error) from None


def _client_message(move_type: Any) -> Any:
    return Hello | Ping | Look | RoomCommand | Move[move_type]


class _Labelled(msgspec.Struct):
    id: str | None = None


class Codec:
    def __init__(self, subprotocol: str, binary: bool) -> None:
        self.subprotocol = subprotocol
        self.binary = binary
        self._openers = bytes([*range(0x80, 0xA0), *range(0xDC, 0xE0)]) if binary else b"[{"
        module: Any = msgspec.msgpack if binary else msgspec.json
        self.encode: Callable[[object], bytes] = module.Encoder().encode
        self._decoder: Any = cache(module.Decoder)
        # By the move's type alone, since hashing the whole union costs more than decoding a move.
        self._client_decoder: Callable[[Any], Callable[[bytes | str], ClientMessage]] = cache(
            lambda move_type: module.Decoder(_client_message(move_type)).decode
        )

    def decode(self, data: bytes | str, shape: type[T]) -> T:
        try:
            return cast(T, self._decoder(shape).decode(data))
        except (*_UNREADABLE, TypeError) as error:  # TypeError: text where msgpack needs bytes
            raise malformed(error) from None

    def check_nesting(self, data: bytes | str, limit: int) -> None:
        """Types bound the depth of the fields that are known. This bounds the rest."""
        raw = data.encode(errors="replace") if isinstance(data, str) else data
        # Too few openers cannot nest that deep. A large message is left to the parser's own bound, since
        # building its objects here would cost more than the check saves.
        if len(raw) > CHECKED_SIZE or len(raw) - len(raw.translate(None, self._openers)) <= limit:
            return
        level = [self.decode(data, object)]
        for _ in range(limit):
            containers = (
                each.values() if isinstance(each, dict) else each
                for each in level
                if isinstance(each, dict | list)
            )
            level = [child for container in containers for child in container]
        if any(isinstance(each, dict | list) for each in level):
            raise malformed(RecursionError())

    def from_client(self, data: bytes | str, move_type: Any) -> ClientMessage:
        """A move is decoded straight into its game's type, so junk fails before it fills memory."""
        try:
            return self._client_decoder(move_type)(data)
        except (*_UNREADABLE, TypeError) as error:
            raise malformed(error) from None

    def from_server(self, data: bytes | str) -> ServerMessage | None:
        """None for a message that this version does not know: a later server may send more."""
        try:
            return self.decode(data, cast(type[ServerMessage], ServerMessage))
        except Refusal:
            return None

    def command_id(self, data: bytes | str) -> str | None:
        """The id of a message that is otherwise unreadable, so that its error can name it."""
        try:
            found = self.decode(data, _Labelled).id
        except Refusal:
            return None
        return found if found and len(found) <= 256 else None


JSON = Codec("fragata.v1.json", binary=False)
MSGPACK = Codec("fragata.v1.msgpack", binary=True)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}
