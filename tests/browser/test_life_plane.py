"""Life's endless plane in a room."""

import asyncio

from PIL import Image
from playwright.async_api import expect

from fragata_client.browser import web_files
from fragata_server.app import serving
from tests.browser.test_life import PASTE, figure
from tests.support.browser import DESKTOP, PHONE, button, check_screen, from_menu
from tests.support.servers import local_settings
from tests.support.wire import Wire

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
NEW_SOCKET = "document.querySelector('life-board').room.link.reconnect()"
HOLD_A_MOVE = """() => {
  const { link } = document.querySelector("life-board").room;
  const held = new Promise((go) => (window.letItGo = go));
  const command = link.command.bind(link);
  link.command = (...move) => held.then(() => command(...move));
}"""
FIT, FOLLOW = "Fit the pattern, and keep it in sight", "Follow the driver"
#: The box round what is painted alive, as fractions of the canvas: top, left, bottom and right.
INK = """async () => {
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector("canvas");
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let box = null;
  for (let at = 0; at < width * height; at++) {
    if (data[4 * at + 3] < 255 || data[4 * at] > 150) continue;
    const [y, x] = [Math.floor(at / width) / height, (at % width) / width];
    box = [box?.[0] ?? y, Math.min(x, box?.[1] ?? 1), y, Math.max(x, box?.[3] ?? 0)];
  }
  return box;
}"""


async def ink_when(page, holds):
    async with asyncio.timeout(20):
        while not holds(box := await page.evaluate(INK)):
            await asyncio.sleep(0.05)
    return box


async def view_when(peer, holds):
    return (await peer.until(lambda state: holds(state["view"])))["view"]


async def in_the_seat(visit, server, wire, device=DESKTOP, **options):
    """The driver's page, and a socket of theirs."""
    token = await wire.player()
    code = await wire.room(token, "life", **options)
    peer = await wire.join(code, token)
    await peer.do("sit")
    page = await visit(f"{server.url}/api/server", device)
    key = f"fragata.v1.token.{(await wire.get('/api/server'))['id']}"
    await page.evaluate("([key, token]) => localStorage[key] = JSON.stringify(token)", [key, token])
    await page.goto(f"{server.url}/r/{code}")
    await expect(button(page, "Run")).to_be_visible()
    return page, peer


async def go_to(page, generation):
    await button(page, "Go to generation").click()
    await page.locator("dialog input").fill(generation)
    await page.keyboard.press("Enter")


async def test_a_class_follows_the_acorn_and_a_pupil_takes_a_copy(visit, server):
    teacher = await visit(server.url)
    await button(teacher, "Set up a board").click()
    await teacher.get_by_role("radio", name="Pattern").check()
    await teacher.locator("select[name=library]").select_option("acorn")
    await button(teacher, "Open the room").click()
    await expect(teacher.locator(".life-title")).to_have_text("Acorn")
    pupil = await visit(teacher.url, PHONE)
    await teacher.keyboard.press("v")
    await go_to(teacher, "5,206")
    for page in (teacher, pupil):
        await expect(figure(page, "population")).to_have_text("633")
        await expect(page.locator(".life-progress")).to_have_text("1:8")
        # The gliders that have flown off are in sight, even where a pixel is many cells.
        await ink_when(page, lambda box: box and box[2] - box[0] > 0.6)
        await check_screen(page, "life-plane")

    await teacher.locator("canvas").hover(position={"x": 10, "y": 10})
    await teacher.mouse.wheel(0, -1500)
    await expect(pupil.locator(".life-progress")).to_have_text("No life here")
    place = await teacher.locator(".life-figures > small").text_content()
    await teacher.reload()
    await expect(teacher.locator(".life-figures > small")).to_have_text(place)
    await expect(teacher.locator(".life-invitation img")).to_be_visible()
    for page in (teacher, pupil):
        await expect(page.locator(".life-progress")).to_have_text("No life here")
    await button(pupil, FIT).tap()
    await expect(button(pupil, FOLLOW)).to_have_attribute("aria-pressed", "false")
    await expect(pupil.locator(".life-progress")).to_have_text("1:16")
    screen = await pupil.context.new_cdp_session(pupil)
    for kind, fingers in [("Start", [160, 200]), ("Move", [20, 340]), ("End", [])]:
        points = [{"x": x, "y": 280} for x in fingers]
        await screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    await expect(pupil.locator(".life-progress")).to_have_text("1:2")
    await ink_when(pupil, bool)
    await button(pupil, FOLLOW).tap()
    await ink_when(pupil, lambda box: not box)
    await pupil.evaluate(NEW_SOCKET)
    await teacher.keyboard.press("0")
    await ink_when(pupil, bool)

    # The copy is slow, and its button stays busy whatever the teacher does meanwhile.
    held = asyncio.Queue()
    await pupil.route("**/record*", held.put)
    await button(pupil, "Copy to a room of my own").tap()
    request = await held.get()
    for label, status in [("Run", "Running"), ("Pause", "Paused")]:
        await button(teacher, label).click()
        await expect(pupil.locator(".life-note")).to_contain_text(status, ignore_case=True)
    await expect(button(pupil, "Copy to a room of my own")).to_have_attribute("aria-busy", "true")
    await go_to(teacher, "5,206")
    await expect(figure(teacher, "generation")).to_have_text("5,206")
    await request.continue_()
    await expect(figure(pupil, "generation")).to_have_text("0")
    await expect(figure(pupil, "population")).to_have_text("633")
    await button(pupil, "Step").tap()
    await expect(figure(pupil, "generation")).to_have_text("1")
    await expect(figure(teacher, "generation")).to_have_text("5,206")
    await from_menu(pupil, "Download the board")
    async with pupil.expect_download() as download:
        await pupil.get_by_role("button", name="Picture of this view").tap()
    with Image.open(await (await download.value).path()) as picture:
        assert picture.width == await pupil.locator("canvas").evaluate("canvas => canvas.width")
        assert picture.convert("L").getextrema()[0] < 100 < picture.convert("L").getextrema()[1]


async def test_generations_and_cells_are_exact_past_2_to_the_53(visit, server, wire):
    page, peer = await in_the_seat(visit, server, wire, pattern=GLIDER, endless=True)
    await go_to(page, "10^19")
    await expect(page.locator("dialog .problem")).to_contain_text("to 1,000,000,000,000,000,000")
    far = 10**17 + 3
    await page.locator("dialog input").fill(str(far))
    await page.evaluate(HOLD_A_MOVE)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("dialog").get_by_role("progressbar")).to_be_visible()
    await expect(page.locator(".life-pending progress")).to_be_visible()
    await page.evaluate("letItGo()")
    await expect(figure(page, "generation")).to_have_text(f"{far:,}")
    await expect(page.locator("progress")).to_have_count(0)
    await expect(page.locator(".life-fate")).to_contain_text("at c/4, period 4")
    await button(page, "Step back").click()
    await expect(figure(page, "generation")).to_have_text(f"{far - 1:,}")
    await ink_when(page, lambda box: box and box[2] - box[0] > 0.1)

    bounds = (await view_when(peer, lambda view: view["generation"] == far - 1))["bounds"]
    top, left, _, _ = map(int, bounds)
    assert top > 2**53
    for key in ("d", *["ArrowUp"] * 9, *["ArrowLeft"] * 9, "Enter"):
        await page.keyboard.press(key)
    row, col = (await view_when(peer, lambda view: view["population"] == 6))["bounds"][:2]
    assert (0 < top - int(row) < 16, 0 < left - int(col) < 16) == (True, True)
    await expect(page.get_by_role("log")).to_contain_text(f"Row {row}, column {col}: dead")

    await page.get_by_label("Timeline").press("Home")
    await expect(figure(page, "generation")).to_have_text("0")
    await page.get_by_label("Timeline").press("End")
    await expect(figure(page, "generation")).to_have_text(f"{far - 1:,}")
    await page.get_by_label("Speed").fill("40")
    await button(page, "Faster").click()
    await button(page, "Run").click()
    assert (await view_when(peer, lambda view: view["running"]))["speed"] == 2**40


async def test_the_edge_is_told_of_and_taken_away_and_a_files_words_stay_text(visit, server, wire):
    page, _ = await in_the_seat(visit, server, wire, pattern=GLIDER, rows=7, cols=7)
    await go_to(page, "40")
    await expect(page.locator(".life-notice")).to_contain_text("The edge changed this run at generation")
    await expect(figure(page, "population")).to_have_text("4")
    await check_screen(page, "life-edge")
    await button(page, "Go without edges").click()
    await button(page.get_by_role("dialog"), "Go without edges").click()
    await go_to(page, "40")
    await expect(figure(page, "generation")).to_have_text("40")
    await expect(figure(page, "population")).to_have_text("5")
    await expect(page.locator(".life-notice")).to_be_empty()
    await button(page, "Undo").click()
    await expect(figure(page, "population")).to_have_text("4")

    await page.evaluate(PASTE, ["#N <b>Bar</b>\n#C <img src=x> one\n#C two\nx = 3, y = 1\n3o!"])
    await button(page, "Replace the board").click()
    await expect(page.locator(".life-figures > small")).to_contain_text("Endless plane")
    await button(page, "<b>Bar</b>").click()
    await expect(page.get_by_role("dialog")).to_contain_text("<img src=x> one\ntwo")
    await page.keyboard.press("Escape")
    await from_menu(page, "Download the board")
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Macrocell").click()
    assert (await (await download.value).path()).read_text().startswith("[M2]")


async def test_a_pattern_that_outgrows_the_memory_says_so(visit, own_folders):
    async with serving(local_settings(life_plane_memory=16), web_files()) as server, Wire(server.url) as wire:
        page, _ = await in_the_seat(visit, server, wire, rows=4096, cols=4096, rule="B2/S", edges="none")
        await button(page, "Run").click()
        await expect(page.locator(".life-notice")).to_contain_text("needs more than 16 MB of memory")
        await expect(button(page, "Run")).to_be_visible()
