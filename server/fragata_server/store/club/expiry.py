"""Deletes the host's rows whose time has come."""

from fragata_server.store.club.reports import deleting
from fragata_server.store.database import Database

KEEP_REPORTS = 90 * 24 * 3600


class Expiry:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def delete_expired(self, now: int) -> None:
        for rows in ("host_keys WHERE expires <= ?", "bans WHERE until <= ?", "mutes WHERE until <= ?"):
            if await self._db.read(f"SELECT 1 FROM {rows} LIMIT 1", now):  # an idle server writes nothing
                await self._db.write([(f"DELETE FROM {rows}", (now,))])
        if await self._db.read("SELECT 1 FROM reports WHERE at <= ? LIMIT 1", now - KEEP_REPORTS):
            await self._db.write(deleting("at <= ?", now - KEEP_REPORTS))
