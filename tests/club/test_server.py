import asyncio
import shutil
import time
from collections import Counter

from fragata_server.club.history import History, Totals, merged
from tests.club.hosting import Host
from tests.support.forked import fragata
from tests.support.servers import eventually


async def test_now_adds_up_every_node(club):
    host, wire = club
    code, west, _ = await wire.seated()
    await host.wire.join(code)
    await host.wire.join(code, west.token)
    await west.refused("move", move={})
    await wire.call("POST", "/api/tournaments", west.token, json={"game": "frigates", "system": "arena"})
    now = await host("GET", "now")
    assert [now[key] for key in ("players", "rooms", "tournaments")] == [len(host.servers) + 2, 1, 1]
    assert [sum(minute[key] for minute in now["history"]) for key in ("moves", "refusals")] == [2, 1]
    assert now["nodes"] == len(host.servers) and now["history"][-1]["delay"] > 0


def test_the_history_keeps_an_hour_with_each_minutes_own_share():
    def totals(n):
        return Totals(10 * n, Counter(limit=min(n, 30)), ((0.004 * n, 2 * n), (0.001 * n, n)))

    history = History(totals(0))
    for n in range(1, 2 * 70 + 1):
        history.add(30 * (n - 1), totals(n), players=n % 2 + 4, memory=80)
    first, *_, last = history.minutes()
    assert (len(history.minutes()), first.at, last.at) == (60, 600, 69 * 60)
    assert (first.players, first.moves, first.refusals, first.delay, last.refusals) == (5, 20, 2, 3, 0)
    assert history.refusals() == {"limit": 10}
    both = merged([last, first, last])[-1]
    assert (both.players, both.moves, both.delay, both.memory) == (10, 40, 3, 160)


async def test_a_filling_disk_and_a_nearly_full_server_are_warned_of(start_still, monkeypatch):
    async with start_still(max_sockets=2) as (server, wire):
        host, disk = Host(wire, server), shutil.disk_usage(".")._replace(total=2**35, free=2**34)
        monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
        before = (await host("GET", "now"))["warnings"]
        disk = disk._replace(free=2**29)
        await wire.seated()
        assert [each for each in (await host("GET", "now"))["warnings"] if each not in before] == [
            {"kind": "disk", "details": {"free": 512}},
            {"kind": "sockets", "details": {"count": 2, "limit": 2}},
        ]


async def test_the_host_looks_into_a_locked_room_as_a_watcher_and_reads_it_once_closed(club):
    host, wire = club
    code, west, _ = await wire.seated()
    await west.do("guard", locked=True, password="secret")
    await west.ask("chat", text="hola")
    inside = await host("GET", f"rooms/{code.lower()}")
    assert (inside["state"]["you"], inside["players"]["west"]) == (None, await host.id_of("Ana"))
    assert {each["name"] for each in inside["people"]} == {"Ana", "Ben"}
    await host("DELETE", f"rooms/{code}")
    assert (await host("GET", f"rooms/{code}"))["closed"]
    assert [line["text"] for line in (await host("GET", f"rooms/{code}/chat"))["lines"]] == ["hola"]
    _, link = await wire.call(
        "POST", "/api/tournaments", west.token, json={"game": "frigates", "system": "arena"}
    )
    await host("DELETE", f"tournaments/{link['code']}")
    assert (await wire.get(f"/api/tournaments/{link['code']}"))["status"] == "over"
    assert await host.actions() == [("close", code, ""), ("end", link["code"], "")]


async def test_the_lobbys_texts_stay_until_they_are_taken_down(club):
    host, wire = club
    await host(
        "PATCH", "lobby", name=" Club\nNáutico", welcome="Hola\r\n\n\x1bBe kind", announcement="Cup at 6"
    )
    for body, cause in [
        ({"name": "x" * 61, "announcement": ""}, "long_text"),
        ({"welcome": "a\n" * 7}, "many_lines"),
    ]:
        assert await host.refused("PATCH", "lobby", **body) == cause
    texts = {"name": "Club Náutico", "welcome": "Hola\nBe kind", "announcement": "Cup at 6"}
    assert await wire.get("/api/lobby") == texts
    await host("PATCH", "lobby", name="Club Náutico", announcement="")
    assert await wire.get("/api/lobby") == texts | {"announcement": ""}
    assert [each[0] for each in await host.actions()] == [
        "name",
        "welcome",
        "announcement",
        "no_announcement",
    ]


async def test_an_old_or_failed_backup_and_a_database_near_its_cap_are_warned_of(start_still, tmp_path):
    async with start_still(backups=str(tmp_path / "backups"), max_database=100) as (server, wire):
        host, context = Host(wire, server), server.context

        async def warnings():
            return {each["kind"] for each in (await host("GET", "now"))["warnings"]} - {"disk"}

        await eventually(lambda: context.backups.latest and context.space.size)
        assert (await warnings(), (await host("GET", "now"))["backup"]) == (
            set(),
            int(context.backups.latest),
        )
        host.time += 2 * 86400
        shutil.rmtree(tmp_path / "backups")
        (tmp_path / "backups").write_text("a file in the folder's place")
        await context.backups.take_if_due(host.time)
        context.space.cap = context.space.size + 1
        assert await warnings() == {"old_backup", "backup_failed", "cap"}

        host.time, context.backups.latest = int(time.time()), time.time() - 2 * 86400
        assert "old_backup" in await warnings()
        assert (await asyncio.to_thread(fragata, "backup", tmp_path / "by hand.db")).returncode == 0
        assert await warnings() == {"backup_failed", "cap"}
