"""Who someone is, in the terminal."""

from fragata_client import Client
from fragata_client.terminal.session import Play, Visit
from tests.support.servers import eventually
from tests.terminal.pilot import terminal


async def test_a_new_name_keeps_the_seat_and_never_takes_another_players_token(local):
    async with terminal(local, Play("frigates", {})) as screen:
        await screen.shows("Ana (you)")
        url, code = await local.start(), screen.app.screen.room.state.code
        ben = await Client.login(url, "Ben")
        await screen.press("ctrl+e", *"Ben", "enter")
        await screen.shows("Another player on this computer is called Ben.")
        await screen.press("ctrl+e", *"Eva", "enter")
        await screen.shows("Eva (you)")
        assert screen.app.player == "Eva"
        assert [room.code for room in await (await Client.login(url, "Eva")).my_rooms()] == [code]
        assert (await Client.login(url, "Ben")).token == ben.token
        async with (await Client.login(url, "Eva", remember=False)).join(code) as room:
            await room.sit()
            await screen.shows("Eva (2)")


async def test_a_watcher_is_known_by_name_and_told_how_to_get_the_computers_seat(local):
    url = await local.start()
    ben = await Client.login(url, "Ben")
    code = (await ben.create_room("frigates", {"opponent": "cadet"})).code
    async with ben.join(code) as room:
        await room.sit()
        async with terminal(local, Visit(code, watch=True)) as screen:
            await screen.shows("You are only watching.")
            assert [person.name for person in await ben.people(code)] == ["Ana"]
        async with terminal(local, Visit(code, watch=True), name="Ben") as screen:
            await screen.shows("You are only watching.")


async def test_the_owner_is_told_that_a_link_only_watches_and_takes_back_an_offer(local):
    async with terminal(local, Play("frigates", {"opponent": "cadet"})) as screen:
        await screen.shows("(computer)")
        room = screen.app.screen.room
        await screen.press("ctrl+k")
        await screen.shows("Every seat is taken")
        await screen.press("escape", "ctrl+n", "y")
        await screen.shows("seat on offer")
        await screen.press("ctrl+n")
        await eventually(lambda: not room.state.offered)
