"""Mutes, and the list of them together with the bans."""

from fragata_server.store.database import Database
from fragata_shared.admin import Sanction

SANCTIONS = """(
    SELECT 'ban' AS kind, who, reason, until FROM bans
    UNION ALL SELECT 'mute', player, reason, until FROM mutes
) AS sanctions LEFT JOIN players ON id = who"""


class SanctionTables:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def page(self, after: str, limit: int) -> list[tuple[str, Sanction]]:
        query = f"""SELECT kind || who, kind, who, name, reason, until FROM {SANCTIONS}
            WHERE kind || who > ? ORDER BY 1 LIMIT ?"""
        return [(place, Sanction(*rest)) for place, *rest in await self._db.read(query, after, limit)]

    async def mutes(self) -> dict[str, int | None]:
        return dict(await self._db.read("SELECT player, until FROM mutes"))

    async def mute(self, player: str, reason: str, until: int | None) -> None:
        query = """INSERT INTO mutes VALUES (?, ?, ?)
            ON CONFLICT (player) DO UPDATE SET reason = excluded.reason, until = excluded.until"""
        await self._db.write([(query, (player, reason, until))])

    async def unmute(self, player: str) -> None:
        await self._db.write([("DELETE FROM mutes WHERE player = ?", (player,))])
