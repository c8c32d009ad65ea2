"""Melee in the terminal: what is drawn and queued, and games by keys against a real server."""

from fragata_client import Client
from fragata_client.terminal import Play
from fragata_client.terminal.games.melee.chart import planning_marks, scene_marks
from fragata_client.terminal.games.melee.playback import Playback
from fragata_client.terminal.games.melee.scenes import plan, scenes
from fragata_shared.frigates.builds import Build
from fragata_shared.melee.beats import play_round
from fragata_shared.melee.sea import Sea
from fragata_shared.melee.wire import Ship
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD
from tests.terminal.pilot import terminal

SEA = Sea(10, ("C2",))
#: A scene stays until a key skips it.
HELD = dict.fromkeys(("sailing", "near_miss", "damage"), 3600)


def ship(square, heading, armour=5):
    return Ship(square, heading, armour, Build(6, 5, 2, 2))


def signs(marks):
    return {square: text for square, (text, _) in marks.items()}


def test_a_plan_shows_its_path_its_end_and_each_lane_at_its_beat():
    ships = {"1": ship("B3", "E")}
    planned = plan(SEA, 1, "1", ships["1"], ["forward", "fire", "forward", "forward", "left", "fire"])
    assert signs(planning_marks(SEA, ships, "1", planned)) == {
        "B3": "1►◆",
        **dict.fromkeys(("C4", "C5"), "│2│"),  # the island stops the other broadside
        **dict.fromkeys(("C3", "D3", "F3", "G3"), "─6─"),
        "E3": "(△)",
    }


def test_collisions_misses_rakes_sinking_and_the_storm_each_have_a_shape():
    ships = {"1": ship("D5", "N"), "2": ship("G5", "W", 4), "3": ship("A8", "S"), "4": ship("A9", "N")}
    orders = {"1": ["hold", "hold", "fire"], "2": ["forward"], "3": ["forward"]}
    after, played = play_round(SEA, 4, ships, orders)
    _, sailed, fired, stormed = (signs(scene_marks(scene, None)) for scene in scenes(played))
    assert (sailed["G5"], sailed["F5"], sailed["A8"]) == (" ○ ", "2◄ ", "3▼#")
    assert [fired[f"{column}5"] for column in "BCDEF"] == ["───", "───", "1▲ ", "═══", "2✕‼"]
    assert stormed["A9"] == "4▲≈"
    assert scenes(played)[-1].ships == after


def test_rounds_play_in_order_and_wait_for_one_that_is_missing():
    playback, ships = Playback(), {"1": ship("D5", "N"), "2": ship("G6", "W")}
    rounds = [play_round(SEA, number, ships, {"1": ["left"]})[1] for number in (1, 2, 3)]

    def shown():
        steps = []
        while playback.advance() and playback.scene:
            assert playback.seen()[-1] is playback.scene
            assert not playback.spoils_nothing
            steps.append((playback.scene.round, playback.scene.beat))
        return steps

    playback.add(rounds[0])
    playback.add(rounds[2])
    assert shown() == [(1, 0), (1, 1)]
    assert not playback.spoils_nothing
    playback.add(rounds[1])
    assert shown() == [(2, 0), (2, 1), (3, 0), (3, 1)]
    assert playback.spoils_nothing


async def test_from_the_menu_to_the_podium_the_result_waits_for_the_last_round(local):
    async with terminal(local, **HELD) as screen:
        await screen.highlight("Frigates: Melee")
        await screen.press("enter")
        await screen.shows("Play now")
        await screen.press("enter")
        await screen.shows("▓▓▓")
        await screen.press("2", "enter")
        await screen.shows("Your orders")
        await screen.press("r", "y")
        await screen.app.screen.room.until(lambda state: state.status == "over")
        await screen.shows("End skips them all")
        assert "Round 1 " in screen.text
        assert not any(word in screen.text for word in (" win", "A draw", "Rematch", "Save"))
        await screen.press("question_mark")
        await screen.shows("Keys in a melee")
        await screen.press("escape", "end")
        await screen.shows("4. 1✕◆ Ana")
        await screen.shows("Rematch")
        winner = screen.app.screen.room.state.result.winner
        assert (f"#{winner} wins." if winner else "A draw.") in screen.text
        await screen.press("v")
        await screen.shows("Round 1 of")
        await screen.shows("#1 resigns.")
        await screen.press("escape", "r")
        await screen.shows("● 2 Ironclad")


async def test_orders_are_replaced_until_all_seal_and_sealed_as_they_stand_at_the_end(local, still):
    server, _ = still
    options = {"ships": 3, "computers": ["cadet"], "round_seconds": 600, "islands": False}
    async with terminal(local, Play("melee", options, server.url), seal_before=400, **HELD) as screen:
        await screen.shows("fragata join")
        mine, rival = screen.app.screen.room, await Client.login(server.url, "[b]Ben")
        async with rival.join(mine.state.code) as room:
            await room.sit()
            await room.move({"build": IRONCLAD})
            await screen.shows("Shipyard")
            await screen.press("enter")
            await screen.shows("Your orders")
            await screen.press("up", "f", "enter")
            await screen.shows("You may change them")
            await screen.shows("Still planning: [b]Ben")
            await screen.press("backspace", "left")
            await screen.shows("Enter replaces")
            await screen.press("enter")
            await room.move({"round": 1, "orders": []})
            await screen.shows("The orders are opened.")
            assert mine.state.view["last"]["orders"]["1"] == ["forward", "left"]
            await screen.press("right")  # skips, and is the next round's first order
            await screen.shows("1 right")
            server.services.clock.advance(mine.state.remaining - 400.01)
            await room.move(
                {"round": 2, "orders": []}
            )  # its state tells the terminal how little time is left
            await eventually(lambda: mine.state.view["last"]["orders"]["1"] == ["right"])
            await screen.press("i", "enter")
            await room.until(lambda state: state.offered == ["3"])
