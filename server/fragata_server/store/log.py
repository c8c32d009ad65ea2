"""The rooms' logs and their listings."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial

from msgspec import msgpack, structs

from fragata_server.rooms.model.listing import Listing
from fragata_server.rooms.ports import KEPT_LINES, Entry, Lease, Listed, Said, Stored, Write
from fragata_server.store.database import Database, Row, Statement, marks
from fragata_server.store.ratings import rate

#: The most that a crash can wind the clock back, in seconds.
HEARTBEAT = 1.0
IDS_A_QUERY = 5000
#: Bytes. An ordinary move adds fewer.
LARGE_WRITE = 4096
_COLUMNS = "listed, status, under_way, deadline, changed, listing"


def _listed(rows: list[Row]) -> list[Listed]:
    return [
        Listed(number, code, msgpack.decode(data, type=Listing), *rest) for number, code, data, *rest in rows
    ]


class RoomLog(ABC):
    def __init__(self, db: Database) -> None:
        self._db = db
        #: Told the bytes that a large write would add, before it is made. It may refuse.
        self.charge: Callable[[int], None] = lambda _: None

    @property
    def failing(self) -> bool:
        return self._db.failing

    async def server_id(self) -> str:
        return str((await self._db.read("SELECT id FROM server"))[0][0])

    async def create(self, code: str, write: Write) -> None:
        query = f"INSERT INTO rooms ({_COLUMNS}, code) VALUES (?, ?, ?, ?, ?, ?, ?)"
        await self._write(code, 0, write, query)

    async def append(self, lease: Lease, write: Write) -> None:
        # For a finished game `changed` is its date, whatever is asked in its room afterwards.
        changed = "CASE WHEN status = 'over' THEN changed ELSE ? END"
        query = f"UPDATE rooms SET ({_COLUMNS}) = (?, ?, ?, ?, {changed}, ?) WHERE code = ?"
        await self._write(lease.code, lease.epoch, write, query)

    async def checkpoint(self, lease: Lease, checkpoint: bytes) -> None:
        await self._db.write([_checkpoint(lease.code, checkpoint)], None, lease.epoch)

    async def set_wake_time(self, lease: Lease, at: float | None) -> None:
        query = "UPDATE rooms SET deadline = ? WHERE code = ?"
        await self._db.write([(query, (at, lease.code))], None, lease.epoch)

    async def set_aside(self, code: str) -> None:
        query = "UPDATE rooms SET deadline = NULL, changed = ? WHERE code = ? AND status != 'over'"
        await self._db.write([(query, (time.time(), code))])

    async def say(self, lease: Lease, said: Said) -> None:
        line = (lease.code, said.number, said.player, said.seat, said.command, said.text)
        statements = [
            ("DELETE FROM chat WHERE room = ? AND number <= ?", (lease.code, said.number - KEPT_LINES)),
            ("INSERT INTO chat VALUES (?, ?, ?, ?, ?, ?)", line),
        ]
        await self._db.write(statements, None, lease.epoch)

    async def read(self, code: str) -> Stored:
        queries = [
            "SELECT seq, at, player, command, digest, change FROM events WHERE room = ? ORDER BY seq",
            "SELECT data FROM room_blobs JOIN blobs USING (hash) WHERE room = ?",
            "SELECT data FROM checkpoints WHERE room = ?",
            """SELECT number, player, name, seat, command, text FROM chat JOIN players ON id = player
            WHERE room = ? ORDER BY number""",
            "SELECT id, name FROM members JOIN players ON id = player WHERE room = ?",
            "SELECT deadline FROM rooms WHERE code = ?",
        ]
        entries, blobs, checkpoints, chat, names, rooms = await self._db.read_all(
            [(query, (code,)) for query in queries]
        )
        return Stored(
            entries=[Entry(*row) for row in entries],
            blobs=[data for (data,) in blobs],
            checkpoint=checkpoints[0][0] if checkpoints else None,
            chat=[Said(*row) for row in chat],
            names=dict(names),
            wake_at=rooms[0][0] if rooms else None,
        )

    async def names(self, players: Iterable[str]) -> dict[str, str]:
        ids, names = list(set(players)), dict[str, str]()
        for at in range(0, len(ids), IDS_A_QUERY):
            some = ids[at : at + IDS_A_QUERY]
            names.update(
                await self._db.read(f"SELECT id, name FROM players WHERE id IN ({marks(some)})", *some)
            )
        return names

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

    async def _write(self, code: str, epoch: int, write: Write, listing_query: str) -> None:
        entry = write.entry
        if (size := len(entry.change) + sum(len(blob.data) for blob in write.blobs)) > LARGE_WRITE:
            self.charge(size)
        statements: list[Statement] = []
        if listing := write.listing:
            columns = (listing.listed, listing.status, listing.under_way, listing.deadline, time.time())
            statements.append((listing_query, (*columns, msgpack.encode(listing), code)))
            statements += _members(code, listing) if write.relisted else ()
        for blob in write.blobs:
            statements.append(
                ("INSERT INTO blobs VALUES (?, ?) ON CONFLICT DO NOTHING", (blob.digest, blob.data))
            )
            statements.append(
                ("INSERT INTO room_blobs VALUES (?, ?) ON CONFLICT DO NOTHING", (code, blob.digest))
            )
        if write.checkpoint is not None:
            statements.append(_checkpoint(code, write.checkpoint))
        if write.rated:
            statements.append(partial(rate, code, write.rated))
        statements += self._keep_time(code, write)
        await self._db.write(statements, (code, *structs.astuple(entry)), epoch)

    @abstractmethod
    def _keep_time(self, code: str, write: Write) -> list[Statement]:
        """What must be stored beside a write for the room's clock to outlive a crash."""


class SoleLog(RoomLog):
    """Of a server on its own, whose one clock is stored as a heartbeat.

    The column `deadline` holds a room's time to wake, which may differ from its game's deadline.
    """

    _beat_at = 0.0

    async def last_beat(self) -> float:
        return float((await self._db.read("SELECT clock FROM server"))[0][0])

    async def beat(self, now: float) -> None:
        # An idle server writes nothing. After a failure, this is what finds that the disk is back.
        if self.failing or await self._db.read("SELECT 1 FROM rooms WHERE deadline IS NOT NULL LIMIT 1"):
            await self._db.write([self._beat(now)])

    async def due(self, now: float) -> list[str]:
        return [code for (code,) in await self._db.read("SELECT code FROM rooms WHERE deadline <= ?", now)]

    def _keep_time(self, code: str, write: Write) -> list[Statement]:
        return [self._beat(write.entry.at)] if write.entry.at >= self._beat_at + HEARTBEAT else []

    def _beat(self, now: float) -> Statement:
        self._beat_at = now
        return "UPDATE server SET clock = max(clock, ?)", (now,)


class LeasedLog(RoomLog):
    """Of a cluster, where each room's clock is stored with its lease."""

    def _keep_time(self, code: str, write: Write) -> list[Statement]:
        if write.entry.seq or not write.listing or write.listing.deadline is None:
            return []
        # A lease with no owner: some node will adopt the new room, even if nobody opens it.
        return [("INSERT INTO leases (room, clock) VALUES (?, ?)", (code, write.entry.at))]


def _checkpoint(code: str, data: bytes) -> Statement:
    return "INSERT INTO checkpoints VALUES (?, ?) ON CONFLICT (room) DO UPDATE SET data = excluded.data", (
        code,
        data,
    )


def _members(code: str, listing: Listing) -> list[Statement]:
    seated = [holder.player for holder in listing.seats.values() if holder and holder.player]
    members = [player for player in {listing.owner, *seated} if player]
    statements: list[Statement] = [
        (f"DELETE FROM members WHERE room = ? AND player NOT IN ({marks(members)})", (code, *members))
    ]
    if members:
        rows = ",".join(["(?,?)"] * len(members))
        query = f"INSERT INTO members (room, player) VALUES {rows} ON CONFLICT DO NOTHING"
        statements.append((query, tuple(value for player in members for value in (code, player))))
    return statements
