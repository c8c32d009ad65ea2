"""A members' server, as people at phones meet it."""

from playwright.async_api import expect

from fragata_client import Client
from tests.support.browser import PHONE, button, check_screen, code_of, until_true

CODE, ADMIN = "ábrete sésamo+1", "admin-token-0123456789"


async def test_one_tap_on_an_invitation_lets_someone_in_for_good_and_no_address_holds_the_code(
    visit, start_still
):
    async with start_still(members_code=CODE, admin_token=ADMIN) as (server, wire):
        link = (await wire.get("/api/admin/invitation", ADMIN))["url"]
        page, asked = await visit("about:blank", PHONE), []
        page.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
        await page.goto(link)
        await button(page, "Challenge a friend").click()
        assert page.url == f"{server.url}/"
        await button(page, "Open the room").click()
        await expect(page.locator(".qr")).to_be_visible()
        await until_true(page, "() => document.querySelector('.qr').naturalWidth")
        assert asked and not [each for each in asked if "samo" in each]

        refused = server.context.metrics.refusals.copy()
        await page.reload()
        await expect(page.locator(".qr")).to_be_visible()
        assert server.context.metrics.refusals == refused


async def test_a_stranger_with_a_rooms_link_is_asked_for_the_code_and_then_finds_the_room(visit, start_still):
    async with start_still(members_code=CODE, admin_token=ADMIN) as (server, wire):
        ana = await Client.login(server.url, "Ana", members_code=CODE)
        link = await ana.create_room("frigates")
        page = await visit(link.url, PHONE)
        await page.get_by_label("Members' code").fill("guess")
        await page.get_by_label("Your name").fill("Ben")
        await page.keyboard.press("Enter")
        await expect(page.get_by_text("That members' code is wrong")).to_be_visible()
        await check_screen(page, "members-door")
        await page.get_by_label("Members' code").fill(f"{CODE} ")
        await page.keyboard.press("Enter")
        await expect(button(page, "Menu")).to_be_visible()
        await expect(page.get_by_label("Members' code")).to_have_count(0)
        assert code_of(page) == link.code

        await until_true(page, "() => document.querySelector('[data-link=up]') !== null")
        [ben] = await ana.people(link.code)
        assert ben.name == "Ben"
        await wire.call("DELETE", f"/api/admin/players/{ben.who}", ADMIN)
        await button(page, "I am a member on another device").click()
        await page.get_by_label("Recovery code", exact=True).fill(await ana.new_recovery_code())
        await page.keyboard.press("Enter")
        await expect(page.locator(".qr")).to_be_visible()


async def test_a_suggested_name_that_is_taken_gives_way_and_a_typed_one_is_refused(visit, start_still):
    async with start_still(members_code="sesame", unique_names="on") as (server, _):
        page = await visit(server.url, PHONE)
        suggested = await page.get_by_label("Your name").input_value()
        await Client.login(server.url, suggested, members_code="sesame")
        await page.goto(f"{server.url}/#members=sesame")  # in the same tab, this loads no new page
        await expect(button(page, "Challenge a friend")).to_be_visible()
        await expect(page.get_by_label("Your name")).not_to_have_value(suggested)
        await page.get_by_label("Your name").fill(suggested.upper())
        await page.get_by_label("Your name").blur()
        await expect(page.get_by_text("Someone here has that name")).to_be_visible()
