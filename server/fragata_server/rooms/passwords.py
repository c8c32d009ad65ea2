"""Rooms' passwords. The stored hash is slow to make, so the workers make it, and as seldom as can be."""

import hashlib
import hmac
import secrets
from typing import cast

from fragata_game.game import AnyGame
from fragata_server.rooms.ports import Workers

SALT = 16
#: The length of the first release's hashes, which are fast ones.
FAST_LENGTH = 32
REMEMBERED = 4096


def _typed(password: str) -> bytes:
    return password.strip().encode(errors="replace")


def _slow_hash(_: AnyGame, salt: bytes, password: str) -> bytes:
    """16 MiB, and about a tenth of a second. Other costs would need hashes of another length."""
    return salt + hashlib.scrypt(_typed(password), salt=salt, n=2**14, r=8, p=2, dklen=32)


def _fast_hash(salt: bytes, password: str) -> bytes:
    return salt + hashlib.blake2b(_typed(password), salt=salt).digest()[:16]


class Passwords:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        #: In memory only, a fast hash of each password that has been seen: a class types it all at once.
        self._seen: dict[bytes, bytes] = {}

    async def hash(self, game: AnyGame, password: str) -> bytes:
        salt = secrets.token_bytes(SALT)
        hashed = cast(bytes, await self._workers.run(_slow_hash, game, salt, password, quick=True))
        self._remember(hashed, password)
        return hashed

    def matches(self, stored: bytes, password: str) -> bool | None:
        """None if only `verify` can tell."""
        fast = stored if len(stored) == FAST_LENGTH else self._seen.get(stored)
        return None if fast is None else hmac.compare_digest(fast, _fast_hash(fast[:SALT], password))

    async def verify(self, game: AnyGame, stored: bytes, password: str) -> None:
        """If the password is right, `matches` says so from now on."""
        async with self._workers.turn(quick=True) as turn:
            if stored in self._seen:  # someone ahead in the queue had it right
                return
            if hmac.compare_digest(stored, await turn.run(_slow_hash, game, stored[:SALT], password)):
                self._remember(stored, password)

    def _remember(self, stored: bytes, password: str) -> None:
        self._seen[stored] = _fast_hash(secrets.token_bytes(SALT), password)
        if len(self._seen) > REMEMBERED:
            del self._seen[next(iter(self._seen))]
