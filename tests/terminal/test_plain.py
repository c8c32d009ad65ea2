"""Games that are installed only on the server, on the plain board."""

import contextlib
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from fragata.play import nearby
from fragata_client import Client
from fragata_client.locales import Translator
from fragata_client.terminal import Play, Visit
from fragata_client.terminal.lobby.new_game import choose_way
from fragata_client.terminal.widgets.page import Words
from fragata_client.terminal.wording import is_party, result_line
from fragata_game import Computers, Plugin
from tests.support import cards, noughts
from tests.support.servers import eventually
from tests.terminal import heap
from tests.terminal.pilot import terminal


class Unseen(heap.Heap):
    name, plain_board = "unseen", None


class Failing(heap.Heap):
    name = "failing"
    computers = Computers(lambda state: {"b": "abacus"}, lambda *_: 1 / 0)


@pytest.fixture
async def url(start_still, tmp_path):
    games = {
        "noughts": noughts.PLUGIN,
        "heap": heap.PLUGIN,
        "unseen": Plugin(Unseen),
        "failing": Plugin(Failing),
        "cards": cards.PLUGIN,
    }
    async with start_still(games, data=str(tmp_path / "elsewhere")) as (server, _):
        yield server.url


@contextlib.asynccontextmanager
async def seated(url, code, name):
    async with (await Client.login(url, name)).join(code) as room:
        await room.sit()
        yield room


async def click(screen, text, across=0):
    y, line = next((y, line) for y, line in enumerate(screen.text.splitlines()) if text in line)
    await screen.pilot.click(offset=(line.index(text) + across, y))


async def test_a_grid_is_played_to_the_end_with_keys_and_the_mouse(local, url):
    async with terminal(local, Play("noughts", {"seconds_a_move": 90}, url), language="es") as screen:
        await screen.shows("Cruces: Ana (tú)")
        async with seated(url, screen.app.screen.room.state.code, "Ben") as ben:
            await screen.shows("Te toca")
            for text in ("Tres en raya", "Quedan 9 casillas.", " 1:"):
                await screen.shows(text)
            await screen.press("left", "enter")
            await screen.shows("Esperando a Ben")
            await click(screen, " │   │   │ ", across=3)
            await screen.shows("No es tu turno")
            await screen.press("up", "up", "left", "left")
            await ben.move({"square": 8})
            await screen.shows("Te toca")
            await screen.press("right", "enter")
            await ben.move({"square": 7})
            await screen.shows("Quedan 5")
            await click(screen, "[X]", across=4)
            await screen.shows("tres en raya")
            assert (await ben.until(lambda state: state.result)).view["marks"] == "xxx....oo"


async def test_a_double_press_plays_once_and_a_second_press_plays_again(local, url):
    async with terminal(local, Play("heap", {"heap": 50}, url)) as screen:
        await screen.shows("50 left.")
        await screen.strike("2", 0.15)
        await screen.press("3")
        await screen.shows("45 left.")
        await screen.strike("3", 0.5)
        await screen.shows("39 left.")


async def test_a_watcher_sees_whose_turn_it_is_and_cannot_move(local, url):
    code = (
        await (await Client.login(url, "Ben")).create_room("heap", {"motto": "[b]a\x1b[2J"}, listed=True)
    ).code
    async with seated(url, code, "Ben") as ben, terminal(local, Visit(url, watch=True)) as screen:
        await screen.shows("The heap · playing · Ben")
        await screen.press("enter")
        await screen.shows("Waiting for Ben")
        await screen.shows("[b]a[2J")
        await screen.shows("Take 1")
        assert "1. Take" not in screen.text
        await screen.press("1")
        await screen.shows("You have no seat")
        assert ben.state.view["heap"] == 9
        await screen.press("question_mark")
        await screen.shows("Take [b]up to[2J three.")


async def test_a_big_grid_and_many_choices_scroll_to_the_cursor(local, url):
    async with terminal(local, Play("heap", {"heap": 500, "huge": True}, url)) as screen:
        await screen.shows("漢0.0")
        await screen.press(*["right"] * 12, *["down"] * 29)
        await screen.shows("[漢29.12]")
        await screen.press("enter")
        await screen.shows("459 left.")
        assert "Option 100" not in screen.text
        await screen.press(*["down"] * 26)
        await screen.shows("Option 100")
        await click(screen, "Option 100")
        await screen.shows("359 left.")


async def test_the_menu_leads_to_a_servers_game_and_a_form_of_its_options(local, url):
    async with terminal(local) as screen:
        await screen.highlight("Play on another server")
        await screen.press("enter")
        screen.app.focused.value = url
        await screen.press("enter")
        await screen.shows("Noughts and crosses")
        await screen.highlight("unseen")
        await screen.press("enter")
        await screen.shows("“unseen” has no board for this terminal")
        await screen.press("up", "enter")
        await screen.shows("The heap quick match")
        await screen.press("enter")
        await screen.shows("Size of the heap")
        for typed, complaint in (
            ("x", "type a whole number"),
            ("0", "the least is 1"),
            ("501", "the most is 500"),
        ):
            await screen.press(*typed, "enter")
            await screen.shows(complaint)
        await screen.press("7", "down", "right")
        await screen.shows("A pair")
        await screen.press("down", "right", "down", "h", "i", "enter")
        await screen.shows("Waiting for players")
        state = screen.app.screen.room.state
        assert (state.kind, state.view) == ("duel", {"heap": 7, "huge": True, "motto": "hi"})


async def test_quick_match_and_the_history_know_a_servers_game_by_its_title(local, url):
    async with terminal(local, Play("heap", {}, url)) as screen:
        await screen.shows("9 left.")
        await screen.press("escape")
        await screen.highlight("Play on another server")
        await screen.press("enter")
        await screen.shows("The heap")
        await screen.highlight("The heap")
        await screen.press("enter")
        await screen.shows("The heap quick match")
        await screen.press("down", "enter")
        await screen.shows("A rated game")
        await screen.press("enter")
        await screen.shows("Looking for an opponent")
        ben = await Client.login(url, "Ben")
        async with ben.join((await ben.quick_match("heap")).code) as room:
            await screen.shows("9 left.")
            mover = room if room.state.you == "a" else screen.app.screen.room
            await mover.move({"take": 9})
        await screen.shows("The heap is gone.")
        await screen.press("escape", "end", "enter")
        await screen.shows("Leaderboard: The heap")
        await screen.press("enter")
        await screen.shows("The heap is gone.")


async def test_a_table_shows_every_place(local, url):
    async with terminal(local, Play("heap", {"heap": 6, "players": 3}, url)) as screen:
        await screen.shows("Waiting for players")
        code = screen.app.screen.room.state.code
        async with seated(url, code, "Ben") as ben, seated(url, code, "Eva") as eva:
            await screen.shows("Your turn")
            await screen.shows("r Resign")
            assert "Give up seat" not in screen.text
            await screen.press("2")
            await ben.move({"take": 1})
            await eva.move({"take": 3})
        await screen.shows("Eva wins. The heap is gone.")
        assert "1. Eva · 2. Ana · 3. Ben" in screen.text.replace("\xa0", " ")
        later = replace(eva.state, kind="league")
        assert is_party(later) and result_line(Translator("en"), later).startswith("You win!")


async def test_players_are_told_of_a_fault(local, url):
    async with terminal(local, Play("failing", {"players": 2}, url)) as screen:
        await screen.shows("heap.left")  # a game with no texts at all
        assert not screen.app.screen.query_one("#fault", Words).display
        await screen.press("1")
        await screen.shows("The computer player has failed.")
        await screen.shows("i Invite")


async def test_no_room_is_made_for_a_game_with_no_board(local, url):
    async with terminal(local, Play("unseen", {}, url)) as screen:
        assert (await eventually(lambda: screen.app.return_value)).cause == "game_not_shown"
    assert await (await Client.login(url, "Ana")).my_rooms() == []


async def test_a_printed_list_has_the_servers_titles(local, url, capsys):
    await (await Client.login(url, "Ben")).create_room("noughts", listed=True)
    await nearby.print_rooms(local, url, Translator("es"))
    assert "Tres en raya" in capsys.readouterr().out


async def test_the_computer_is_offered_first_and_lines_name_players(local, url):
    async with terminal(local) as screen:
        choose_way(screen.app.screen, url, "cards")
        await screen.shows("Cards against the computer")
        await screen.press("enter")
        await screen.shows("medium")
        await screen.press("enter")
        await screen.shows("Middling (computer)")
        await screen.shows("Ana has yet to show.")


async def test_a_room_opens_by_itself_once_its_game_is_installed_again(local, start_still, tmp_path):
    data = str(tmp_path / "elsewhere")
    async with contextlib.AsyncExitStack() as first:
        server, wire = await first.enter_async_context(start_still(data=data))
        code, *_ = await wire.seated("noughts")
        place = {"data": data, "port": urlsplit(server.url).port}
        async with terminal(local, Visit(f"{server.url}/r/{code}", watch=True)) as screen:
            await screen.shows("● connected")
            await first.aclose()
            async with start_still({}, **place):
                await screen.shows("is not installed")
            async with start_still(**place):
                await screen.shows("● connected")
