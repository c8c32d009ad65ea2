import re

from playwright.async_api import expect

from fragata_server.rooms.model.seat_rules import GONE_AFTER
from tests.club.hosting import Host
from tests.support.browser import PHONE, button, check_screen, code_of, fits_the_screen, from_menu
from tests.support.servers import eventually

SPANISH_PHONE = {"device": PHONE, "locale": "es-ES", "color_scheme": "dark"}
ADMIN = "a-token-for-the-host"


async def become(page, wire, token):
    """Makes a page that player's, as if it had signed in."""
    key = f"fragata.v1.token.{(await wire.get('/api/server'))['id']}"
    await page.evaluate("([key, token]) => localStorage.setItem(key, JSON.stringify(token))", [key, token])
    await page.reload()
    return page


async def say(page, text):
    await page.locator(".chat form > input").fill(text)
    await page.keyboard.press("Enter")
    await expect(page.locator(".chat .own").last).to_contain_text(text)


async def test_a_rematch_takes_players_and_watchers_along_and_leaves_a_link(visit, server, wire):
    code, first, second = await wire.battle()
    ana, ben = sorted([first, second], key=lambda peer: not peer.state["owner"])
    url = f"{server.url}/r/{code}"
    player = await become(await visit(url, **SPANISH_PHONE), wire, ana.token)
    watcher = await visit(url)
    await expect(watcher.locator(".chart")).to_be_visible()
    await expect(player.locator(".watchers")).to_be_visible()
    await ben.do("resign")
    await button(player, "Revancha").click()
    await expect(watcher.get_by_text("Ana wants a rematch.")).to_be_visible()
    await button(player, "Retirar la revancha").click()
    await expect(watcher.get_by_text("Ana wants a rematch.")).to_be_hidden()
    await ben.do("rematch")
    await expect(player.get_by_text("Ben pide la revancha.")).to_be_visible()
    await check_screen(player, "rematch")
    await button(player, "Aceptar la revancha").click()
    await expect(watcher.get_by_role("img", name="Series: Ana 1 – Ben 0")).to_be_visible()
    await expect(player.locator(".facts .tag")).to_have_text("1–0")
    await expect(player.locator(".watchers")).to_be_visible()
    await check_screen(player, "series")
    assert code_of(watcher) == code_of(player) != code
    await watcher.goto(url)
    await expect(watcher.get_by_role("link", name="Go to the rematch")).to_have_attribute("href", player.url)
    await check_screen(watcher, "old-room")


async def test_a_quick_match_changes_both_ratings_and_a_recovery_code_moves_one(visit, server):
    ana, bea = await visit(server.url), await visit(server.url, **SPANISH_PHONE)
    await ana.get_by_label("Your name").fill("Ana")
    await button(ana, "Quick match").click()
    await button(ana, "Find an opponent").click()
    await expect(button(ana, "Stop looking")).to_be_visible()
    await bea.get_by_label("Tu nombre").fill("Bea")
    await button(bea, "Partida rápida").click()
    await check_screen(bea, "quick-form")
    await button(bea, "Buscar rival").click()
    await expect(ana.locator(".plate")).to_have_count(2)
    await expect(bea.locator(".plate")).to_have_count(2)
    for page in (ana, bea) if await ana.locator(".your-turn").count() else (bea, ana):
        await page.locator(".your-turn .send").click()  # a game is rated once its loser has sailed
    await expect(ana.locator(".log li")).to_have_count(2)
    await from_menu(ana, "Resign")
    await button(ana, "Resign").click()
    await expect(ana.locator(".ending")).to_contain_text(re.compile(r"Your rating: \d+ \(−\d+\)"))
    await expect(bea.locator(".ending")).to_contain_text(re.compile(r"Tu puntuación: \d+ \(\+\d+\)"))
    await check_screen(bea, "rated")
    game = bea.url

    await bea.goto(server.url)
    await button(bea, "Clasificación").click()
    await expect(bea.locator(".ranking td:nth-child(2)")).to_have_text(["Bea", "Ana"])
    await check_screen(bea, "leaderboard")
    await bea.keyboard.press("Escape")
    await button(bea, "Jugar en otro dispositivo").click()
    await button(bea, "Crear un código nuevo").click()
    secret = await bea.locator(".secret").inner_text()
    await check_screen(bea, "recovery")

    await ana.goto(server.url)
    await button(ana, "Play on another device").click()
    await button(ana, "Enter a recovery code").click()
    await ana.get_by_label("Recovery code", exact=True).fill("nonsense")
    await button(ana, "Sign in").click()
    await expect(ana.get_by_text("That recovery code is wrong")).to_be_visible()
    await check_screen(ana, "recover")
    await ana.get_by_label("Recovery code", exact=True).fill(secret)
    await button(ana, "Sign in").click()
    await expect(ana.get_by_label("Your name")).to_have_value("Bea")
    await expect(ana.locator(".rating strong")).to_have_text(await bea.locator(".rating strong").inner_text())
    await check_screen(ana, "rated-lobby")
    await button(ana, "Your finished games").click()
    past = ana.get_by_role("link", name="Frigates against Ana Won")
    await expect(past).to_have_attribute("href", game)
    await check_screen(ana, "history")

    await button(bea, "Revocarlo y cerrar tus otros dispositivos").click()
    await button(bea, "Revocar").click()
    await expect(bea.get_by_text("El código ya no sirve")).to_be_visible()
    await past.click()
    await expect(
        ana.get_by_role("img", name="1 watching")
    ).to_be_visible()  # signed out, so not in Bea's seat


async def test_a_lonely_wait_can_be_cancelled_or_become_a_game_against_the_computer(visit, server, wire):
    page = await visit(server.url, PHONE)
    await page.clock.install()

    async def search():
        await button(page, "Quick match").click()
        await button(page, "Find an opponent").click()
        await expect(button(page, "Stop looking")).to_be_visible()
        return code_of(page)

    codes = [await search()]
    await button(page, "Stop looking").click()
    codes.append(await search())
    await expect(button(page, "Play the computer instead")).to_be_hidden()
    await page.clock.fast_forward(15_000)
    await check_screen(page, "quick-wait")
    await button(page, "Play the computer instead").click()
    await expect(page.locator(".plate")).to_have_count(2)
    for code in codes:
        assert (await wire.get(f"/api/rooms/{code}"))["seats"] == {"west": None, "east": None}


async def test_a_search_ends_by_the_logo_or_back_and_one_tap_joins_another_rule_set(visit, server, wire):
    page, ben = await visit(server.url, PHONE), await wire.player("Ben")

    async def search():
        await button(page, "Quick match").click()
        await button(page, "Find an opponent").click()
        await expect(button(page, "Stop looking")).to_be_visible()
        return server.context.registry.loaded[code_of(page)]

    for leave in (page.locator(".brand").click, page.go_back):
        room = await search()
        await leave()
        await eventually(lambda room=room: not room.seating.holders)
    await page.go_forward()
    await expect(page.get_by_text("This search has ended.")).to_be_visible()
    await check_screen(page, "quick-ended")
    await button(page, "Search again").click()
    await expect(button(page, "Stop looking")).to_be_visible()
    tab = await page.context.new_page()
    await tab.goto(server.url)
    await expect(tab.locator(".empty")).to_have_count(2)
    await expect(tab.get_by_text("Your games")).to_be_hidden()
    await tab.close()

    _, link = await wire.call(
        "POST", "/api/quick", ben, json={"game": "frigates", "options": {"rules": "classic"}}
    )
    await wire.join(link["code"], ben)
    lobby = await visit(server.url, **SPANISH_PHONE)
    await expect(lobby.locator(".searches button")).to_have_count(2)
    await lobby.locator(".searches").scroll_into_view_if_needed()
    await check_screen(lobby, "quick-lobby")
    await button(lobby, "Partida rápida").click()
    await expect(lobby.locator("dialog .searches button")).to_have_count(2)
    await check_screen(lobby, "quick-form-others")
    await expect(page.locator(".searches button")).to_have_count(1)
    await check_screen(page, "quick-others")
    await page.get_by_role("button", name="Ben Frigates · Classic").click()
    await expect(button(page, "Launch the ship")).to_be_visible()
    assert code_of(page) == link["code"]


async def test_chat_counts_unread_lines_keeps_text_as_text_and_remembers_a_mute(visit, server, wire):
    code, first, second = await wire.battle()
    ana, ben = sorted([first, second], key=lambda peer: not peer.state["owner"])
    url = f"{server.url}/r/{code}"
    owner = await become(await visit(url, **SPANISH_PHONE), wire, ana.token)
    watcher = await visit(url)
    await ben.do("chat", text="<b>ahoy</b>")
    await button(watcher, "Chat: 1 unread").click()
    await watcher.get_by_label("Your name").fill("Wanda")
    await say(watcher, "Turn left and fire!")
    await expect(watcher.locator(".line p")).to_have_text(["<b>ahoy</b>", "Turn left and fire!"])
    await check_screen(watcher, "chat")
    assert await fits_the_screen(watcher, "html")

    await check_screen(owner, "unread")
    await button(owner, "Chat: 1 sin leer").click()
    await say(owner, "¡Buena suerte!")
    await expect(owner.locator(".line p")).to_have_text(["<b>ahoy</b>", "¡Buena suerte!"])
    await check_screen(owner, "chat")
    await button(owner, "Silenciar a Ben").click()
    await owner.reload()
    await ben.do("chat", text="I give up")
    await ben.do("resign")
    await button(owner, "Chat: 1 sin leer").click()
    await expect(owner.locator(".line p")).to_have_text(["Turn left and fire!", "¡Buena suerte!"])
    await button(owner, "Dejar de silenciar a todos").click()
    await expect(owner.locator(".line p")).to_have_count(4)
    await owner.keyboard.press("Escape")
    await from_menu(owner, "Desactivar el chat", "Menú")
    await expect(watcher.locator(".chat")).to_be_hidden()
    await expect(button(watcher, "Chat")).to_be_hidden()


async def test_a_room_asks_for_its_password_which_an_empty_save_leaves_on(visit, server, wire):
    code, first, second = await wire.battle()
    token = (first if first.state["owner"] else second).token
    owner = await become(await visit(f"{server.url}/r/{code}", **SPANISH_PHONE), wire, token)
    await expect(owner.locator(".chart")).to_be_visible()
    await from_menu(owner, "Quién puede entrar", "Menú")
    await owner.get_by_label("Contraseña").fill("ñandú 100%")
    await button(owner, "Guardar").click()
    await expect(owner.get_by_text("necesita la contraseña")).to_be_visible()

    guest = await visit(server.url, PHONE)
    await guest.get_by_label("Have a code?").fill(code.lower())
    await guest.keyboard.press("Enter")
    await guest.get_by_label("Password").fill("rhea")
    await button(guest, "Come in").click()
    await expect(guest.get_by_text("That is not the room's password.")).to_be_visible()
    await check_screen(guest, "password")
    await guest.get_by_label("Password").fill("ñandú 100%")
    await button(guest, "Come in").click()
    await expect(guest.locator(".chart")).to_be_visible()
    async with guest.expect_download() as download:
        await from_menu(guest, "Download the record")
    assert (await (await download.value).path()).read_text().startswith("Frigates record")

    await expect(owner.locator(".people li")).to_have_count(2)  # the list was open before the guest came
    await check_screen(owner, "access")
    await owner.get_by_label("Contraseña").fill("")
    await button(owner, "Guardar").click()
    await expect(owner.get_by_text("no cambia nada")).to_be_visible()
    assert (await wire.turned_away(code))[0] == "password_needed"
    await button(owner, "Quitar la contraseña").click()
    await expect(owner.get_by_text("Puede entrar cualquiera")).to_be_visible()


async def test_only_the_newest_unfinished_games_precede_the_cards_and_a_ban_closes_one(visit, server, wire):
    token = await wire.player("Ana")
    codes = [await wire.room(token) for _ in range(3)]
    for code in codes:
        await (await wire.join(code, token)).do("sit")
    page = await become(await visit(server.url, PHONE), wire, token)
    rows = page.locator(".own-games li")
    await expect(rows).to_contain_text([codes[2], codes[1]])
    await expect(rows).to_have_count(2)
    await button(page, "More rooms").tap()
    await rows.filter(has_text=codes[0]).tap()
    await expect(page.locator(".seats")).to_contain_text("Ana")

    host = Host(wire, server)
    await host("POST", "bans", who=await host.id_of("Ana"))
    for _ in ("in the room", "on coming back"):
        await expect(page).to_have_title("You cannot come in · Fragata")
        await expect(page.get_by_role("heading", name="You cannot come in")).to_be_focused()
        await expect(page.get_by_role("main")).to_contain_text("The host has banned you")
        async with page.expect_navigation():
            await button(page, "Try again").tap()


async def test_a_full_server_a_notice_and_an_opponent_who_has_gone_are_all_told(visit, start_still):
    async with start_still(max_sockets=2, admin_token=ADMIN) as (server, wire):
        code, stayer, leaver = await wire.battle()
        page = await visit(f"{server.url}/r/{code}", PHONE)
        await expect(page.get_by_text("The server is full.")).to_be_visible()
        await check_screen(page, "full")
        await leaver.ws.close()
        await eventually(server.context.registry.loaded[code].absences)
        await become(page, wire, stayer.token)
        await expect(page.locator(".chart")).to_be_visible()
        await wire.call("POST", "/api/admin/notice", ADMIN, json={"text": "Closing at six"})
        await expect(page.locator(".notice")).to_have_text("From the host: Closing at six")
        server.services.clock.advance(GONE_AFTER + 2)
        await expect(button(page, "Claim the game")).to_be_visible()
        await check_screen(page, "claim")
        await button(page, "Claim the game").click()
        await expect(page.locator(".ending h2")).to_have_text("You win!")
