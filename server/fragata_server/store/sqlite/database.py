"""SQLite off the event loop: one writer thread, and two readers."""

import asyncio
import contextlib
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from fragata_server.rooms.failures import Conflict, Uncertain, unavailable
from fragata_server.store.database import Pending, Query, Row, Statement, resolve
from fragata_server.store.group_commit import GroupCommit
from fragata_server.store.sqlite.arrivals import Arrivals
from fragata_server.store.sqlite.opening import NOT_WRITTEN, connect, error_code, open_writer

logger = logging.getLogger(__name__)


class _Reader(NamedTuple):
    connection: sqlite3.Connection
    thread: ThreadPoolExecutor


class Sqlite:
    def __init__(self, path: Path, on_commit: Callable[[float], object] = float) -> None:
        self._on_commit = on_commit
        self._writer = open_writer(path)
        # A room's log can take seconds to read, and a token's look-up must not wait behind it.
        self._short, self._long = (_Reader(connect(path), ThreadPoolExecutor(1, "read")) for _ in range(2))
        self._loop = asyncio.get_running_loop()
        self._commits, self._writing = GroupCommit(self._settle), ThreadPoolExecutor(1, "write")
        self._arrivals: Arrivals | None = None
        self.failing = self._damaged = False

    async def read(self, query: str, *values: Any) -> list[Row]:
        return (await self._read(self._short, [(query, values)]))[0]

    async def read_all(self, queries: Sequence[Query]) -> list[list[Row]]:
        return await self._read(self._long, queries)

    async def _read(self, reader: _Reader, queries: Sequence[Query]) -> list[list[Row]]:
        if not self._commits.open:
            raise unavailable()
        try:
            return await self._loop.run_in_executor(
                reader.thread, lambda: [reader.connection.execute(*query).fetchall() for query in queries]
            )
        except sqlite3.Error as error:
            logger.error("the database cannot be read: %s", error)
            self._note_damage(error)
            raise unavailable() from None

    def write(
        self, statements: Sequence[Statement], event: Row | None = None, epoch: int = 0
    ) -> Awaitable[None]:
        if self._damaged:
            raise unavailable()
        return self._commits.add(statements, event, epoch)

    async def size(self) -> int:
        """Less its free pages, which are used again before the file grows."""
        query = """SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        return int((await self.read(query))[0][0])

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds what was deleted."""
        [(busy, *_)] = (await self.read_all([("PRAGMA wal_checkpoint(TRUNCATE)", ())]))[0]
        if busy:
            logger.warning(
                "a backup is reading the database, so what was erased stays in its WAL a while longer"
            )

    async def close(self) -> None:
        await self._commits.close()
        self._writing.shutdown()
        for reader in (self._short, self._long):
            reader.thread.shutdown()
            reader.connection.close()
        self._writer.close()

    def _note_damage(self, error: Exception) -> None:
        if error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) and not self._damaged:
            self.failing = self._damaged = True
            logger.error(
                "the database is damaged and takes no more writes: stop the server and restore a backup"
            )

    async def _settle(self, batch: list[Pending]) -> None:
        failure = await self._loop.run_in_executor(self._writing, self._try_to_commit, batch)
        if isinstance(failure, Conflict) and len(batch) > 1:  # only the guilty write should fail
            for write in batch:
                await self._settle([write])
        else:
            resolve(batch, failure)

    def _try_to_commit(self, batch: list[Pending]) -> Exception | None:
        probing = self.failing and not self._damaged
        try:
            if probing:  # while the disk stays broken, commands get a plain refusal and are never in doubt
                self._writer.execute("UPDATE server SET probes = probes + 1")
                self.failing = probing = False
            began = time.perf_counter()
            self._commit(batch)
            self._on_commit(time.perf_counter() - began)
        except sqlite3.IntegrityError:
            return Conflict()
        except Exception as error:
            if not probing:
                logger.error("the database cannot be written: %s", error)
            self.failing = True
            certain = probing or error_code(error) in NOT_WRITTEN
            self._note_damage(error)
            return unavailable() if certain else Uncertain(str(error))
        return None

    def _commit(self, batch: list[Pending]) -> None:
        statements = [statement for write in batch for statement in write.statements]
        events = [write.event for write in batch if write.event]
        arrivals, self._arrivals = self._arrivals or Arrivals(self._writer), None
        with self._writer as db:
            if statements or arrivals.index_is_due:
                db.execute("BEGIN IMMEDIATE")
            if arrivals.index_is_due:
                arrivals.index()
            if events:  # first, so that a statement that deletes their room takes them with it
                arrivals.append(events)
            for statement in statements:
                if callable(statement):
                    with contextlib.suppress(StopIteration):
                        query = next(script := statement())
                        while True:
                            query = script.send(db.execute(*query).fetchall())
                else:
                    db.execute(*statement)
        self._arrivals = arrivals
