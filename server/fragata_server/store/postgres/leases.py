"""Which nodes live and which rooms they own, by PostgreSQL's clock: `cluster.lease_store` in SQL.

Most of these change a row through `read`, as a transaction of their own: they need its answer.
"""

import logging
from collections.abc import Collection, Mapping
from typing import Any

from fragata_server.rooms.failures import unavailable
from fragata_server.rooms.ports import Crowd
from fragata_server.store.database import Row
from fragata_server.store.postgres.database import Postgres, fetch, using
from fragata_server.store.postgres.opening import FAILURES, JOINING, new_pool
from fragata_server.timings import Timings

logger = logging.getLogger(__name__)

#: Stored in `since` to mark a room whose node has ended. No node's clock is negative.
_REAPED = -1
_NO_OWNER = "node = NULL, pool = NULL, freed = now()"
# The idle timeout does not reach a node that froze half way through sending a statement.
_END_FROZEN = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = 'fragata'
    AND wait_event = 'ClientRead' AND xact_start < clock_timestamp() - ?::float8 * interval '1s'"""


class Leases:
    def __init__(self, db: Postgres, url: str, timings: Timings) -> None:
        self._db, self._timings = db, timings
        # Of its own, so that a renewal waits behind nothing.
        self._pool = new_pool(url, 1)

    async def start(self) -> None:
        await self._pool

    def close(self) -> None:
        self._pool.terminate()

    async def enrol(self, node: str, name: str, alone: bool, seconds: float, clock: float) -> bool:
        query = """INSERT INTO nodes SELECT ?, ?, ?, clock_timestamp() + ?::float8 * interval '1s', ?
            WHERE NOT EXISTS (SELECT 1 FROM nodes WHERE (alone OR ?) AND expires > clock_timestamp())
            RETURNING id"""
        await self._do(_END_FROZEN, self._timings.frozen_transaction)
        try:
            async with using(self._pool, self._timings.lease_query) as connection:
                await connection.execute(f"BEGIN; SELECT pg_advisory_xact_lock({JOINING})")
                rows = await fetch(connection, query, (node, name, alone, seconds, clock, alone))
                await connection.execute("COMMIT")
        except FAILURES:
            raise unavailable() from None
        return bool(rows)

    async def renew(self, node: str, seconds: float, clock: float) -> bool:
        query = """UPDATE nodes SET expires = clock_timestamp() + ?::float8 * interval '1s', clock = ?
            WHERE id = ? AND expires > clock_timestamp() RETURNING id"""
        held = bool(await self._do(query, seconds, clock, node))
        self._db.failing = False  # that was a write
        return held

    async def reap(self, also: str = "") -> set[str]:
        # Deleting its row ends a node. That cannot cross with a renewal, as a look at the time could.
        query = f"""WITH dead AS (
                DELETE FROM nodes WHERE expires <= clock_timestamp() OR id = ? RETURNING id, clock
            ), freed AS (
                UPDATE leases SET {_NO_OWNER}, clock = leases.clock + greatest(0, dead.clock - since),
                    since = {_REAPED}
                FROM dead WHERE node = dead.id
            )
            SELECT id FROM nodes EXCEPT SELECT id FROM dead"""
        await self._do(_END_FROZEN, self._timings.frozen_transaction)
        return {node for (node,) in await self._do(query, also)}

    async def nodes(self) -> list[str]:
        return [node for (node,) in await self._db.read("SELECT id FROM nodes")]

    async def claim(self, code: str, node: str, clock: float) -> tuple[str | None, int, float, bool] | None:
        owner = "SELECT node, epoch, clock, since FROM rooms LEFT JOIN leases ON room = code WHERE code = ?"
        found = await self._db.read(owner, code)
        reaped = bool(found) and found[0][3] == _REAPED
        if found and found[0][0] in (None, node):
            query = """INSERT INTO leases (room, node, since, clock)
                SELECT room, ?::text, ?::float8, at FROM events WHERE room = ? ORDER BY seq DESC LIMIT 1
                ON CONFLICT (room) DO UPDATE SET node = excluded.node, epoch = nextval('epochs'),
                    since = excluded.since, clock = greatest(excluded.clock, leases.clock +
                        CASE WHEN leases.node IS NULL THEN 0 ELSE excluded.since - leases.since END)
                WHERE leases.node IS NULL OR leases.node = excluded.node
                RETURNING node, epoch, clock"""
            found = await self._db.read(query, node, clock, code) or [(None, 0, 0.0)]
        return (found[0][0], found[0][1], found[0][2], reaped) if found else None

    async def release(self, epochs: Collection[int], clock: float) -> None:
        query = f"""UPDATE leases SET {_NO_OWNER}, clock = clock + ? - since
            WHERE epoch = ANY(?) AND node IS NOT NULL"""
        await self._db.read(query, clock, list(epochs))

    async def orphans(self, limit: int) -> list[str]:
        unowned = "SELECT room FROM leases JOIN rooms ON code = room WHERE node IS NULL"
        # A room's last count is kept while its people come back, or it would leave the lobby meanwhile.
        forget = f"""DELETE FROM leases WHERE room IN ({unowned} AND deadline IS NULL
            AND (sockets = 0 OR freed < now() - interval '30s') FOR UPDATE OF leases SKIP LOCKED)"""
        # At random, so that the nodes share them.
        pick = f"{unowned} AND deadline IS NOT NULL ORDER BY random() LIMIT ?"
        return [code for (code,) in (await self._db.read_all([(forget, ()), (pick, (limit,))]))[1]]

    async def count(self, crowds: Mapping[int, Crowd]) -> None:
        query = """UPDATE leases SET sockets = new.sockets, watchers = new.watchers
            FROM unnest(?::bigint[], ?::integer[], ?::integer[]) AS new (epoch, sockets, watchers)
            WHERE leases.epoch = new.epoch"""
        await self._db.read(query, list(crowds), *zip(*crowds.values(), strict=True))

    async def crowds(self, codes: Collection[str]) -> dict[str, Crowd]:
        query = "SELECT room, sockets, watchers FROM leases WHERE room = ANY(?)"
        return {code: Crowd(*rest) for code, *rest in await self._db.read(query, list(codes))}

    async def offer(self, epoch: int, pool: bytes) -> None:
        await self._db.read("UPDATE leases SET pool = ? WHERE epoch = ?", pool, epoch)

    async def waiting(self, pool: bytes | None) -> list[str]:
        if pool is None:
            query = """SELECT room FROM leases JOIN rooms ON code = room
                WHERE pool IS NOT NULL AND status = 'waiting' ORDER BY epoch"""
            return [code for (code,) in await self._db.read(query)]
        prune = """UPDATE leases SET pool = NULL FROM rooms
            WHERE pool = ? AND code = room AND status != 'waiting'"""
        find = "SELECT room FROM leases WHERE pool = ? ORDER BY epoch"
        return [code for (code,) in (await self._db.read_all([(prune, (pool,)), (find, (pool,))]))[1]]

    async def spend(self, key: str, seconds: float) -> float:
        """`net.limits.Rate`'s bucket, for all nodes. Returns 0, or else how long to wait."""
        after = "greatest(rates.full_at, now()) + $2::float8 * interval '1s'"
        query = f"""INSERT INTO rates VALUES ($1, now() + $2::float8 * interval '1s') ON CONFLICT (key)
            DO UPDATE SET full_at = {after} WHERE {after} <= now() + interval '60.001s' RETURNING 1"""
        forget = """DELETE FROM rates
            WHERE key IN (SELECT key FROM rates WHERE full_at < now() FOR UPDATE SKIP LOCKED)"""
        if (await self._db.read_all([(forget, ()), (query, (key, seconds))]))[1]:
            return 0
        query = f"SELECT extract(epoch FROM {after} - now())::float8 - 60 FROM rates WHERE key = $1"
        return max([0.001, *(wait for (wait,) in await self._db.read(query, key, seconds))])

    async def _do(self, query: str, *values: Any) -> list[Row]:
        try:
            async with using(self._pool, self._timings.lease_query) as connection:
                return await fetch(connection, query, values)
        except FAILURES as error:
            logger.debug("a lease cannot be kept: %r", error)
            raise unavailable() from None
