"""Connects to PostgreSQL and brings it up to date, or says in one sentence why not."""

import contextlib
import logging
import socket
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Any

import asyncpg

from fragata_server.rooms.failures import engine_unusable
from fragata_server.store.postgres.migrations import STEPS
from fragata_shared.refusal import Refusal

if TYPE_CHECKING:
    from asyncpg.pool import PoolConnectionProxy

    Connection = asyncpg.Connection[Any] | PoolConnectionProxy[Any]
    Pool = asyncpg.Pool[Any]
else:
    Connection, Pool = asyncpg.Connection, asyncpg.Pool

logger = logging.getLogger(__name__)

FAILURES = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
CONNECT_TIMEOUT = 5.0
#: Advisory locks.
MIGRATING, JOINING = 0x46524741_01, 0x46524741_03
_SESSION = {
    "application_name": "fragata",
    # A node that freezes in a transaction lets go of its locks before its lease has passed.
    "idle_in_transaction_session_timeout": "3s",
    # Or a request that was given up would go on waiting, and keep its connection.
    "lock_timeout": "8s",
    "default_transaction_isolation": "read committed",
}
# In our own words: the driver's may quote a part of the URL, and so of the password.
_REASONS: list[tuple[type[Exception] | tuple[type[Exception], ...], str]] = [
    (asyncpg.InvalidAuthorizationSpecificationError, "it refuses the user or the password"),
    (asyncpg.InvalidCatalogNameError, "it has no database of that name"),
    (asyncpg.InsufficientPrivilegeError, "the user may not create or change its tables"),
    (asyncpg.DuplicateTableError, "it holds another program's tables"),
    (asyncpg.ReadOnlySQLTransactionError, "it is read-only"),
    (asyncpg.TooManyConnectionsError, "it has no connection to spare"),
    (asyncpg.CannotConnectNowError, "it is starting or stopping"),
    (socket.gaierror, "the host's name is unknown"),
    (TimeoutError, "it does not answer"),
    (ConnectionRefusedError, "nothing listens at that address"),
    ((ValueError, IndexError), "the URL is malformed; percent-encode any sign in the password"),
    (OverflowError, "the port is out of range"),
    (OSError, "no connection could be made"),
]


def unusable(reason: str) -> Refusal:
    return engine_unusable("PostgreSQL", "database", reason)


def _encode(text: str) -> bytes:
    # PostgreSQL's text cannot hold a NUL, but a command's id or a mistyped code can.
    return text.encode(errors="replace").replace(b"\1", b"\1\2").replace(b"\0", b"\1\3")


def _decode(data: bytes) -> str:
    return data.replace(b"\1\3", b"\0").replace(b"\1\2", b"\1").decode()


async def _prepare(connection: Connection) -> None:
    try:
        await connection.set_type_codec(
            "text", schema="pg_catalog", encoder=_encode, decoder=_decode, format="binary"
        )
        # A stricter level, for a standby's sake, is left as it is.
        await connection.execute(
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'"
        )
    except BaseException:
        connection.terminate()  # the pool would close it politely, and wait for ever on a silent server
        raise


async def _leave_as_it_is(connection: Connection) -> None:
    """The driver's own reset would cost a round trip with every use."""


def new_pool(url: str, size: int) -> Pool:
    """It connects when it is used, and so again after any failure. Await it once first."""
    return asyncpg.create_pool(
        url,
        min_size=0,
        max_size=size,
        max_inactive_connection_lifetime=0,
        init=_prepare,
        reset=_leave_as_it_is,
        timeout=CONNECT_TIMEOUT,
        server_settings=_SESSION,
    )


@contextlib.asynccontextmanager
async def migrated(url: str) -> AsyncIterator[Connection]:
    """A transaction on an up-to-date database, which nodes that start together take in turn."""
    try:
        connection = await asyncpg.connect(url, timeout=CONNECT_TIMEOUT)
        try:
            await _prepare(connection)
            await connection.execute(
                f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({MIGRATING})"
            )
            await _migrate(connection)
            yield connection
            await connection.execute("COMMIT")
        finally:
            connection.terminate()
    except (*FAILURES, ValueError, IndexError, OverflowError) as error:
        reasons = (reason for kind, reason in _REASONS if isinstance(error, kind))
        raise unusable(next(reasons, type(error).__name__)) from None


async def _migrate(connection: Connection) -> None:
    if connection.get_settings().server_encoding not in ("UTF8", "SQL_ASCII"):
        raise unusable("its encoding is not UTF8")
    await connection.execute("CREATE TABLE IF NOT EXISTS fragata_formats (version integer PRIMARY KEY)")
    version = await connection.fetchval("SELECT coalesce(max(version), 0) FROM fragata_formats")
    if version > len(STEPS):
        raise unusable("its data is from a newer version of Fragata, so upgrade this one")
    if 0 < version < len(STEPS):
        logger.info("upgrading the database", extra={"from_format": version, "to_format": len(STEPS)})
    for number, step in enumerate(STEPS[version:], version + 1):
        await connection.execute(f"{step}; INSERT INTO fragata_formats VALUES ({number})")
