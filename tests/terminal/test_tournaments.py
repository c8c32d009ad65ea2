"""Tournaments in the terminal."""

import asyncio

from fragata_client import Client
from fragata_client.terminal.session import Visit
from tests.support.servers import eventually
from tests.terminal.pilot import terminal


async def resign(player, code, played):
    async with player.follow(code) as live:
        game = (await live.until(lambda state: state.your_game and state.played == played)).your_game
    async with player.join(game) as room:
        await room.resign()


async def test_an_entrant_is_taken_from_game_to_game_even_after_quitting(local):
    ben = await Client.login(await local.start(), "Ben")
    code = (await ben.create_tournament("frigates", "knockout", name="Club", games=2, listed=True)).code
    await ben.enter_tournament(code)
    async with terminal(local, Visit(ben.url, watch=False)) as screen:
        await screen.shows("Frigates tournament · Club")
        await screen.press("escape")
        await screen.highlight("Join a game")
        await screen.press("enter")
        await screen.shows("Frigates tournament · Club")
        await screen.press("enter", "enter")
        await screen.shows("Enter the tournament")
        await screen.press("enter")
        await screen.shows("You are in.")
        await screen.press("escape")
        await ben.start_tournament(code)
        await screen.shows("Ana (you)")
    async with terminal(local) as screen:
        await screen.shows("Ana (you)")
        first = screen.app.screen
        await resign(ben, code, 0)
        await eventually(lambda: screen.app.screen is not first)
        await screen.shows("Ana (you)")
        await resign(ben, code, 1)
        await screen.shows("Podium")
        assert "You won the tournament!" in screen.text and "Final" in screen.text


async def test_an_organiser_holds_one_and_is_asked_before_each_step(local, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with terminal(local) as screen:
        await screen.highlight("Tournaments")
        await screen.press("enter")
        await screen.shows("Hold a tournament")
        await screen.press("enter")
        await screen.shows("Melee")
        await screen.press("enter")
        await screen.shows("Latecomers")
        await screen.press("enter")
        await screen.shows("Nobody has entered yet.")
        code, url = screen.app.screen.follower.code, await local.start()
        assert not screen.app.screen.state.rated
        assert [each.code for each in await Client(url).tournaments()] == [code]
        for name in ("Ben", "Cris", "[b]Dan"):
            await (guest := await Client.login(url, name)).enter_tournament(code)
        await screen.shows("[b]Dan")
        async with guest.follow(code):
            await screen.press("ctrl+q")
            await screen.shows("Someone else follows a tournament")
        await screen.press("n", "x", "end", "enter")
        await screen.shows("Remove Cris?")
        await screen.press("y", "s", "y")
        await screen.shows("Playing now: 1")
        await screen.press("r", "y")
        await screen.shows("ended before any game did")
        await screen.press("w", "enter", "enter")
        await screen.shows("Saved as")
    results = (tmp_path / f"fragata-{code}.csv").read_text(encoding="utf-8-sig")
    assert [line.split(",")[1] for line in results.splitlines()] == ["name", "Ben", "[b]Dan"]


async def test_your_own_row_stays_in_sight_in_a_long_table(local):
    url = await local.start()
    ana = await Client.login(url, "Ana")
    code = (await ana.create_tournament("frigates", "arena", computers=["cadet"] * 30)).code
    await ana.enter_tournament(code)
    await ana.end_tournament(code)
    async with terminal(local, Visit(f"{url}/t/{code}", watch=False)) as screen:
        await screen.shows("1–15 of 31")
        assert "Ana" in screen.text
        await screen.press("m")
        await screen.shows("17–31 of 31")


async def test_someone_who_missed_a_game_is_told_and_comes_back_with_one_key(local, still):
    server, _ = still
    ana = await Client.login(server.url, "Ana")
    code = (await ana.create_tournament("frigates", "arena", computers=["cadet"])).code
    await ana.enter_tournament(code)
    async with ana.follow(code) as live:
        await ana.start_tournament(code)
        missed = asyncio.create_task(live.until(lambda state: state.missed and not state.your_game))
        await eventually(lambda: missed.done() or server.services.clock.advance(2))
        await missed
    async with terminal(local, Visit(f"{server.url}/t/{code}", watch=False)) as screen:
        await screen.shows("did not move in time")
        await screen.press("enter")
        await screen.shows("Waiting for an opponent", "Ana (you)")


async def test_a_lost_link_loses_no_game_and_a_sunk_captain_is_told_what_comes(local):
    url = await local.start()
    ana, ben, cris = [await Client.login(url, name) for name in ("Ana", "Ben", "Cris")]
    code = (await ben.create_tournament("melee", "arena")).code
    for player in (ana, ben, cris):
        await player.enter_tournament(code)
    async with terminal(local, Visit(code, watch=False)) as screen:
        await screen.shows("You are in.")
        screen.app.screen.follower.live._socket.transport.abort()
        game = (await ben.start_tournament(code)).your_game
        await screen.shows("Shipyard")
        for player in (ana, ben, cris):
            async with player.join(game) as room:
                await room.move({"build": {"actions": 6, "armour": 4, "power": 3, "range": 2}})
        await screen.app.screen.room.resign()
        await screen.shows("your next game when this one ends")
        assert not screen.app.screen.check_action("resign", ())
