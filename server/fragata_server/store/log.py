"""The rooms' logs, their listings, and the server's heartbeat."""

import json
import time
from collections.abc import Iterable

from msgspec import msgpack, structs

from fragata_server.rooms.ports import Entry, Listed
from fragata_server.rooms.table import Listing
from fragata_server.store.sqlite import Database, Row, Statement

#: The most that a crash can wind the clock back, in seconds.
HEARTBEAT = 1.0


def _listed(rows: list[Row]) -> list[Listed]:
    return [Listed(number, code, msgpack.decode(data, type=Listing)) for number, code, data in rows]


class RoomLog:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._beat_at = 0.0

    async def identity(self) -> tuple[str, float]:
        """The server's id, and its clock at the last heartbeat."""
        [(server_id, clock)] = await self._db.read("SELECT id, clock FROM server")
        return server_id, clock

    async def beat(self, now: float) -> None:
        # An idle server writes nothing.
        if await self._db.read("SELECT 1 FROM rooms WHERE deadline IS NOT NULL LIMIT 1"):
            await self._db.write([self._beat(now)])

    async def create(self, code: str, entry: Entry, listing: Listing) -> None:
        query = (
            "INSERT INTO rooms (listed, status, deadline, changed, listing, code) VALUES (?, ?, ?, ?, ?, ?)"
        )
        await self._write(code, entry, _list(query, code, listing))

    async def append(self, code: str, entry: Entry, listing: Listing | None) -> None:
        query = (
            "UPDATE rooms SET listed = ?, status = ?, deadline = ?, changed = ?, listing = ? WHERE code = ?"
        )
        await self._write(code, entry, _list(query, code, listing) if listing else [])

    async def read(self, code: str) -> list[Entry]:
        query = "SELECT seq, at, player, command, digest, change FROM events WHERE room = ? ORDER BY seq"
        return [Entry(*row) for row in await self._db.read(query, code)]

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        query = "SELECT id, name FROM players WHERE id IN (SELECT value FROM json_each(?))"
        return dict(await self._db.read(query, json.dumps(list(players))))

    async def due(self, now: float) -> list[str]:
        return [code for (code,) in await self._db.read("SELECT code FROM rooms WHERE deadline <= ?", now)]

    async def lobby(self, before: int, limit: int) -> list[Listed]:
        query = """SELECT number, code, listing FROM rooms
            WHERE listed AND status != 'over' AND number < ? ORDER BY number DESC LIMIT ?"""
        return _listed(await self._db.read(query, before, limit))

    async def rooms_of(self, player: str, before: int, limit: int) -> list[Listed]:
        query = """SELECT number, code, listing FROM members JOIN rooms ON code = room
            WHERE player = ? AND status != 'over' AND number < ? ORDER BY number DESC LIMIT ?"""
        return _listed(await self._db.read(query, player, before, limit))

    async def _write(self, code: str, entry: Entry, statements: list[Statement]) -> None:
        if entry.at >= self._beat_at + HEARTBEAT:
            statements.append(self._beat(entry.at))
        await self._db.write(statements, (code, *structs.astuple(entry)))

    def _beat(self, now: float) -> Statement:
        self._beat_at = now
        return "UPDATE server SET clock = max(clock, ?)", (now,)


def _list(query: str, code: str, listing: Listing) -> list[Statement]:
    seated = [holder.player for holder in listing.seats.values() if holder and holder.player]
    members = json.dumps([listing.owner, *seated])
    return [
        (
            query,
            (listing.listed, listing.status, listing.deadline, time.time(), msgpack.encode(listing), code),
        ),
        (
            "DELETE FROM members WHERE room = ? AND player NOT IN (SELECT value FROM json_each(?))",
            (code, members),
        ),
        ("INSERT OR IGNORE INTO members SELECT ?, value FROM json_each(?)", (code, members)),
    ]
