import asyncio
import json

from fragata.games.frigates.load import LoadTest
from tests.support.forked import fragata


def test_a_load_test_plays_real_duels_and_reports(process):
    done = fragata("load", process.url, "--duels", 3, "--watchers", 4, "--rate", 30, "--seconds", 1, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["turns"], report["acknowledged"], report["errors"]) == (0, 30, 30, {})
    assert (report["lost_updates"], report["watchers_behind"]) == (0, 0)
    assert 0 < report["latency_ms"]["p50"] <= report["latency_ms"]["max"]


def test_the_report_is_in_the_users_language(process):
    done = fragata(
        "--lang", "es", "load", process.url, "--duels", 1, "--watchers", 0, "--rate", 1, "--seconds", 1
    )
    assert done.stdout.startswith("Turnos confirmados: 1 de 1.")


async def test_a_stall_counts_against_every_turn_that_fell_due_during_it(server, monkeypatch):
    write = server.db.write

    async def stall_once(*args):
        monkeypatch.setattr(server.db, "write", write)
        await asyncio.sleep(1)
        await write(*args)

    def progress(stage, done, _):
        if (stage, done) == ("turns", 1):
            monkeypatch.setattr(server.db, "write", stall_once)

    report = await LoadTest(server.url, 1, 0, progress).run(rate=100, seconds=0.5)
    assert report.latency_ms["p50"] > 500
