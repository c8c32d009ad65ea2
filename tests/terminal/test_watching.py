"""Every turn at a pace to follow, and one best game after another."""

import pytest

from fragata_client.connection import Connection
from fragata_client.terminal import Visit
from fragata_client.terminal.games.frigates import chart
from tests.rooms.test_melee import fleet
from tests.terminal.pilot import terminal
from tests.tournaments.events import Event, pass_time


@pytest.fixture
def drawn(monkeypatch):
    """Each title that the chart has had while a turn was being shown."""
    titles, show = {}, chart.Chart.show

    def noted(self, scene, you, title, *rest):
        if scene.seat:
            titles[title] = "wins" in str(self.screen.query_one("#news").content)
        show(self, scene, you, title, *rest)

    monkeypatch.setattr(chart.Chart, "show", noted)
    return titles


async def play_out(captains, turns):
    for turn in range(1, turns + 1):
        await captains[(turn - 1) % 2].do("move", move={"turn": turn, "orders": ["left"] * (turn % 3)})
    await captains[0].do("resign")


async def test_a_watcher_who_misses_states_sees_every_turn_then_the_result_then_the_rematch(
    local, still, drawn, monkeypatch
):
    server, wire = still
    code, *captains = await wire.battle()
    show = Connection._show

    def lose_the_middle(self, state):
        if state.result or state.view["turn"] in (1, 6):
            show(self, state)

    monkeypatch.setattr(Connection, "_show", lose_the_middle)
    async with terminal(local, Visit(f"{server.url}/r/{code}", watch=True)) as watcher:
        await watcher.shows("Turn 1")
        await play_out(captains, 12)
        for captain in captains:
            await captain.do("rematch")
        monkeypatch.setattr(Connection, "_show", show)
        await watcher.shows("room " + (await captains[1].until(lambda state: "next" in state))["next"])
    assert list(drawn.items()) == [(f"Turn {turn}", False) for turn in range(1, 13)]


async def test_watching_a_server_shows_a_game_that_just_ended_then_the_next_and_escape_lists_its_rooms(
    local, still, drawn
):
    server, wire = still
    _, *captains = await wire.battle(listed=True)
    await play_out(captains, 4)
    server.services.clock.advance(1)
    async with terminal(local, Visit(server.url, watch=True)) as watcher:
        await watcher.shows("Waiting for a game")
        assert list(drawn) == [f"Turn {turn}" for turn in range(1, 5)]
        code, _ = await fleet(wire, listed=True)
        server.services.clock.advance(1)
        await watcher.shows(f"room {code}")
        await watcher.press("ctrl+b")
        await watcher.shows("There is no other game")
        await watcher.press("escape")
        await watcher.shows("Best game")
        await watcher.press("ctrl+b")
        await watcher.shows(f"room {code}")


async def test_watching_a_tournament_follows_its_games_and_ends_at_its_table(local, still):
    server, wire = still
    event = await Event.create(wire, "round-robin", ["Eva", "Flor"], games=2, name="Copa")
    await event.start()
    async with terminal(local, Visit(f"{server.url}/t/{event.code}", watch=True)) as watcher:
        for _ in range(2):
            eva = await event.room_of("Eva")
            await watcher.shows(f"room {eva.state['code']}")
            await eva.do("resign")
            await pass_time(server)
        await watcher.shows("Copa")
        assert "Flor" in watcher.text
