"""Seats changing hands, and long lists of rooms."""

from fragata_client import Client
from fragata_client.terminal import Play, Visit
from fragata_client.terminal.session import Session
from fragata_server.net.http import lobby
from fragata_server.rooms.model.seat_rules import GONE_AFTER
from tests.support.servers import stay_away
from tests.terminal.pilot import terminal


async def test_a_player_stands_up_before_the_game_and_sits_again(local):
    async with terminal(local, Play("frigates", {})) as screen:
        await screen.shows("West: Ana (you)")
        await screen.press("t")
        await screen.shows("West: free seat")
        await screen.press("s")
        await screen.shows("West: Ana (you)")


async def test_the_owner_hands_an_absent_players_seat_to_the_next_comer(local, still):
    server, _ = still
    url = server.url
    code = (await (await Client.login(url, "Ana")).create_room("frigates")).code
    async with terminal(local, Visit(f"{url}/r/{code}", watch=False)) as screen:
        await screen.shows("Ana (you)")
        async with (await Client.login(url, "Ben")).join(code) as room:
            await room.sit()
        await stay_away(server, code, GONE_AFTER)
        await screen.shows("Ben (away)")
        await screen.press("o")
        await screen.shows("Ben is away")
        await screen.press("y")
        await screen.shows("Ben (away, seat on offer)")
        await screen.shows("A seat is on offer at http")
        async with (await Client.login(url, "Eva")).join(code) as room:
            await room.sit()
            await screen.shows("East: Eva")


async def test_a_watcher_sits_down_in_the_computers_seat_once_it_is_offered(local):
    owner = await Client.login(await local.start(), "Ben")
    code = (await owner.create_room("frigates", {"opponent": "cadet"})).code
    async with owner.join(code) as room:
        await room.sit()
        async with terminal(local, Visit(code, watch=True)) as screen:
            await screen.shows("(computer)")
            assert "s Take seat" not in screen.text
            await room.open_seat()
            await screen.shows("s Take seat")
            await screen.press("s")
            await screen.shows("Ana (you)")


async def test_more_rooms_brings_the_next_page_and_keeps_the_place(local, monkeypatch):
    monkeypatch.setattr(lobby, "PAGE", 2)
    owner = await Client.login(await local.start(), "Ben")
    oldest, *_ = [(await owner.create_room("frigates", listed=True)).code for _ in range(3)]
    async with terminal(local, Visit(owner.url, watch=True)) as screen:
        await screen.shows("More rooms…")
        await screen.press("end", "enter")
        await screen.shows(oldest)
        assert "More rooms…" not in screen.text
        await screen.press("enter")
        await screen.shows(f"room {oldest}")


async def test_no_seat_is_taken_in_a_game_that_the_terminal_cannot_show(local, wire):
    code = await wire.room(await wire.player(), "frigates")
    stay = await Session(local, boards=(), ask=None, own_name=None).enter(wire.url, code, "Ben")
    await stay.close()
    assert stay.room.state.you is None and stay.room.state.open
