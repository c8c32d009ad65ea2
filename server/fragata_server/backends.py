"""The two ways to keep a server's games: alone on SQLite, or as a node on PostgreSQL."""

import contextlib
import hmac
import importlib.util
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fragata_game.game import AnyGame
from fragata_server.disk.address_key import GivenKey, KeyFile
from fragata_server.disk.daily_backups import DailyBackups
from fragata_server.disk.space import Space
from fragata_server.net.limits import SharedBucket
from fragata_server.net.metrics import Metrics
from fragata_server.rooms.directory import Directory, LocalDirectory
from fragata_server.rooms.ports import AddressKey
from fragata_server.rooms.services import Services
from fragata_server.settings import Settings
from fragata_server.store.database import Database
from fragata_server.store.log import LeasedLog, RoomLog, SoleLog
from fragata_server.store.sqlite.backup import back_up_in_thread
from fragata_server.store.sqlite.database import Sqlite
from fragata_server.store.sqlite.folder import DataFolder
from fragata_server.timings import Timings
from fragata_shared.refusal import Refusal


@dataclass
class Backend:
    db: Database
    log: RoomLog
    #: Where the server's clock resumes.
    stopped_at: float
    make_directory: Callable[[Iterable[AnyGame], Services], Directory]
    #: The data folder, if this server holds its lock.
    folder: DataFolder | None
    address_key: AddressKey
    shared_bucket: SharedBucket | None = None


def need_cluster_extra() -> None:
    if not all(map(importlib.util.find_spec, ("asyncpg", "redis"))):
        message = 'PostgreSQL needs the cluster extra: in Fragata\'s folder, run pip install ".[cluster]".'
        raise Refusal("settings", "no_cluster_extra", message)


async def open_backend(
    settings: Settings, timings: Timings, metrics: Metrics, stack: contextlib.AsyncExitStack
) -> Backend:
    folder = DataFolder(settings.data_path)
    stack.callback(folder.unlock)
    if settings.database:
        return await _postgres(settings.database, settings, timings, folder, metrics, stack)
    if settings.redis:
        raise Refusal("settings", "redis_alone", "--redis needs --database too: nodes share a PostgreSQL.")
    folder.lock()
    db = Sqlite(folder.database, metrics.commit.observe)
    stack.push_async_callback(db.close)
    log = SoleLog(db)

    def make_directory(games: Iterable[AnyGame], services: Services) -> Directory:
        return LocalDirectory(games, services, log)

    key = GivenKey(settings.address_key) if settings.address_key else KeyFile(folder.path)
    return Backend(db, log, await log.last_beat(), make_directory, folder, key)


def daily_backups(settings: Settings, space: Space) -> DailyBackups | None:
    if not settings.backups:
        return None
    folder, keep = Path(settings.backups).expanduser().absolute(), settings.keep_backups
    if not settings.database:
        return DailyBackups(
            folder, keep, ".db", partial(back_up_in_thread, DataFolder(settings.data_path)), space
        )
    from fragata_server.store.postgres import backup

    backup.need_programs()
    return DailyBackups(folder, keep, ".dump", partial(backup.dump, settings.database), space)


async def _postgres(
    url: str,
    settings: Settings,
    timings: Timings,
    folder: DataFolder,
    metrics: Metrics,
    stack: contextlib.AsyncExitStack,
) -> Backend:
    need_cluster_extra()
    from fragata_server.cluster import bus
    from fragata_server.cluster.node import Node
    from fragata_server.store.postgres.database import Postgres
    from fragata_server.store.postgres.leases import Leases
    from fragata_server.store.postgres.opening import migrated

    async with migrated(url) as connection:
        prefix = f"fragata:{await connection.fetchval('SELECT id FROM server')}:"
        # Nodes share no folder, so unless the host gives them a key it has to be in the database.
        key = GivenKey(settings.address_key or await connection.fetchval("SELECT address_key FROM server"))
    redis = settings.redis
    if redis:
        await bus.check(redis, prefix, timings.redis_silent)
    db = Postgres(url, metrics.commit.observe)
    leases = Leases(db, url, timings)
    await db.start()
    stack.push_async_callback(db.close)
    await leases.start()
    stack.callback(leases.close)

    def make_directory(games: Iterable[AnyGame], services: Services) -> Directory:
        connect = partial(bus.Bus, redis, prefix, timings.redis_silent) if redis else None
        node = Node(games, services, leases, connect)
        metrics.gauges["relayed_sockets", "Sockets whose room is on another node"] = node.relayed_sockets
        return node

    async def shared_bucket(bucket: str, seconds: float) -> float:
        return await leases.spend(hmac.new(key.value, bucket.encode(), "sha256").hexdigest(), seconds)

    # The folder holds only the note for `fragata admin`, which a second node on the machine goes without.
    try:
        folder.lock()
    except Refusal:
        return Backend(db, LeasedLog(db), 0, make_directory, None, key, shared_bucket)
    return Backend(db, LeasedLog(db), 0, make_directory, folder, key, shared_bucket)
