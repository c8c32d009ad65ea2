"""Clocks, draws, hints and the review of Frigates, driven by keys against a real server."""

import contextlib
import re

from fragata_client import Client
from fragata_client.terminal import Play, Visit
from fragata_client.terminal.games.registry import own_boards
from fragata_client.terminal.lobby.quick import QuickScreen
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD
from tests.terminal.pilot import terminal

BUILD = {"actions": 2, "armour": 1, "power": 1, "range": 3}
#: Broadside to broadside: whoever fires first wins.
ABEAM = {
    "opponent": "admiral",
    "position": {
        "to_move": "west",
        "ships": {
            seat: {"square": square, "heading": "N", "armour": 1, "disabled": False, "build": BUILD}
            for seat, square in (("west", "C5"), ("east", "E5"))
        },
    },
}


async def test_a_draw_can_be_declined_and_the_game_then_lost_on_the_clock(local, still):
    server, _ = still
    async with terminal(local, Play("frigates", {"clock": {"seconds": 120}}, server.url)) as screen:
        await screen.shows("fragata join")
        rival = await Client.login(server.url, "Ben")
        async with rival.join(screen.app.screen.room.state.code) as room:
            await room.sit()
            await screen.shows("Time to build 1:")
            await screen.press("enter")
            await room.move({"build": IRONCLAD})
            state = await room.until(lambda s: s.view["to_move"])
            if state.view["to_move"] == state.you:
                await room.move({"turn": state.view["turn"], "orders": []})
            await screen.shows("► West")
            await screen.press("tab")
            await screen.shows("Say something")
            await screen.shows("East 2:00")
            await screen.press("tab")
            server.services.clock.advance(105)
            await room.move({"draw": True})
            await screen.shows("Ben offers a draw.")
            assert screen.app.screen.query("Dial.low")
            await screen.press("x")
            await room.until(lambda s: s.view["draw_offer"] is None)
            await screen.press("=")
            await room.move({"draw": False})
            await screen.shows("Ben declined the draw.")
            server.services.clock.advance(15)
            await screen.shows("Time ran out.")
            await screen.shows("You lose.")
            await screen.shows("West 0:00")
            await screen.press("r")
        await eventually(server.context.registry.loaded[state.code].absences)
        server.services.clock.advance(5)
        await screen.shows("Ben has left the room.")


async def test_the_review_marks_a_blunder_and_lets_you_try_that_turn_again(local, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with terminal(local, Play("frigates", ABEAM)) as screen:
        await screen.shows("Your turn")
        code = screen.app.screen.room.state.code
        await screen.press("h", "enter")
        await screen.shows("You lose.")
        await screen.press("v")
        await screen.shows("Ana: 1 turn threw away")
        await screen.press("m")
        await screen.shows("?? Ana threw away a win.")
        await screen.shows("Better: fire.")
        assert re.search(r"Better: fire\.\s+With best play, Ana wins", screen.text)
        await screen.shows("←→ Turn")
        await screen.press("b")
        await screen.shows("E✕!")
        await screen.press("w", "enter")
        await screen.shows("Saved as")
        assert "Ana" in (tmp_path / f"frigates-{code}.txt").read_text()
        await screen.press("t")
        await screen.shows("against the Admiral")
        await screen.shows("Your own ship, from turn 1")
        await screen.press("enter")
        await screen.shows("Your turn")
        assert screen.app.screen.room.state.code != code
        await screen.shows("C5, heading north")
    async with terminal(local, Visit(code, watch=True), language="es") as screen:
        await screen.shows("Gana Almirante")
        await screen.press("v")
        await screen.shows("?? 1. Oeste: esperar")
        await screen.press("right", "right")
        await screen.shows("Turno 2")


async def test_a_hint_is_queued_but_not_played_until_it_is_sent(local):
    async with terminal(local, Play("frigates", ABEAM)) as screen:
        await screen.shows("Your turn")
        await screen.press("g")
        await screen.shows("Hint: fire. With best play, Ana wins in 1 turn.")
        assert screen.app.screen.room.state.result is None
        await screen.press("enter")
        await screen.shows("You win!")


async def test_a_late_watcher_gets_the_whole_log_and_no_false_time_without_a_link(
    local, start_still, tmp_path
):
    async with contextlib.AsyncExitStack() as running:
        server, wire = await running.enter_async_context(start_still(data=str(tmp_path / "elsewhere")))
        code, *captains = await wire.battle(clock={"seconds": 600})
        for turn in range(1, 5):
            await captains[(turn - 1) % 2].do("move", move={"turn": turn, "orders": []})
        async with terminal(local, Visit(f"{server.url}/r/{code}", watch=True)) as screen:
            await screen.shows("1. West passes", "1. East passes")
            assert re.findall(r"(\d)\. \w+ passes", screen.text) == list("1234")
            await running.aclose()
            await screen.shows("time may be running")
            await screen.shows("?:??")
            assert screen.text.count("?:??") == 1, "the clock that stands is still known"


async def test_one_key_joins_someone_who_waits_for_other_rules(local, server):
    ben = await Client.login(server.url, "Ben")
    code = (await ben.quick_match("frigates", {"rules": "classic"})).code
    async with ben.join(code), terminal(local) as screen:
        game = own_boards()["frigates"]
        await screen.app.push_screen(QuickScreen(game, game.quick, server.url))
        await screen.press("enter")
        await screen.shows("[1] Ben · Frigates · Classic")
        await screen.press("1")
        await screen.shows("Time to build")
        assert [each.code for each in await screen.app.screen.stay.client.my_rooms()] == [code]
