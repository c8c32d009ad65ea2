import re

import pytest
from playwright.async_api import expect

from fragata_client import Client
from tests.support.browser import DESKTOP, PHONE, button, check_screen, code_of, fits_the_screen, from_menu

SPANISH_PHONE = {**PHONE, "locale": "es-ES"}
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "class.txt"));
  document.querySelector("summary").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
#: For each word on the board, the number of lines that it is on.
LINES = """[...document.querySelectorAll(".hangman-slots > span")]
  .map(word => new Set([...word.children].map(slot => slot.offsetTop)).size)"""


async def seated(visit, server, device=DESKTOP, **options):
    owner = await Client.login(server.url, "Ana", remember=False)
    code = (await owner.create_room("hangman", options)).code
    async with owner.join(code) as room:
        await room.open_seat()
    page = await visit(f"{server.url}/r/{code}", device)
    await page.locator("form .primary").click()
    await expect(page.locator(".hangman-keys")).to_be_visible()
    return page


async def whole_screen(page, name):
    await check_screen(page, f"hangman-{name}")
    assert await fits_the_screen(page), name


async def test_a_word_is_won_with_plain_accented_and_composed_keys(visit, server):
    page = await seated(visit, server, words=["ñandú"], rounds=2)
    await page.keyboard.type("Nz1")
    await expect(button(page, "Z, not in the word")).to_be_visible()
    await page.keyboard.type("z")
    await expect(page.locator(".toasts")).to_have_text("Z has been tried already.")
    session = await page.context.new_cdp_session(page)
    await session.send("Input.imeSetComposition", {"text": "~", "selectionStart": 1, "selectionEnd": 1})
    await session.send("Input.insertText", {"text": "ñ"})
    await expect(button(page, "Ñ, in the word")).to_be_visible()
    await expect(page.get_by_role("log")).to_contain_text("Ñ is there once. The word: Ñ, blank, N, blank")
    await button(page, "D").click()
    await page.keyboard.press("a")
    await button(page, "A, in the word").dispatch_event("keydown", {"key": "ú"})
    await expect(page.locator(".ending")).to_contain_text("YOU WONThe word was ñandú.")
    await expect(page.locator(".hangman-errors")).to_have_text("Errors: 1 of 10")
    await whole_screen(page, "won")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Round 2 of 2")).to_be_visible()


@pytest.mark.parametrize(("difficulty", "limit"), [("easy", 10), ("medium", 7), ("hard", 5)])
async def test_each_error_adds_to_the_gallows_and_the_last_completes_it(visit, server, difficulty, limit):
    page = await seated(
        visit, server, SPANISH_PHONE, words=["electroencefalografístico"], difficulty=difficulty
    )
    assert await page.evaluate(LINES) == [1]
    missing = [10]
    for errors, letter in enumerate("bdhjkmpquv"[:limit], 1):
        await page.keyboard.press(letter)
        await expect(page.locator(".hangman-errors")).to_have_text(f"Fallos: {errors} de {limit}")
        missing.append(await page.locator(".stroke:not(.drawn)").count())
    assert missing == sorted(set(missing), reverse=True)
    assert missing[-1] == 0
    await expect(page.get_by_role("heading", name="PERDISTE")).to_be_visible()
    if limit == 5:
        await whole_screen(page, "lost")


async def test_a_teacher_hosts_a_party_with_a_list_that_is_mended_in_place(visit, server):
    phrase = "más vale pájaro en mano que ciento volando"
    teacher = await visit(server.url, color_scheme="dark")
    await button(teacher, "Set up a game").click()
    await teacher.get_by_label("Together").check()
    await teacher.get_by_label("I only host").check()
    await teacher.get_by_label("Rounds").fill("1")
    await teacher.get_by_label("Time for a turn").select_option("120 seconds")
    await teacher.get_by_text("Use your own words").click()
    await teacher.get_by_label("One word or phrase").fill("\nr2d2")
    await button(teacher, "Open the room").click()
    await expect(teacher.get_by_role("dialog").get_by_role("alert")).to_contain_text("Line 2")
    await expect(teacher.get_by_label("One word or phrase")).to_have_value("\nr2d2")
    await check_screen(teacher, "hangman-form")
    await teacher.evaluate(DROP, phrase)
    await expect(teacher.locator(".file")).to_have_text("class.txt")
    await button(teacher, "Open the room").click()
    await expect(teacher.get_by_text("0 players")).to_be_visible()
    pupil = await visit(teacher.url, SPANISH_PHONE)
    await button(pupil, "Ocupar el asiento").click()
    await expect(pupil.get_by_text("La partida empezará")).to_be_visible()
    async with (await Client.login(server.url, "Bea", remember=False)).join(code_of(teacher)) as room:
        await room.sit()
        await expect(teacher.get_by_text("2 players")).to_be_visible()
        await check_screen(teacher, "hangman-waiting")
        await button(teacher, "Start the game").click()
        await expect(pupil).to_have_title(re.compile("^●"))
        await expect(pupil.get_by_role("timer")).to_have_text(re.compile(r"^(2:00|1:\d\d)$"))
        await button(pupil, "A").tap()
        await expect(teacher.locator(".status")).to_contain_text("Bea is guessing")
        await room.move({"guess": "z"})
        await expect(button(pupil, "Z, no está en la palabra")).to_be_visible()
        assert await pupil.evaluate(LINES) == [1] * len(phrase.split())
        await whole_screen(pupil, "party")
        await whole_screen(teacher, "party")
        await from_menu(pupil, "Dejar tu asiento", "Menú")
        await button(pupil, "Dejar tu asiento").click()
        await room.until(lambda state: state.view["guessers"] == [state.you])
        for letter in "msvlepjronqucitd":
            await room.move({"guess": letter})
    await expect(teacher.locator(".ending")).to_contain_text(f"Bea wins!The word was {phrase}.")


async def test_a_setter_keeps_a_refused_word_and_wins_when_theirs_is_lost(visit, server):
    page = await visit(server.url, SPANISH_PHONE)
    await button(page, "Preparar una partida").click()
    await expect(page.get_by_role("dialog")).to_be_visible()
    await check_screen(page, "hangman-form")
    await page.get_by_label("Poner la palabra").check()
    await page.get_by_label("Difícil").check()
    await button(page, "Abrir la sala").click()
    await expect(page.get_by_text("1 jugador")).to_be_visible()
    async with (await Client.login(server.url, "Bea", remember=False)).join(code_of(page)) as room:
        await room.sit()
        await button(page, "Empezar la partida").click()
        word = page.get_by_label("Una palabra o frase")
        await word.fill("123")
        await word.press("Enter")
        await expect(page.locator("form .problem")).to_contain_text("«123»")
        await expect(word).to_have_value("123")
        await whole_screen(page, "setter")
        await word.fill("Sol")
        await word.press("Enter")
        await expect(page.get_by_text("Tu palabra: sol")).to_be_visible()
        for letter in "abcde":
            await room.move({"guess": letter})
        await expect(page.get_by_role("heading", name="GANASTE")).to_be_visible()
        await button(page, "Siguiente ronda").click()
        await expect(page.locator(".status")).to_contain_text("Bea está pensando")


async def test_a_bonus_is_earned_and_spent_and_crazy_counts_its_words(visit, server):
    page = await seated(visit, server, SPANISH_PHONE, words=["oso"], mode="bonus")
    await expect(button(page, "Descubrir una letra")).to_be_disabled()
    await page.keyboard.type("os")
    await expect(page.locator(".hangman-remark")).to_have_text("Resuelta: oso")
    await button(page, "Z").tap()
    await expect(page.get_by_text("Fallos: 1 de 10", exact=True).first).to_be_visible()
    await whole_screen(page, "bonus")
    await button(page, "Quitar un fallo").click()
    await expect(page.locator(".hangman-errors")).to_have_text("Fallos: 0 de 10")
    await button(page, "Cómo se juega").click()
    await expect(page.locator(".how")).to_be_visible()
    await check_screen(page, "hangman-help")
    page = await seated(visit, server, words=["sol", "mar", "pan"], mode="crazy")
    await page.keyboard.press("o")
    await expect(page.locator(".hangman-remark")).to_contain_text("2 words still fit")


async def test_alone_one_picks_the_category_and_an_owner_can_call_a_party_off(visit, server):
    page = await visit(server.url)
    await button(page, "Play alone").scroll_into_view_if_needed()
    await check_screen(page, "hangman-lobby")
    await button(page, "Play alone").click()
    await page.get_by_label("Hard").check()
    await page.get_by_label("Category").select_option("Sports")
    await page.locator("dialog .primary").click()
    await expect(page.get_by_text("Pick a letter").first).to_be_visible()
    first = code_of(page)
    view = (await Client(server.url).state(first)).view
    assert (view["language"], view["category"], view["limit"]) == ("en", "sports", 5)
    await from_menu(page, "Resign")
    await button(page, "Resign").click()
    await button(page, "Play again").click()
    await expect(page.locator(".hangman-keys")).to_be_visible()
    assert code_of(page) != first
    await page.goto(server.url)
    await button(page, "Set up a game").click()
    await button(page, "Open the room").click()
    await expect(button(page, "Start the game")).to_be_visible()
    await from_menu(page, "Call off the game")
    await button(page, "Call off the game").click()
    await expect(page.get_by_role("heading", name="Called off")).to_be_visible()
    await expect(page.get_by_text("Round 0")).to_have_count(0)
