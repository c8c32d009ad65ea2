"""Which commands a room has applied, so that one that is sent again is answered and not repeated."""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fragata_server.rooms.failures import id_reused
from fragata_server.rooms.ports import Entry
from fragata_shared.messages import Command, Guard

#: A receipt's bytes: a hash of the command's id, the command's digest, and its place in the log.
KEY, DIGEST, SEQ = 16, 8, 4

_canonical = msgspec.json.Encoder(order="deterministic").encode


def digest(command: Command) -> bytes:
    """Tells a resend from another command with the same id. It is stored, so it leaves out a password."""
    if isinstance(command, Guard) and command.password:
        command = replace(command, password="*")
    return _whole_digest(command)


def _whole_digest(command: Command) -> bytes:
    return blake2b(_canonical(command), digest_size=DIGEST).digest()


def _key(command_id: str) -> bytes:
    return blake2b(command_id.encode(), digest_size=KEY).digest()


class Receipts:
    """Packed into one string of bytes for each sender, since objects would take ten times the memory."""

    __slots__ = ("_by_sender",)

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_sender: dict[str | None, bytearray] = {}
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        if entry.command and entry.digest:
            receipts = self._by_sender.setdefault(entry.player, bytearray())
            receipts += _key(entry.command) + entry.digest + entry.seq.to_bytes(SEQ)

    def has_any(self, sender: str) -> bool:
        return sender in self._by_sender

    def seq_of(self, sender: str | None, command: Command) -> int | None:
        """Its place in the log, if it has one. Refuses an id that belongs to another command."""
        receipts = self._by_sender.get(sender, b"")
        if (at := receipts.find(_key(command.id))) < 0:
            return None
        rest = receipts[at + KEY : at + KEY + DIGEST + SEQ]
        if rest[:DIGEST] not in (
            digest(command),
            _whole_digest(command),
        ):  # the first release hashed it whole
            raise id_reused()
        return int.from_bytes(rest[DIGEST:])
