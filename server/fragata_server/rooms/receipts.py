"""Which commands a room has applied, so that one that is sent again is answered and not repeated."""

from binascii import hexlify, unhexlify
from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fragata_server.rooms.failures import id_reused
from fragata_server.rooms.ports import Entry
from fragata_shared.messages import Command, Guard

DIGEST_BYTES, SEQ_BYTES = 8, 4

_canonical = msgspec.json.Encoder(order="deterministic").encode


def digest(command: Command) -> bytes:
    """Tells a resend from another command with the same id. It is stored, so it leaves out a password."""
    if isinstance(command, Guard) and command.password:
        command = replace(command, password="*")
    return _whole_digest(command)


def _whole_digest(command: Command) -> bytes:
    return blake2b(_canonical(command), digest_size=DIGEST_BYTES).digest()


def _label(command_id: str) -> bytes:
    """Between two bytes that UTF-8 never uses, so that a search finds a whole id and nothing else."""
    return b"\xfe%b\xff" % command_id.encode()


class Receipts:
    """One string of bytes for each sender, since objects would take six times the memory.

    A receipt is the command's label, and then in hex its digest and its place in the log.
    """

    __slots__ = ("_by_sender",)

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_sender: dict[str | None, bytearray] = {}
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        if entry.command and entry.digest:
            receipts = self._by_sender.setdefault(entry.player, bytearray())
            receipts += _label(entry.command) + hexlify(entry.digest + entry.seq.to_bytes(SEQ_BYTES))

    def has_any(self, sender: str) -> bool:
        return sender in self._by_sender

    def seq_of(self, sender: str | None, command: Command) -> int | None:
        """Its place in the log, if it has one. Refuses an id that belongs to another command."""
        receipts, label = self._by_sender.get(sender, b""), _label(command.id)
        if (at := receipts.find(label)) < 0:
            return None
        at += len(label)
        found = unhexlify(receipts[at : at + 2 * (DIGEST_BYTES + SEQ_BYTES)])
        # The first release hashed a password too.
        if found[:DIGEST_BYTES] not in (digest(command), _whole_digest(command)):
            raise id_reused()
        return int.from_bytes(found[DIGEST_BYTES:])
