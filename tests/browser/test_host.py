from playwright.async_api import expect

from tests.club.hosting import Host
from tests.support.browser import PHONE, button, check_screen, from_menu

TOKEN = "the-hosts-own-secret"
RUDE = "<img src=x onerror=alert(1)>"


def tab(page, name):
    return page.get_by_role("navigation").get_by_role("link", name=name)


async def test_a_player_reports_a_line_and_the_host_deals_with_it_from_a_phone(visit, server, wire):
    host, rude = Host(wire, server), await wire.player(RUDE)
    code = await wire.room(rude)
    peer = await wire.join(code, rude)
    await peer.do("sit")
    await peer.ask("chat", text="<b>you are slow</b>")
    ana = await visit(f"{server.url}/r/{code}")
    await ana.keyboard.press("Escape")
    await ana.get_by_role("button", name="Chat").click()
    await ana.get_by_role("button", name="Report this line").click()
    await ana.get_by_label("What is wrong").fill("insults")
    await check_screen(ana, "report-line")
    await ana.keyboard.press("Enter")
    await expect(ana.get_by_text("The host has your report")).to_be_visible()
    await from_menu(ana, "Report a name")
    await button(ana, "Send the report").click()
    await expect(button(ana, "Send the report")).to_be_hidden()

    link = (await host("POST", "links"))["url"]
    page = await visit(link, PHONE)
    await expect(tab(page, "Reports")).to_have_text("Reports2")
    assert page.url == f"{server.url}/admin"
    await check_screen(page, "host-now")
    await tab(page, "Reports").tap()
    card = page.locator(".reports-list > li", has_text="A chat line of")
    await expect(card.locator(".reported")).to_have_text(f"{RUDE}: <b>you are slow</b>")
    await expect(card).to_contain_text("insults")
    await check_screen(page, "host-reports")
    await button(card, "Mute").tap()
    await button(page.get_by_role("dialog"), "Mute").press("Enter")
    await expect(card).to_be_hidden()
    assert await peer.refused("chat", text="more") == ("illegal_move", "muted_for_now")
    await button(page, "Rename").tap()
    await page.get_by_label("New name").fill("Sailor")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("No reports are waiting.")).to_be_visible()

    await tab(page, "Players").tap()
    await page.get_by_label("Find a player").fill("sail")
    await expect(page.locator(".players-list li")).to_have_count(1)
    await page.locator(".players-list a").tap()
    await page.reload()
    await button(page, "Unmute").tap()
    await expect(button(page, "Unmute")).to_be_hidden()
    await check_screen(page, "host-player")
    # Everyone here shares one address, as a school does: it is banned only if the host ticks it.
    await button(page, "Ban").tap()
    await expect(page.get_by_role("checkbox", name="127.0.0.1")).not_to_be_checked()
    await button(page.get_by_role("dialog"), "Ban").tap()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    bans = (await host("GET", "bans"))["bans"]
    assert [(each["who"], each["until"]) for each in bans] == [
        (await host.id_of("Sailor"), host.time + 86400)
    ]
    await button(page, "Unban").tap()
    await expect(button(page, "Unban")).to_be_hidden()
    await page.get_by_role("link", name=code, exact=True).press("Enter")
    await button(page, "Close the room").tap()
    await button(page.get_by_role("dialog"), "Close the room").tap()
    await expect(ana.get_by_text("The host has closed this room.")).to_be_visible()
    await check_screen(page, "host-room")
    await tab(page, "Log").tap()
    await expect(page.locator(".entries-list strong").first).to_have_text(f"Closed the room {code}")
    await check_screen(page, "host-audit")

    await tab(page, "Log").tap()
    await page.reload()
    await expect(page.locator(".entries-list")).to_be_visible()
    await page.goto(server.url)
    readable = "[localStorage, sessionStorage, history.state, navigation.entries().map(e => e.getState())]"
    assert "fragata-session" not in await page.evaluate(f"JSON.stringify({readable}) + document.cookie")
    await page.go_back()
    await expect(page.locator(".entries-list")).to_be_visible()

    await page.goto(f"{server.url}/admin#players/0123")
    await expect(page.get_by_role("heading")).to_have_text("That player is no longer here")

    page = await visit(link)
    await expect(page.get_by_role("alert").first).to_contain_text("has been used")


async def test_the_admin_token_is_traded_for_a_session_and_is_kept_nowhere(visit, start_still):
    async with start_still(admin_token=TOKEN, members_code="open sesame") as (server, wire):
        host, page = Host(wire, server), await visit(f"{server.url}/admin/")
        await page.get_by_label("admin token").fill("contraseña")
        await button(page, "Sign in").click()
        await expect(page.get_by_text("needs the server's admin token")).to_be_visible()
        await check_screen(page, "host-sign-in")
        await page.get_by_label("admin token").fill(TOKEN)
        await page.keyboard.press("Enter")
        await button(page, "Invite people").click()
        invitation = await page.get_by_label("Link", exact=True).input_value()
        await expect(page.get_by_label("Members' code")).to_have_value("open sesame")
        await button(page, "Copy link").click()
        await expect(page.get_by_role("button", name="Copied")).to_be_visible()
        await check_screen(page, "host-invitation")
        assert TOKEN not in await page.evaluate("JSON.stringify([localStorage, sessionStorage, location])")
        await page.keyboard.press("Escape")
        await tab(page, "Lobby").click()
        await page.get_by_label("The server's name").fill("Club <Náutico>")
        await page.get_by_label("Up to six lines").fill("Hola\nPlay fair")
        await button(page, "Save").click()
        await page.get_by_label("It stays in the lobby").fill("Cup at six")
        await button(page, "Publish").click()
        await expect(button(page, "Take it down")).to_be_visible()
        await check_screen(page, "host-lobby")

        lobby = await visit(invitation)
        await expect(lobby.get_by_role("heading", level=1)).to_have_text("Club <Náutico>")
        await expect(lobby.locator(".from-host p")).to_have_text(["Cup at six", "Hola\nPlay fair"])
        await check_screen(lobby, "lobby-announcement")
        await button(page, "Take it down").click()
        await expect(button(page, "Take it down")).to_be_hidden()
        assert (await host("GET", "lobby"))["announcement"] == ""

        await tab(page, "Players").click()
        await page.locator("a[href^='#players/']").first.click()
        await button(page, "Ban").click()
        await expect(page.get_by_role("dialog")).to_contain_text("change the members' code")
        await page.keyboard.press("Escape")

        await host("DELETE", "session")  # the page's next refresh finds out
        await expect(page.get_by_text("That session has ended")).to_be_visible()


async def test_a_lobby_that_was_open_during_a_renaming_does_not_bring_the_old_name_back(visit, server, wire):
    host, page = Host(wire, server), await visit(server.url)
    await page.get_by_label("Your name").fill("Rude")
    await page.locator(".game-card .primary").first.click()
    await page.wait_for_url("**/r/*")
    async with page.expect_response("**/api/me/rooms*"):
        await page.goto(server.url)
    await page.wait_for_load_state("networkidle")
    player = await host.id_of("Rude")
    await host("PATCH", f"players/{player}", name="Sailor")
    await page.locator(".game-card .primary").first.click()
    await page.wait_for_url("**/r/*")
    assert (await host("GET", f"players/{player}"))["name"] == "Sailor"
