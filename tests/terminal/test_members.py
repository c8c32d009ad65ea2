"""A members' server, in the terminal."""

import pytest

from fragata_client import Client, Refusal
from fragata_client.terminal.session import Visit
from fragata_client.terminal.sign_in import SignIn
from tests.terminal.pilot import terminal


async def room_of_bens(server):
    ben = await Client.login(server.url, "Ben", members_code="sesame", remember=False)
    return ben, await ben.create_room("frigates", listed=True)


async def test_an_invitation_link_shows_the_rooms_and_is_not_needed_again(start_still, local, tmp_path):
    async with start_still(members_code="sesame", data=str(tmp_path / "club")) as (server, _):
        ben, link = await room_of_bens(server)
        async with terminal(local, Visit(f"{server.url}/#members=sesame", watch=False)) as screen:
            await screen.shows(link.code)
            await screen.press("ctrl+n")
            await screen.shows("Hangman")
            assert server.url in screen.text
        async with terminal(local, Visit(link.url, watch=False)) as screen:
            await screen.shows("Ana (you)")
            assert [person.name for person in await ben.people(link.code)] == ["Ana"]


async def test_a_members_code_goes_only_to_the_server_of_its_invitation(start_still, tmp_path):
    async def give_up(refusal):
        asked.append(refusal.cause)

    async with start_still(members_code="sesame", data=str(tmp_path / "club")) as (server, _):
        asked, sign_in = [], SignIn(give_up, own_name=None)
        sign_in.note_invitation("http://127.0.0.1:1/#members=sesame")
        with pytest.raises(Refusal):
            await sign_in.player(server.url, "Ana")
    assert asked == ["members_only"]


async def test_a_stranger_is_asked_for_the_code_until_it_is_right(start_still, local, tmp_path):
    async with start_still(members_code="sesame", data=str(tmp_path / "club")) as (server, _):
        _, link = await room_of_bens(server)
        async with terminal(local, Visit(link.url, watch=True)) as screen:
            await screen.shows("Members only")
            await screen.press(*"no", "enter")
            await screen.shows("code is wrong")
            await screen.press(*"sesame", "enter")
            await screen.shows("You are only watching.", "Take seat")


async def test_a_recovery_code_lets_a_member_in_on_a_new_machine(start_still, local, tmp_path):
    async with start_still(members_code="sesame", data=str(tmp_path / "club")) as (server, _):
        ben, link = await room_of_bens(server)
        async with terminal(local, Visit(link.url, watch=False)) as screen:
            await screen.shows("Members only")
            screen.app.focused.value = await ben.new_recovery_code()
            await screen.press("enter")
            await screen.shows("Ben (you)")
        assert (await (await Client.login(server.url, "Ana")).me()).name == "Ben"


async def test_a_name_that_is_taken_is_asked_for_again_and_only_once(start_still, local, tmp_path):
    async with start_still(unique_names="on", data=str(tmp_path / "club")) as (server, wire):
        link = f"{server.url}/r/{await wire.room(await wire.player('ANA'))}"
        async with terminal(local, Visit(link, watch=False)) as screen:
            await screen.shows("Someone here has that name")
            await screen.press(*"Eva", "enter")
            await screen.shows("Eva (you)")
        assert (await (await Client.login(server.url, "Ana")).me()).name == "Eva"
