"""The lobby's small boards, following the best game, and turns that come faster than anyone can read."""

import json
import re

from playwright.async_api import expect

from tests.rooms.test_melee import fleet
from tests.support.browser import PHONE, button, check_screen

SPANISH_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}, "locale": "es-ES"}
#: From now on, each position that a chart is drawn in.
RECORD_POSITIONS = """() => {
  window.positions = [];
  new MutationObserver(() => {
    const now = document.querySelector(".chart").ariaLabel;
    if (now !== positions.at(-1)) positions.push(now);
  }).observe(document.body, {subtree: true, attributeFilter: ["aria-label"]});
}"""


async def spin(captains, turns):
    for turn in range(1, turns + 1):
        await captains[(turn - 1) % 2].do("move", move={"turn": turn, "orders": ["left"]})


async def test_the_lobby_shows_every_kind_of_game_on_one_socket(visit, still):
    _, wire = still
    await wire.battle(listed=True)
    await fleet(wire, 4, listed=True)
    await wire.seated("noughts", listed=True)
    for game, options in (("life", {}), ("hangman", {"words": ["secreto"]})):
        code = await wire.room(token := await wire.player(), game, listed=True, **options)
        await (await wire.join(code, token)).do("sit")
    still[0].services.clock.advance(1)
    page = await visit("about:blank", SPANISH_PHONE)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url.rpartition("/api")[2]))
    await page.goto(wire.url)
    await page.locator(".account").scroll_into_view_if_needed()
    await expect(page.locator(".live-boards .watched")).to_have_count(5)
    await expect(page.locator(".live-boards .afloat")).to_have_count(4)
    await expect(page.locator(".live-boards td")).to_have_count(9)
    await expect(page.locator(".hangman-slots")).to_have_text("")
    await page.locator(".live-boards").scroll_into_view_if_needed()
    await check_screen(page, "live-boards")
    assert sockets == ["/live/ws"]


async def test_one_tap_shows_a_game_that_bots_have_finished_and_then_the_next(visit, still):
    server, wire = still
    _, *captains = await wire.battle(listed=True)
    await spin(captains, 3)
    await captains[0].do("resign")
    server.services.clock.advance(1)
    page = await visit(server.url, locale="es-ES")
    await expect(page.locator(".live-boards .chart")).to_be_visible()
    sizes = await page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert sum(sizes) < 120_000
    await page.get_by_role("link", name="Ver la mejor partida").click()
    await expect(button(page, "Ponerse al día (2)")).to_be_visible()
    assert not await page.locator(".watched-verdict").inner_text()
    await expect(page.locator(".watched-verdict")).to_contain_text("Gana")
    await fleet(wire, 3, listed=True)
    server.services.clock.advance(1)
    await expect(page.locator(".afloat")).to_have_count(3)
    await page.set_viewport_size(SPANISH_PHONE["viewport"])
    await check_screen(page, "following")


async def test_a_watcher_who_is_sent_only_the_last_state_sees_every_turn_before_the_result(visit, still):
    server, wire = still
    code, *captains = await wire.battle()
    page = await visit("about:blank", PHONE)

    def lose_the_middle(socket):
        def pass_on(text):
            message = json.loads(text)
            if message["type"] != "state" or message["result"] or message["view"]["turn"] == 1:
                socket.send(text)

        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket(re.compile("/ws$"), lose_the_middle)
    await page.goto(f"{server.url}/r/{code}")
    await expect(page.locator(".chart")).to_be_visible()
    await page.evaluate(RECORD_POSITIONS)
    await spin(captains, 5)
    await captains[0].do("resign")
    for captain in captains:
        await captain.do("rematch")
    await expect(page.locator(".catch-up")).to_be_visible()
    assert not await page.locator(".ending").count()
    await expect(page.locator(".ending")).to_be_visible()
    assert len(await page.evaluate("positions")) == 1 + 5
    rematch = (await captains[1].until(lambda state: "next" in state))["next"]
    await expect(page).to_have_url(re.compile(rematch))
