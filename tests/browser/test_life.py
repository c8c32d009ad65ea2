import asyncio
import gzip
import re

import pytest
from playwright.async_api import expect

from fragata_client import Client
from tests.support.browser import (
    DESKTOP,
    PHONE,
    button,
    check_screen,
    code_of,
    fits_the_screen,
    from_menu,
    until_true,
)

GUN = (
    b"x = 36, y = 9, rule = B3/S23:P60,40\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
    b"2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
)
#: The board's place on the canvas, and the cells that are painted alive there, read from its pixels.
PAINTED = """async ([rows, cols]) => {
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector("canvas");
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pixel = (x, y, part) => data[4 * (Math.floor(y) * width + Math.floor(x)) + part];
  let [left, top] = [0, 0];
  while (left < width && !pixel(left, height / 2, 3)) left++;
  while (top < height && !pixel(width / 2, top, 3)) top++;
  const side = (width - 2 * left) / cols;
  const cells = [];
  for (let row = 0; row < rows; row++)
    for (let col = 0; col < cols; col++)
      if (pixel(left + (col + 0.5) * side, top + (row + 0.5) * side, 1) < 100) cells.push([row, col]);
  return { left, top, side, cells };
}"""
DROP = """([text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "board.rle"));
  document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
PASTE = """([text]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


def figure(page, name):
    return page.locator(f".life-figures .{name} dd")


async def painted(page, rows, cols):
    return [tuple(cell) for cell in (await page.evaluate(PAINTED, [rows, cols]))["cells"]]


async def cells_when(room, generation, population=None):
    async with asyncio.timeout(20):
        updates = aiter(room.updates())
        while not (
            (picture := room.picture)
            and picture.generation == generation
            and population in (None, picture.population)
        ):
            await anext(updates)
    return picture.cells()


async def empty_board(visit, url, rows=20, cols=30, **options):
    page = await visit(url, **options)
    await button(page, "Set up a board").click()
    await page.get_by_label("Empty").check()
    await page.get_by_label("Rows").fill(str(rows))
    await page.get_by_label("Columns").fill(str(cols))
    await button(page, "Open the room").click()
    await expect(button(page, "Run")).to_be_visible()
    return page


async def test_late_watchers_hold_the_owners_cells_through_a_run_a_pause_and_a_step_back(visit, server):
    owner = await empty_board(visit, server.url)
    await button(owner, "New").click()
    await owner.get_by_label("File", exact=True).check()
    file = {"name": "gun.rle.gz", "mimeType": "application/gzip", "buffer": gzip.compress(GUN)}
    await owner.get_by_label("Your file").set_input_files(file)
    await button(owner, "Replace the board").click()
    await expect(figure(owner, "population")).to_have_text("36")
    original = await painted(owner, 40, 60)
    await owner.get_by_label("Speed").fill("6")
    await button(owner, "Run").click()
    await expect(figure(owner, "generation")).to_have_text(re.compile(r"\d\d"))
    watcher = await visit(owner.url, PHONE)
    await expect(watcher.locator(".life-note")).to_contain_text("Running")
    await expect(button(watcher, "Pause")).to_be_hidden()
    client = Client(server.url)
    async with client.join(code_of(owner)) as room:

        async def all_hold(generation):
            cells = await cells_when(room, generation)
            for page in (owner, watcher):
                await expect(figure(page, "generation")).to_have_text(f"{generation:,}")
                assert await painted(page, 40, 60) == cells
            return cells

        await button(owner, "Pause").click()
        await expect(button(owner, "Run")).to_be_visible()
        paused = (await client.state(code_of(owner))).view["generation"]
        last = await all_hold(paused)
        await button(owner, "Step back").click()
        assert await all_hold(paused - 1) != last
        await owner.get_by_label("Timeline").fill("0")
        assert await all_hold(0) == original
        await button(owner, "Run for some turns").click()
        await owner.get_by_label("Turns", exact=True).fill("30")
        await owner.keyboard.press("Enter")
        assert len(set(await all_hold(30)) - set(original)) == 5  # the gun again, and one glider
        await button(owner, "Run for some turns").click()
        await owner.get_by_label("Turns", exact=True).fill("7")
        await owner.get_by_label("First and last").check()
        await owner.keyboard.press("Enter")
        await expect(owner.locator(".life-ends")).to_be_visible()
        await expect(owner.locator(".life-ends figcaption")).to_have_text(
            [
                f"Generation {at}, population {len(cells)}"
                for at, cells in [(0, original), (7, await all_hold(7))]
            ]
        )


async def test_strokes_and_stamps_reach_the_server_and_a_bad_file_leaves_them(visit, server):
    page = await empty_board(visit, server.url)
    place, box = await page.evaluate(PAINTED, [20, 30]), await page.locator("canvas").bounding_box()

    async def point(row, col):
        x, y = place["left"] + (col + 0.5) * place["side"], place["top"] + (row + 0.5) * place["side"]
        await page.mouse.move(box["x"] + x, box["y"] + y)

    async with Client(server.url).join(code_of(page)) as room:
        await button(page, "Draw").click()
        await point(3, 2)
        await page.mouse.down()
        await point(3, 6)
        line = [(3, col) for col in range(2, 7)]
        assert await painted(page, 20, 30) == line
        await page.mouse.up()
        assert await cells_when(room, 0, 5) == line
        await button(page, "Erase").click()
        await point(3, 6)
        await page.mouse.down()
        await page.mouse.up()
        assert await cells_when(room, 0, 4) == line[:4]
        await page.keyboard.press("p")
        await button(page, "Blinker").press("Enter")
        for key in ("r", "ArrowDown", "Enter", "Escape"):
            await page.keyboard.press(key)
        drawn = await cells_when(room, 0, 7)
        assert [col for _, col in drawn[4:]] == [drawn[4][1]] * 3
    await page.evaluate(DROP, ["x = 3, y = 1, rule = WireWorld\n3A!"])
    await button(page, "Replace the board").click()
    await expect(page.locator("dialog .problem")).to_contain_text("WireWorld")
    await check_screen(page, "life-bad-file")
    await button(page, "Cancel").click()
    await page.evaluate(PASTE, ["100"])
    await expect(page.get_by_role("dialog")).to_contain_text("100")
    await page.keyboard.press("Enter")
    await expect(page.locator("dialog")).to_have_count(0)
    assert await painted(page, 20, 30) == drawn
    await page.evaluate(PASTE, ["x--\n-x-"])
    await button(page, "Replace the board").click()
    await expect(figure(page, "population")).to_have_text("2")
    await page.reload()
    await button(page, "Undo").click()
    await expect(figure(page, "population")).to_have_text("7")
    assert await painted(page, 20, 30) == drawn
    await page.keyboard.press("Control+y")
    await expect(figure(page, "population")).to_have_text("2")
    await from_menu(page, "Download the board")
    await expect(page.get_by_role("button", name="Grid")).to_contain_text("edges are not saved")
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Grid").click()
    assert "x--\n-x-" in (await (await download.value).path()).read_text()


async def test_one_cell_of_the_largest_board_is_seen_on_a_phone_within_100_kb(visit, server, wire):
    token = await wire.player()
    code = await wire.room(token, "life", rows=4096, cols=4096, pattern="x = 1, y = 1\no!")
    await (await wire.join(code, token)).do("sit")
    page = await visit(f"{server.url}/r/{code}", PHONE)
    painted = """() => {
      const canvas = document.querySelector("canvas");
      const middle = canvas?.getContext("2d").getImageData(canvas.width / 2 - 4, canvas.height / 2 - 4, 8, 8);
      return middle?.data.some((value, at) => at % 4 === 1 && value > 0 && value < 160);
    }"""
    await until_true(page, painted)
    sizes = await page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 100_000


async def test_a_pinch_zooms_without_drawing_and_a_tap_draws(visit, server):
    page = await empty_board(visit, server.url, device=PHONE)
    await button(page, "Draw").tap()
    screen = await page.context.new_cdp_session(page)
    for kind, fingers in [("Start", [100, 260]), ("Move", [130, 230]), ("End", [])]:
        points = [{"x": x, "y": 250} for x in fingers]
        await screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert (await page.evaluate(PAINTED, [20, 30]))["left"] > 50
    await button(page, "Show the whole board").tap()
    await page.touchscreen.tap(180, 250)
    await expect(figure(page, "population")).to_have_text("1")


async def test_the_owner_opens_the_controls_hands_them_over_and_the_board_is_closed(visit, server):
    owner = await empty_board(visit, server.url)
    friend = await visit(owner.url)
    await from_menu(owner, "Open the controls to everyone")
    await button(friend, "Rule").click()
    await friend.get_by_label("Survives with at most (y)").fill("")
    await button(friend, "Use this rule").click()
    await expect(friend.locator("dialog input:invalid")).to_have_count(1)
    await friend.get_by_label("Survives with at most (y)").fill("5")
    await button(friend, "Use this rule").click()
    await expect(figure(owner, "rule")).to_have_text("B3/S2345")
    await from_menu(owner, "Keep the controls to the driver")
    await expect(button(friend, "Run")).to_be_hidden()
    await from_menu(owner, "Hand over the controls")
    await button(friend, "A seat is free: take it").click()
    await button(friend, "Take the seat").click()
    await button(friend, "Step").click()
    await expect(figure(owner, "generation")).to_have_text("1")
    await from_menu(friend, "Close the board")
    await button(friend, "Close the board").click()
    await expect(owner.locator(".ending")).to_contain_text("The board was closed.")
    await check_screen(friend, "life-closed")


@pytest.mark.parametrize(
    ("device", "locale", "scheme"), [(PHONE, "es-ES", "light"), (DESKTOP, "es-ES", "dark")]
)
async def test_every_screen_is_accessible_and_fits(visit, server, device, locale, scheme):
    page = await visit(server.url, device, locale=locale, color_scheme=scheme)
    starts = page.locator(".game-card:has([src$='gliders.svg']) .starts button")

    async def check_dialog(opener, name):
        await opener.click()
        await expect(page.get_by_role("dialog")).to_be_visible()
        await check_screen(page, f"life-{name}")
        await page.keyboard.press("Escape")

    await check_dialog(starts.last, "set-up")
    await starts.first.click()
    await page.locator(".life-playback .bare").last.click()
    await page.locator("dialog input").fill("150")
    await check_screen(page, "life-jump")
    await page.keyboard.press("Enter")
    await expect(figure(page, "generation")).to_have_text("150")
    await check_screen(page, "life-board")
    assert await fits_the_screen(page, "html, .stage, .life-controls")
    assert await page.locator(".life-controls").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    tools, top = page.locator(".life-tools button"), page.locator(".top > .bare:visible")
    dialogs = {"library": tools.nth(3), "rule": tools.nth(5), "help": top.first, "menu": top.last}
    for name, opener in dialogs.items():
        await check_dialog(opener, name)
    await top.last.click()
    await check_dialog(page.locator(".menu button").nth(2), "download")
    watcher = await visit(page.url, device, locale=locale, color_scheme=scheme)
    await expect(figure(watcher, "generation")).to_have_text("150")
    await check_screen(watcher, "life-watching")
    await page.keyboard.press("v")
    await expect(page.locator(".life-invitation .code")).to_have_text(code_of(page))
    await check_screen(page, "life-projector")
    assert await fits_the_screen(page)
