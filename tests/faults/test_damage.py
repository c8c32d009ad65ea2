import contextlib
import sqlite3

import pytest

from fragata_server.app import serving
from fragata_shared.refusal import Refusal
from tests.support.servers import local_settings
from tests.support.wire import Wire

PAGE = 4096


@pytest.fixture
async def saved(own_folders, tmp_path):
    """The database of a server that has stopped, and the codes of its duels."""
    async with serving(local_settings(), {}) as server, Wire(server.url) as wire:
        codes = [(await wire.battle())[0] for _ in range(2)]
    return tmp_path / "data/fragata.db", codes


def query(file, sql, *values):
    with contextlib.closing(sqlite3.connect(file)) as db, db:
        return db.execute(sql, values).fetchall()


async def test_a_database_damaged_in_any_page_is_reported_and_left_as_it_is(saved):
    file, _ = saved
    sound = file.read_bytes()
    damaged = {"cut short": sound[: len(sound) // 2], "header": bytes(16) + sound[16:]}
    for name, page in query(file, "SELECT name, rootpage FROM sqlite_master WHERE rootpage"):
        start = (page - 1) * PAGE
        damaged[name] = sound[:start] + bytes(PAGE) + sound[start + PAGE :]
        if name == "events":
            damaged["half of events"] = sound[: start + PAGE // 2] + bytes(PAGE // 2) + sound[start + PAGE :]
    for where, content in damaged.items():
        file.write_bytes(content)
        with pytest.raises(Refusal) as refused:
            async with serving(local_settings(), {}):
                pytest.fail(f"it serves a database damaged in: {where}")
        assert (refused.value.cause, refused.value.details["file"]) == ("data_damaged", str(file)), where
        assert file.read_bytes() == content, where


async def test_a_damaged_entry_closes_only_its_room_and_is_kept(saved, caplog):
    file, (broken, sound) = saved
    query(file, "UPDATE arrivals SET change = x'c1c1c1' WHERE room = ? AND seq = 2", broken)
    before = query(file, "SELECT * FROM entries")
    async with serving(local_settings(), {}) as server, Wire(server.url) as wire:
        assert await wire.turned_away(broken) == ("room_broken", 4500)
        assert (await wire.join(sound)).state["status"] == "playing"
    assert broken in caplog.text
    assert query(file, "SELECT * FROM entries") == before
