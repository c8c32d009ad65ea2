"""The rooms' logs and their listings."""

import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from msgspec import msgpack, structs

from fragata_server.rooms.model.listing import Listing
from fragata_server.rooms.ports import KEPT_LINES, Entry, Lease, Listed, Said, Stored, Write
from fragata_server.store.database import Database, Query, Row, Statement, insert, marks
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


class RoomLog:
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
        self._charge_if_large(write)
        await self._db.write([*self.creating({code: write}), *self._heartbeat_beside(write.entry.at)])

    def creating(self, rooms: Mapping[str, Write]) -> list[Query]:
        """The statements that store new rooms: a few for any number of them."""
        listings = {code: write.listing for code, write in rooms.items() if write.listing}
        return [
            *insert(
                f"rooms ({_COLUMNS}, code)", [(*_columns(each), code) for code, each in listings.items()]
            ),
            *_add_members(listings),
            *(query for code, write in rooms.items() for query in _blobs(code, write)),
            *insert("events", [(code, *structs.astuple(write.entry)) for code, write in rooms.items()]),
        ]

    async def append(self, lease: Lease, write: Write) -> None:
        self._charge_if_large(write)
        code = lease.code
        statements: list[Statement] = []
        if listing := write.listing:
            # For a finished game `changed` is its date, whatever is asked in its room afterwards.
            changed = "CASE WHEN status = 'over' THEN changed ELSE ? END"
            query = f"UPDATE rooms SET ({_COLUMNS}) = (?, ?, ?, ?, {changed}, ?) WHERE code = ?"
            statements.append((query, (*_columns(listing), code)))
            if write.relisted:
                statements += [_remove_members(code, listing), *_add_members({code: listing})]
        if write.blobs:
            statements += _blobs(code, write)
        if write.checkpoint is not None:
            statements.append(_checkpoint(code, write.checkpoint))
        if write.rated:
            statements.append(partial(rate, code, write.rated))
        statements += self._heartbeat_beside(write.entry.at)
        await self._db.write(statements, (code, *structs.astuple(write.entry)), lease.epoch)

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
            "SELECT seq, at, player, command, digest, change FROM entries WHERE room = ? ORDER BY seq",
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

    async def just_ended(self, since: float, limit: int) -> list[str]:
        query = """SELECT code FROM rooms WHERE (status = 'over') = ? AND under_way = ? AND changed > ?
            AND (listed OR EXISTS (
                SELECT 1 FROM tournament_rooms JOIN tournaments ON tournaments.code = tournament
                WHERE room = rooms.code AND tournaments.listed = 1
            )) ORDER BY changed DESC LIMIT ?"""
        return [code for (code,) in await self._db.read(query, True, True, since, limit)]

    async def rooms_of(self, player: str, over: bool, before: int, limit: int) -> list[Listed]:
        which = "status = 'over' AND under_way" if over else "status != 'over'"
        query = f"""SELECT number, code, listing, changed, rating_change
            FROM members JOIN rooms ON code = room
            WHERE player = ? AND {which} AND number < ? ORDER BY number DESC LIMIT ?"""
        return _listed(await self._db.read(query, player, before, limit))

    def _charge_if_large(self, write: Write) -> None:
        size = len(write.entry.change)
        for blob in write.blobs:
            size += len(blob.data)
        if size > LARGE_WRITE:
            self.charge(size)

    def _heartbeat_beside(self, now: float) -> list[Statement]:
        """What must be stored beside a write for the room's clock to outlive a crash."""
        return []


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

    def _heartbeat_beside(self, now: float) -> list[Statement]:
        return [self._beat(now)] if now >= self._beat_at + HEARTBEAT else []

    def _beat(self, now: float) -> Statement:
        self._beat_at = now
        return "UPDATE server SET clock = max(clock, ?)", (now,)


class LeasedLog(RoomLog):
    """Of a cluster, where each room's clock is stored with its lease."""

    def creating(self, rooms: Mapping[str, Write]) -> list[Query]:
        # A lease with no owner: some node will adopt the new room, even if nobody opens it.
        timed = [
            code for code, write in rooms.items() if write.listing and write.listing.deadline is not None
        ]
        leases = insert("leases (room, clock)", [(code, rooms[code].entry.at) for code in timed])
        return [*super().creating(rooms), *leases]


def _columns(listing: Listing) -> Row:
    return (
        listing.listed,
        listing.status,
        listing.under_way,
        listing.deadline,
        time.time(),
        msgpack.encode(listing),
    )


def _blobs(code: str, write: Write) -> list[Query]:
    once = "ON CONFLICT DO NOTHING"
    return [
        query
        for blob in write.blobs
        for query in insert("blobs", [(blob.digest, blob.data)], once)
        + insert("room_blobs", [(code, blob.digest)], once)
    ]


def _checkpoint(code: str, data: bytes) -> Statement:
    return "INSERT INTO checkpoints VALUES (?, ?) ON CONFLICT (room) DO UPDATE SET data = excluded.data", (
        code,
        data,
    )


def _members(listing: Listing) -> set[str]:
    seated = (holder.player for holder in listing.seats.values() if holder)
    return {player for player in (listing.owner, *seated) if player}


def _add_members(listings: Mapping[str, Listing]) -> list[Query]:
    rows = [(code, player) for code, listing in listings.items() for player in _members(listing)]
    return insert("members (room, player)", rows, "ON CONFLICT DO NOTHING")


def _remove_members(code: str, listing: Listing) -> Query:
    members = _members(listing)
    return f"DELETE FROM members WHERE room = ? AND player NOT IN ({marks(members)})", (code, *members)
