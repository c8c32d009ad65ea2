"""The secrets of the host's page, as hashes."""

import hmac

from fragata_server.store.database import Database, Script
from fragata_shared.refusal import Refusal


class KeyTable:
    def __init__(self, db: Database, admin_token: str) -> None:
        self._db, self._admin_token = db, admin_token.encode()
        #: When each of those that could not be written expires, by hash.
        self._in_memory: dict[bytes, int] = {}

    async def add(self, secret: str, expires: int, *, or_in_memory: bool) -> None:
        try:
            await self._db.write([("INSERT INTO host_keys VALUES (?, ?)", (self._hash(secret), expires))])
        except Refusal:
            if not or_in_memory:
                raise
            self._in_memory[self._hash(secret)] = expires

    async def holds(self, secret: str, now: int) -> bool:
        if self._in_memory.get(self._hash(secret), now) > now:
            return True
        query = "SELECT 1 FROM host_keys WHERE hash = ? AND expires > ?"
        return bool(await self._db.read(query, self._hash(secret), now))

    async def take(self, secret: str, now: int) -> bool:
        if self._in_memory.pop(self._hash(secret), now) > now:
            return True
        taken = [False]

        def script() -> Script:
            query = "DELETE FROM host_keys WHERE hash = ? RETURNING 1"
            taken[0] = bool((yield query, (self._hash(secret),)))

        if await self.holds(secret, now):  # a guess costs no write
            await self._db.write([script])
        return taken[0]

    async def clear(self) -> None:
        self._in_memory.clear()
        await self._db.write([("DELETE FROM host_keys", ())])

    def _hash(self, secret: str) -> bytes:
        # Keyed, so that changing the admin token signs everyone out.
        return hmac.digest(self._admin_token, secret.encode(errors="replace"), "sha256")
