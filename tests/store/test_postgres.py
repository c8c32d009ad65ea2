import asyncio
import contextlib
import logging
import shutil
import sqlite3
import sys
from dataclasses import replace

import asyncpg
import pytest

from fragata_server.backends import open_backend
from fragata_server.net.metrics import Metrics
from fragata_server.rooms.failures import Conflict
from fragata_server.store.postgres import from_sqlite
from fragata_server.store.postgres.leases import Leases
from fragata_server.store.postgres.migrations import STEPS
from fragata_server.store.postgres.opening import migrated
from fragata_server.store.sqlite.folder import DataFolder
from fragata_shared.refusal import Refusal
from tests.release.reading import RELEASES, restore_postgres
from tests.store.test_released import RELEASED, check_released
from tests.support.engines import hold_port
from tests.support.process import fragata
from tests.support.servers import PATIENT, ManualClock, local_settings

EVENT = ("A", 1, 7.0, None, None, None, b"")


async def ask(url, query):
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(query)]
    finally:
        await connection.close()


@pytest.fixture
async def leased(database, timings):
    """A database with the room A, whose time is 5, and the nodes `one` and `two`."""
    async with contextlib.AsyncExitStack() as stack:
        db = (await open_backend(local_settings(database=database), PATIENT, Metrics(), stack)).db
        leases = Leases(db, database, timings)
        await leases.start()
        stack.callback(leases.close)
        room = "INSERT INTO rooms VALUES (1, 'A', true, 'playing', true, 99, 0, '')"
        await db.write([(room, ())], ("A", 0, 5.0, None, None, None, b""))
        for node in ("one", "two"):
            assert await leases.enrol(node, node, False, 100, 0)
        yield db, leases


async def test_of_two_nodes_that_claim_a_room_together_one_gets_it(leased):
    _, leases = leased
    await asyncio.gather(*(leases.claim("A", node, 0) for node in ("one", "two") * 2))
    assert len({(await leases.claim("A", node, 0))[0] for node in ("one", "two")}) == 1
    assert await leases.claim("B", "one", 0) is None


async def test_a_lease_that_has_passed_writes_nothing_even_before_anyone_takes_the_room(leased):
    db, leases = leased
    _, epoch, _, _ = await leases.claim("A", "one", 0)
    await db.read("UPDATE nodes SET expires = now() WHERE id = 'one'")
    assert not await leases.renew("one", 100, 0)
    with pytest.raises(Conflict):
        await db.write([("UPDATE rooms SET listed = false", ())], EVENT, epoch)
    assert await leases.reap() == {"two"}
    owner, later, _, _ = await leases.claim("A", "two", 0)
    stale, held = await asyncio.gather(
        *(db.write([], EVENT, each) for each in (epoch, later)), return_exceptions=True
    )
    assert (owner, later > epoch, type(stale), held) == ("two", True, Conflict, None)
    assert await db.read("SELECT listed, count(*) FROM rooms, events GROUP BY listed") == [(True, 2)]


async def test_a_new_owner_waits_for_the_write_that_the_last_one_had_begun(leased, database):
    db, leases = leased
    _, epoch, _, _ = await leases.claim("A", "one", 0)
    blocker = await asyncpg.connect(database)
    await blocker.execute("SELECT pg_advisory_lock(1)")

    async def waiters(count):
        while await db.read("SELECT count(*) FROM pg_locks WHERE NOT granted") != [(count,)]:
            assert not (count == 2 and claim.done())

    write = db.write([("SELECT pg_advisory_xact_lock(1)", ())], EVENT, epoch)
    await waiters(1)
    await leases.reap("one")
    claim = asyncio.create_task(leases.claim("A", "two", 0))
    await waiters(2)
    await blocker.close()
    await asyncio.gather(write, claim)


@pytest.mark.parametrize("timings", [replace(PATIENT, frozen_transaction=0)])
async def test_a_node_that_froze_half_way_through_a_statement_loses_its_locks(leased, database):
    _, leases = leased
    await leases.claim("A", "one", 0)
    frozen = await asyncpg.connect(database, server_settings={"application_name": "fragata"})
    await frozen.execute("BEGIN; SELECT 1 FROM leases FOR KEY SHARE")
    await frozen.prepare("SELECT 1")
    while not frozen.is_closed():
        await leases.reap("one")
    assert (await leases.claim("A", "two", 0))[0] == "two"


async def test_a_rooms_time_runs_only_while_a_node_holds_it(leased):
    _, leases = leased
    assert (await leases.claim("A", "one", 1000))[2] == 5
    await leases.renew("one", 100, 1010)
    await leases.reap("one")
    assert await leases.orphans(9) == ["A"]
    _, epoch, time, _ = await leases.claim("A", "two", 70)
    assert (time, await leases.orphans(9)) == (15, [])
    _, again, time, _ = await leases.claim("A", "two", 71)
    assert time == 16
    await leases.release([epoch], 500)  # of the claim before
    await leases.release([again], 73)
    assert (await leases.claim("A", "two", 900))[2] == 18


async def test_nodes_that_start_together_migrate_once(database):
    async def start():
        async with migrated(database) as connection:
            return await connection.fetchval("SELECT id FROM server")

    assert len(set(await asyncio.gather(*(start() for _ in range(4))))) == 1
    assert await ask(database, "SELECT count(*) FROM server, fragata_formats") == [(len(STEPS),)]


async def test_an_upgrade_is_logged_once_and_a_new_database_is_no_upgrade(database, postgres, caplog):
    old = restore_postgres(RELEASES[0], postgres)
    with caplog.at_level(logging.INFO):
        for url in (database, old, old):
            async with migrated(url):
                pass
    assert [(each.message, each.to_format) for each in caplog.records] == [
        ("upgrading the database", len(STEPS))
    ]


async def test_commits_are_synced_whatever_the_servers_default(database):
    await ask(database, f"ALTER DATABASE {database.rpartition('/')[2]} SET synchronous_commit = off")
    async with contextlib.AsyncExitStack() as stack:
        db = (await open_backend(local_settings(database=database), PATIENT, Metrics(), stack)).db
        assert await db.read("SHOW synchronous_commit") == [("on",)]


async def test_a_copy_of_a_sqlite_server_is_whole_and_is_not_made_twice(database, start_node, tmp_path):
    folder = DataFolder(tmp_path / "data")
    folder.path.mkdir()
    shutil.copy(RELEASED / "1.db", folder.database)
    done = await asyncio.to_thread(fragata, "admin", "copy", "--database", database)
    assert "Copied into PostgreSQL" in done.stdout, done.stderr
    with contextlib.closing(sqlite3.connect(folder.database)) as old:
        tables = {name for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        assert tables == {*from_sqlite.TABLES, "server", "arrivals", "arrivals_by_room"}
        for table in from_sqlite.TABLES:
            assert set(await ask(database, f"SELECT * FROM {table}")) == set(
                old.execute(f"SELECT * FROM {table}")
            )
        assert await ask(database, "SELECT id FROM server") == old.execute("SELECT id FROM server").fetchall()
    with pytest.raises(Refusal, match="needs an empty one"):
        await from_sqlite.copy(folder, database)
    async with start_node(ManualClock(), redis=None, keep_unplayed=10**5, keep_unfinished=10**5) as wire:
        await check_released(wire.server, wire, 1)
        await wire.room(await wire.player())


async def test_a_game_goes_on_after_a_copy_with_its_moves_its_clock_and_its_removals(
    database, start_still, start_node, tmp_path
):
    async with start_still() as (server, wire):
        ana, ben = await wire.player("Ana"), await wire.player("Ben")
        code = await wire.room(ana, "noughts", seconds_a_move=10)
        x, o = await wire.join(code, ana), await wire.join(code, ben)
        for peer in (x, o):
            await peer.do("sit")
        await x.do("move", move={"square": 0})
        await wire.join(code)
        people = (await wire.get(f"/api/rooms/{code}/people", ana))["people"]
        await x.do("remove", who=people[-1]["who"])
        server.services.clock.advance(4)
    await from_sqlite.copy(DataFolder(tmp_path / "data"), database)
    async with start_node(ManualClock(), redis=None) as wire:
        o = await wire.join(code, ben)
        assert o.state["remaining"] == 6
        assert (await o.do("move", move={"square": 1}))["view"]["marks"] == "xo......."
        assert (await wire.turned_away(code))[0] == "name_needed"


@pytest.mark.parametrize(
    ("flag", "url", "reason"),
    [
        (
            "database",
            "postgresql://fragata:hunter2@127.0.0.1:{pg}/postgres",
            "refuses the user or the password",
        ),
        ("database", "postgresql://fragata:{password}@127.0.0.1:{pg}/hunter2", "no database of that name"),
        ("database", "postgresql://fragata:hunter2@127.0.0.1:{closed}/x", "nothing listens"),
        ("database", "postgresql://127.0.0.1:hunter2/x@127.0.0.1/x", "malformed"),
        ("database", "postgresql://fragata:hunter2@127.0.0.1:{closed},/x", "malformed"),
        ("database", "mysql://fragata:hunter2@127.0.0.1/x", "starts with postgresql://"),
        ("redis", "redis://:hunter2@127.0.0.1:{redis}", "refuses the user or the password"),
        ("redis", "redis://:hunter2@127.0.0.1:{closed}", "nothing answers"),
        ("redis", "redis://127.0.0.1:hunter2/x@127.0.0.1", "malformed"),
        ("redis", "hunter2@127.0.0.1", "starts with redis://"),
    ],
)
async def test_a_wrong_url_gets_its_reason_and_never_its_password(
    postgres, redis, start_node, flag, url, reason
):
    with contextlib.ExitStack() as stack:
        url = url.format(
            pg=postgres.port, password=postgres.password, redis=redis.port, closed=hold_port(stack)
        )
        with pytest.raises(Refusal, match=reason) as refused:
            async with start_node(**{flag: url}):
                pass
    assert "hunter2" not in repr([refused.value.message, refused.value.details])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ("CREATE TABLE players (x int)", "another program's"),
        ("SELECT 1 AS version INTO fragata_formats UNION SELECT 999", "newer version"),
    ],
)
async def test_a_database_that_is_not_ours_to_change_is_left_as_it_is(database, start_node, change, reason):
    await ask(database, change)
    with pytest.raises(Refusal, match=reason):
        async with start_node():
            pass
    assert await ask(database, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(1,)]


async def test_what_is_missing_for_a_cluster_is_named(start_node, monkeypatch):
    with pytest.raises(Refusal, match="--redis needs --database"):
        async with start_node(database=None):
            pass
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(Refusal, match="cluster extra"):
        async with start_node():
            pass
