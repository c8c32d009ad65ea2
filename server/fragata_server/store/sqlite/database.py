"""SQLite off the event loop: one writer thread that groups commits, and two readers."""

import asyncio
import contextlib
import logging
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from fragata_server.rooms.failures import Conflict, Uncertain, unavailable
from fragata_server.store.database import MAX_BATCH, WINDOW, Pending, Query, Row, Statement, resolve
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
        self._writes: queue.SimpleQueue[Pending | None] = queue.SimpleQueue()
        self._open = True
        self.failing = self._damaged = False
        self._writing = threading.Thread(target=self._write_forever, name="write", daemon=True)
        self._writing.start()

    async def read(self, query: str, *values: Any) -> list[Row]:
        return (await self._read(self._short, [(query, values)]))[0]

    async def read_all(self, queries: Sequence[Query]) -> list[list[Row]]:
        return await self._read(self._long, queries)

    async def _read(self, reader: _Reader, queries: Sequence[Query]) -> list[list[Row]]:
        if not self._open:
            raise unavailable()
        try:
            return await self._loop.run_in_executor(
                reader.thread, lambda: [reader.connection.execute(*query).fetchall() for query in queries]
            )
        except sqlite3.Error as error:
            logger.error("the database cannot be read: %s", error)
            self._note_damage(error)
            raise unavailable() from None

    async def write(self, statements: Sequence[Statement], event: Row | None = None, epoch: int = 0) -> None:
        if not self._open or self._damaged:
            raise unavailable()
        done = self._loop.create_future()
        self._writes.put(Pending(statements, event, epoch, done))
        await done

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
        self._open = False
        self._writes.put(None)
        await asyncio.to_thread(self._writing.join)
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

    def _write_forever(self) -> None:
        while True:
            # Whatever queued up during one sync shares the next.
            taken = [self._writes.get()]
            while len(taken) < MAX_BATCH and not self._writes.empty():
                taken.append(self._writes.get())
            began = time.monotonic()
            if batch := [write for write in taken if write]:
                self._settle(batch)
            if taken[-1] is None:
                return
            if 1 < len(taken) < MAX_BATCH:
                time.sleep(max(0.0, began + WINDOW - time.monotonic()))

    def _settle(self, batch: list[Pending]) -> None:
        failure: Exception | None = None
        probing = self.failing and not self._damaged
        try:
            if probing:  # while the disk stays broken, commands get a plain refusal and are never in doubt
                self._writer.execute("UPDATE server SET probes = probes + 1")
                self.failing = probing = False
            began = time.perf_counter()
            self._commit(batch)
            self._on_commit(time.perf_counter() - began)
        except sqlite3.IntegrityError:
            if len(batch) > 1:  # only the guilty write should fail
                for write in batch:
                    self._settle([write])
                return
            failure = Conflict()
        except Exception as error:
            if not probing:
                logger.error("the database cannot be written: %s", error)
            self.failing = True
            certain = probing or error_code(error) in NOT_WRITTEN
            self._note_damage(error)
            failure = unavailable() if certain else Uncertain(str(error))
        self._loop.call_soon_threadsafe(resolve, batch, failure)

    def _commit(self, batch: list[Pending]) -> None:
        statements = [statement for write in batch for statement in write.statements]
        # Each call into SQLite hands the GIL over and back, so all the events go in one statement.
        if events := [write.event for write in batch if write.event]:
            marks = ",".join(["(?,?,?,?,?,?,?)"] * len(events))
            statements.append((f"INSERT INTO events VALUES {marks}", tuple(v for row in events for v in row)))
        with self._writer as db:
            if len(statements) > 1 or not events:
                db.execute("BEGIN IMMEDIATE")
            for statement in statements:
                if callable(statement):
                    with contextlib.suppress(StopIteration):
                        query = next(script := statement())
                        while True:
                            query = script.send(db.execute(*query).fetchall())
                else:
                    db.execute(*statement)
