from datetime import UTC, datetime

from playwright.async_api import expect

from tests.support.browser import PHONE, button, check_screen

SMALL = {**PHONE, "viewport": {"width": 320, "height": 568}}


async def press(page, *keys):
    for key in keys:
        await page.keyboard.press(key)


async def test_a_puzzle_is_failed_tried_again_and_solved_with_hints(server, visit):
    page = await visit(server.url, SMALL, locale="es-ES")
    await page.get_by_role("button", name="Problemas").click()
    await expect(page.get_by_text("Resueltos: 0 de 30")).to_be_visible()
    await check_screen(page, "puzzles")
    await page.get_by_role("link", name="Que no te inutilice").click()
    status = page.locator(".status")
    await expect(status).to_contain_text("Húndelo en 2 turnos")
    await check_screen(page, "puzzle")

    await press(page, "d", "w", "a", "f", "Enter")
    await expect(page.locator(".ending")).to_contain_text("Te ha inutilizado.")
    await button(page, "Otro intento").click()
    await press(page, "ArrowRight", "ArrowRight", "f", "Enter")
    await expect(status).to_contain_text("¡Bien!")
    for words in ("Termina este turno en", "Estas son las órdenes"):
        await press(page, "g")
        await expect(page.locator(".hint")).to_contain_text(words)
    await press(page, "Enter")
    await expect(page.locator(".ending")).to_contain_text("Resueltos: 1 de 30")
    await button(page, "Siguiente problema").click()
    await expect(page.get_by_role("heading", name="18. Ciérrale el paso")).to_be_visible()


async def test_today_is_the_devices_own_day_and_an_old_link_leads_to_the_list(server, visit):
    server.context.puzzles.now = lambda: datetime(2027, 1, 1, 20, tzinfo=UTC)
    page = await visit("about:blank", timezone_id="Pacific/Auckland")
    await page.clock.set_fixed_time(server.context.puzzles.now())
    await page.goto(f"{server.url}/puzzles/frigates#2026-12-01")
    await expect(page.get_by_text("There is no puzzle")).to_be_visible()
    await expect(page.get_by_role("link", name="Today's puzzle")).to_have_attribute("href", "#2027-01-02")
