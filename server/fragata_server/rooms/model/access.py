"""Who may enter a room, apart from its owner and its players."""

import hashlib
import hmac
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fragata_shared.refusal import Refusal

MARK = 8


class Visitor(NamedTuple):
    player: str | None
    address: str
    password: str | None = None


def removed() -> Refusal:
    return Refusal("forbidden", "removed", "The room's owner has removed you.")


def shut() -> Refusal:
    return Refusal("forbidden", "room_shut", "The host has closed this room.")


def address_mark(address: str, key: bytes) -> str:
    """An address as the log may keep it. Without the key, trying every address does not find it."""
    return hmac.new(key, address.encode(), "sha256").hexdigest()[:MARK]


def _first_releases_mark(address: str) -> str:
    return hashlib.sha256(address.encode()).hexdigest()[:MARK]


class Access(Struct, frozen=True, omit_defaults=True):
    #: While the room is locked: the players who were inside.
    admitted: frozenset[str] | None = None
    password: bytes | None = None
    #: Players' ids, and the marks of addresses from which nobody may come without a name.
    barred: frozenset[str] = frozenset()
    #: By the host, for everyone.
    shut: bool = False
    #: The players who need not give the password, since they were inside already.
    exempt: frozenset[str] = frozenset()

    @property
    def guarded(self) -> bool:
        return self.admitted is not None or self.password is not None

    @property
    def removed(self) -> list[str]:
        """The people among the barred."""
        return sorted(who for who in self.barred if len(who) != MARK)

    def letting_in(self, players: frozenset[str]) -> "Access":
        """With these players past the lock and the password, whichever there is."""
        return replace(
            self,
            admitted=None if self.admitted is None else self.admitted | players,
            exempt=self.exempt | players if self.password else frozenset(),
        )

    def check(self, visitor: Visitor, right_password: bool, address_key: bytes) -> None:
        if self.shut:
            raise shut()
        if visitor.player in self.barred:
            raise removed()
        if self.admitted is not None and visitor.player not in self.admitted:
            raise Refusal("forbidden", "room_locked", "The room's owner has locked it.")
        if visitor.player in self.exempt:
            return
        if self.password and visitor.password is None:
            raise Refusal("unauthorized", "password_needed", "This room has a password.")
        if self.password and not right_password:
            raise Refusal("unauthorized", "wrong_password", "That is not the room's password.")
        # A whole class may share the address of whoever was removed, so it bars only the nameless.
        if self.barred and visitor.player is None:
            marks = address_mark(visitor.address, address_key), _first_releases_mark(visitor.address)
            if self.barred.intersection(marks):
                raise Refusal("unauthorized", "name_needed", "You need a name to enter this room.")
