import asyncio
import contextlib
import re
from random import Random

import msgspec
import pytest
from playwright.async_api import expect

from fragata_client.browser import WEB, web_files
from fragata_client.locales import catalogue
from fragata_game.discovery import installed
from fragata_server.app import serving
from fragata_server.net.ws.session import Session
from fragata_shared.frigates.builds import FULL_BUILDS, MAXIMUM, POINTS, PRESETS
from fragata_shared.frigates.sailing import ORDERS, SQUARE, Ship, line_of_fire, sail, threatened
from fragata_shared.refusal import Refusal
from tests.support.browser import PHONE, button, check_screen, code_of
from tests.support.servers import eventually, local_settings

PREVIEW = """async (cases) => {
  const rules = await import(new URL("games/frigates/rules.js", document.querySelector("script").src));
  const outcomes = cases.map(([ship, enemy, orders, ruleSet], at) => {
    const steps = rules.sail({ ship, enemy }, orders, ruleSet);
    const danger = at < 100 ? rules.threatened(ship).sort() : null;
    const outcome = steps.cause ?? [steps.at(-1), steps.length - 1];
    return [rules.lineOfFire(ship, ship.build.range), danger, outcome];
  });
  return JSON.stringify([outcomes, rules.PRESETS, rules.MAXIMUM, rules.POINTS]);
}"""


def test_every_text_that_the_scripts_name_is_in_the_catalogue():
    code = "".join(file.read_text(encoding="utf-8") for file in WEB.rglob("*.js"))
    groups = "|".join({key.partition(".")[0] for key in catalogue("en")})
    named = set(re.findall(rf'"((?:{groups})\.[\w.]+)(?<!\.js)(?<!\.css)(?<!\.svg)"', code))
    assert "web.welcome" in named
    assert named - set(catalogue("en")) == set()


def test_scripts_are_served_without_comments_and_with_every_other_line_in_its_place():
    for name, data in web_files().items():
        if name.endswith(".js") and (WEB / name).exists():
            for written, served in zip(
                (WEB / name).read_bytes().split(b"\n"), data.split(b"\n"), strict=True
            ):
                assert served == written or (not served and written.lstrip()[:1] in b"/*"), name
    assert b"//" not in web_files()["kit.js"]


def test_no_file_of_the_shell_names_a_game():
    shell = {name: data for name, data in web_files().items() if name.endswith((".js", ".css"))}
    games = re.compile(rf"\b({'|'.join(installed())})\b".encode(), re.IGNORECASE)
    assert [
        name for name, data in shell.items() if not name.startswith("games/") and games.search(data)
    ] == []


async def test_the_preview_agrees_with_the_python_rules(visit, server):
    chance, cases, expected = Random(1), [], []
    for at in range(3000):
        corner = chance.choice([0, 6])
        squares = chance.sample(
            [SQUARE[corner + col, corner + row] for col in range(4) for row in range(4)], 2
        )
        ship, enemy = (
            Ship(at, chance.choice("NESW"), chance.randint(2, 8), False, chance.choice(FULL_BUILDS))
            for at in squares
        )
        case = (
            ship,
            enemy,
            chance.choices(ORDERS, k=chance.randint(0, 4)),
            chance.choice(["classic", "single-shot"]),
        )
        try:
            mine, theirs, done = sail(*case)
            outcome = [{"ship": mine, "enemy": theirs}, len(done)]
        except Refusal as refusal:
            outcome = refusal.cause
        cases.append(list(case))
        expected.append([line_of_fire(ship), sorted(threatened(ship)) if at < 100 else None, outcome])
    assert len({outcome for *_, outcome in expected if isinstance(outcome, str)}) == 6
    page = await visit(server.url)
    answer = await page.evaluate(
        f"(text) => ({PREVIEW})(JSON.parse(text))", msgspec.json.encode(cases).decode()
    )
    assert msgspec.json.decode(answer) == msgspec.to_builtins([expected, PRESETS, MAXIMUM, POINTS])


async def test_a_first_visit_to_a_duel_is_under_120_kb_and_under_a_strict_policy(visit, server, wire):
    code, _, _ = await wire.battle()
    page = await visit(f"{server.url}/r/{code}")
    await expect(page.locator(".chart")).to_be_visible()
    sizes = await page.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 10_000 < sum(sizes) < 120_000
    policy = (await page.reload()).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


async def test_it_works_behind_a_proxy_that_serves_only_a_sub_path(visit, server):
    async def pipe(reader, writer, rewrite):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(2**16):
                writer.write(rewrite(data))

    def strip_prefix(data):
        return re.sub(rb"^(GET|POST) (/games)?", lambda m: m[1] + (b" " if m[2] else b" /outside"), data)

    async def proxy(reader, writer):
        answers, requests = await asyncio.open_connection("127.0.0.1", server.context.listener.port)
        await asyncio.gather(pipe(reader, requests, strip_prefix), pipe(answers, writer, bytes))

    async with await asyncio.start_server(proxy, "127.0.0.1", 0) as front:
        url = f"http://127.0.0.1:{front.sockets[0].getsockname()[1]}/games/"
        page = await visit(url)
        await button(page, "Challenge a friend").click()
        await button(page, "Open the room").click()
        await expect(page.locator(".seats .tag")).to_have_text("you")
        await expect(page.get_by_label("The room's link", exact=True)).to_have_value(
            f"{url}r/{code_of(page)}"
        )
        await page.context.close()


async def test_an_open_page_loads_the_scripts_of_an_upgraded_server(visit):
    async with serving(local_settings(), web_files()) as old:
        page = await visit(old.url)
        await button(page, "Play the computer").click()
        await expect(button(page, "Launch the ship")).to_be_visible()
    upgraded = {name: data.replace(b"Launch the ship", b"Away we go") for name, data in web_files().items()}
    async with serving(local_settings(port=old.context.listener.port), upgraded):
        await expect(button(page, "Away we go")).to_be_visible()


async def test_a_first_load_rides_out_a_room_that_is_changing_hands(visit, server, wire, monkeypatch):
    code, _, _ = await wire.battle()
    page = await visit("about:blank")
    await page.clock.install()
    await page.clock.set_fixed_time(1000)
    refusal = {"code": "unavailable", "cause": "unavailable", "message": "Not now."}
    answers = [{"status": 502, "body": "<h1>Bad Gateway</h1>"}, {"status": 503, "json": refusal}]
    await page.route("**/api/server", lambda route: route.fulfill(**answers.pop()), times=len(answers))
    hellos, handed_over, greet = [], asyncio.Event(), Session._greet

    async def slow_greet(session, hello):
        hellos.append(hello)
        await handed_over.wait()
        await greet(session, hello)

    monkeypatch.setattr(Session, "_greet", slow_greet)
    await page.goto(f"{server.url}/r/{code}")
    await eventually(lambda: hellos)
    await page.clock.set_fixed_time(1008)
    await page.clock.run_for(2000)  # the link checks itself that often
    handed_over.set()
    await expect(page.locator(".chart")).to_be_visible()
    assert (answers, len(hellos)) == ([], 1)


async def test_the_link_shows_the_servers_address_to_a_host_on_localhost_and_copies(visit):
    async with serving(local_settings(public_url="http://fragata.test:8715"), web_files()) as server:
        page = await visit(server.url, permissions=["clipboard-read"])
        await button(page, "Challenge a friend").click()
        await button(page, "Open the room").click()
        await button(page, "Copy link").click()
        assert (
            await page.evaluate("navigator.clipboard.readText()")
            == f"http://fragata.test:8715/r/{code_of(page)}"
        )
        await expect(page.locator(".qr")).to_have_attribute("src", re.compile("fragata.test"))


async def test_the_language_can_be_switched_and_a_code_typed_in_any_case(visit, server, wire):
    code = await wire.room(await wire.player())
    page = await visit(server.url, locale="es-MX")
    await button(page, "English").click()
    await page.get_by_label("Have a code?").fill("zzz")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("There is no room with the code ZZZ.")).to_be_visible()
    await page.get_by_label("Have a code?").fill(f" {code[:3]} {code[3:].lower()}")
    await page.keyboard.press("Enter")
    await expect(button(page, "Take the seat")).to_be_visible()


async def test_a_token_outlives_another_database_at_the_same_address(visit, tmp_path):
    async with serving(local_settings(), web_files()) as first:
        page, port = await visit(first.url), first.context.listener.port
        await button(page, "Play the computer").click()
        await expect(button(page, "Launch the ship")).to_be_visible()
    async with serving(local_settings(port=port, data=str(tmp_path / "other")), web_files()):
        await expect(page.get_by_text("There is no room")).to_be_visible()
    async with serving(local_settings(port=port), web_files()):
        await page.reload()
        await expect(button(page, "Launch the ship")).to_be_visible()


def test_safari_gets_its_own_form_of_user_select():
    styles = "".join(file.read_text(encoding="utf-8") for file in WEB.rglob("*.css"))
    assert re.findall(r" user-select: (\w+)", styles) == re.findall(r"-webkit-user-select: (\w+)", styles)


@pytest.mark.parametrize("lack", ["delete window.DecompressionStream", "CSS.supports = () => false"])
async def test_a_browser_that_is_too_old_is_told_which_it_needs(visit, server, lack):
    page = await visit(server.url, PHONE)
    await expect(button(page, "Play the computer")).to_be_visible()
    await expect(page.get_by_text("too old")).to_be_hidden()
    await page.add_init_script(lack)
    await page.reload()
    await expect(page.get_by_text("too old")).to_be_visible()
    await expect(button(page, "Play the computer")).to_be_visible()
    await check_screen(page, "too-old")
    await button(page, "OK").click()
    await expect(page.get_by_text("too old")).to_be_hidden()
