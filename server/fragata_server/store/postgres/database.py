"""PostgreSQL: a few readers, and one writer that groups commits and checks their leases."""

import asyncio
import contextlib
import itertools
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import lru_cache
from typing import Any

import asyncpg

from fragata_server.rooms.failures import Conflict, Uncertain, unavailable
from fragata_server.store.database import Pending, Query, Row, Statement, resolve
from fragata_server.store.group_commit import GroupCommit
from fragata_server.store.postgres.opening import FAILURES, Connection, Pool, new_pool

logger = logging.getLogger(__name__)

READERS = 4
TIMEOUT = 10.0
#: Another node's transaction got in the way, and has ended by now.
_COLLISIONS = (asyncpg.TransactionRollbackError, asyncpg.ForeignKeyViolationError)
TRIES = 3
# The lock makes the next claim of these rooms wait for the commit, so their next owner reads a whole log.
_HELD = """SELECT epoch FROM leases JOIN nodes ON id = node
    WHERE epoch = ANY($1) AND expires > clock_timestamp() FOR KEY SHARE OF leases"""


@lru_cache(1024)
def _numbered(query: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", query)


async def fetch(connection: Connection, query: str, values: Row = ()) -> list[Row]:
    return [tuple(row) for row in await connection.fetch(_numbered(query), *values)]


@contextlib.asynccontextmanager
async def using(pool: Pool, seconds: float = TIMEOUT) -> AsyncIterator[Connection]:
    async with asyncio.timeout(seconds), pool.acquire() as connection:
        try:
            yield connection
        except BaseException as error:
            # Rolling back or cancelling politely would wait on a server that may never answer.
            with contextlib.suppress(asyncpg.InterfaceError):
                if connection.is_in_transaction() or not isinstance(error, asyncpg.PostgresError):
                    connection.terminate()
            raise


class Postgres:
    def __init__(self, url: str, on_commit: Callable[[float], object] = float) -> None:
        self.failing = False
        self._on_commit = on_commit
        self.readers, self._writer = new_pool(url, READERS), new_pool(url, 1)
        self._commits = GroupCommit(self._settle)

    async def start(self) -> None:
        await asyncio.gather(self.readers, self._writer)

    async def read(self, query: str, *values: Any) -> list[Row]:
        return (await self.read_all([(query, values)]))[0]

    async def read_all(self, queries: Sequence[Query]) -> list[list[Row]]:
        try:
            async with using(self.readers) as connection:
                return [await fetch(connection, *query) for query in queries]
        except FAILURES as error:
            logger.error("the database cannot be read: %r", error)
            raise unavailable() from None

    def write(
        self, statements: Sequence[Statement], event: Row | None = None, epoch: int = 0
    ) -> Awaitable[None]:
        return self._commits.add(statements, event, epoch)

    async def size(self) -> int:
        return int((await self.read("SELECT pg_database_size(current_database())"))[0][0])

    async def scrub(self) -> None:
        """Autovacuum frees deleted rows in its own time."""

    async def close(self) -> None:
        await self._commits.close()
        self.readers.terminate()
        self._writer.terminate()

    async def _settle(self, batch: list[Pending], tries: int = TRIES) -> None:
        began, committing = time.perf_counter(), False
        try:
            async with using(self._writer) as connection:
                await connection.execute("BEGIN")
                batch = await self._fence(connection, batch)
                await _run(connection, batch)
                committing = True
                await connection.execute("COMMIT")
        except (asyncpg.UniqueViolationError, asyncpg.DataError, *_COLLISIONS) as error:
            if len(batch) > 1:  # only the guilty write should fail
                for write in batch:
                    await self._settle([write])
            elif isinstance(error, _COLLISIONS) and tries:
                await self._settle(batch, tries - 1)
            else:
                resolve(
                    batch, Conflict() if isinstance(error, asyncpg.UniqueViolationError) else unavailable()
                )
        except Exception as error:
            if not self.failing:
                logger.error("the database cannot be written: %r", error)
            self.failing = True
            resolve(batch, Uncertain(repr(error)) if committing else unavailable())
        else:
            self.failing = False
            self._on_commit(time.perf_counter() - began)
            resolve(batch, None)

    async def _fence(self, connection: Connection, batch: list[Pending]) -> list[Pending]:
        """Refuses the writes whose lease has passed, and returns the rest."""
        held = {0}
        if epochs := [write.epoch for write in batch if write.epoch]:
            held.update(row[0] for row in await connection.fetch(_HELD, epochs))
        resolve([write for write in batch if write.epoch not in held], Conflict())
        return [write for write in batch if write.epoch in held]


async def _run(connection: Connection, batch: list[Pending]) -> None:
    statements = [statement for write in batch for statement in write.statements]
    statements += [
        ("INSERT INTO events VALUES (?,?,?,?,?,?,?)", write.event) for write in batch if write.event
    ]
    # Neighbours with the same SQL take one round trip.
    for key, run in itertools.groupby(statements, lambda each: None if callable(each) else each[0]):
        if key:
            await connection.executemany(_numbered(key), [each[1] for each in run if not callable(each)])
            continue
        for script in (each() for each in run if callable(each)):
            with contextlib.suppress(StopIteration):
                query = next(script)
                while True:
                    query = script.send(await fetch(connection, *query))
