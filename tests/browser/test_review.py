"""Frigates' clocks, draws, hints and review in the browser."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, button, check_screen, code_of, fits_the_screen
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD, RAIDER, duel_result

SPANISH_PHONE = {"device": PHONE, "locale": "es-ES"}


async def check(page, name):
    await check_screen(page, name)
    assert await fits_the_screen(page), name


async def timed_duel(visit, server, wire):
    """A Spanish phone in the shipyard of a one-minute game, and its opponent, who has built."""
    page = await visit(server.url, **SPANISH_PHONE)
    await button(page, "Retar a alguien").click()
    await page.get_by_role("radio", name="Astillero").check()
    await page.get_by_label("Reloj").select_option(label="1 min + 3 s")
    await page.locator("dialog .primary").click()
    await expect(page.locator(".seats .tag")).to_be_visible()
    ben = await wire.join(code_of(page), await wire.player("Ben"))
    await ben.do("sit")
    await ben.do("move", move={"build": IRONCLAD})
    return page, ben


async def test_draws_are_declined_and_a_game_is_lost_on_the_clock(visit, still):
    server, wire = still
    page, ben = await timed_duel(visit, server, wire)
    await expect(page.get_by_role("timer")).to_contain_text("1:")
    await check(page, "timed-shipyard")
    await button(page, "Botar el barco").click()
    if (await ben.until(lambda state: state["view"]["to_move"]))["view"]["to_move"] == "east":
        await ben.do("move", move={"turn": 1, "orders": []})
    await expect(page.locator(".west .clock.running:not(.low)")).to_be_visible()
    await expect(page.locator(".east .clock:not(.running)")).to_contain_text("1:0")
    server.services.clock.advance(42)
    await ben.do("move", move={"draw": True})
    await expect(page.locator(".offer")).to_contain_text("Ben ofrece tablas.")
    await expect(page.locator(".west .clock.low")).to_be_visible()
    await check(page, "low-time")
    await button(page, "Rechazar").click()
    await ben.until(lambda state: not state["view"]["draw_offer"])
    await button(page, "½ Tablas").click()
    await button(page, "Ofrecer tablas").click()
    await ben.until(lambda state: state["view"]["draw_offer"])
    await ben.do("move", move={"draw": False})
    await expect(page.locator(".offer")).to_have_text("Ben ha rechazado las tablas.")
    await check(page, "declined")
    server.services.clock.advance(19)
    await expect(page.locator(".ending")).to_contain_text("Se agotó el tiempo.")
    await expect(page.locator(".west .clock")).to_have_text("0")
    await check(page, "timeout")
    assert (await ben.until(lambda state: state["result"]))["result"] == duel_result("east", "timeout")
    await page.reload()
    await expect(page.locator(".ending")).to_contain_text("Se agotó el tiempo.")
    await button(page, "Revancha").click()
    await ben.ws.close()
    await eventually(lambda: "east" in server.context.registry.loaded[code_of(page)].absences())
    server.services.clock.advance(5)
    await expect(page.locator(".ending")).to_contain_text("Ben ha salido de la sala.")
    await check(page, "left")
    await button(page, "Analizar la partida").click()
    await expect(page.locator(".comment p").first).to_contain_text("Se agotó el tiempo.")
    await check(page, "review-result")


async def test_a_draw_is_taken_back_then_agreed_and_a_rematch_accepted_from_the_review(visit, still):
    page, ben = await timed_duel(visit, *still)
    await button(page, "Botar el barco").click()
    await button(page, "½ Tablas").click()
    await button(page, "Ofrecer tablas").click()
    await ben.until(lambda state: state["view"].get("draw_offer") == "west")
    await button(page, "Retirar").click()
    await ben.until(lambda state: not state["view"]["draw_offer"])
    await ben.do("move", move={"draw": True})
    await button(page, "Aceptar").click()
    await expect(page.locator(".ending")).to_contain_text("Por acuerdo")
    await button(page, "Analizar la partida").click()
    await expect(page.locator(".comment")).to_contain_text("Ben no dejó escapar nada.")
    await button(page, "Resultado").click()
    await expect(page.locator(".ending")).to_contain_text("Por acuerdo")
    await button(page, "Analizar la partida").click()
    await ben.do("rematch")
    await button(page, "Aceptar la revancha").click()
    await expect(page.get_by_text("Disparar termina tu turno.")).to_be_visible()


async def test_one_tap_plays_the_captain_last_chosen(visit, server):
    page = await visit(server.url, **SPANISH_PHONE)
    await button(page, "Elegir nivel").click()
    await page.locator("[value=officer]").check()
    await check_screen(page, "captains")
    await page.locator("dialog .primary").click()
    await expect(page.locator(".crews")).to_contain_text("Oficial")
    await page.goto(server.url)
    await button(page, "Contra el ordenador").click()
    await expect(page.locator(".crews")).to_contain_text("Oficial")


async def blundered(wire):
    """A finished game whose second turn passes up a shot that would have sunk the enemy."""
    code, first, second = await wire.battle(RAIDER, RAIDER)
    await first.do("move", move={"turn": 1, "orders": ["forward"] * 6})
    await second.do("move", move={"turn": 2, "orders": ["left"]})
    await second.do("resign")
    return code, second.state["seats"][second.state["you"]]["name"]


@pytest.mark.parametrize(
    ("options", "lost"),
    [
        (SPANISH_PHONE, "dejó escapar la victoria"),
        ({"device": DESKTOP, "color_scheme": "dark"}, "threw away a win"),
    ],
)
async def test_a_review_finds_a_blunder_and_a_hint_wins_from_there(visit, server, wire, options, lost):
    code, culprit = await blundered(wire)
    page = await visit(f"{server.url}/r/{code}", **options)
    await expect(page.locator(".ending h2")).to_be_visible()
    await check(page, "reopened")
    await page.locator("button.review").click()
    await expect(page.locator(".turns button")).to_have_count(4)
    await check(page, "review-start")
    await page.keyboard.press("End")
    await expect(page.locator(".ways .primary")).to_be_disabled()
    await page.keyboard.press("ArrowLeft")
    await expect(page.locator(".comment")).to_contain_text(f"{culprit} {lost}")
    await expect(page.locator(".turns [aria-current=true] .mistake")).to_be_visible()
    await expect(page.locator(".advice .hit")).to_have_text("−1")
    await check(page, "review-blunder")
    async with page.expect_download() as download:
        await page.locator(".ways .bare").click()
    assert "Result:" in (await (await download.value).path()).read_text()
    await expect(page.locator(".better + .forecast")).to_contain_text(culprit)
    await page.locator(".ways .primary").click()
    await expect(page.locator("dialog label:has(:checked)")).to_contain_text(culprit)
    await check_screen(page, "try")
    await page.locator("dialog .primary").click()
    await expect(page.locator(".status.yours")).to_be_visible()
    await (page.locator(".ask button").click() if "locale" in options else page.keyboard.press("g"))
    await expect(page.locator(".chart .hit")).to_have_text("−1")
    await check(page, "hint")
    await page.keyboard.press("Enter")
    await expect(page.locator(".ending h2")).to_have_text(
        "¡Has ganado!" if "locale" in options else "You win!"
    )


async def test_a_review_that_was_refused_can_be_asked_for_again(visit, server, wire):
    code, _ = await blundered(wire)
    page = await visit(server.url)
    busy = {"code": "unavailable", "message": "The server is busy."}
    await page.route("**/ask/review", lambda route: route.fulfill(status=503, json=busy), times=1)
    await page.goto(f"{server.url}/r/{code}")
    await button(page, "Review the game").click()
    await expect(page.locator(".comment")).to_contain_text("The server is busy.")
    await button(page, "Try again").click()
    await button(page, "Next mistake").click()
    await expect(page.locator(".comment")).to_contain_text("Better:")


async def test_a_phone_that_comes_late_has_the_whole_log_and_no_false_time_without_a_link(visit, start_still):
    async with start_still() as (server, wire):
        code, *captains = await wire.battle(clock={"seconds": 600})
        for turn in range(1, 6):
            await captains[(turn - 1) % 2].do("move", move={"turn": turn, "orders": ["left"]})
        page = await visit(f"{server.url}/r/{code}", PHONE)
        await button(page, "Log").click()
        await captains[1].do("move", move={"turn": 6, "orders": []})
        await expect(page.locator("dialog li")).to_contain_text([f"{turn}. " for turn in range(6, 0, -1)])
        await check_screen(page, "log")
        await page.keyboard.press("Escape")
        await page.clock.install()
    await expect(page.locator(".link-state")).to_contain_text("time may be running")
    await page.clock.fast_forward(120_000)
    await check_screen(page, "stopped")
    assert await page.get_by_role("timer").inner_text() == "?"


async def test_the_shipyard_s_clock_warns_of_nothing_once_the_battle_has_begun(visit, still):
    server, wire = still
    token = await wire.player()
    code = await wire.room(token, clock={"seconds": 300})
    ben = await wire.join(code, token)
    await ben.do("sit")
    page = await visit(server.url)
    await page.clock.install()
    await page.goto(f"{server.url}/r/{code}")
    await page.locator(".panel .primary").click()
    await ben.until(lambda state: state["status"] == "playing")
    await ben.do("move", move={"build": IRONCLAD})
    await button(page, "Launch the ship").click()
    await expect(page.locator(".clock.running")).to_be_visible()
    await expect(page.locator(".plate")).to_have_count(2)
    await page.clock.fast_forward(80_000)
    assert "short of time" not in await page.locator("body").text_content()
