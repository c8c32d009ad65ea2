import asyncio
import contextlib
import errno
import os
import shutil
import sqlite3
from pathlib import Path

import pytest

from fragata_server.store.sqlite.backup import back_up, restore
from fragata_server.store.sqlite.folder import DataFolder, Running
from fragata_shared.refusal import Refusal
from tests.support.captain import attack
from tests.support.forked import fragata
from tests.support.wire import Wire


def files(folder):
    """SQLite's shared index changes when the database is merely read."""
    found = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith("-shm"))
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


@pytest.fixture
async def saved(start_still, tmp_path):
    """A stopped server's folder, and a backup from before its third player."""
    folder, file = (
        DataFolder(tmp_path / "data"),
        tmp_path / "saved" / f"a backup{'?' * (os.name == 'posix')}#%41.db",
    )
    file.parent.mkdir()
    async with start_still() as (_, wire):
        await wire.battle()
        back_up(folder, file)
        await wire.player()
    (folder.path / "running.json").unlink()
    return folder, file


async def test_a_backup_made_during_play_is_played_on_from_after_a_crash(process, tmp_path):
    file, data = tmp_path / "backup.db", tmp_path / "data"
    async with Wire(process.url) as wire:
        code, first, second = await wire.battle()
        paused = await first.do("move", move=attack(first.state["view"], first.state["you"]))
        driver = await wire.player()
        busy = await wire.join(life := await wire.room(driver, "life", rows=10, cols=10), driver)
        before = (await busy.do("sit"))["seq"]
        backup = asyncio.create_task(asyncio.to_thread(fragata, "backup", file))
        while not backup.done():
            await busy.do("move", move={"step": 1})
            await asyncio.wait([backup], timeout=0.03)  # within the limit on commands
        assert "players: 3, rooms: 2" in backup.result().stdout, backup.result().stderr
        assert file.stat().st_mode & 0o077 == 0 or os.name == "nt"
        assert sorted(path.name for path in tmp_path.iterdir()) == ["backup.db", "data"]
        await first.do("resign")  # only in the log that the crash leaves behind

        refused = fragata("restore", file)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert "stop it first" in refused.stderr
        process.kill()
        crashed = {name: (data / name).read_bytes() for name in ("fragata.db", "fragata.db-wal")}
        said = fragata("restore", file).stdout
        (kept,) = data.glob("replaced-*")
        assert str(kept) in said
        assert files(kept) == crashed
        assert {path.name for path in data.iterdir()} == {"fragata.db", "lock", "backed-up", kept.name}

    process.port = 0
    process.start()
    async with Wire(process.url) as wire:
        assert before < (await wire.get(f"/api/rooms/{life}"))["seq"] <= busy.state["seq"]
        peers = [await wire.join(code, peer.token) for peer in (first, second)]
        captains, state = {peer.state["you"]: peer for peer in peers}, peers[0].state
        assert (state["seq"], state["view"]) == (paused["seq"], paused["view"])
        while not state["result"]:
            seat = state["view"]["to_move"]
            state = await captains[seat].do("move", move=attack(state["view"], seat))
        assert state["result"]["reason"] == "sunk"


def test_a_backup_replaces_a_file_only_when_told_and_never_the_servers_own(saved):
    folder, file = saved
    before = files(folder.path.parent)
    for target, overwrite, named in [
        (file, False, "--force"),
        (folder.database, True, "name another file"),
        (folder.path / ".." / "data" / "fragata.db-wal", True, "name another file"),
        (file.parent, True, "name another file"),
        (file.parent / "missing" / "a.db", False, "Cannot write"),
    ]:
        with pytest.raises(Refusal, match=named):
            back_up(folder, target, overwrite=overwrite)
    assert files(folder.path.parent) == before
    assert "players: 3" in fragata("backup", file, "--force").stdout


def test_a_failed_backup_leaves_the_earlier_one_and_nothing_else(saved, tmp_path):
    folder, file = saved
    before = files(file.parent)
    folder.database.write_bytes(folder.database.read_bytes()[:9000])
    for source, named in [(folder, "damaged"), (DataFolder(tmp_path / "none"), "cannot be read")]:
        with pytest.raises(Refusal, match=named):
            back_up(source, file, overwrite=True)
    assert files(file.parent) == before
    assert not (tmp_path / "none").exists()


def test_a_damaged_foreign_or_newer_file_is_not_restored(saved, tmp_path):
    folder, file = saved
    sound, before = file.read_bytes(), files(folder.path)

    def after(statement):
        shutil.copy(file, tmp_path / "changed")
        with contextlib.closing(sqlite3.connect(tmp_path / "changed")) as db:
            db.execute(statement)
        return (tmp_path / "changed").read_bytes()

    for content, named in [
        (b"", "not a Fragata database"),
        (b"text" * 999, "not a Fragata database"),
        (sound[: len(sound) // 2], "damaged"),
        (sound[:-4096] + bytes(4096), "damaged"),
        (after("PRAGMA application_id = 1"), "not a Fragata database"),
        (after("PRAGMA user_version = 999"), "newer version"),
    ]:
        file.write_bytes(content)
        with pytest.raises(Refusal, match=named):
            restore(folder, file)
        assert files(folder.path) == before


@pytest.mark.parametrize("failing_name", [".partial", "fragata.db", "incoming.db"])
def test_a_restore_that_fails_halfway_puts_everything_back(saved, monkeypatch, failing_name):
    folder, file = saved
    before, rename, failed = files(folder.path), Path.rename, []

    def failing(path, target):
        if path.name.endswith(failing_name) and target.suffix == ".db" and not failed:
            failed.append(path)
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(Refusal, match="Cannot write"):
        restore(folder, file)
    assert files(folder.path) == before


async def test_a_restore_killed_at_any_rename_leaves_the_old_data_or_the_new(
    start_still, tmp_path, monkeypatch
):
    folder, file, crashed = DataFolder(tmp_path / "data"), tmp_path / "backup.db", tmp_path / "crashed"
    async with start_still() as (_, wire):
        await wire.player()
        back_up(folder, file)
        await wire.player()  # only in the WAL
        shutil.copytree(folder.path, crashed, ignore=shutil.ignore_patterns("lock", "*-shm"))
    moments, rename = [], Path.rename

    def noting(path, target):
        moments.append(shutil.copytree(crashed, tmp_path / str(len(moments)), ignore=lambda *_: ["lock"]))
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", noting)
        restore(DataFolder(crashed), file)
    found = []
    for moment in moments:
        async with start_still(data=str(moment)) as (server, _):
            [(players,)] = await server.db.read("SELECT count(*) FROM players")
        kept = [
            restore(DataFolder(tmp_path / "check"), old)[0].players
            for old in moment.glob("replaced-*/fragata.db")
        ]
        found.append((players, kept))
        assert list(moment.glob("*.partial*")) == []
    assert found == [(2, []), (1, [2]), (1, [2]), (1, [2])]


def test_a_backup_clears_what_a_killed_one_left_but_not_a_running_ones_copy(saved):
    folder, file = saved
    abandoned, running = (file.parent / f".fragata-{name}.partial" for name in "ab")
    abandoned.touch()
    running.touch()
    os.utime(abandoned, (0, 0))
    back_up(folder, file, overwrite=True)
    assert set(file.parent.iterdir()) == {file, running}


def test_a_restore_can_be_undone_or_fill_a_new_folder_for_that_folders_owner(saved, tmp_path):
    folder, file = saved
    contents, kept = restore(folder, file)
    assert (contents.players, restore(folder, kept / "fragata.db")[0].players) == (2, 3)
    new = DataFolder(tmp_path / "new")
    new.path.mkdir()
    with contextlib.suppress(PermissionError, AttributeError):  # only a Unix root restores for someone else
        os.chown(new.path, 10001, 10001)
    assert restore(new, file) == (contents, None)
    assert {path.stat().st_uid for path in new.path.iterdir()} == {new.path.stat().st_uid}


def test_starts_that_cannot_write_their_address_leave_no_files_to_pile_up(tmp_path):
    folder = DataFolder(tmp_path)
    (tmp_path / "running.json").mkdir()
    with pytest.raises(Refusal, match="Cannot write to the data folder"):
        folder.announce(Running("http://127.0.0.1:8715", "key", "127.0.0.1", 8715))
    (tmp_path / "running.json").rmdir()
    with folder.stopped():
        assert [path.name for path in tmp_path.iterdir()] == ["lock"]
