import calendar
import subprocess
import time

import pytest

from fragata_server.app import serving
from fragata_server.disk import daily_backups, space
from fragata_server.store.postgres.backup import split_password
from fragata_server.store.sqlite import backup
from fragata_server.store.sqlite.folder import DataFolder
from fragata_shared.refusal import Refusal
from tests.support.servers import eventually, local_settings
from tests.support.wire import RAIDER

DAY = 24 * 3600
NEW_YEAR = calendar.timegm((2100, 1, 1, 12, 0, 0))


def names(folder):
    return sorted(file.name for file in folder.iterdir())


async def test_one_setting_takes_a_backup_a_day_and_keeps_the_last_few(start_still, tmp_path):
    folder = tmp_path / "not" / "there"
    async with start_still(backups=str(folder), keep_backups=2) as (server, wire):
        backups = server.context.backups
        assert abs(await eventually(lambda: backups.latest) - time.time()) < DAY
        (folder / "fragata-before-upgrade.db").write_text("the host's own")
        ana = await wire.player()
        code = await wire.room(ana)
        for now in (NEW_YEAR, NEW_YEAR + DAY):
            await backups.take_if_due(now)
        await wire.player("Too late")
        await backups.take_if_due(NEW_YEAR + DAY + 3600)
    assert names(folder) == ["fragata-2100-01-01.db", "fragata-2100-01-02.db", "fragata-before-upgrade.db"]

    contents, _ = backup.restore(DataFolder(tmp_path / "new"), folder / "fragata-2100-01-02.db")
    assert contents == (1, 1)
    async with start_still(data=str(tmp_path / "new")) as (_, wire):
        assert (await wire.join(code, ana)).state["owner"]


async def test_a_backup_that_would_fill_the_disk_is_put_off_and_costs_no_older_one(
    start_still, tmp_path, monkeypatch, caplog
):
    async with start_still(backups=str(tmp_path / "b"), keep_backups=1) as (server, _):
        backups = server.context.backups
        await eventually(lambda: backups.latest)
        before = names(tmp_path / "b")
        with monkeypatch.context() as patch:
            patch.setattr(daily_backups, "disk_of", lambda _: space.Disk(2**40, space.RESERVE + 1000))
            await backups.take_if_due(NEW_YEAR)
        await backups.take_if_due(NEW_YEAR + 60)
        assert "free space" in backups.failure and "the daily backup failed" in caplog.text
        assert names(tmp_path / "b") == before
        await backups.take_if_due(NEW_YEAR + daily_backups.RETRY_AFTER)
        assert (backups.failure, names(tmp_path / "b")) == (None, ["fragata-2100-01-01.db"])


async def test_a_folder_that_cannot_be_made_is_reported_and_games_go_on(start_still, tmp_path):
    (tmp_path / "file").touch()
    async with start_still(backups=str(tmp_path / "file" / "b")) as (server, wire):
        assert await eventually(lambda: server.context.backups.failure) == "Not a directory"
        await wire.battle()


async def test_a_nodes_backup_restores_into_another_database(start_node, postgres, tmp_path):
    async with start_node(backups=str(tmp_path / "b")) as node:
        backups = node.server.context.backups
        await eventually(lambda: backups.latest or backups.failure)
        ana = await node.player()
        await backups.take_if_due(NEW_YEAR)
        assert backups.failure is None
    file, other = tmp_path / "b" / "fragata-2100-01-01.dump", postgres.fresh()
    assert file.stat().st_mode & 0o077 == 0
    subprocess.run(["pg_restore", "--clean", "--if-exists", "-d", other, file], check=True)
    async with start_node(database=other) as node:
        assert (await node.get("/api/me", ana))["name"] == "Ana"


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://ana:p%40ss@db/games?sslmode=require", "postgresql://ana@db/games?sslmode=require"),
        ("postgresql://ana@db/games?password=p%40ss", "postgresql://ana@db/games"),
        ("postgresql:///games?password=p%40ss&host=/run/db", "postgresql:///games?host=/run/db"),
    ],
)
def test_the_password_is_kept_out_of_pg_dumps_arguments(url, shown):
    assert split_password(url) == (shown, "p@ss")


async def test_a_node_without_pg_dump_says_so_at_the_start(database, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match="pg_dump"):
        async with serving(local_settings(database=database, backups=str(tmp_path)), {}):
            pass


async def refusals(wire, token):
    asked = {"game": "frigates", "system": "arena"}
    for path in ("/api/rooms", "/api/quick", "/api/tournaments"):
        body = asked if path == "/api/tournaments" else {"game": "frigates"}
        status, error = await wire.call("POST", path, token, json=body)
        yield status, error.get("cause"), error.get("details", {}).get("setting")


async def test_at_the_cap_new_rooms_are_refused_while_games_go_on_until_space_is_freed(start_still):
    async with start_still(max_database=1) as (server, wire):
        _, west, _ = await wire.seated()
        await server.db.write([("INSERT INTO blobs VALUES (?, ?)", (b"large", bytes(2**20)))])
        assert {each async for each in refusals(wire, west.token)} == {(503, "database_full", "max_database")}
        await west.do("move", move={"build": RAIDER})
        assert (await wire.call("GET", "/readyz"))[0] == 200
        await server.db.write([("DELETE FROM blobs", ())])
        await wire.room(west.token)


async def test_a_node_has_the_cap_too(start_node):
    async with start_node(max_database=1) as node:  # an empty PostgreSQL is larger
        assert {cause async for _, cause, _ in refusals(node, await node.player())} == {"database_full"}


async def test_with_no_cap_new_rooms_stop_just_before_the_disk_is_full(wire, monkeypatch):
    ana = await wire.player()
    monkeypatch.setattr(space, "disk_of", lambda _: space.Disk(2**40, space.RESERVE + 1))
    await wire.room(ana)
    monkeypatch.setattr(space, "disk_of", lambda _: space.Disk(2**40, space.RESERVE - 1))
    assert {each async for each in refusals(wire, ana)} == {(503, "database_full", "data")}
