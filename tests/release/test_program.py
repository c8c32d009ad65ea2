"""A program with every name that docs/python-client.md made public in 0.1.0. Never change it."""

import asyncio

import pytest

from fragata_client import Chat, Client, Connection, Link, Notice, Picture, Presence, Refusal, State
from tests.release.reading import ADMIN_TOKEN
from tests.support.forked import ForkedServer, fragata

BUILD = {"build": {"actions": 4, "armour": 3, "power": 2, "range": 6}}


async def next_of(updates, kind):
    while not isinstance(update := await anext(updates), kind):
        pass
    return update


async def refusal_of(attempt):
    with pytest.raises(Refusal) as caught:
        await attempt
    assert caught.value.message and caught.value.cause and isinstance(caught.value.details, dict)
    return caught.value.code


async def accounts(url):
    ana = await Client.login(url, "Ana")
    assert (ana.url, Client(url).token) == (url, None)
    assert (await Client.login(url, "Ana", remember=True)).token == ana.token
    assert (await Client.login(url, "Ana", remember=False)).token != ana.token
    assert Client("192.168.1.20").url == "http://192.168.1.20:8715"
    assert Client("games.example.org").url == "https://games.example.org"
    about, me = await ana.server(), await Client(url, token=ana.token).me()
    assert about.id and about.version and about.url and about.web and about.chat and "life" in about.games
    assert (me.name, me.ratings, me.has_recovery_code) == ("Ana", {}, False)

    ben = await Client.login(url, "Ben")
    phone = await Client.recover(url, await ben.new_recovery_code())
    assert (await phone.me()).id == (await ben.me()).id != me.id
    await ben.revoke_recovery_code()
    assert await refusal_of(phone.me()) == "unauthorized"
    assert await refusal_of(ana.state("FFFFFF")) == "not_found"
    return ana, ben


async def against_a_computer(ana):
    link = await ana.create_room("frigates", options={"opponent": "cadet"}, listed=False)
    assert link.url.endswith(f"/r/{link.code}")
    async with ana.join(link.code) as room:
        assert isinstance(room, Connection) and room.connected and room.chat is None
        await room.sit()
        await room.move(BUILD)
        async for state in room.states():
            if state.status != "over" and state.view["to_move"] == state.you:
                hint = await ana.ask(link.code, "hint")
                assert hint["turn"] == state.view["turn"]
                await room.resign()
        assert isinstance(state, State) and state.result.winner == "east" and state.result.reason
        assert state.seats["east"].computer and state.seats["west"].name == "Ana"
    assert await refusal_of(room.sit()) == "closed"


async def with_company(ana, ben):
    code = (await ana.create_room("frigates", listed=True)).code
    async with ana.join(code) as west:
        page = await ben.rooms(after=None)
        (listed,) = page.rooms
        assert (listed.code, listed.game, listed.status, page.next) == (code, "frigates", "waiting", None)
        assert (listed.open, listed.you, listed.seats["west"]) == (["west", "east"], None, None)
        assert isinstance(listed.watchers, int)
        assert [each.code for each in await ana.my_rooms()] == [code]
        await west.command("guard", password="sesame")
        assert await refusal_of(ben.join(code).__aenter__()) == "unauthorized"
        async with ben.join(code, password="sesame") as east:
            assert (await ben.state(code)).has_password
            assert (await east.sit(seat="east")).you == "east"
            assert [(each.name, each.seat, bool(each.who)) for each in await ana.people(code)] == [
                ("Ben", "east", True)
            ]
            assert (await east.stand()).you is None
            state = await west.open_seat(seat=None)
            assert (state.code, state.game, state.owner, state.offered) == (code, "frigates", True, [])
            assert state.chat and not (state.shared or state.startable or state.locked or state.rated)
            assert state.remaining is state.wins is state.rematch is state.next is state.result is None

            updates = east.updates()
            assert isinstance(await next_of(updates, Presence), Presence)
            assert (await next_of(updates, Link)).up
            assert east.presence.away == east.presence.gone == [] and east.presence.watchers >= 0
            await west.command("chat", text="hola")
            while not (lines := (await next_of(updates, Chat)).lines):
                pass
            (line,) = lines
            assert (line.name, line.text, line.seat) == ("Ana", "hola", None) and line.player
            assert east.chat.lines[0].number == line.number
            await asyncio.to_thread(fragata, "admin", "notice", "Back soon", "--server", ana.url)
            assert (await next_of(updates, Notice)).text == "Back soon"


async def rated(ana, ben):
    link = await ana.quick_match("frigates", options={"rules": "classic"})
    async with ana.join(link.code) as one:
        assert (await ben.quick_match("frigates")).code == link.code
        assert (await ana.quick_match("frigates", room=link.code)).url == link.url
        async with ben.join(link.code) as other:
            await one.move(BUILD)
            seq = (await other.move(BUILD)).seq
            assert (await one.until(lambda state: state.seq >= seq)).remaining > 0 and one.state.rated
            await other.resign()
    assert [(each.name, each.games) for each in await ana.leaderboard("frigates")] == [("Ana", 1), ("Ben", 1)]
    latest = (await ana.history(after=None)).rooms[0]
    assert latest.code == link.code and latest.rating_change > 0 and latest.ended and latest.result.winner
    assert (await ana.me()).ratings["frigates"].rating > 1000
    assert "Ana" in await ana.record(link.code)


async def life(ana):
    assert (await ana.game("life"))["patterns"]
    code = (await ana.create_room("life", {"rows": 5, "cols": 5, "pattern": "x = 3, y = 1\n3o!"})).code
    async with ana.join(code) as room:
        updates = room.updates()
        await room.move({"step": 1})
        while (await next_of(updates, Picture)).generation != 1:
            pass
        picture = room.picture
        assert (picture.rows, picture.cols, picture.population) == (5, 5, 3)
        assert sorted(picture.cells()) == [(1, 2), (2, 2), (3, 2)] and picture.row(1) == 0b100
    assert "..O" in await ana.record(code, form="cells")


async def test_a_program_that_uses_every_public_name(monkeypatch):
    monkeypatch.setenv("FRAGATA_ADMIN_TOKEN", ADMIN_TOKEN)
    with ForkedServer() as server:
        ana, ben = await accounts(server.url)
        await against_a_computer(ana)
        await with_company(ana, ben)
        await rated(ana, ben)
        await life(ana)
    assert await refusal_of(ana.me()) == "unreachable"
    assert await refusal_of(Client.login("ftp://", "Ana")) == "bad_address"
