import asyncio
import re

import pytest
from playwright.async_api import expect

from fragata_client import Client
from fragata_server.rooms.model.seat_rules import GONE_AFTER
from tests.support.browser import DESKTOP, PHONE, button, check_screen, code_of, fits_the_screen, from_menu
from tests.support.captain import attack, fight
from tests.support.servers import stay_away
from tests.support.wire import IRONCLAD

KEYS = {"forward": "ArrowUp", "left": "ArrowLeft", "right": "ArrowRight", "fire": "f"}
#: How many notes the bell sounds.
RING = """async () => {
  const sound = await import(new URL("widgets/sound.js", document.querySelector("script").src));
  let notes = 0;
  const { start } = AudioScheduledSourceNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    notes++;
    start.call(this, when);
  };
  sound.play("bell");
  return notes;
}"""


async def challenge(visit, url, name="Ana", start="Shipyard", clock="No clock", **options):
    page = await visit(url, **options)
    await page.get_by_label("Your name").fill(name)
    await button(page, "Challenge a friend").click()
    await page.get_by_role("radio", name=start).check()
    await page.get_by_label("Clock").select_option(label=clock)
    await button(page, "Open the room").click()
    await expect(page.locator(".seats")).to_contain_text(name)
    return page


async def accept(visit, url, name="Ben", **options):
    page = await visit(url, **options)
    await page.get_by_label("Your name").fill(name)
    await button(page, "Take the seat").click()
    return page


async def launch(*pages):
    for page in pages:
        await button(page, "Launch the ship").click()
    for page in pages:
        await expect(page.locator(".chart")).to_be_visible()


async def plan(page, state):
    """Queue the turn of whoever is to move: by touch on a phone, else by keys."""
    await expect(page).to_have_title(re.compile("Your turn"))
    await expect(page.locator(".send")).to_have_text("Pass")
    if state.view["turn"] > 1:
        await expect(page.locator(".log li").first).to_contain_text(f"{state.view['turn'] - 1}.")
    for order in attack(state.view, state.view["to_move"])["orders"]:
        if page.viewport_size == PHONE["viewport"]:
            await page.locator(f"[data-order={order}]").tap(force=True)
        else:
            await page.keyboard.press(KEYS[order])


async def test_two_browsers_duel_before_a_watcher_through_a_reload_and_a_restart(visit, process):
    ana = await challenge(visit, process.url, "<b>Ana</b>")
    pages = {"west": ana, "east": await accept(visit, ana.url, device=PHONE)}
    await launch(*pages.values())
    watcher = await visit(ana.url, locale="es-ES")
    await expect(ana.get_by_label("1 watching")).to_be_visible()
    async with Client(process.url).join(code_of(ana)) as referee:
        async for state in referee.states():
            if state.status == "over":
                break
            page, turn = pages[state.view["to_move"]], state.view["turn"]
            if turn == 2:
                await page.reload()
            await plan(page, state)
            if turn == 3:
                process.kill()
                await expect(page.locator(".link-state")).to_contain_text("connection lost")
            await page.keyboard.press("Enter")
            if turn == 3:
                await expect(page.locator(".status")).to_have_text("Sending…")
                await asyncio.to_thread(process.start)
    assert state.result.reason == "sunk"
    for seat, page in pages.items():
        await expect(page.locator(".ending h2")).to_have_text(
            "You win!" if seat == state.result.winner else "You lose."
        )
    await expect(watcher.locator(".ending h2")).to_contain_text(state.seats[state.result.winner].name)
    await expect(watcher.locator(".plate.west strong")).to_have_text("<b>Ana</b>")
    for seat, ship in state.view["ships"].items():
        await expect(watcher.locator(f".chart > .{seat}[data-square={ship['square']}]")).to_be_visible()


async def test_a_browser_duels_the_python_client_with_its_turns_animated(visit, server):
    page = await challenge(visit, server.url, reduced_motion="no-preference")
    await page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.played = [];
      window.damage = 0;
      Element.prototype.animate = function (frames) {
        played.push(this.getAttribute("class"));
        if (this.matches(".hit")) damage += Number(this.textContent.slice(1));
        return animate.call(this, frames, 10);
      };
    }""")
    async with (await Client.login(server.url, "Bot")).join(code_of(page)) as bot:
        await bot.sit()
        fighting = asyncio.create_task(fight(bot, IRONCLAD))
        await launch(page)
        async for state in bot.states():
            if state.view["to_move"] == "west":
                await plan(page, state)
                await page.keyboard.press("Enter")
        end = await fighting
        assert end.result.reason == "sunk"
    await expect(page.locator(".ending")).to_contain_text("sunk")
    assert {"west yours", "east", "ball", "burst"} <= set(await page.evaluate("played.splice(0)"))
    await expect(page.locator(".log li").first).to_contain_text(re.compile("(Ana|Bot) sinks!"))
    lines = await page.locator(".log li").count()
    await from_menu(page, "Show the last turn again")
    await expect(page.locator(".chart > .sunk")).to_be_visible()
    await expect(page.locator("frigates-battle .plate[aria-current]")).to_have_count(0)
    assert "ball" in await page.evaluate("played.splice(0)")
    assert await page.locator(".log li").count() == lines
    await button(page, "Review the game").click()
    await page.locator(".turns button").nth(-2).click()
    await page.evaluate("played.length = damage = 0")
    await button(page, "Next turn").click()
    await expect(page.locator(".comment")).to_contain_text("sunk")
    assert "ball" in await page.evaluate("played")
    # The last shot is stronger than the armour left, and is labelled with what it took.
    assert await page.evaluate("damage") == end.view["last"][end.result.winner]["enemy"]["armour"]

    assert await page.evaluate(RING) == 2
    await from_menu(page, "Mute the sound")
    assert await page.evaluate(RING) == 0


async def against_the_computer(visit, url, **options):
    page = await visit(url, **options)
    await page.locator(".starts button").first.click()
    await page.locator("frigates-shipyard .primary").click()
    await expect(page.locator(".status.yours")).to_be_visible()
    return page


async def test_a_turn_is_planned_by_touch_with_a_ghost_undo_and_reasons(visit, server):
    page = await against_the_computer(visit, server.url, device=PHONE)
    box = await page.locator(".chart .sea").bounding_box()
    await page.touchscreen.tap(box["x"] + box["width"] * 0.25, box["y"] + box["height"] * 0.35)
    await expect(page.locator(".ghost")).to_have_attribute("data-square", "C4")
    await button(page, "Undo").tap()
    await expect(page.locator(".ghost")).to_have_attribute("data-square", "C5")
    await expect(button(page, "Fire")).to_be_disabled()
    await button(page, "Fire").tap(force=True)
    await expect(page.locator(".hint.problem")).to_contain_text("The enemy is")
    await button(page, "Send").tap()
    await expect(page.locator(".chart > .west.yours")).to_have_attribute("data-square", "C5")


async def test_a_silent_link_is_noticed_and_a_move_sent_into_it_survives_a_reload(visit, server, wire):
    page = await against_the_computer(visit, server.url)
    await page.clock.install()
    cut = False

    def relay(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda message: cut or upstream.send(message))
        upstream.on_message(lambda message: cut or socket.send(message))

    await page.route_web_socket("**/ws", relay)
    await page.reload()
    await expect(page.locator(".status.yours")).to_be_visible()
    cut = True
    await page.keyboard.press("ArrowUp")
    await page.keyboard.press("Enter")
    await page.clock.run_for(10_000)
    assert "connection lost" in await page.locator(".link-state").inner_text()
    cut = False
    await page.reload()
    await expect(page.locator(".chart > .west.yours")).to_have_attribute("data-square", "B5")
    assert (await wire.get(f"/api/rooms/{code_of(page)}/record")).count(". west F") == 1


async def test_a_second_tab_shares_the_seat_and_a_friend_takes_over_the_computer(visit, server):
    page = await against_the_computer(visit, server.url)
    twin = await page.context.new_page()
    await twin.set_viewport_size(PHONE["viewport"])
    await twin.goto(server.url)
    await expect(twin.get_by_role("link", name="Resume")).to_be_in_viewport()
    await twin.get_by_role("link", name="Resume").click()
    await expect(twin.locator(".status.yours")).to_be_visible()
    friend = await visit(page.url, PHONE)
    await from_menu(twin, "Let a friend take the computer's place")
    await button(twin, "Offer the seat").click()
    await button(friend, "A seat is free: take it").click()
    await friend.get_by_label("Your name").fill("Ben")
    await button(friend, "Take the seat").click()
    await expect(page.locator(".plate.east strong")).to_have_text("Ben")


async def test_the_owner_hands_a_seat_back_to_a_browser_that_lost_its_token(visit, still):
    server, _ = still
    ana = await challenge(visit, server.url)
    ben = await accept(visit, ana.url)
    await launch(ana, ben)
    await ben.evaluate("localStorage.clear()")
    await ben.reload()
    await stay_away(server, ana.url.rpartition("/")[2], GONE_AFTER)
    await expect(ana.locator(".plate.east")).to_contain_text("away")
    await from_menu(ana, "Hand back the seat of Ben")
    await button(ana, "Offer the seat").click()
    await button(ben, "A seat is free: take it").click()
    await button(ben, "Take the seat").click()
    await expect(ben.locator(".plate.east")).to_contain_text("you")


@pytest.mark.parametrize(
    ("device", "locale", "scheme"), [(PHONE, "es-ES", "light"), (DESKTOP, "en-GB", "dark")]
)
async def test_every_screen_is_accessible_and_fits(visit, server, wire, device, locale, scheme):
    await wire.seated(listed=True)
    page = await visit(server.url, device, locale=locale, color_scheme=scheme)
    await expect(page.locator(".rooms li")).to_contain_text("Ana · Ben")
    await check_screen(page, "lobby")
    if device is PHONE:
        await button(page, "Salas para jugar o mirar 1").tap()
    await expect(page.locator(".rooms li")).to_be_in_viewport()
    for opener, name in [(".game-card > .bare", "help"), (".top > .bare:last-child", "menu")]:
        await page.locator(opener).first.click()
        await expect(page.get_by_role("dialog")).to_be_visible()
        await check_screen(page, name)
        assert await fits_the_screen(page, "dialog")
        await page.keyboard.press("Escape")
    await page.locator(".starts button").nth(1).click()
    await check_screen(page, "challenge")
    await page.locator("[name=start][value=shipyard]").check()
    await page.locator("dialog .primary").click()
    await expect(page.locator(".seats .tag")).to_be_visible()
    await check_screen(page, "waiting")
    east = await wire.join(code_of(page), await wire.player("Ben"))
    await east.do("sit")
    await east.do("move", move={"build": IRONCLAD})
    await expect(page.locator(".presets")).to_be_visible()
    await check_screen(page, "shipyard")
    assert await fits_the_screen(page)
    await page.locator("frigates-shipyard .primary").click()
    if (await east.until(lambda state: state["view"]["to_move"]))["view"]["to_move"] == "east":
        await east.do("move", move=attack(east.state["view"], "east"))
    await expect(page.locator(".status.yours")).to_be_visible()
    for key in ("ArrowUp", "ArrowUp", "ArrowRight"):
        await page.keyboard.press(key)
    await check_screen(page, "battle")
    assert await fits_the_screen(page)
    await east.do("resign")
    await expect(page.locator(".ending")).to_be_visible()
    await check_screen(page, "ending")
    assert (await page.goto(server.url + "/r/nosuch")).status == 404
    await expect(page.get_by_role("main")).to_contain_text("NOSUCH")
    await check_screen(page, "unknown")


async def test_an_even_start_has_no_shipyard_and_a_key_or_a_tap_marks_the_danger(visit, server):
    ana = await challenge(visit, server.url, start="Even start", clock="10 min + 10 s")
    ben = await visit(ana.url, PHONE)
    await expect(ben.locator(".terms")).to_have_text("Even start · Single shot · 10 min + 10 s")
    await button(ben, "Take the seat").tap()
    for page in (ana, ben):
        await expect(page.locator(".danger .hatching")).to_have_attribute("d", "")
    await ana.keyboard.press("e")
    await button(ben, "Danger").tap()
    await check_screen(ben, "danger")
    await ben.reload()
    for page in (ana, ben):
        await expect(page.locator(".danger .hatching")).to_be_visible()
