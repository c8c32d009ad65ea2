import re
from itertools import pairwise
from pathlib import Path

from playwright.async_api import expect

from tests.browser.test_hangman import SPANISH_PHONE, seated, whole_screen
from tests.rooms.test_hosting import classroom
from tests.support.browser import button, check_screen, code_of, from_menu

#: The names in a list that are out of sight, or are drawn too small to read.
UNSEEN = """list => [...list.children].filter((row) => {
  const [box, frame] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  const tiny = parseFloat(getComputedStyle(row).fontSize) < 10;
  return tiny || box.bottom > Math.min(innerHeight, frame.bottom) + 1;
}).map((row) => row.textContent)"""
PRESS_AT_ONCE = """letters => [...letters].forEach((letter) =>
  [...document.querySelectorAll(".hangman-keys button")].find((key) => key.textContent === letter).click())"""


async def page_of(visit, wire, code, token, *device):
    page = await visit(f"{wire.url}/api/server", *device)
    key = f"fragata.v1.token.{(await wire.get('/api/server'))['id']}"
    await page.evaluate("([key, token]) => localStorage[key] = JSON.stringify(token)", [key, token])
    await page.goto(f"{wire.url}/r/{code}")
    return page


async def guess(peer, letters):
    for letter in letters:
        await peer.do("move", move={"guess": letter})


async def test_a_class_races_on_a_projector_and_plays_its_missed_word_again(visit, wire):
    words = {"words": "word;meaning\nsol;sun", "clue_column": 2}
    code, host, pupils = await classroom(wire, 28, rounds=2, difficulty="hard", turn_seconds=600, **words)
    teacher = await page_of(visit, wire, code, host.token)
    pupil = await page_of(visit, wire, code, pupils[0].token, SPANISH_PHONE)
    await button(teacher, "Start the game").click()
    await button(pupil, "S").tap()
    await expect(button(pupil, "S, está en la palabra")).to_be_visible()
    await whole_screen(pupil, "race")
    await guess(pupils[1], "zsol")
    await guess(pupils[2], "abcde")
    await expect(teacher.locator(".status")).to_contain_text("2 of 28 have finished")
    await expect(teacher.locator(".hangman-slots")).to_have_text("")
    for page in (teacher, pupil):
        await expect(page.locator(".hangman-clue")).to_contain_text("sun")
    await whole_screen(teacher, "projector")
    assert await teacher.locator(".lanes").evaluate(UNSEEN) == []
    await pupil.keyboard.type("ol")
    await expect(pupil.locator(".status")).to_contain_text("¡Acertada! +")

    await button(teacher, "Skip the word").click()
    await expect(teacher.locator(".hangman-slots")).to_have_text("sol")
    await expect(teacher.locator(".hangman-top .name")).to_have_text(["Pupil 0", "Pupil 1"])
    await expect(pupil.get_by_text("Tu puesto: 1 de 28").first).to_be_visible()
    for page in (teacher, pupil):
        await whole_screen(page, "top-five")

    await from_menu(teacher, "End the game")
    await button(teacher, "End the game").click()
    await expect(teacher.get_by_role("heading", name="Pupil 0 wins!")).to_be_visible()
    await expect(teacher.locator(".hangman-lesson li")).to_have_text(["sol1 of 3"])
    await whole_screen(teacher, "podium")
    assert await teacher.locator(".hangman-everyone").evaluate(UNSEEN) == []
    await expect(pupil.get_by_text("El anfitrión empezará")).to_be_visible()
    await expect(button(pupil, "Jugar otra vez")).to_be_hidden()
    await check_screen(pupil, "hangman-podium")
    async with teacher.expect_download() as saving:
        await button(teacher, "Download the scores").click()
    assert (
        Path(await (await saving.value).path()).read_bytes().startswith(b'\xef\xbb\xbf"Name","Total","sol"')
    )

    await button(teacher, "Play the missed words").click()
    await expect(pupil.get_by_text("La partida empezará")).to_be_visible()
    assert code_of(pupil) != code


async def test_forty_scores_show_at_once_and_a_tie_names_its_winners(visit, wire):
    code, host, pupils = await classroom(wire, 39, party="together", words=["aaaab"], turn_seconds=None)
    teacher = await page_of(visit, wire, code, host.token)
    await host.do("start")
    await guess(pupils[0], "a")
    await expect(teacher.locator(".status")).to_contain_text("Pupil 1 is guessing")
    await whole_screen(teacher, "forty")
    assert await teacher.locator(".hangman-scores").evaluate(UNSEEN) == []
    await guess(pupils[1], "b")
    await expect(teacher.get_by_role("heading", name="Pupil 0 and Pupil 1 win!")).to_be_visible()


async def test_a_long_phrase_and_its_clue_leave_every_key_and_score_in_sight(visit, wire):
    phrase = "¿Qué tal está hoy la familia del señor Großmann en Berlín?"
    words = {"words": f"word;clue\n{phrase};{'a long clue ' * 8}", "clue_column": 2}
    code, host, _ = await classroom(wire, 28, party="together", turn_seconds=None, **words)
    await host.do("start")
    teacher = await page_of(visit, wire, code, host.token)
    await expect(teacher.locator(".hangman.crowded")).to_be_visible()
    await whole_screen(teacher, "phrase")
    parts = ["status", "hangman-slots", "hangman-clue", "hangman-keys", "hangman-scores"]
    boxes = [await teacher.locator(f".{part}").bounding_box() for part in parts]
    assert all(upper["y"] + upper["height"] <= lower["y"] + 1 for upper, lower in pairwise(boxes))
    await button(teacher, "Skip the word").click()
    await expect(teacher.locator(".ending")).to_contain_text(re.compile(r"berlín\?(?!\.)"))


async def test_a_bonus_run_shows_each_solved_word_and_ends_with_its_score(visit, server):
    page = await seated(visit, server, words=["oso"], mode="bonus", difficulty="hard")
    await page.clock.install()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))
    # Z is pressed before the server can answer, and X while the solved word shows. Neither counts.
    await page.evaluate(PRESS_AT_ONCE, "OSZ")
    await expect(page.locator(".hangman-slots")).to_have_text("oso")
    await page.keyboard.press("x")
    await page.clock.run_for(2000)
    await expect(page.locator(".hangman-slots")).to_have_text("")
    await page.keyboard.type("abcde")
    await expect(page.get_by_role("log")).to_contain_text("There is no E.")
    await expect(page.locator(".ending")).to_contain_text("Points: 4 · Words solved: 1")
