"""Copies a stopped SQLite server into an empty PostgreSQL, whole or not at all."""

import contextlib
import sqlite3
from collections.abc import Iterator

from fragata_server.disk.address_key import KeyFile
from fragata_server.store.database import Row
from fragata_server.store.postgres.opening import Connection, migrated, unusable
from fragata_server.store.sqlite.backup import Contents
from fragata_server.store.sqlite.folder import DataFolder
from fragata_server.store.sqlite.opening import open_writer
from fragata_shared.refusal import unreadable

#: In an order that their references allow.
TABLES = (
    "players",
    "tokens",
    "bans",
    "mutes",
    "host_keys",
    "lobby_texts",
    "audit",
    "reports",
    "reporters",
    "report_lines",
    "ratings",
    "solved",
    "rooms",
    "members",
    "events",
    "chat",
    "blobs",
    "room_blobs",
    "checkpoints",
    "tournaments",
    "tournament_members",
    "tournament_rooms",
)


async def copy(folder: DataFolder, url: str) -> Contents:
    if not folder.database.is_file():
        raise unreadable("backup", folder.database, "there is no such file")
    with folder.stopped(), contextlib.closing(open_writer(folder.database)) as old:
        async with migrated(url) as new:
            await new.execute(f"LOCK nodes, server, {', '.join(TABLES)}")
            used = "SELECT 1 FROM nodes WHERE expires > clock_timestamp()"
            if await new.fetch(
                " UNION ALL ".join([used, *(f"SELECT 1 FROM {t}" for t in TABLES)]) + " LIMIT 1"
            ):
                raise unusable("it is in use or holds games already, and a copy needs an empty one")
            try:
                await _fill(old, new)
                await new.execute("UPDATE server SET address_key = $1", KeyFile(folder.path).value.decode())
            except sqlite3.Error as error:
                raise unreadable("backup", folder.database, str(error)) from None
            return Contents(
                *await new.fetchval(
                    "SELECT ARRAY[(SELECT count(*) FROM players), (SELECT count(*) FROM rooms)]"
                )
            )


async def _fill(old: sqlite3.Connection, new: Connection) -> None:
    for table in TABLES:
        await new.copy_records_to_table(table, records=_rows(old, table))
    server_id, clock = old.execute("SELECT id, clock FROM server").fetchone()
    await new.execute("UPDATE server SET id = $1", server_id)  # clients keep their tokens under it
    await new.execute(
        "INSERT INTO leases (room, clock) SELECT code, $1 FROM rooms WHERE deadline IS NOT NULL", clock
    )
    for table in ("rooms", "audit"):
        await new.execute(
            f"SELECT setval(pg_get_serial_sequence('{table}', 'number'), max(number)) FROM {table}"
        )
    await new.execute("ANALYZE")


def _rows(old: sqlite3.Connection, table: str) -> Iterator[Row]:
    for row in old.execute(f"SELECT * FROM {'entries' if table == 'events' else table}"):
        if table == "rooms":  # SQLite has no booleans
            number, code, listed, status, under_way, *rest = row
            yield number, code, bool(listed), status, bool(under_way), *rest
        else:
            yield row
