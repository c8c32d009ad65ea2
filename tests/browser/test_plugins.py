"""Games that the page has never heard of: the plain board, and boards that come with a plug-in."""

import json
import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from fragata_client.browser import web_files
from fragata_game import Plugin, discovery
from tests.support import cards
from tests.support.browser import PHONE, button, check_screen, code_of, fits_the_screen, from_menu
from tests.support.noughts import Noughts

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
MANUAL = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
EXAMPLE = dict(re.findall(r"```js\n// (\S+)\n(.*?)```", MANUAL, re.DOTALL))


def square(page, row, column):
    return page.get_by_role("button", name=f"Row {row}, column {column}:")


def noughts_card(page):
    return page.locator(".game-card").filter(has_text="Noughts")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Gives noughts a browser folder with these files."""

    def write(files):
        folder = tmp_path / "web"
        folder.mkdir()
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        plugins = discovery.installed() | {"noughts": Plugin(Noughts, web=folder)}
        monkeypatch.setattr("fragata_client.browser.installed", lambda: plugins)
        monkeypatch.setattr(discovery, "failures", {})

    return write


async def sit_down(visit, url, **device):
    page = await visit(url, **device)
    await button(page, "Take the seat").click()
    return page


class Stage:
    """A page whose states come from the test, for shapes of board that no game here has."""

    def __init__(self):
        self.moves, self.socket, self.state = [], None, None

    async def open(self, visit, server, about=None, **fields):
        page = await visit("about:blank", SMALL_PHONE)
        info = {"texts": {}, "options": [], "plain_board": True, "quick": False} | (about or {})
        await page.route("**/about", lambda route: route.fulfill(json=info))
        await page.route_web_socket("**/ws", self._connected)
        seats = {
            seat: {"name": name, "computer": False} for seat, name in [("a", "Ana"), ("b", "Bo"), ("c", "Cy")]
        }
        self.state = {"type": "state", "code": "ABCDEF", "game": "odd", "status": "playing", "you": "a"}
        self.state |= {"seats": seats, "open": [], "offered": [], "kind": "table", "can": ["move"]} | fields
        await page.goto(f"{server.url}/r/ABCDEF")
        return page

    def show(self, **fields):
        self.state |= fields
        self.socket.send(json.dumps(self.state))

    def _connected(self, socket):
        self.socket = socket
        socket.on_message(lambda text: self._heard(json.loads(text)))

    def _heard(self, message):
        self.show()
        if message["type"] == "move":
            self.moves.append(message["move"])
            self.socket.send(json.dumps({"type": "ok", "id": message["id"]}))


async def test_a_game_with_no_card_is_played_by_touch_and_by_keys_to_a_rematch(visit, still):
    server, _ = still
    ana = await visit(server.url, SMALL_PHONE)
    await button(noughts_card(ana), "Set up a room").click()
    await ana.get_by_role("spinbutton").fill("90")
    await check_screen(ana, "plain-options")
    await button(ana, "Open the room").click()
    await expect(ana.locator(".seats .tag")).to_have_text("you")
    bo = await sit_down(visit, ana.url)
    await expect(ana.locator(".plain .status")).to_contain_text("Your turn")
    await expect(ana.get_by_role("timer")).to_be_visible()
    await expect(bo.locator(".plain .status")).to_contain_text("Waiting for")
    watcher = await visit(ana.url)
    await expect(square(watcher, 1, 1)).to_be_disabled()

    await square(bo, 1, 1).focus()
    for column, keys in [(1, ["ArrowDown"]), (2, ["ArrowRight"])]:
        await square(ana, 1, column).tap()
        await expect(square(bo, 2, column)).to_be_enabled()
        await expect(bo.locator(".plain .status")).to_contain_text("Your turn")
        for key in [*keys, "Enter"]:
            await bo.keyboard.press(key)
        await expect(square(ana, 2, column)).to_have_text(re.compile("o", re.IGNORECASE))
        await expect(square(bo, 2, column)).to_be_focused()
    await check_screen(ana, "plain-board")
    assert await fits_the_screen(ana)
    await square(ana, 1, 3).tap()
    await expect(ana.get_by_role("heading", name="You win!")).to_be_in_viewport()
    await expect(watcher.locator(".ending")).to_contain_text("wins.")
    first = code_of(ana)
    await button(ana, "Rematch").tap()
    await button(bo, "Accept the rematch").click()
    await ana.wait_for_url(lambda url: first not in url)
    await expect(square(ana, 1, 1)).to_be_empty()
    await ana.goto(server.url)
    await from_menu(ana, "Your finished games")
    await expect(ana.get_by_role("dialog").get_by_role("link")).to_contain_text("Noughts")


async def test_choices_act_once_on_a_double_tap_and_keep_the_focus(visit, server):
    stage, choices = Stage(), [{"label": "<b>Stay</b>", "move": 1}, {"label": {"key": "roll"}, "move": 0}]
    texts = {"es": {"roll": "Tirar", "web.your_turn": "Mine", "pot": "Bote"}, "en": {"pot": "Pot: {n}"}}
    board = {"lines": [{"key": "pot", "values": {"n": 7}}, {"key": "constructor"}], "choices": choices}
    page = await stage.open(visit, server, {"texts": texts}, board=board, awaited=["a"])
    await expect(page.locator(".plain-lines p")).to_have_text(["Pot: 7", "constructor"])
    await expect(page.locator(".plain .status")).to_have_text("Your turn")
    await expect(button(page, "<b>Stay</b>")).to_be_visible()
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)
    await button(page, "Tirar").dblclick(delay=50)
    await page.clock.resume()
    await expect(button(page, "Tirar")).to_be_enabled()
    assert stage.moves == [0]
    stage.show(board={}, awaited=["b", "c"])
    await expect(page.locator(".plain .status")).to_have_text("Waiting for Bo and Cy")
    stage.show(board=board, awaited=["a"])
    await expect(button(page, "Tirar")).to_be_focused()

    # A second choice, made before the first is answered, was meant for the same turn and is dropped.
    await page.locator(".plain-choices button").evaluate_all("all => all.forEach(each => each.click())")
    await expect(page.locator(".plain-choices .sent")).to_have_count(0)
    assert stage.moves == [0, 1]


async def test_a_big_grid_a_fault_and_ranks_fit_a_small_phone(visit, server):
    stage = Stage()
    page = await stage.open(visit, server, board={"grid": [[{"move": 1}] * 19] * 19}, fault="computer")
    await expect(page.locator(".fault")).to_contain_text("The computer player has failed")
    await expect(square(page, 1, 19)).to_be_in_viewport(ratio=1)
    result = {"winner": "c", "reason": "out_of_cards", "ranks": {"a": 2, "b": 2, "c": 1}}
    stage.show(status="over", result=result, can=[], fault=None, board={"grid": [[{"text": "x"}] * 2]})
    await expect(page.locator(".ranks li")).to_have_text(["1. Cy", "2. Anayou", "2. Bo"])
    await expect(page.locator(".ending")).to_contain_text("Out of cards")
    await expect(page.locator(".fault")).to_be_empty()
    await check_screen(page, "plain-ranks")
    for asked, words in [
        ("a", "Waiting for Bo and Cy to accept…"),
        ("bc", "Ready for a rematch: Bo and Cy."),
    ]:
        stage.show(can=["rematch"], rematch=list(asked))
        await expect(page.locator(".asked")).to_have_text(words)
    stage.show(you=None, owner=True)
    await expect(button(page, "Play again")).to_be_visible()
    await check_screen(page, "table-rematch")


async def test_a_game_with_neither_board_says_so(visit, server):
    page = await Stage().open(visit, server, {"plain_board": False})
    await expect(page.get_by_text("This game has no board for the browser.")).to_be_visible()


async def test_each_type_of_option_reaches_the_server_as_that_type(visit, still):
    options = [
        {"name": "misere", "type": "switch", "default": True},
        {"name": "piles", "type": "choice", "default": 3, "choices": [3, 5]},
        {"name": "size", "type": "integer", "default": 7, "min": 1, "max": 9},
        {"name": "seconds", "type": "number", "default": None},
        {"name": "visibility", "type": "text", "default": "fog"},
    ]
    info = {"texts": {"en": {"noughts.option.piles.5": "Five"}}, "options": options, "plain_board": True}
    page = await visit("about:blank")
    await page.route("**/about", lambda route: route.fulfill(json=info))
    await page.goto(still[0].url)
    await button(page, "Set up a room").click()
    await page.get_by_label("Misere").uncheck()
    await page.get_by_label("Piles").select_option(label="Five")
    async with page.expect_request(lambda sent: sent.method == "POST" and "rooms" in sent.url) as asked:
        await button(page, "Open the room").click()
    chosen = {"misere": False, "piles": 5, "size": 7, "visibility": "fog"}
    assert (await asked.value).post_data_json == {"game": "noughts", "options": chosen, "listed": True}


async def test_the_manuals_board_plays_and_its_pictures_are_served(visit, start_still, install):
    install(EXAMPLE | {"mark.PNG": "a picture"})
    async with start_still() as (server, _):
        ana = await visit(server.url)
        picture = await ana.evaluate(
            "new URL('games/noughts/mark.PNG', document.querySelector('script').src).href"
        )
        assert (await ana.request.get(picture)).headers["content-type"].startswith("image/png")
        await button(noughts_card(ana), "Play").click()
        await expect(ana.locator(".seats .tag")).to_have_text("you")
        await sit_down(visit, ana.url)
        await button(ana, "Centre").click()
        await expect(ana.get_by_text("....x....")).to_be_visible()


@pytest.mark.parametrize(
    "files",
    [
        {"card.js": "export default {"},
        {"card.js": "export default {picture: 'x.png', starts: 3, load: () => import('./missing.js')}"},
        EXAMPLE
        | {"board.js": "export const board = () => Object.assign(new Image(), {async show() { oops }})"},
    ],
    ids=["card does not parse", "card is wrong and board is missing", "board throws"],
)
async def test_a_broken_card_or_board_gives_way_to_the_plain_one(visit, start_still, install, files):
    install(files)
    async with start_still() as (server, _):
        ana = await visit(server.url)
        await expect(button(ana, "Play the computer")).to_be_visible()
        await button(noughts_card(ana), "Play").click()
        await expect(ana.locator(".seats .tag")).to_have_text("you")
        bo = await sit_down(visit, ana.url)
        await square(ana, 2, 2).click()
        await expect(square(bo, 2, 2)).not_to_be_empty()
    assert {fault.partition(":")[0] for fault in visit.faults} == {"The browser code of noughts failed"}
    visit.faults.clear()


def test_a_browser_folder_with_no_card_is_noted_and_left_out(install):
    install({"board.js": ""})
    files = web_files()
    assert b'data-cards="frigates life hangman melee"' in files["index.html"]
    assert "games/noughts/board.js" not in files
    assert "no card.js" in str(discovery.failures["noughts", "browser board"])


async def test_the_computer_is_one_tap_away_and_lines_name_players(visit, start_still):
    async with start_still({"cards": cards.PLUGIN}) as (server, _):
        page = await visit(server.url, SMALL_PHONE)
        await button(page.get_by_role("article", name="Cards"), "Play the computer").click()
        await expect(page.locator(".plain-players")).to_contain_text("Middling (computer)")
        name = await page.locator(".plain-players span").first.inner_text()
        await expect(page.locator(".plain-lines p")).to_have_text([f"{name} has yet to show."])
