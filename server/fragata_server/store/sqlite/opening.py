"""Opens the database, or says in one sentence why not."""

import logging
import sqlite3
from pathlib import Path

from fragata_server.store.sqlite.folder import unwritable
from fragata_server.store.sqlite.migrations import APPLICATION_ID, STEPS
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

#: A larger file is not read through at the start, which must not slow down with history.
CHECKED_SIZE = 32 * 2**20
#: For RETURNING.
OLDEST_SQLITE = (3, 35)
#: After these the transaction is certainly not on disk.
NOT_WRITTEN = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN}


def error_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    # On macOS only fullfsync reaches the disk. A reader writes too, when it empties the WAL.
    db.execute("PRAGMA fullfsync = ON")
    return db


def _damaged(path: Path, reason: str) -> Refusal:
    message = (
        "The database {file} cannot be read ({reason}) and was left as it is: "
        "restore a backup, or move it away."
    )
    return Refusal("data_folder", "data_damaged", message, file=str(path), reason=reason)


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    """Check that the file is ours before anything is written to it, then bring it up to date."""
    (application,), (version,), (tables,) = (
        db.execute(query).fetchone()
        for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
    )
    if tables and application != APPLICATION_ID:
        raise _damaged(path, "it is another program's")
    if version > len(STEPS):
        message = (
            "The data in {folder} is from a newer version of Fragata: "
            "upgrade, or choose another folder with --data."
        )
        raise Refusal("data_folder", "data_newer", message, folder=str(path.parent))
    if path.stat().st_size <= CHECKED_SIZE:
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise _damaged(path, verdict.splitlines()[-1])
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    db.execute("PRAGMA secure_delete = ON")  # so that an erased name is not left in a free page
    if 0 < version < len(STEPS):
        logger.info("upgrading the database", extra={"from_format": version, "to_format": len(STEPS)})
    for number, step in enumerate(STEPS[version:], version + 1):
        db.executescript(
            f"BEGIN; {step}; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"
        )
    db.execute("UPDATE server SET clock = clock")  # a read-only file should fail now, not at the first move


def open_writer(path: Path) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        message = "This Python has SQLite {found}, and Fragata needs {needed} or later: use a newer Python."
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise Refusal("data_folder", "sqlite_old", message, found=found, needed=needed)
    try:
        db = connect(path)
    except sqlite3.Error as error:
        raise unwritable(path.parent, error) from None
    try:
        _prepare(db, path)
    except (Refusal, sqlite3.Error) as error:
        db.close()
        if isinstance(error, Refusal):
            raise
        if error_code(error) in NOT_WRITTEN | {sqlite3.SQLITE_IOERR}:
            raise unwritable(path.parent, error) from None
        raise _damaged(path, str(error)) from None
    return db
