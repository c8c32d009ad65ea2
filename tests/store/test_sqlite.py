import asyncio
import logging
import shutil
import sqlite3
from random import Random

import pytest

from fragata_server.rooms.failures import Conflict, Uncertain
from fragata_server.store.group_commit import window
from fragata_server.store.sqlite.database import Sqlite
from fragata_server.store.sqlite.migrations import STEPS
from fragata_shared.refusal import Refusal
from tests.release.reading import RELEASES


@pytest.fixture
async def db(tmp_path):
    database = Sqlite(tmp_path / "test.db")
    yield database
    await database.close()


def event(seq, size=1):
    return ("ROOM", seq, 0.0, None, None, None, b"x" * size)


async def test_every_commit_is_synced(db):
    assert db._writer.execute("PRAGMA synchronous").fetchone() == (2,)
    assert await db.read("PRAGMA journal_mode") == [("wal",)]
    assert await db.read("PRAGMA fullfsync") == db._writer.execute("PRAGMA fullfsync").fetchall() == [(1,)]


async def test_an_upgrade_is_logged_once_and_a_new_database_is_no_upgrade(tmp_path, caplog):
    shutil.copy(RELEASES[0] / "sqlite.db", tmp_path / "old.db")
    with caplog.at_level(logging.INFO):
        for name in ("new.db", "old.db", "old.db"):
            await Sqlite(tmp_path / name).close()
    assert [(each.message, each.to_format) for each in caplog.records] == [
        ("upgrading the database", len(STEPS))
    ]


async def test_a_sqlite_too_old_to_finish_a_rated_game_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"SQLite 3\.34\.1, and Fragata needs 3\.35"):
        Sqlite(tmp_path / "test.db")
    assert not (tmp_path / "test.db").exists()


async def test_a_full_disk_refuses_the_write_whole_and_writing_resumes(db):
    await db.write([("PRAGMA max_page_count = 1", ())])
    with pytest.raises(Refusal, match="try again"):
        await db.write([("UPDATE server SET clock = 5", ())], event(0, size=100_000))
    assert await db.read("SELECT clock FROM server") == [(0,)]
    await db.write([("PRAGMA max_page_count = 10000", ())])
    await db.write([], event(0, size=100_000))


async def test_after_a_write_in_doubt_writes_are_refused_plainly_until_the_disk_is_back(db):
    db._writer.set_authorizer(lambda *_: sqlite3.SQLITE_DENY)
    with pytest.raises(Uncertain):
        await db.write([], event(0))
    with pytest.raises(Refusal, match="try again"):
        await db.write([], event(0))
    db._writer.set_authorizer(None)
    assert db.failing
    await db.write([], event(0))
    assert not db.failing


async def test_damage_in_a_file_too_large_to_check_stops_all_writing_when_it_is_met(tmp_path, monkeypatch):
    db = Sqlite(tmp_path / "large.db")
    [(page,)] = await db.read("SELECT rootpage FROM sqlite_master WHERE name = 'chat'")
    await db.close()
    with (tmp_path / "large.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    monkeypatch.setattr("fragata_server.store.sqlite.opening.CHECKED_SIZE", 0)
    db = Sqlite(tmp_path / "large.db")
    for attempt in (lambda: db.read("SELECT * FROM chat NOT INDEXED"), lambda: db.write([], event(0))):
        with pytest.raises(Refusal):
            await attempt()
    assert db.failing
    await db.close()


@pytest.mark.parametrize("seed", range(3))
async def test_logs_read_back_whole_across_indexing_deletions_and_restarts(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("fragata_server.store.sqlite.arrivals.INDEX_EVERY", 7)
    chance, db, lengths = Random(seed), Sqlite(tmp_path / "test.db"), {}

    def append(room, seq):
        return db.write([], (room, seq, 0.0, None, None, None, f"{room}{seq}".encode()))

    for _ in range(60):
        room, luck = chance.choice("ABC"), chance.random()
        if room not in lengths:
            await db.write([("INSERT INTO rooms VALUES (NULL, ?, 0, '', 0, NULL, 0, x'')", (room,))])
            lengths[room] = 0
        elif luck < 0.15:
            await db.write([("DELETE FROM rooms WHERE code = ?", (room,))])
            del lengths[room]
        elif luck < 0.25:
            await db.close()
            db = Sqlite(tmp_path / "test.db")
        elif luck < 0.4 and lengths[room]:
            with pytest.raises(Conflict):
                await append(room, chance.randint(1, lengths[room]))
        else:
            lengths = {each: length + 1 for each, length in lengths.items()}
            await asyncio.gather(*(append(*each) for each in lengths.items()))
        for each in "ABC":
            log = await db.read("SELECT change FROM entries WHERE room = ? ORDER BY seq", each)
            assert log == [(f"{each}{seq + 1}".encode(),) for seq in range(lengths.get(each, 0))]
        assert await db.read("SELECT count(*) FROM arrivals") == [(sum(lengths.values()),)]
    assert await db.read("SELECT indexed_to > 0 FROM server") == [(1,)]
    await db.close()


@pytest.mark.parametrize("rooms", ["= 'A'", "IN ('A', 'B')"])
async def test_reading_a_log_scans_no_table_that_grows(db, rooms):
    plan = await db.read(f"EXPLAIN QUERY PLAN SELECT * FROM entries WHERE room {rooms} ORDER BY seq")
    assert {step.split()[1] for *_, step in plan if step.startswith("SCAN")} <= {"server", "entries"}


async def test_a_lone_write_waits_for_no_window_and_a_crowd_shares_a_commit(tmp_path):
    commits = []
    db = Sqlite(tmp_path / "test.db", commits.append)
    await asyncio.gather(*(db.write([], event(seq)) for seq in range(40)))
    await db.close()
    assert len(commits) == 1
    assert (window(1), window(2), window(40)) == (0, 0.002, 0.010)
