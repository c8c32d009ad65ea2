"""Appends rooms' entries in the order in which they arrive, and indexes them by room in bulk.

Keyed by room, each entry would dirty a page of its own. The view `entries` reads them back: through the
index, and by scanning the few that are not in it yet.
"""

import sqlite3
from collections.abc import Sequence
from itertools import chain

from fragata_server.store.database import Row

#: The most that a read has to scan.
INDEX_EVERY = 1000
MOST_ROOMS_REMEMBERED = 50_000

_INDEX = """INSERT INTO arrivals_by_room
    SELECT number, seq, id FROM arrivals CROSS JOIN rooms ON code = room
    WHERE id > (SELECT indexed_to FROM server)"""


class Arrivals:
    """Used by the writer alone. After a transaction that may have failed, make a new one."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        query = "SELECT indexed_to, max(indexed_to, coalesce((SELECT max(id) FROM arrivals), 0)) FROM server"
        self._indexed, self._last = map(int, db.execute(query).fetchone())
        self._last_seq: dict[str, int] = {}

    @property
    def index_is_due(self) -> bool:
        return self._last >= self._indexed + INDEX_EVERY

    def index(self) -> None:
        """In a transaction."""
        self._db.execute(_INDEX)
        self._db.execute("UPDATE server SET indexed_to = ?", (self._last,))
        self._indexed = self._last

    def append(self, events: Sequence[Row]) -> None:
        """One statement for all, since each call into SQLite hands the interpreter's lock over and back."""
        last_seq = self._last_seq
        if len(last_seq) > MOST_ROOMS_REMEMBERED:
            last_seq.clear()
        for event in events:
            room, seq = event[0], event[1]
            # With no key to refuse a second entry for one place in a log, this does.
            if seq <= (last_seq[room] if room in last_seq else self._stored_seq(room)):
                raise sqlite3.IntegrityError("that place in the room's log is taken")
            last_seq[room] = seq
        # The first id is given, or SQLite would use those of deleted rows again. The rest follow it.
        rows = "(?,?,?,?,?,?,?,?)" + ",(NULL,?,?,?,?,?,?,?)" * (len(events) - 1)
        self._db.execute(
            f"INSERT INTO arrivals VALUES {rows}", [self._last + 1, *chain.from_iterable(events)]
        )
        self._last += len(events)

    def _stored_seq(self, room: str) -> int:
        (seq,) = self._db.execute("SELECT max(seq) FROM entries WHERE room = ?", (room,)).fetchone()
        return -1 if seq is None else int(seq)
