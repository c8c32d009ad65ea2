import asyncio

import pytest

from fragata.bots import online
from fragata_client import Client, Refusal
from fragata_client.discovery import Finder
from fragata_server.housekeeping import tidy
from fragata_server.store.upkeep import Upkeep
from tests.support.servers import local_settings

CODE, ADMIN = "ábrete #sésamo/r/1", "admin-token-0123456789"


async def join(wire, code, **options):
    body = {"name": "Ana", "members_code": code}
    status, answer = await wire.call("POST", "/api/players", json=body, **options)
    return status, answer.get("details", {}).get("setting") or answer.get("cause")


async def test_only_the_code_makes_a_member(start_still):
    async with start_still(members_code=CODE) as (_, wire):
        assert await join(wire, None) == await join(wire, "") == (401, "members_only")
        for wrong in (" ", CODE[:-1], CODE + "1", "a" + "\u0301" * 2000):
            assert await join(wire, wrong) == (401, "wrong_members_code")
        assert await join(wire, " a\u0301" + CODE[1:] + "\n") == (201, None)


async def test_an_open_server_ignores_a_code(wire):
    assert await join(wire, "any") == (201, None)


async def test_whoever_has_guessed_too_often_is_not_told_that_a_guess_is_right(start_still):
    flags = {"members_code": CODE, "members_guesses_per_hour": 3, "trusted_proxies": "127.0.0.1"}
    async with start_still(**flags) as (server, wire):
        member = await Client.login(server.url, "Ben", members_code=CODE)
        answers = await asyncio.gather(*(join(wire, f"guess {n}") for n in range(10)))
        assert sorted(status for status, _ in answers) == [401] * 3 + [429] * 7
        assert await join(wire, CODE) == (429, "members_guesses_per_hour")
        assert await join(wire, CODE, headers={"X-Forwarded-For": "192.0.2.1"}) == (201, None)
        await member.create_room("frigates")
        server.services.clock.advance(1200)
        assert await join(wire, CODE) == (201, None)


async def test_players_stay_members_when_the_code_is_set_or_changed_however_idle(start_still):
    async with start_still() as (server, _):
        await Client.login(server.url, "Early")
    async with start_still(members_code=CODE, admin_token=ADMIN) as (server, wire):
        link = (await wire.get("/api/admin/invitation", ADMIN))["url"]
        assert link.startswith(f"{server.url}/#members=")
        ana = await (await Client.login(link, "Ana")).me()
    async with start_still(members_code="another", keep_guests=1e-9) as (server, wire):
        await tidy(server.context, Upkeep(server.db, server.context.settings))
        assert await (await Client.login(server.url, "Ana")).me() == ana
        assert (await (await Client.login(server.url, "Early")).me()).name == "Early"
        assert await join(wire, CODE) == (401, "wrong_members_code")


async def test_a_member_of_one_node_is_a_member_of_all(start_node):
    async with start_node(members_code=CODE) as one, start_node(members_code=CODE) as other:
        token = (await Client.login(one.url, "Ana", members_code=CODE)).token
        code = await one.room(token)
        await one.join(code, token)
        await other.join(code, token)
        assert await other.turned_away(code) == ("members_only", 4401)


async def test_a_members_server_is_found_and_read_only_with_a_saved_token(start_still):
    async with start_still(members_code=CODE) as (server, _):
        with pytest.raises(Refusal, match="for its members"):
            await Client.watcher(server.url)
        async with Finder(lan=False, own=lambda: server.url) as finder:
            assert await finder.survey() == []
        link = await (await Client.login(server.url, "Ana", members_code=CODE)).create_room("frigates")
        assert (await (await Client.watcher(server.url)).state(link.code)).game == "frigates"
        async with Finder(lan=False, own=lambda: server.url) as finder:
            assert (await finder.holder(link.code)).url == server.url


async def test_a_bot_needs_the_code_once(start_still, tmp_path):
    (path := tmp_path / "bot.py").write_text("def build(view): return 1/0\ndef turn(view): return []")
    async with start_still(members_code=CODE) as (server, _):
        ana = await Client.login(server.url, "Ana", members_code=CODE)
        link = await ana.create_room("frigates")
        with pytest.raises(Refusal, match="--members-code"):
            await online.run(path, link.url, None, None, 10)
        for code in (CODE, None):
            link = await ana.create_room("frigates")
            async with ana.join(link.code) as room:
                await room.sit()
                await online.run(path, link.url, None, None, 10, code)
                assert room.state.seats["east"].name == "bot"


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ({"members_code": "  "}, "more than spaces"),
        ({"members_code": "x" * 101}, "100 characters or fewer"),
        ({"members_code": ADMIN, "admin_token": ADMIN}, "must all differ"),
        ({"metrics_token": ADMIN, "admin_token": ADMIN}, "must all differ"),
    ],
)
def test_a_code_that_would_guard_nothing_is_refused_at_the_start(flags, reason):
    with pytest.raises(Refusal, match=reason):
        local_settings(**flags)
