"""The rooms' logs, their listings, and the server's heartbeat."""

import json
import time
from collections.abc import Iterable
from functools import partial

from msgspec import msgpack, structs

from fragata_server.rooms.ports import KEPT_LINES, Entry, Listed, Said, Stored, Write
from fragata_server.rooms.table import Listing
from fragata_server.store.ratings import rate
from fragata_server.store.sqlite import Database, Row, Statement

#: The most that a crash can wind the clock back, in seconds.
HEARTBEAT = 1.0
_COLUMNS = "listed, status, under_way, deadline, changed, listing"


def _listed(rows: list[Row]) -> list[Listed]:
    return [
        Listed(number, code, msgpack.decode(data, type=Listing), *rest) for number, code, data, *rest in rows
    ]


class RoomLog:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._beat_at = 0.0

    @property
    def failing(self) -> bool:
        return self._db.failing

    async def identity(self) -> tuple[str, float]:
        """The server's id, and its clock at the last heartbeat."""
        [(server_id, clock)] = await self._db.read("SELECT id, clock FROM server")
        return server_id, clock

    async def beat(self, now: float) -> None:
        # An idle server writes nothing. After a failure, this is what finds that the disk is back.
        if self.failing or await self._db.read("SELECT 1 FROM rooms WHERE deadline IS NOT NULL LIMIT 1"):
            await self._db.write([self._beat(now)])

    async def create(self, code: str, write: Write) -> None:
        await self._write(code, write, f"INSERT INTO rooms ({_COLUMNS}, code) VALUES (?, ?, ?, ?, ?, ?, ?)")

    async def append(self, code: str, write: Write) -> None:
        await self._write(code, write, f"UPDATE rooms SET ({_COLUMNS}) = (?, ?, ?, ?, ?, ?) WHERE code = ?")

    async def checkpoint(self, code: str, checkpoint: bytes) -> None:
        await self._db.write([_checkpoint(code, checkpoint)])

    async def say(self, code: str, said: Said) -> None:
        line = (code, said.number, said.player, said.seat, said.command, said.text)
        await self._db.write(
            [
                ("INSERT OR REPLACE INTO chat VALUES (?, ?, ?, ?, ?, ?)", line),
                ("DELETE FROM chat WHERE room = ? AND number <= ?", (code, said.number - KEPT_LINES)),
            ]
        )

    async def read(self, code: str) -> Stored:
        queries = [
            "SELECT seq, at, player, command, digest, change FROM events WHERE room = ? ORDER BY seq",
            "SELECT data FROM room_blobs JOIN blobs USING (hash) WHERE room = ?",
            "SELECT data FROM checkpoints WHERE room = ?",
            """SELECT number, player, name, seat, command, text FROM chat JOIN players ON id = player
            WHERE room = ? ORDER BY number""",
            "SELECT id, name FROM members JOIN players ON id = player WHERE room = ?",
        ]
        entries, blobs, checkpoints, chat, names = await self._db.read_all(
            [(query, (code,)) for query in queries]
        )
        return Stored(
            entries=[Entry(*row) for row in entries],
            blobs=[data for (data,) in blobs],
            checkpoint=checkpoints[0][0] if checkpoints else None,
            chat=[Said(*row) for row in chat],
            names=dict(names),
        )

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        query = "SELECT id, name FROM players WHERE id IN (SELECT value FROM json_each(?))"
        return dict(await self._db.read(query, json.dumps(list(players))))

    async def due(self, now: float) -> list[str]:
        return [code for (code,) in await self._db.read("SELECT code FROM rooms WHERE deadline <= ?", now)]

    async def lobby(self, before: int, limit: int) -> list[Listed]:
        query = """SELECT number, code, listing, changed, NULL FROM rooms
            WHERE listed AND status != 'over' AND number < ? ORDER BY number DESC LIMIT ?"""
        return _listed(await self._db.read(query, before, limit))

    async def rooms_of(self, player: str, over: bool, before: int, limit: int) -> list[Listed]:
        which = "status = 'over' AND under_way" if over else "status != 'over'"
        query = f"""SELECT number, code, listing, changed, rating_change
            FROM members JOIN rooms ON code = room
            WHERE player = ? AND {which} AND number < ? ORDER BY number DESC LIMIT ?"""
        return _listed(await self._db.read(query, player, before, limit))

    async def _write(self, code: str, write: Write, listing_query: str) -> None:
        entry = write.entry
        statements: list[Statement] = []
        if listing := write.listing:
            columns = (listing.listed, listing.status, listing.under_way, listing.deadline, time.time())
            statements.append((listing_query, (*columns, msgpack.encode(listing), code)))
            statements += _members(code, listing) if write.reseated else ()
        for blob in write.blobs:
            statements.append(("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (blob.digest, blob.data)))
            statements.append(("INSERT OR IGNORE INTO room_blobs VALUES (?, ?)", (code, blob.digest)))
        if write.checkpoint is not None:
            statements.append(_checkpoint(code, write.checkpoint))
        if write.rated:
            statements.append(partial(rate, code=code, rated=write.rated))
        if entry.at >= self._beat_at + HEARTBEAT:
            statements.append(self._beat(entry.at))
        await self._db.write(statements, (code, *structs.astuple(entry)))

    def _beat(self, now: float) -> Statement:
        self._beat_at = now
        return "UPDATE server SET clock = max(clock, ?)", (now,)


def _checkpoint(code: str, data: bytes) -> Statement:
    return "INSERT INTO checkpoints VALUES (?, ?) ON CONFLICT (room) DO UPDATE SET data = excluded.data", (
        code,
        data,
    )


def _members(code: str, listing: Listing) -> list[Statement]:
    seated = [holder.player for holder in listing.seats.values() if holder and holder.player]
    members = json.dumps([player for player in (listing.owner, *seated) if player])
    return [
        (
            "DELETE FROM members WHERE room = ? AND player NOT IN (SELECT value FROM json_each(?))",
            (code, members),
        ),
        ("INSERT OR IGNORE INTO members (room, player) SELECT ?, value FROM json_each(?)", (code, members)),
    ]
