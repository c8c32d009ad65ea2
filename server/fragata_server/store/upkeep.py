"""Deletes what has been kept long enough, a little at a time, so that the disk does not fill."""

import sqlite3
import time
from collections.abc import Collection
from functools import partial

from fragata_server.settings import Settings
from fragata_server.store.sqlite import Database

DAY = 24 * 3600
ROOMS_A_ROUND, GUESTS_A_ROUND = 100, 2000


def _delete_room(db: sqlite3.Connection, code: str) -> None:
    blobs = db.execute("DELETE FROM room_blobs WHERE room = ? RETURNING hash", (code,)).fetchall()
    db.executemany(
        "DELETE FROM blobs WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM room_blobs WHERE hash = ?1)", blobs
    )
    for table in ("events", "members", "chat", "checkpoints"):
        db.execute(f"DELETE FROM {table} WHERE room = ?", (code,))
    db.execute("DELETE FROM rooms WHERE code = ?", (code,))


class Upkeep:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self._last_guest = ""

    async def neglected(self) -> list[str]:
        """Some unfinished rooms that have been left for too long."""
        settings = self._settings
        return await self._older(False, settings.keep_unplayed, settings.keep_unfinished)

    async def delete_old_rooms(self, in_use: Collection[str]) -> None:
        settings = self._settings
        old = await self._older(True, settings.keep_unplayed, settings.keep_finished)
        if codes := [code for code in old if code not in in_use]:
            await self._db.write([partial(_delete_room, code=code) for code in codes])

    async def delete_unused_guests(self, online: Collection[str | None]) -> None:
        """Looks at the next few players, going round them all."""
        unused = """created < ? AND recovery IS NULL
            AND NOT EXISTS (SELECT 1 FROM members WHERE player = id)
            AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = id)
            AND NOT EXISTS (SELECT 1 FROM chat WHERE player = id)"""
        cutoff = time.time() - self._settings.keep_guests * DAY
        query = f"SELECT id, {unused} FROM players WHERE id > ? ORDER BY id LIMIT {GUESTS_A_ROUND}"
        rows = await self._db.read(query, cutoff, self._last_guest)
        self._last_guest = rows[-1][0] if len(rows) == GUESTS_A_ROUND else ""

        def delete(db: sqlite3.Connection, player: str) -> None:
            if db.execute(f"DELETE FROM players WHERE id = ? AND {unused}", (player, cutoff)).rowcount:
                db.execute("DELETE FROM tokens WHERE player = ?", (player,))

        if guests := [player for player, is_unused in rows if is_unused and player not in online]:
            await self._db.write([partial(delete, player=player) for player in guests])

    async def _older(self, over: bool, unplayed_days: float, played_days: float | None) -> list[str]:
        query = f"""SELECT code FROM rooms WHERE (status = 'over') = ? AND under_way = ? AND changed < ?
            LIMIT {ROOMS_A_ROUND}"""
        kinds = [(False, unplayed_days), (True, played_days)]
        found = await self._db.read_all(
            [(query, (over, played, time.time() - days * DAY)) for played, days in kinds if days]
        )
        return [code for rows in found for (code,) in rows]
