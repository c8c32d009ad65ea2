"""Who someone is, as two people at phones see it."""

from playwright.async_api import expect

from tests.support.browser import PHONE, button, check_screen, code_of, fits_the_screen, from_menu
from tests.support.wire import IRONCLAD


async def owner_of(visit, server, wire, game, **options):
    """Lucía's page in a new room of hers, and a socket of hers that has sat."""
    page = await visit(server.url, PHONE)
    await page.get_by_label("Your name").fill("Lucía")
    token = await wire.player("Someone")
    key = f"fragata.v1.token.{(await wire.get('/api/server'))['id']}"
    await page.evaluate("([key, token]) => localStorage.setItem(key, JSON.stringify(token))", [key, token])
    code = await wire.room(token, game, **options)
    peer = await wire.join(code, token)
    await peer.do("sit")
    await page.goto(f"{server.url}/r/{code}")  # before the lobby has sent the name
    await peer.until(lambda state: state["seats"][state["you"]]["name"] == "Lucía")
    return page, peer


async def test_a_visitor_who_has_not_sat_is_known_stays_inside_and_can_be_removed(visit, server, wire):
    owner, _ = await owner_of(visit, server, wire, "frigates")
    guest = await visit(owner.url, PHONE)
    await guest.get_by_label("Your name").fill("Eva")
    await guest.get_by_label("Your name").blur()
    await from_menu(owner, "Who can come in")
    await expect(button(owner, "Remove Eva")).to_be_visible()
    await button(owner, "Lock the room").click()
    await expect(button(owner, "Unlock the room")).to_be_visible()
    await guest.reload()
    await expect(guest.get_by_label("Your name")).to_have_value("Eva")

    await button(owner, "Remove Eva").click()
    await button(owner, "Remove").click()
    await expect(button(owner, "Readmit Eva")).to_be_visible()
    await check_screen(owner, "readmit")
    await guest.reload()
    await expect(guest.get_by_text("The room's owner has removed you.")).to_be_visible()
    await check_screen(guest, "removed")
    await button(owner, "Readmit Eva").click()
    await expect(button(owner, "Readmit Eva")).to_be_hidden()
    await button(guest, "Try again").click()

    await guest.get_by_label("Your name").fill("Lucía")
    await button(guest, "Take the seat").click()
    await expect(button(owner, "Remove Lucía (2)")).to_be_visible()
    await from_menu(guest, "Change your name")
    await guest.get_by_role("textbox", name="Your name").fill("Luci")
    await button(guest, "Save").click()
    await expect(button(owner, "Remove Luci")).to_be_visible()
    await guest.goto(server.url)
    await expect(guest.get_by_label("Your name")).to_have_value("Luci")


async def test_an_invitation_to_a_game_against_the_computer_says_what_the_friend_can_do(visit, server, wire):
    owner, peer = await owner_of(visit, server, wire, "frigates", opponent="cadet")
    await peer.do("move", move={"build": IRONCLAD})
    friend = await visit(f"{server.url}/r/{code_of(owner)}", PHONE)
    await expect(friend.get_by_text("You are only watching.")).to_be_visible()
    await check_screen(friend, "only-watching")
    await from_menu(owner, "Invite someone")
    await expect(owner.get_by_text("whoever comes will only watch")).to_be_visible()
    await check_screen(owner, "invite-computer")
    await button(owner, "Let a friend take the computer's place").click()
    await expect(friend.locator(".offers button")).to_be_visible()
    await button(owner, "Close").click()
    await expect(owner.locator(".offers")).to_contain_text("is on offer.")
    await check_screen(owner, "offered")
    assert await fits_the_screen(owner)
    await button(owner, "Take back the offer").click()
    await expect(friend.get_by_text("You are only watching.")).to_be_visible()
    await expect(owner.locator(".offers")).to_be_empty()


async def test_the_review_names_the_computer_for_the_turns_before_a_friend_took_its_ship(visit, server, wire):
    page, owner = await owner_of(visit, server, wire, "frigates", opponent="cadet")
    await owner.do("move", move={"build": IRONCLAD})
    state = await owner.until(lambda state: state["view"]["to_move"] == "west")
    await owner.do("move", move={"turn": state["view"]["turn"], "orders": []})
    await owner.until(lambda state: state["view"]["to_move"] == "west")
    await owner.do("open_seat")
    await (await wire.join(code_of(page), await wire.player("Ben"))).do("sit")
    await owner.do("resign")
    await button(page, "Review the game").click()
    await expect(page.locator(".turns .east").last).to_contain_text("Cadet (computer):")
    await expect(page.locator(".comment")).to_contain_text("Ben threw nothing away")
    await expect(page.locator(".plate.east")).to_contain_text("Cadet")
    await check_screen(page, "review-takeover")
