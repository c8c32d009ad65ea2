"""The data folder: one server at a time, and a note that tells other processes where it listens."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

import msgspec

from fragata_server.store.sqlite.swap import clear_partial_files, finish_interrupted_swap
from fragata_shared.refusal import Refusal


class Running(msgspec.Struct):
    url: str
    #: Proves to the server that a request comes from someone who can read its data folder.
    key: str
    host: str
    port: int


def unwritable(path: Path, error: Exception) -> Refusal:
    return Refusal(
        "data_folder",
        "data_unwritable",
        "Cannot write to the data folder {folder} ({reason}): choose another with --data.",
        folder=str(path),
        reason=getattr(error, "strerror", None) or str(error),
    )


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = path / "fragata.db"
        self._note = path / "running.json"
        self._backed_up = path / "backed-up"
        self._lock: sqlite3.Connection | None = None

    def lock(self) -> None:
        # SQLite's own file lock works on every system and dies with the process.
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = sqlite3.connect(self.path / "lock", timeout=0.3, isolation_level=None)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            self._note.unlink(missing_ok=True)
            finish_interrupted_swap(self.database)
            clear_partial_files(self.path)
        except (OSError, sqlite3.Error) as error:
            if self._lock:
                self._lock.close()
                self._lock = None
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                raise unwritable(self.path, error) from None
            message = (
                "Another Fragata server is using the data folder {folder}: "
                "stop it, or choose another with --data."
            )
            raise Refusal("data_folder", "data_locked", message, folder=str(self.path)) from None

    def unlock(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    @contextlib.contextmanager
    def stopped(self) -> Iterator[None]:
        """Holds the folder for work that a running server would spoil."""
        try:
            self.lock()
        except Refusal as refusal:
            if refusal.cause != "data_locked":
                raise
            message = "A server is using the data folder {folder}: stop it first."
            raise Refusal("backup", "server_running", message, folder=str(self.path)) from None
        try:
            yield
        finally:
            self.unlock()

    def announce(self, running: Running) -> None:
        try:
            # If a full disk leaves it behind, the next `lock` clears it by this name.
            descriptor, name = tempfile.mkstemp(dir=self.path, prefix=".fragata-", suffix=".partial")
            with os.fdopen(descriptor, "wb") as file:
                file.write(msgspec.json.encode(running))
            Path(name).replace(self._note)
        except OSError as error:
            raise unwritable(self.path, error) from None

    def note_backup(self) -> None:
        with contextlib.suppress(OSError):  # reading the folder is enough to back it up
            self._backed_up.unlink(missing_ok=True)  # it may be root's
            self._backed_up.touch(0o600, exist_ok=False)

    def last_backup(self) -> float | None:
        """The Unix time at which `fragata backup` last copied it."""
        try:
            return self._backed_up.stat().st_mtime
        except OSError:
            return None

    def running(self) -> Running | None:
        """The note of the server that last held the lock."""
        try:
            return msgspec.json.decode(self._note.read_bytes(), type=Running)
        except (OSError, msgspec.DecodeError):
            return None
