"""Life's controls lose nothing, and cover nothing."""

from playwright.async_api import expect

from fragata_client import Client
from tests.browser.test_life import DROP, cells_when, figure
from tests.support.browser import DESKTOP, PHONE, button, check_screen, code_of, fits_the_screen

BLOCK = [[0, 0], [0, 1], [1, 0], [1, 1]]
#: Whatever is off the screen, cut, or over the cells.
MISPLACED = """() => {
  const cells = document.querySelector("canvas").getBoundingClientRect();
  const parts = [...document.querySelectorAll("life-board :is(button, dd, .life-fate, .life-progress)")];
  return parts.filter((part) => {
    const { top, left, right, bottom, width } = part.getBoundingClientRect();
    const off = top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
    const across = left < cells.right - 1 && right > cells.left + 1;
    const over = across && top < cells.bottom - 1 && bottom > cells.top + 1;
    return width && (off || over || part.scrollWidth > part.clientWidth + 1);
  }).map((part) => part.ariaLabel ?? part.textContent);
}"""


async def driving(visit, server, wire, *moves, device=DESKTOP, locale="en-GB", **options):
    """A pupil's page in a room that a script drives without sitting, and the script."""
    token = await wire.player()
    code = await wire.room(token, "life", **{"rows": 20, "cols": 30, "density": 0, **options})
    script = await wire.join(code, token)
    await script.do("configure", shared=True)
    for move in moves or [{"pause": True}]:
        await script.do("move", move=move)
    page = await visit(f"{server.url}/r/{code}", device, locale=locale)
    await expect(page.locator(".life-playback")).to_be_visible()
    return page, script


async def run_for(page, turns, way):
    await button(page, "Run for some turns").click()
    await page.get_by_label("Turns", exact=True).fill(str(turns))
    await page.get_by_label(way).check()
    await button(page.get_by_role("dialog"), "Run").click()


async def test_a_run_of_some_turns_keeps_its_goal_and_can_wait_for_a_key(visit, server, wire):
    page, _ = await driving(visit, server, wire)
    progress = page.locator(".life-progress")
    await page.get_by_label("Speed").fill("0")
    await run_for(page, 20, "Every step")
    await expect(progress).to_contain_text("of 20")
    await button(page, "Pause").click()
    await button(page, "Run").click()
    await expect(button(page, "Pause")).to_be_visible()
    await page.get_by_label("Speed").fill("10")
    await expect(progress).to_have_text("Turn 20 of 20")
    await expect(button(page, "Run")).to_be_visible()
    await run_for(page, 3, "Step by step")
    await expect(button(page, "Next")).to_be_visible()
    await expect(page.locator("dialog")).to_have_count(0)
    await button(page, "Zoom in").click()  # Space must not press it again
    await page.keyboard.press(" ")
    await expect(progress).to_have_text("Turn 1 of 3")
    for _ in range(5):
        await page.keyboard.press(" ")
    await button(page, "Finish").click()
    await expect(button(page, "Run")).to_be_visible()
    await expect(progress).to_have_text("Turn 3 of 3")


async def test_nothing_discards_a_later_drawing_unasked(visit, server, wire):
    moves = [{"goto": 5}, {"draw": {"alive": BLOCK}}, {"goto": 2}]
    page, script = await driving(visit, server, wire, *moves, density=0.4, seed=1, rows=99, rule="B34/S34")

    async def view():
        return (await wire.get(f"/api/rooms/{code_of(page)}"))["view"]

    await button(page, "Draw").click()
    for control in (page.locator("canvas"), button(page, "Back to the original board")):
        await control.click()
        await expect(page.get_by_role("dialog")).to_contain_text("discards the changes")
        await button(page, "Cancel").click()
    await run_for(page, 10**9, "The result")
    await expect(page.locator("dialog .problem")).to_contain_text("too far")
    await button(page, "Close").click()
    assert [(await view())[key] for key in ("generation", "last_edit", "reached")] == [2, 5, 5]
    await page.locator("canvas").click()
    await button(page, "Draw here").click()
    await expect(page.locator("dialog")).to_have_count(0)
    assert (await view())["last_edit"] == 2
    assert (await script.do("move", move={"undo": True}))["view"]["last_edit"] == 5


async def test_a_stamp_wraps_and_a_large_plaintext_file_loads(visit, server, wire):
    page, _ = await driving(visit, server, wire, rows=5, cols=5, edges="wrap")
    await page.keyboard.press("p")
    await button(page, "Blinker").press("Enter")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        await page.keyboard.press(key)
    async with Client(server.url).join(code_of(page)) as room:
        assert await cells_when(room, 0, 3) == [(2, 0), (2, 1), (2, 4)]
    await page.evaluate(DROP, [("O" + "." * 1799 + "\n") * 1800])
    await button(page, "Replace the board").click()
    await expect(figure(page, "population")).to_have_text("1,800")


async def test_on_small_screens_every_control_is_in_reach_and_clear_of_the_cells(visit, server, wire):
    moves = [{"draw": {"alive": BLOCK}}, {"goto": 1103}, {"rule": "B3/S234"}, {"run": 1000, "turns": 20}]
    page, _ = await driving(visit, server, wire, *moves, device=PHONE, locale="es-ES")
    await expect(page.locator(".life-fate")).to_contain_text("1103")
    for width, height in [(320, 568), (568, 320), (740, 340)]:
        await page.set_viewport_size({"width": width, "height": height})
        await check_screen(page, "life-small")
        assert await page.evaluate(MISPLACED) == [], width
        assert await fits_the_screen(page), width
        heights = [(await figure(page, name).bounding_box())["height"] for name in ("rule", "generation")]
        assert heights[0] <= heights[1]
