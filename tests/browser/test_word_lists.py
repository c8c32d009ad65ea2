"""A teacher's own list in the browser, from its preview to the next lesson."""

import openpyxl
from playwright.async_api import expect

from fragata_client import Client
from tests.support.browser import PHONE, button, check_screen, code_of

SHEET = "Front;Back\n<i>A big</i> foot;¡Fuß!\nrobot;R2D2\n".encode("cp1252")


async def test_a_file_is_previewed_played_with_its_clue_and_kept(visit, server):
    page = await visit(server.url, {**PHONE, "viewport": {"width": 320, "height": 568}})
    await button(page, "Play alone").click()
    await page.get_by_text("Use your own words").click()
    difficulty = page.get_by_role("group", name="Difficulty").locator("small")
    await expect(difficulty).to_have_text("10 errors, common words")
    await page.locator("[type=file]").set_input_files({"name": "week.csv", "mimeType": "", "buffer": SHEET})
    preview = page.get_by_role("region", name="Preview of your list")
    await expect(preview).to_contain_text("read as Windows-1252")
    await expect(difficulty).to_have_text("10 errors")
    await preview.get_by_role("combobox", name="Heading").select_option("The first row")
    await expect(preview).to_contain_text("“Front · Back” is a heading.")
    await preview.get_by_role("combobox", name="Words").select_option(label="2: Back")
    await expect(preview).to_contain_text("Line 3: “R2D2” has “2”")
    await preview.get_by_role("combobox", name="Clues").select_option("1")
    played = preview.get_by_role("list", name="Words")
    await expect(played).to_have_text("¡fuß! <i>A big</i> foot")
    await check_screen(page, "word-list")
    await button(page, "Open the room").click()
    await expect(page.locator(".hangman-clue")).to_have_text("Clue: <i>A big</i> foot")
    await button(page, "ß").tap()
    await expect(page.locator(".hangman-slots")).to_have_text("¡ß!")
    await check_screen(page, "word-list-played")

    await page.goto(server.url)
    await button(page, "Set up a game").click()
    await page.get_by_label("A list that you used before").select_option("week.csv (1)")
    await expect(played).to_have_text("¡fuß! <i>A big</i> foot")
    await check_screen(page, "word-list-kept")
    await button(page, "Forget this list").click()
    await expect(preview).to_be_hidden()
    await expect(page.get_by_label("A list that you used before")).to_be_hidden()
    await page.locator("[name=host]").check()
    await page.reload()
    await button(page, "Set up a game").click()
    await expect(page.locator("[name=host]")).to_be_checked()


async def test_a_pasted_spanish_list_is_not_labelled_english(visit, server):
    page = await visit(server.url)
    await button(page, "Play alone").click()
    await page.get_by_text("Use your own words").click()
    await page.get_by_label("One word or phrase").fill(
        "1. ventana - window\n2. puerta - door\n3. tejado - roof"
    )
    await expect(page.locator(".hangman-preview b")).to_have_text(["ventana", "puerta", "tejado"])
    await expect(page.get_by_text("A game has one of these words")).to_be_visible()
    await check_screen(page, "word-list-pasted")
    await button(page, "Open the room").click()
    await expect(page.locator(".hangman-keys")).to_be_visible()
    assert (await Client(server.url).state(code_of(page))).view["language"] == "es"
    await expect(page.locator(".hangman-facts")).to_be_empty()


async def test_another_sheet_of_a_workbook_gives_a_race_its_words_and_clues(visit, server, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Unit 3")
    for row in (["Categoría", "Español", "Pista"], ["Animales", "gato", "cat"]):
        sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    page = await visit(server.url)
    await button(page, "Set up a game").click()
    await page.get_by_text("Use your own words").click()
    await page.locator("[type=file]").set_input_files(tmp_path / "class.xlsx")
    await page.get_by_role("combobox", name="Sheet").select_option("Unit 3")
    played = page.get_by_role("list", name="Words")
    await expect(played).to_have_text("gato cat")
    for column, shown in (("", "gato"), ("3", "gato cat")):
        await page.get_by_role("combobox", name="Clues").select_option(column)
        await expect(played).to_have_text(shown)
    await expect(page.get_by_label("Rounds")).to_have_attribute("placeholder", "1")
    await button(page, "Open the room").click()
    await expect(page.get_by_text("1 player")).to_be_visible()
    await button(page, "Start the game").click()
    await expect(page.get_by_text("Clue: cat", exact=True).first).to_be_visible()
    assert (await Client(server.url).state(code_of(page))).view["rounds"] == 1
