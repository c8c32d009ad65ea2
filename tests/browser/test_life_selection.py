"""Selecting, copying, cutting, pasting, turning and flipping Life's cells."""

import asyncio

from playwright.async_api import expect

from fragata_client import Client
from tests.browser.test_life import PAINTED, PASTE, cells_when, figure
from tests.browser.test_life_plane import go_to, in_the_seat, ink_when, view_when
from tests.support.browser import PHONE, button, check_screen, code_of

#: No turn or flip leaves it the same.
HOOK = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1)]


def moved(cells, down, right):
    return sorted((row + down, col + right) for row, col in cells)


async def test_a_finger_selects_turns_flips_cuts_and_pastes(visit, server, wire):
    page, peer = await in_the_seat(visit, server, wire, PHONE, rows=12, cols=16, density=0)
    await peer.do("move", move={"draw": {"alive": [*moved(HOOK, 2, 4), (0, 15)]}})
    await expect(figure(page, "population")).to_have_text("6")
    await button(page, "Select").tap()
    place, box = await page.evaluate(PAINTED, [12, 16]), await page.locator("canvas").bounding_box()
    screen = await page.context.new_cdp_session(page)

    async def drag(*cells):
        for kind, (row, col) in zip(("Start", "Move"), cells, strict=False):
            x = box["x"] + place["left"] + (col + 0.5) * place["side"]
            y = box["y"] + place["top"] + (row + 0.5) * place["side"]
            await screen.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
            )
        await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async with Client(server.url).join(code_of(page)) as room:

        async def becomes(cells):
            async with asyncio.timeout(20):
                async for _ in room.updates():
                    if room.picture and room.picture.cells() == [(0, 15), *cells]:
                        return

        await button(page, "Cut").tap()
        await expect(page.locator(".toasts")).to_contain_text("First drag")
        await drag((0, 15), (3, 15))
        await button(page, "Rotate").tap()
        await expect(page.locator(".toasts")).to_contain_text("would not fit")
        await drag((5, 5), (2, 4))
        await check_screen(page, "life-selection")
        await button(page, "Rotate").tap()
        await becomes([(3, 3), (3, 4), (3, 5), (3, 6), (4, 3)])
        await button(page, "Rotate").evaluate("button => [1, 2, 3].forEach(() => button.click())")
        await becomes(moved(HOOK, 2, 4))
        await button(page, "Flip").tap()
        flipped = [(row, 1 - col) for row, col in HOOK]
        await becomes(moved(flipped, 2, 4))
        await button(page, "Cut").tap()
        await becomes([])
        await button(page, "Paste").tap()
        await expect(button(page, "Put the pattern away")).to_be_visible()
        await drag((8, 10))
        await becomes(moved(flipped, 6, 9))
        await button(page, "Undo").tap()
        assert await cells_when(room, 0, 1) == [(0, 15)]


async def test_keys_copy_what_is_too_far_out_to_see_as_rle_and_paste_it(visit, server, wire):
    two_blocks = "x = 1000, y = 2\n2o996b2o$2o996b2o!"
    page, peer = await in_the_seat(visit, server, wire, pattern=two_blocks, endless=True)
    await page.evaluate("delete Navigator.prototype.clipboard")  # as on a plain-HTTP address
    await go_to(page, "3")
    await expect(page.locator("dialog")).to_have_count(0)
    await expect(page.locator(".life-progress")).to_have_text("1:2")
    for key in ("Control+a", "Control+c"):
        await page.keyboard.press(key)
    await expect(page.locator(".toasts")).to_have_text("Copied 8 cells.")
    await page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    await page.keyboard.press("Control+v")
    await expect(page.locator("body > textarea")).to_have_value(
        "x = 1000, y = 2, rule = B3/S23\n2o996b2o$2o996b2o!\n"
    )
    await page.evaluate("document.querySelector('body > textarea').remove()")
    await page.keyboard.press("Control+v")
    await expect(button(page, "Put the pattern away")).to_be_visible()
    for key in ("r", "Enter"):
        await page.keyboard.press(key)
    top, _, bottom, _ = (await view_when(peer, lambda view: view["population"] == 16))["bounds"]
    assert bottom - top == 999

    await peer.do("move", move={"load": {"pattern": "x = 2, y = 2\n2o$2o!", "edges": "none"}})
    await expect(figure(page, "population")).to_have_text("4")
    for key in ("0", "s", " "):
        await page.keyboard.press(key)
    await expect(button(page, "Pause")).to_be_visible()
    await ink_when(page, lambda box: box and box[2] - box[0] > 0.05)
    for key in (*["ArrowUp", "ArrowLeft"] * 3, "Enter", "ArrowUp", "Enter", "Delete"):
        await page.keyboard.press(key)
    view = await view_when(peer, lambda view: view["last_edit"] or view["population"] == 2)
    assert (view["bounds"], view["running"]) == ([0, 0, 1, 0], False)


async def test_a_pattern_from_elsewhere_is_added_to_the_board_unless_it_is_too_large(visit, server, wire):
    page, _ = await in_the_seat(visit, server, wire, rows=9, cols=9, density=0)
    await page.evaluate(PASTE, ["x = 200, y = 101\n" + "200o$" * 101 + "!"])
    await button(page, "Add it to this board").click()
    await expect(page.locator(".life-window .problem")).to_contain_text("at most 20000 live cells")
    await page.evaluate(PASTE, ["#CXRLE Pos=-70,500\nx = 2, y = 4, rule = B36/S23\no$o$o$2o!"])
    await check_screen(page, "life-pasted")
    await button(page, "Add it to this board").click()
    await expect(page.locator(".toasts")).to_contain_text("made for the rule B36/S23")
    await page.keyboard.press("Enter")
    async with Client(server.url).join(code_of(page)) as room:
        assert await cells_when(room, 0, 5) == moved(HOOK, 2, 3)
