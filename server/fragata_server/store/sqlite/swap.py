"""Replacing the database, which is several files, so that a crash leaves the old one or the new.

The new file first moves into a `replaced-…` folder, as `INCOMING`. That one rename decides the restore:
whoever next locks the data folder and finds it there does the rest.
"""

import contextlib
import logging
import os
import sys
import tempfile
import time
from pathlib import Path

logger = logging.getLogger(__name__)

#: What SQLite keeps beside a database, and would apply to any other file that took its name.
COMPANIONS = ("-wal", "-shm", "-journal")
INCOMING = "incoming.db"


def with_companions(database: Path) -> list[Path]:
    return [Path(f"{database}{ending}") for ending in ("", *COMPANIONS)]


def swap(copy: Path, database: Path) -> Path | None:
    """Returns the folder that now holds the old database, if there was one."""
    if not any(path.exists() for path in with_companions(database)):
        copy.rename(database)
        return None
    with contextlib.ExitStack() as undo:
        kept = Path(tempfile.mkdtemp(dir=database.parent, prefix=time.strftime("replaced-%Y%m%d-%H%M%S-")))
        undo.callback(kept.rmdir)
        hand_over(kept)
        undo.callback(copy.rename(kept / INCOMING).rename, copy)
        sync(kept)
        sync(database.parent)
        _exchange(kept, database, undo)
        undo.pop_all()
    return kept


def finish_interrupted_swap(database: Path) -> None:
    """Only for the holder of the folder's lock."""
    for incoming in database.parent.glob(f"replaced-*/{INCOMING}"):
        with contextlib.ExitStack() as undo:
            _exchange(incoming.parent, database, undo)
            undo.pop_all()
        sync(database.parent)
        logger.warning("an interrupted restore was finished; the data before it is in %s", incoming.parent)


def _exchange(kept: Path, database: Path, undo: contextlib.ExitStack) -> None:
    """The old database moves with its log, unopened: it may be damaged, and yet worth saving."""
    for path in with_companions(database):  # the main file first, or a backup might read it without its log
        if path.exists():
            undo.callback(path.rename(kept / path.name).rename, path)
    sync(kept)
    sync(database.parent)
    (kept / INCOMING).rename(database)


def clear_partial_files(folder: Path, unchanged_for: float = 0) -> None:
    """Delete the unfinished copies that a killed backup or restore left."""
    for path in folder.glob(".fragata-*.partial*"):
        with contextlib.suppress(OSError):  # another user's, or still open on Windows
            if not unchanged_for or time.time() - path.stat().st_mtime > unchanged_for:
                path.unlink()


def hand_over(path: Path) -> None:
    """What root restores must belong to the server's user, who owns the folder."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = path.parent.stat()
        os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def sync(path: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder; SQLite has synced the file
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
