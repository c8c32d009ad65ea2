"""Each pairing has one room and each result counts once, whenever a server dies."""

import asyncio
import contextlib
import itertools
import sqlite3
from collections import Counter
from random import Random

import pytest

from fragata_server.rooms.failures import Uncertain, unavailable
from tests.support.servers import ManualClock
from tests.support.wire import Wire
from tests.tournaments.events import Event, pass_time


def check_complete(seen, rooms, entrants, games):
    met = Counter(frozenset(game["entrants"]) for game in seen["games"])
    assert met == dict.fromkeys(map(frozenset, itertools.combinations(range(1, entrants + 1), 2)), games)
    assert sorted(rooms) == sorted(game["code"] for game in seen["games"])
    assert sum(each["points"] for each in seen["standings"]) == 2 * len(rooms)


async def test_a_server_that_is_killed_again_and_again(process, tmp_path):
    chance = Random(1)
    async with Wire(process.url) as wire:
        asked = {"game": "frigates", "computers": ["cadet"] * 4, "options": {"quiet_turns": 5}, "games": 2}
        event = await Event.create(wire, "round-robin", **asked)
        await event.start()
        for played in (1, 4, 7):
            await event.until(lambda seen, played=played: seen["played"] >= played)
            await asyncio.sleep(chance.uniform(0, 0.5))  # anywhere in the next step
            process.kill()
            await asyncio.to_thread(process.start)
            wire.url = process.url
        seen = await event.until(lambda seen: seen["status"] == "over")
    process.kill()
    with contextlib.closing(sqlite3.connect(tmp_path / "data" / "fragata.db")) as db:
        check_complete(seen, [code for (code,) in db.execute("SELECT code FROM rooms")], 4, 2)


@pytest.mark.parametrize("stored", [False, True])
async def test_every_third_write_fails_before_or_after_it_is_stored(still, monkeypatch, stored):
    server, wire = still
    event = await Event.create(wire, "round-robin", ["Ana", "Ben", "Cris"], games=2)
    store, count = server.context.tournaments.repository.store, itertools.count()
    replace = store.replace

    async def failing(*change):
        if next(count) % 3:
            return await replace(*change)
        if stored:
            await replace(*change)
        raise Uncertain if stored else unavailable()

    await event.start()
    monkeypatch.setattr(store, "replace", failing)
    while (seen := await event.seen())["status"] != "over":
        for name in event.tokens:
            if (await event.seen(name))["your_game"]:
                await (await event.room_of(name)).ask("resign")
        await pass_time(server, 1)
    check_complete(seen, [code for (code,) in await server.db.read("SELECT code FROM rooms")], 3, 2)


async def test_nodes_share_a_tournament_and_another_goes_on_when_its_director_is_gone(start_node):
    async with start_node(ManualClock()) as other:
        async with start_node(ManualClock()) as first:
            event = await Event.create(first, "round-robin")
            afar = Event(other, event.code, event.owner)
            afar.tokens = event.tokens
            await asyncio.gather(
                *(each.enter(name) for each, name in zip([event, afar] * 2, "ABCD", strict=True))
            )
            await event.start()
            before = await afar.seen("A")
            assert (len(before["standings"]), len(before["games"])) == (4, 2)
            await (await event.room_of("A")).do("resign")
        follower = await afar.follow("A")
        await pass_time(other.server, 1)
        assert (await afar.seen())["played"] == 0
        await pass_time(other.server, 4)
        while (await follower.next("tournament"))["played"] == 0:
            pass
        while (seen := await afar.seen())["status"] != "over":
            for name in "ABCD":
                if (await afar.seen(name))["your_game"]:
                    await (await afar.room_of(name)).ask("resign")
            await pass_time(other.server, 1)
        check_complete(seen, [code for (code,) in await other.server.db.read("SELECT code FROM rooms")], 4, 1)
