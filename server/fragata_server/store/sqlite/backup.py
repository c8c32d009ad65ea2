"""Copying the database out while it is in use, and putting a copy back."""

import asyncio
import contextlib
import errno
import os
import sqlite3
import stat
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from fragata_server.store.sqlite.folder import DataFolder
from fragata_server.store.sqlite.migrations import APPLICATION_ID, STEPS
from fragata_server.store.sqlite.opening import connect, error_code
from fragata_server.store.sqlite.swap import (
    COMPANIONS,
    clear_partial_files,
    hand_over,
    swap,
    sync,
    with_companions,
)
from fragata_shared.refusal import Refusal, unreadable
from fragata_shared.text import excerpt

#: Seconds without a write after which an unfinished copy cannot be that of a backup still running.
ABANDONED_AFTER = 3600


class Contents(NamedTuple):
    players: int
    rooms: int


def back_up(folder: DataFolder, file: Path, *, overwrite: bool = False) -> Contents:
    """Write `file` whole or not at all. It only reads the database, so games go on meanwhile."""
    with _writing(file):
        _check_target(folder, file, overwrite)
        clear_partial_files(file.parent, ABANDONED_AFTER)
        with _checked_copy(folder.database, file.parent) as (copy, contents):
            _check_target(folder, file, overwrite)  # copying takes a while
            copy.replace(file)
        sync(file.parent)
    return contents


async def back_up_in_thread(folder: DataFolder, file: Path) -> Contents:
    """A daemon thread, so that a long backup never holds up a restart. The next clears what it leaves."""
    done = Future[Contents]()
    done.set_running_or_notify_cancel()

    def work() -> None:
        try:
            done.set_result(back_up(folder, file))
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=work, name="backup", daemon=True).start()
    return await asyncio.wrap_future(done)


def restore(folder: DataFolder, file: Path) -> tuple[Contents, Path | None]:
    """Make `file` the folder's database. Also returns the folder that now holds the one before."""
    _check_source(file)
    with folder.stopped(), _writing(folder.database):
        hand_over(folder.path / "lock")
        with _checked_copy(file, folder.path) as (copy, contents):
            hand_over(copy)
            kept = swap(copy, folder.database)
        sync(folder.path)
    return contents, kept


def _check_source(file: Path) -> None:
    try:
        if not stat.S_ISREG(file.stat().st_mode):
            raise _unusable(file, "it is not a file")
        # Not by opening it: closing any descriptor drops this process's SQLite locks on the file.
        if not os.access(file, os.R_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    except OSError as error:
        raise unreadable("backup", file, str(error.strerror)) from None


def _check_target(folder: DataFolder, file: Path, overwrite: bool) -> None:
    the_servers = [*with_companions(folder.database), folder.path / "lock", folder.path / "running.json"]
    if (
        file.resolve() in [path.resolve() for path in the_servers]
        or (file.exists() and not file.is_file())
        or any(Path(f"{file}{ending}").exists() for ending in COMPANIONS)
    ):
        message = "{file} is a folder, a device or part of a database in use: name another file."
        raise Refusal("backup", "backup_target", message, file=str(file))
    if os.path.lexists(file) and not overwrite:
        message = "{file} already exists: name another file, or replace it with --force."
        raise Refusal("backup", "backup_exists", message, file=str(file))


def _unusable(file: Path, reason: str) -> Refusal:
    message = "{file} is damaged or is not a Fragata database ({reason}), so nothing was changed."
    return Refusal("backup", "backup_unusable", message, file=str(file), reason=excerpt(reason, 120))


@contextlib.contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or str(error)
        message = "Cannot write {file} ({reason})."
        raise Refusal("backup", "backup_unwritable", message, file=str(file), reason=reason) from None


@contextlib.contextmanager
def _checked_copy(source: Path, into: Path) -> Iterator[tuple[Path, Contents]]:
    """A checked, private copy in a temporary file, which is deleted afterwards unless it was renamed."""
    _check_source(source)
    descriptor, name = tempfile.mkstemp(dir=into, prefix=".fragata-", suffix=".partial")
    os.close(descriptor)
    copy = Path(name)
    try:
        try:
            with (
                contextlib.closing(_open_to_read(source)) as old,
                contextlib.closing(connect(copy)) as new,
            ):
                # A read transaction fixes one moment, and fails where `backup` would wait for ever on a lock.
                old.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
                old.backup(new)
                new.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
                contents = _inspect(new, source)
        except sqlite3.Error as error:
            if error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise _unusable(source, str(error)) from None
            raise
        sync(copy)
        yield copy, contents
    finally:
        for path in with_companions(copy):
            path.unlink(missing_ok=True)


def _open_to_read(file: Path) -> sqlite3.Connection:
    # `as_uri` would turn the start of a Windows network path into a host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(os.fsencode(file.resolve()), safe='')}?mode=ro", uri=True)


def _inspect(db: sqlite3.Connection, source: Path) -> Contents:
    def ask(query: str) -> int:
        return int(db.execute(query).fetchone()[0])

    if ask("PRAGMA application_id") != APPLICATION_ID:
        raise _unusable(source, "it lacks Fragata's mark")
    if ask("PRAGMA user_version") > len(STEPS):
        message = "{file} is from a newer version of Fragata: upgrade first."
        raise Refusal("backup", "backup_newer", message, file=str(source))
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise _unusable(source, verdict)
    return Contents(ask("SELECT count(*) FROM players"), ask("SELECT count(*) FROM rooms"))
