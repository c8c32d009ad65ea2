"""Deletes what has been kept long enough, a little at a time, so that the disk does not fill."""

import time
from collections.abc import Collection
from functools import partial

from fragata_server.settings import Settings
from fragata_server.store.database import Database, Script

DAY = 24 * 3600
ROOMS_A_ROUND, GUESTS_A_ROUND = 100, 2000
_UNUSED = """created < ? AND recovery IS NULL
    AND NOT EXISTS (SELECT 1 FROM members WHERE player = id)
    AND NOT EXISTS (SELECT 1 FROM tournament_members WHERE player = id)
    AND NOT EXISTS (SELECT 1 FROM ratings WHERE player = id)
    AND NOT EXISTS (SELECT 1 FROM solved WHERE player = id)
    AND NOT EXISTS (SELECT 1 FROM chat WHERE player = id)"""


def _delete_room(code: str) -> Script:
    yield "DELETE FROM rooms WHERE code = ?", (code,)  # first: its lease goes with it, and so any writer
    for (blob,) in (yield "DELETE FROM room_blobs WHERE room = ? RETURNING hash", (code,)):
        query = "DELETE FROM blobs WHERE hash = ? AND NOT EXISTS (SELECT 1 FROM room_blobs WHERE hash = ?)"
        yield query, (blob, blob)
    for table in ("events", "members", "chat", "checkpoints", "tournament_rooms"):
        yield f"DELETE FROM {table} WHERE room = ?", (code,)


def _delete_tournament(code: str) -> Script:
    """Its rooms are kept for as long as any others."""
    yield "DELETE FROM tournaments WHERE code = ?", (code,)
    for table in ("tournament_members", "tournament_rooms"):
        yield f"DELETE FROM {table} WHERE tournament = ?", (code,)


def _delete_guest(player: str, cutoff: float) -> Script:
    if (yield f"DELETE FROM players WHERE id = ? AND {_UNUSED} RETURNING id", (player, cutoff)):
        yield "DELETE FROM tokens WHERE player = ?", (player,)


class Upkeep:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings = db, settings
        self._last_guest = ""

    async def neglected(self) -> list[str]:
        """Some unfinished rooms that have been left for too long."""
        settings = self._settings
        return await self._older(False, settings.keep_unplayed, settings.keep_unfinished)

    async def old_rooms(self) -> list[str]:
        """Some finished rooms that have been kept long enough."""
        settings = self._settings
        return await self._older(True, settings.keep_unplayed, settings.keep_finished)

    async def delete_rooms(self, codes: Collection[str]) -> None:
        if codes:
            await self._db.write([partial(_delete_room, code) for code in sorted(codes)])

    async def delete_old_tournaments(self) -> None:
        query = f"SELECT code FROM tournaments WHERE status = ? AND changed < ? LIMIT {ROOMS_A_ROUND}"
        for status, days in (
            ("waiting", self._settings.keep_unfinished),
            ("over", self._settings.keep_finished),
        ):
            if days and (old := await self._db.read(query, status, time.time() - days * DAY)):
                await self._db.write([partial(_delete_tournament, code) for (code,) in sorted(old)])

    async def unused_guests(self) -> list[str]:
        """Among the next few players, going round them all."""
        query = f"SELECT id, {_UNUSED} FROM players WHERE id > ? ORDER BY id LIMIT {GUESTS_A_ROUND}"
        rows = await self._db.read(query, self._guest_cutoff(), self._last_guest)
        self._last_guest = rows[-1][0] if len(rows) == GUESTS_A_ROUND else ""
        return [player for player, unused in rows if unused]

    async def delete_guests(self, guests: Collection[str]) -> None:
        """Those who are still unused."""
        if guests:
            await self._db.write(
                [partial(_delete_guest, each, self._guest_cutoff()) for each in sorted(guests)]
            )

    def _guest_cutoff(self) -> float:
        return time.time() - self._settings.keep_guests * DAY

    async def _older(self, over: bool, unplayed_days: float, played_days: float | None) -> list[str]:
        query = f"""SELECT code FROM rooms WHERE (status = 'over') = ? AND under_way = ? AND changed < ?
            LIMIT {ROOMS_A_ROUND}"""
        kinds = [(False, unplayed_days), (True, played_days)]
        found = await self._db.read_all(
            [(query, (over, played, time.time() - days * DAY)) for played, days in kinds if days]
        )
        return [code for rows in found for (code,) in rows]
