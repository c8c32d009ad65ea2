"""A double tap, a held key, a click outside and a change of mind do no lasting harm."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.test_duel import against_the_computer
from tests.browser.test_hangman import seated
from tests.browser.test_identity import owner_of
from tests.browser.test_life import figure
from tests.browser.test_life_controls import driving
from tests.support.browser import PHONE, button, code_of, from_menu
from tests.support.servers import eventually


async def stop_time(page):
    """So that two taps are a double tap, however busy the machine is."""
    await page.clock.install(time=0)
    await page.clock.pause_at(1000)


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def turns_played(wire, page):
    return (await wire.get(f"/api/rooms/{code_of(page)}/record")).count(". west")


async def test_send_acts_once_for_a_held_key_and_a_double_tap_and_orders_repeat(visit, server, wire):
    page = await against_the_computer(visit, server.url, device=PHONE)
    ship, send = page.locator(".chart > .west.yours"), page.locator(".send")
    await page.keyboard.press("ArrowUp")
    await page.keyboard.down("Enter")
    await expect(ship).to_have_attribute("data-square", "B5")
    await expect(send).to_have_text("Pass")
    await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await stop_time(page)
    forward, spot = await middle(button(page, "Forward")), await middle(send)
    for place in (forward, forward, spot):
        await page.touchscreen.tap(*place)
    await expect(ship).to_have_attribute("data-square", "D5")
    await expect(send).to_have_text("Pass")
    await page.touchscreen.tap(*spot)
    assert await send.inner_text() == "Pass"
    assert await turns_played(wire, page) == 2


async def test_a_start_makes_one_room_however_slow_the_server_is(visit, server):
    page, asked = await visit(server.url), []
    await page.route("**/api/rooms", lambda route: keep_posts(route, asked))
    await button(page, "Play alone").click()
    await expect(page.get_by_role("dialog")).to_be_visible()
    await expect(page.locator(".tapped")).to_have_count(0)
    await page.locator("dialog .primary").scroll_into_view_if_needed()
    start = await middle(page.locator("dialog .primary"))
    await page.mouse.dblclick(*start)
    await eventually(lambda: asked)
    await expect(page.locator(".tapped")).to_have_count(0)
    await page.mouse.click(*start)
    await page.locator("dialog .primary").press("Enter")
    await asked[0].continue_()
    await expect(page.locator(".hangman-keys")).to_be_visible()
    assert len(asked) == 1


async def keep_posts(route, kept):
    if route.request.method == "POST":
        kept.append(route)
    else:
        await route.continue_()


async def test_what_appears_under_a_finger_does_not_take_its_second_tap(visit, server):
    page = await visit(server.url, PHONE)
    await button(page, "Challenge a friend").tap()
    close = await middle(button(page, "Close"))
    await page.keyboard.press("Escape")
    await page.evaluate(
        """async ([x, y]) => {
          const { h } = await import(document.querySelector("[rel=modulepreload]").href);
          const opener = h("button", { onclick: () => document.querySelector(".starts button + *").click() });
          Object.assign(opener.style, { position: "fixed", left: `${x - 15}px`, top: `${y - 15}px` });
          document.body.append(opener);
        }""",
        close,
    )
    await expect(page.locator(".tapped")).to_have_count(0)
    await stop_time(page)
    await page.touchscreen.tap(*close)
    await expect(page.get_by_role("dialog")).to_be_visible()
    await page.touchscreen.tap(*close)
    assert await page.get_by_role("dialog").is_visible()
    await page.clock.run_for(400)
    await page.touchscreen.tap(*close)
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_a_dialog_with_typing_survives_a_click_outside_and_escape(visit, server):
    page = await visit(server.url)
    await button(page, "Set up a game").click()
    await page.locator("dialog").wait_for()
    await page.mouse.click(5, 5)
    await expect(page.locator("dialog")).to_have_count(0)
    await button(page, "Set up a game").click()
    await page.locator("summary").click()
    await page.locator("textarea").fill("ñandú")
    await page.mouse.click(5, 5)
    for dialogs in (2, 1, 2, 1, 2):
        await page.keyboard.press("Escape")
        await expect(page.locator("dialog")).to_have_count(dialogs)
    await expect(page.locator("textarea")).to_have_value("ñandú")
    await button(page, "Discard").click()
    await expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("cause", "then"),
    [("over_limit", "told"), ("unavailable", "waits"), ("unavailable", "closes"), (None, "leaves")],
)
async def test_what_was_refused_or_given_up_is_never_sent_again(visit, server, wire, cause, then):
    _, west, _ = await wire.battle()
    page, sent, refusing = await visit("about:blank"), [], True

    def relay(socket):
        upstream = socket.connect_to_server()

        def heard(text):
            message = json.loads(text)
            if message["type"] != "resign":
                return upstream.send(text)
            sent.append(refusing)
            refusal = {"type": "error", "id": message["id"], "code": "unavailable", "cause": cause}
            details = {"setting": "solver_queue", "retry_after": 1}
            return cause and socket.send(json.dumps(refusal | {"message": "", "details": details}))

        socket.on_message(heard)

    await page.route_web_socket("**/ws", relay)
    if cause:  # a false clock also hides how the page was reached
        await page.clock.install()
    saved = f"fragata.v1.token.{(await wire.get('/api/server'))['id']}"
    await page.add_init_script(f"localStorage[{saved!r}] = JSON.stringify({west.token!r})")
    room = f"{server.url}/r/{west.state['code']}"
    await page.goto(room)
    await page.locator(".chart").wait_for()
    await from_menu(page, "Resign")
    await button(page, "Resign").click()
    await eventually(lambda: sent)
    if then == "waits":
        while not await page.locator("dialog .problem").inner_text():
            await page.clock.fast_forward(2000)
        assert len(sent) > 1
    elif then == "told":
        await expect(page.locator("dialog .problem")).to_contain_text("too busy")
    elif then == "closes":
        await page.keyboard.press("Escape")
    else:
        await page.goto(server.url)
        await page.goto(room)
        await page.locator(".chart").wait_for()
    refusing = False
    if cause:
        await page.clock.fast_forward(3000)
    await page.reload()
    await page.locator(".chart").wait_for()
    assert all(sent)


async def test_a_held_letter_is_not_guessed_in_the_next_word(visit, server, wire):
    page = await seated(visit, server, words=["oro", "orro"], mode="bonus")
    await page.keyboard.press("r")
    await page.keyboard.down("o")
    await expect(page.locator(".hangman-remark")).to_contain_text(re.compile("orr?o"))
    await expect(button(page, "Z")).to_be_enabled()  # letters are ignored while a solved word is shown
    await page.keyboard.down("o")
    await page.keyboard.press("z")
    await expect(button(page, "Z, not in the word")).to_be_visible()
    assert (await wire.get(f"/api/rooms/{code_of(page)}"))["view"]["hits"] == []


async def test_lifes_steps_take_every_tap_and_a_held_key(visit, server, wire):
    page, _ = await driving(visit, server, wire)
    await page.mouse.click(*await middle(page.locator(".life-playback .primary + button")), click_count=3)
    for _ in range(3):
        await page.keyboard.down(".")
    await expect(figure(page, "generation")).to_have_text("6")


async def test_an_empty_save_keeps_the_password_and_a_saved_one_is_nothing_to_discard(visit, server, wire):
    page, owner = await owner_of(visit, server, wire, "frigates")
    await from_menu(page, "Who can come in")
    for typed, answer in (
        ("", "Nothing was typed"),
        ("proa", "is saved"),
        (" ", "Nothing was"),
        ("popa", "is saved"),
    ):
        await page.get_by_label("Password", exact=True).fill(typed)
        await page.keyboard.press("Enter")
        await expect(page.get_by_role("dialog")).to_contain_text(answer)
        state = await wire.get(f"/api/rooms/{code_of(page)}", owner.token)
        assert state.get("has_password", False) == bool(typed)
    await page.keyboard.press("Escape")
    await expect(page.locator("dialog")).to_have_count(0)
