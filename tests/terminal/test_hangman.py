"""Hangman, driven by keys against a real server."""

import pytest
from playwright.async_api import expect
from textual.events import Key

from fragata_client import Client
from fragata_client.terminal import Play
from fragata_client.terminal.games.hangman.drawing import GALLOWS, gallows
from fragata_shared.hangman.wire import LIMITS
from tests.support.browser import PHONE, button, visitors
from tests.terminal.pilot import terminal


@pytest.mark.parametrize("limit", LIMITS.values())
def test_every_error_adds_to_the_gallows_and_the_last_completes_it(limit):
    stages = [gallows(errors, limit) for errors in range(limit + 1)]
    assert len(set(stages)) == limit + 1
    assert stages[0].isspace()
    assert stages[-1] == GALLOWS


async def test_a_word_from_a_file_is_won_with_accents_and_the_rooms_own_letters(local, tmp_path):
    (tmp_path / "l").write_bytes("Otoño gris\r\n".encode("cp1252"))
    async with terminal(local, language="es") as screen:
        await screen.highlight("El ahorcado")
        await screen.press("enter", *["down"] * 4)
        screen.app.focused.value = str(tmp_path / "l")
        await screen.press("enter")
        await screen.shows("Windows-1252")
        await screen.press("enter")
        await screen.shows("_ _ _ _ _   _ _ _ _")
        await screen.press("s", "t", "r", "Í", "n")
        await screen.shows("1 de 10")
        await screen.press("s")
        await screen.shows("! ")
        for char in "n\N{COMBINING TILDE}":  # in one burst, as a terminal sends them
            screen.app.post_message(Key(char, char))
        await screen.shows("_ T _ Ñ _   _ R I S")
        await screen.press("o", "g")
        await screen.shows("GANASTE  La palabra era OTOÑO GRIS.")
        await screen.shows("1 de 10")
        assert screen.app.screen.room.state.view["language"] == "es"


@pytest.mark.parametrize("in_one_burst", [True, False])
async def test_a_key_after_a_bonus_words_last_letter_is_not_tried_on_the_next_word(local, in_one_burst):
    play = Play("hangman", {"mode": "bonus", "words": ["ala", "alla"]})
    async with terminal(local, play, solved_word=3600) as screen:
        await screen.shows("_ _ _")
        await screen.press("a")
        if in_one_burst:
            for char in "lz":
                screen.app.post_message(Key(char, char))
        else:
            await screen.press("l", "z")
        await screen.shows("Bonuses: 1")
        room = screen.app.screen.room
        view = (await screen.app.screen.stay.client.state(room.state.code)).view
        assert (view["solved"], view["errors"]) == (1, 0)
        assert "! " not in screen.text


async def test_a_host_without_a_seat_starts_another_party_and_calls_it_off(local, tmp_path):
    (tmp_path / "l").write_text("Number,Word,Clue\n1,ala,It flaps")
    async with terminal(local) as screen:
        await screen.highlight("Host a Hangman")
        await screen.press("enter", "right", *["down"] * 5)
        screen.app.focused.value = str(tmp_path / "l")
        await screen.press("down", "1", "down", "right", "down", "right", "enter")
        await screen.shows("1 word")
        await screen.shows("ala  It flaps")
        await screen.press("enter")
        await screen.shows("Nobody has taken a seat yet.")
        code = screen.app.screen.room.state.code
        ben, eva = [await Client.login(await local.start(), name) for name in ("Ben", "Eva")]
        async with ben.join(code) as first, eva.join(code) as second:
            await first.sit()
            await second.sit()
            await screen.press("enter")
            await screen.shows("_ _ _")
            await screen.shows("Column 2")
            assert 60 < screen.app.screen.room.state.remaining <= 120
            await first.move({"guess": "a"})
            await second.move({"guess": "l"})
            await screen.shows("Play again")
            await screen.press("ctrl+r")
        await screen.shows("Press Enter when everyone is here")
        await screen.press("r", "s", "ctrl+r")
        await screen.shows("Call off the game?")
        await screen.press("y")
        await screen.shows("The game was abandoned.")
        assert "draw" not in screen.text
        assert screen.app.screen.room.state.you is None


async def test_a_browser_and_a_terminal_player_finish_a_party_together(local):
    play = Play("hangman", {"party": "together", "words": ["sol"], "rounds": 2})
    async with visitors() as visit, terminal(local, play) as screen:
        await screen.shows("fragata join")
        page = await visit(f"{await local.start()}/r/{screen.app.screen.room.state.code}", PHONE)
        await page.locator("form input").fill("Ben")
        await page.locator("form .primary").click()
        await screen.shows("Ana (you), Ben")

        async def ana(letter):
            await screen.shows("Your turn")
            await screen.press(letter)

        async def ben(letter, after):
            await expect(after).to_be_visible()
            await button(page, letter).click()

        await screen.press("enter")
        await ana("s")
        await ben("O", after=button(page, "S, in the word"))
        await ana("l")
        await screen.shows("Press Enter for the next round.")
        await expect(page.locator(".ending")).to_contain_text("The word was sol.")
        await screen.press("enter")
        await ben("S", after=button(page, "S"))
        await ana("o")
        await ben("Z", after=button(page, "O, in the word"))
        await ana("l")
        await screen.shows("You win!")
        await screen.shows("Ana · 10 points")
        await expect(page.get_by_text("Ana wins!").first).to_be_visible()
