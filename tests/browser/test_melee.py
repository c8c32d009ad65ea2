"""Melee in the browser."""

import json
import re
from random import Random

import msgspec
from playwright.async_api import expect

from fragata_shared.frigates.builds import FULL_BUILDS
from fragata_shared.frigates.sailing import ORDERS
from fragata_shared.melee.beats import play_round
from fragata_shared.melee.sea import SQUARE, Sea
from fragata_shared.melee.wire import Ship
from tests.support.browser import PHONE, button, check_screen, code_of, fits_the_screen, from_menu, until_true

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
#: The storm sinks her in its first round.
FRAIL = {"actions": 6, "armour": 1, "power": 4, "range": 4}

SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
PREVIEW = """async (cases) => {
  const rules = await import(new URL("games/melee/rules.js", document.querySelector("script").src));
  return JSON.stringify(JSON.parse(cases).map(([sea, ship, orders]) =>
    rules.course(sea, ship, orders).slice(1).map((step, n) =>
      [step.square, step.heading, rules.ring(sea, step.square),
       orders[n] === "fire" ? rules.lanes(sea, step) : []])));
}"""
PLAYED_BACK = """async (rounds) => {
  const rules = await import(new URL("games/melee/rules.js", document.querySelector("script").src));
  return JSON.stringify(JSON.parse(rounds).map((round) => rules.momentsOf(round).at(-1).after));
}"""


async def test_the_preview_and_the_playback_agree_with_the_python_rules(visit, server):
    chance, cases, expected, rounds, ends = Random(1), [], [], [], []
    for _ in range(300):
        size = chance.choice([10, 14])
        start, *islands = chance.sample([SQUARE[col, row] for col in range(size) for row in range(size)], 20)
        sea, orders = Sea(size, tuple(islands)), chance.choices(list(ORDERS), k=6)
        ship = Ship(start, chance.choice("NESW"), 5, chance.choice(FULL_BUILDS))
        cases.append((sea, ship, orders))
        beats = play_round(sea, 1, {"1": ship}, {"1": orders})[1].beats
        end, played = play_round(sea, chance.choice([1, 20]), {"1": ship}, {"1": orders})  # 20 has a storm
        rounds.append(played)
        ends.append(end)
        poses = [(beat.ships["1"], [shot.lane for shot in beat.shots]) for beat in beats]
        expected.append([[at.square, at.heading, sea.ring(at.square), lanes] for at, lanes in poses])
    page = await visit(server.url)
    assert json.loads(await page.evaluate(PREVIEW, msgspec.json.encode(cases).decode())) == expected
    assert any(played.battered for played in rounds)
    shown = await page.evaluate(PLAYED_BACK, msgspec.json.encode(rounds).decode())
    assert json.loads(shown) == json.loads(msgspec.json.encode(ends))


async def test_a_draft_outlasts_a_reload_and_a_locked_phone_and_is_sealed_in_time(visit, still):
    server, wire = still
    code = await wire.room(token := await wire.player("Ana"), "melee", islands=False)
    ana = await wire.join(code, token)
    await ana.do("sit")
    page = await visit("about:blank", SMALL_PHONE, locale="es")
    await page.clock.install()
    await page.goto(f"{server.url}/r/{code}")
    await page.locator("form .primary").tap()
    await ana.until(lambda state: state["status"] == "playing")
    await ana.do("move", move={"build": FRAIL})
    await page.locator("frigates-shipyard .primary").tap()
    for order in ("forward", "fire"):
        await page.locator(f"[data-order={order}]").tap()
    await page.reload()
    await expect(page.locator(".chart .beat")).to_have_text(["2", "2"])
    await check_screen(page, "melee-plan")
    assert await fits_the_screen(page)

    await page.clock.fast_forward(29_000)
    await ana.until(lambda state: state["view"]["sealed"] == ["2"])
    await expect(page.locator(".send")).to_have_text("Selladas")
    await page.keyboard.press("Backspace")
    await button(page, "Cambiar").tap()
    await expect(page.locator(".send")).to_have_text("Selladas")
    await page.keyboard.press("ArrowLeft")
    state = await ana.do("move", move={"round": 1, "orders": []})
    assert state["view"]["last"]["orders"]["2"] == ["forward"]
    await expect(page.locator(".toasts")).to_contain_text("Valieron las órdenes anteriores")
    await expect(page.locator(".status.yours")).to_contain_text("Ronda 2")
    await expect(page.locator(".chart .ghost")).to_have_count(0)

    await page.locator("[data-order=left]").tap()
    await page.locator(".chart .reachable").first.tap(force=True)  # the square straight ahead
    # A locked phone seals its plan, and on waking asks how much time is really left.
    await page.evaluate(SET_HIDDEN, True)
    await ana.until(lambda state: state["view"]["round"] == 2 and state["view"]["sealed"] == ["2"])
    await page.clock.fast_forward(6000)
    server.services.clock.advance(25)
    await page.evaluate(SET_HIDDEN, False)
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[0-7]$"), timeout=10_000)
    state = await ana.do("move", move={"round": 2, "orders": []})
    assert state["view"]["last"]["orders"]["2"] == ["left", "forward"]


async def test_the_log_and_the_replay_name_each_rounds_own_captain_and_who_resigned(visit, server, wire):
    token = await wire.player("Ana")
    code = await wire.room(token, "melee", computers=["cadet"], round_seconds=None, islands=False)
    ana, eva = await wire.join(code, token), await wire.join(code, await wire.player("Eva"))
    await ana.do("sit")
    await ana.do("move", move={"build": FRAIL | {"armour": 8, "power": 1, "range": 1, "actions": 5}})
    await ana.until(lambda state: state["view"]["sealed"])
    await ana.do("move", move={"round": 1, "orders": []})
    await ana.do("open_seat", seat="2")
    await eva.do("sit")
    await eva.do("resign")
    page = await visit(f"{server.url}/r/{code}")
    await button(page, "Replay the game").click()
    await expect(button(page, "Pause")).to_be_visible()
    await page.keyboard.press("End")
    await expect(page.locator("melee-replay .caption")).to_contain_text("Eva resigns.")
    await expect(page.locator("melee-replay .fleet strong")).to_have_text(["Ana", "Cadet"])
    await button(page, "Result").click()
    await from_menu(page, "Log")
    await expect(page.locator(".log p").last).to_have_text("Eva resigns.")


async def test_a_host_sees_every_round_before_the_podium_and_then_the_replay(visit, server, wire):
    host = await visit(server.url)
    await host.locator(".variant", has_text="Melee").click()
    await button(host, "Play with friends").click()
    await host.locator("[name=ships]").select_option("3")
    await host.get_by_label("I only host").check()
    await check_screen(host, "melee-form")
    await button(host, "Open the room").click()
    await expect(host.locator(".gathering .qr")).to_be_in_viewport()
    captains = [await wire.join(code_of(host), await wire.player(name)) for name in ("<b>Ana", "Bo", "Cy")]
    for captain in captains[:2]:
        await captain.do("sit")
    # The last seat is open only once the host's page has given it up.
    await captains[2].until(lambda state: state["seats"]["2"] and "sit" in state["can"])
    await captains[2].do("sit")
    await expect(host.locator(".melee-yard .start")).to_have_count(3)
    for armour, captain in zip((3, 2, 1), captains, strict=True):
        await captain.do("move", move={"build": FRAIL | {"armour": armour, "range": 1}})
    await expect(host.locator(".afloat")).to_have_count(3)
    newcomer = await visit(host.url)
    await expect(newcomer.locator(".afloat")).to_have_count(3)
    sizes = await newcomer.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 120_000
    await newcomer.close()
    # Animations stand still, so the page stays in the first round however slow the test is.
    await host.evaluate(
        """() => {
          const { animate } = Element.prototype;
          Element.prototype.animate = function (frames) { return animate.call(this, frames, 1e9) };
        }"""
    )
    for number in range(1, 6):  # all hold on the edge, until the storm has sunk two
        for captain in captains[: 3 if number < 5 else 2]:
            state = await captain.do("move", move={"round": number, "orders": []})
    assert state["result"]["ranks"] == {"1": 1, "2": 2, "3": 3}
    await until_true(host, "document.querySelector('melee-battle').room.state.result")
    await expect(host.locator(".round-bar .status")).to_contain_text("Round 1")
    await expect(host.locator(".ending, .wreck")).to_have_count(0)
    await button(host, "Skip").click()
    await expect(host.locator(".podium strong")).to_have_text(["<b>Ana", "Bo", "Cy"])
    await expect(host.get_by_role("log")).to_contain_text("Round 4. Storm: The storm hits")
    await check_screen(host, "melee-podium")
    assert await fits_the_screen(host)
    await button(host, "Replay the game").click()
    await expect(button(host, "Pause")).to_be_visible()
    await host.keyboard.press("End")
    await expect(host.locator("melee-replay .caption")).to_contain_text("Bo sinks!")
    await host.keyboard.press("Home")
    await expect(host.locator(".afloat")).to_have_count(3)
