"""Every screen, in Spanish, on small phones: no text is cut or covered, and no control is out of reach.

A game's card, forms and help are walked without being named here. To add its screens, write a test like those
below: reach each one, and call `walk.check`. With SCREENSHOTS=folder, each size also leaves a picture.
"""

import os
from pathlib import Path

import pytest_asyncio
from playwright.async_api import expect

from tests.club.hosting import Host
from tests.support.browser import PHONE
from tests.support.wire import IRONCLAD
from tests.tournaments.events import Event, pass_time

FINDER = (Path(__file__).parents[1] / "support" / "layout.js").read_text(encoding="utf-8")
SIZES = [(320, 568), (568, 320), (740, 340)]
NAMES = ["María de los Ángeles", "Maximiliano"]
#: As soon as it is drawn, which Playwright's own waits are slow to notice.
APPEARS = """async ([selector, press]) => {
  const find = () => [...document.querySelectorAll(selector)].find((each) => each.checkVisibility());
  for (const end = performance.now() + 20000; !find(); await new Promise((go) => setTimeout(go, 10)))
    if (performance.now() > end) throw new Error(`nothing matches ${selector}`);
  if (press) find().click();
}"""
#: For each game: its card, what opens that, and the places of the buttons that open a form, not a game.
FORMS = """async () => {
  const load = (name) => import(new URL(name, document.querySelector("[rel=modulepreload]").href));
  const [{ server }, { cardOf }] = await Promise.all(["api.js", "games.js"].map(load));
  const onCardOf = (host) => server.games.filter((game) => server.cards?.[game] === host);
  const inLobby = (game) => `main .game-card:nth-child(${onCardOf().indexOf(game) + 1})`;
  return Promise.all(server.games.map(async (game) => {
    const [{ starts, quick }, host] = [await cardOf(game), server.cards?.[game]];
    const forms = [...starts, quick].flatMap((start, at) => (start?.fields ? [at + 1] : []));
    if (!host) return [game, inLobby(game), [], forms];
    const row = `${inLobby(host)} > :nth-child(${onCardOf(host).indexOf(game) + 1} of .variant)`;
    return [game, "dialog .game-card", [row], forms];
  }));
}"""
#: A change of player makes the page open a new socket, and this one closes at once.
CUT_THE_LINK = """() => {
  WebSocket = class { constructor() { setTimeout(() => this.onclose?.({ code: 1006 })); } close() {} };
  localStorage.clear();
  dispatchEvent(new Event("online"));
}"""


class Walk:
    def __init__(self, page, server, wire):
        self.page, self.server, self.wire, self.faults = page, server, wire, {}
        self.sizes = SIZES

    async def enter(self, code, token, page="r"):
        key = f"fragata.v1.token.{(await self.wire.get('/api/server'))['id']}"
        await self.page.evaluate("([key, token]) => localStorage[key] = JSON.stringify(token)", [key, token])
        await self.page.goto(f"{self.server.url}/{page}/{code}", wait_until="commit")

    async def room(self, game, players=2, **options):
        """The code, and a socket for each player. The page is the first one's."""
        tokens = [await self.wire.player(name) for name in NAMES[:players]]
        code = await self.wire.room(tokens[0], game, listed=True, **options)
        peers = [await self.wire.join(code, token) for token in tokens]
        await peers[0].do("sit")
        await self.enter(code, tokens[0])
        return code, *peers

    async def press(self, selector):
        await self.page.evaluate(APPEARS, [selector, True])

    async def check(self, name, once, at_hand=""):
        """Waits for the selector `once`. What `at_hand` selects must need no scrolling."""
        await self.page.evaluate(APPEARS, [once, False])
        for place, (width, height) in enumerate(self.sizes):
            if place:
                await self.page.set_viewport_size({"width": width, "height": height})
            for fault in await self.page.evaluate(FINDER, {"atHand": at_hand, "names": NAMES}):
                self.faults.setdefault(f"{name}: {fault}", []).append(width)
            if folder := os.environ.get("SCREENSHOTS"):
                await self.page.screenshot(path=f"{folder}/layout-{name}-{width}.png")
        self.sizes = self.sizes[::-1]  # the next screen starts at this size

    async def dialog(self, name, *openers, once="dialog[open]"):
        for opener in openers:
            await self.press(opener)
        await self.page.evaluate(APPEARS, [once, False])
        await self.page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        await self.check(name, "dialog[open]")
        await self.page.evaluate("document.querySelectorAll('dialog').forEach(each => each.close())")

    async def menu(self, name, *labels):
        """The menu, and the dialog behind each of these items."""
        await self.dialog(f"{name}-menu", ".top > :last-child")
        for label in labels:
            await self.press(".top > :last-child")
            await self.page.locator("dialog").get_by_role("button", name=label).dispatch_event("click")
            await self.dialog(f"{name}-{label}")

    def found(self):
        return "\n".join(f"{fault} at {sorted(widths)}" for fault, widths in self.faults.items())


@pytest_asyncio.fixture(loop_scope="session")
async def walk(visit, still):
    server, wire = still
    phone = PHONE | {"viewport": dict(zip(("width", "height"), SIZES[0], strict=True))}
    return Walk(await visit(f"{server.url}/api/server", phone, locale="es-ES"), server, wire)


async def test_the_sign_in_page_of_a_members_server(visit, start_still):
    async with start_still(members_code="open sesame") as (server, wire):
        phone = PHONE | {"viewport": dict(zip(("width", "height"), SIZES[0], strict=True))}
        walk = Walk(await visit(f"{server.url}/#members=old", phone, locale="es-ES"), server, wire)
        await walk.check("members", "main .problem:not(:empty)")
        await walk.dialog("members-recovery", "main form + button")
        assert not walk.found()


async def test_the_lobby_and_every_games_forms(walk):
    await walk.wire.seated(listed=True)
    await walk.page.goto(walk.server.url)
    await walk.check("lobby", ".rooms li")
    for game, card, openers, forms in await walk.page.evaluate(FORMS):
        if openers:
            await walk.dialog(f"card-{game}", *openers)
        await walk.dialog(f"help-{game}", *openers, f"{card} > .bare", once="dialog[open] .how")
        for start in forms:
            opener = f"{card} .starts > :nth-child({start})"
            await walk.dialog(f"form-{game}-{start}", *openers, opener, once="dialog[open] form")
    await walk.menu("lobby", "Clasificación", "otro dispositivo")
    assert not walk.faults, walk.found()


async def test_frigates_and_the_room_around_it(walk):
    _, west, east = await walk.room("frigates", rules="single-shot", clock={"seconds": 600, "increment": 10})
    await walk.check("waiting", ".seats .tag")
    await east.do("sit")
    await walk.check("shipyard", ".presets", at_hand="frigates-shipyard .primary")
    for captain in (west, east):
        state = await captain.do("move", move={"build": IRONCLAD})
    if state["view"]["to_move"] == "east":
        await east.do("move", move={"turn": 1, "orders": []})
    helm = ".orders button, .send"
    await walk.page.emulate_media(color_scheme="dark")
    await walk.check("battle", ".your-turn", at_hand=helm)
    await east.do("move", move={"draw": True})
    await walk.check("draw-offer", ".offer button", at_hand=helm)
    await east.do("chat", text="¿Lo dejamos en tablas?")
    await walk.dialog("chat", ".top > button:has(.unread)")
    await walk.menu("room", "Invitar", "Quién puede entrar", "Rendirse")
    await east.do("resign")
    await walk.check("ending", ".ending", at_hand=".ending .primary")
    await walk.press(".review")
    await walk.check("review", ".turns button", at_hand=".steps button")
    assert not walk.faults, walk.found()


async def test_tournaments(walk):
    event = await Event.create(walk.wire, "knockout", NAMES, name="Copa de invierno de 3.º B")
    await event.enter("Ana")
    await walk.enter(event.code, event.owner, "t")
    await walk.check("tournament-gathering", ".organising .primary")
    await event.start()
    await walk.check("tournament-bracket", ".tournament:has(.watched) .tree")
    await walk.menu("tournament", "Retirar")
    rival = await event.room_of("Ana")
    await rival.do("resign")
    await pass_time(walk.server, 1)
    await walk.enter(rival.state["code"], event.tokens["Ana"])
    await walk.check("tournament-result", ".onward .primary")
    await event.do("POST", "/end", event.owner)
    await walk.enter(event.code, event.tokens[NAMES[1]], "t")
    await walk.check("tournament-podium", ".results")
    await walk.page.goto(walk.server.url)
    await walk.press(".account .menu button")
    await walk.check("tournaments", "dialog .rooms")
    await walk.press("dialog .primary")
    await walk.page.select_option("[name='tournament.game']", "noughts")
    await walk.dialog("tournament-form", once="dialog:only-of-type .holding:has([name^='option.'])")
    assert not walk.faults, walk.found()


async def test_melee(walk):
    _, first, second = await walk.room("melee", ships=8, computers=["cadet"] * 6)
    await walk.check("melee-waiting", ".gathering")
    await second.do("sit")
    walk.sizes = [*walk.sizes, (360, 640)]  # the shortest that has room for the picture of the guns
    await walk.check("melee-shipyard", ".presets", at_hand="frigates-shipyard .primary")
    walk.sizes = SIZES
    await walk.page.set_viewport_size(dict(zip(("width", "height"), SIZES[0], strict=True)))
    for captain in (first, second):
        await captain.do("move", move={"build": IRONCLAD})
    await walk.check("melee-plan", ".your-turn", at_hand=".orders button, .send")
    await first.do("resign")
    await walk.check("melee-sunk", "[data-mode=watching]")
    await second.do("resign")
    await second.until(lambda state: state["result"])
    await walk.page.reload()
    await walk.check("melee-podium", ".podium", at_hand=".ending .primary")
    await walk.press(".ending + button")
    await walk.press("melee-replay .steps > :first-child")  # stands still, at the start
    await walk.check("melee-replay", "melee-replay", at_hand=".steps button")
    assert not walk.faults, walk.found()


async def test_puzzles(walk):
    await walk.page.goto(f"{walk.server.url}/puzzles/frigates")
    await walk.check("puzzles", ".puzzle-list")
    await walk.press("[href='#disabled']")
    await walk.check("puzzle", ".status.yours", at_hand=".orders button, .send")
    await walk.press(".send")
    await walk.check("puzzle-wrong", ".ending", at_hand=".ending .primary")
    assert not walk.faults, walk.found()


async def test_hangman(walk):
    options = {"words": ["más vale pájaro en mano"], "rounds": 2, "mode": "bonus", "turn_seconds": 30}
    options["difficulty"] = "hard"
    _, first, second = await walk.room("hangman", party="together", **options)
    await second.do("sit")
    await walk.check("hangman-waiting", ".gathering .primary")
    state = await first.do("start")
    await walk.check("hangman", ".hangman-keys", at_hand=".hangman-keys button")
    for letter in "bcdfg":
        mover = first if state["view"]["to_move"] == first.state["you"] else second
        state = await mover.do("move", move={"guess": letter})
    await walk.check("hangman-round", ".ending", at_hand=".ending .primary")
    _, first, second = await walk.room("hangman", party="setter")
    await second.do("sit")
    await first.do("start")
    await walk.check("hangman-setter", ".hangman-controls form", at_hand=".hangman-controls .primary")
    _, first, second = await walk.room("hangman", party="race", words=options["words"], rounds=2)
    await second.do("sit")
    await first.do("start")
    await walk.check("hangman-race", ".hangman-keys", at_hand=".hangman-keys button")
    await first.do("move", move={"guess": "z"})
    for letter in "masvlepjron":
        await second.do("move", move={"guess": letter})
    await first.do("skip")
    await walk.check("hangman-top-five", ".hangman-top", at_hand=".hangman-round .primary")
    await first.do("stand")
    await first.do("start")
    await walk.check("hangman-projector", ".lanes", at_hand=".hangman-skip")
    await first.do("end")
    await walk.check("hangman-podium", ".hangman-podium", at_hand=".ending .primary")
    assert not walk.faults, walk.found()


async def test_word_lists(walk):
    words = "Palabra;Pista\naller guten Dinge, süß;Un refrán que sigue con «sind drei», en alemán\nR2D2;robot"
    _, first, _ = await walk.room("hangman", party="race", words=words, clue_column=2)
    await first.do("start")
    await walk.check("hangman-clue", ".hangman-clue", at_hand=".hangman-keys button")
    await walk.page.goto(walk.server.url)
    await walk.page.get_by_role("article", name="El ahorcado").locator(".primary").click()
    await walk.page.locator("summary").click()
    file = {"name": "vocabulario de la semana 3.csv", "mimeType": "", "buffer": words.encode("cp1252")}
    await walk.page.locator("[type=file]").set_input_files(file)
    await walk.check("word-list", ".hangman-preview ul")
    assert not walk.faults, walk.found()


async def test_life(walk):
    _, driver = await walk.room("life", 1, rows=20, cols=30, pattern="x = 3, y = 1\n3o!")
    await driver.do("move", move={"step": 5})
    walk.server.services.clock.advance(1)  # frames are paced
    await walk.check("life", ".life-fate:not(:empty)", at_hand=".life-playback .primary")
    tools = {"library": ".life-tools :nth-child(4)", "rule": ".life-tools :nth-child(6)"}
    for name, opener in (tools | {"turns": ".life-playback .speed + button"}).items():
        await walk.dialog(f"life-{name}", opener)
    await walk.menu("life", "Descargar")
    named = (
        "#N Un nombre muy largo para una nave tan pequeña\n#C Avanza en diagonal.\nx = 3, y = 3\nbo$2bo$3o!"
    )
    await driver.do("move", move={"load": {"pattern": named, "rows": 5, "cols": 5}})
    await driver.do("move", move={"goto": 20})
    walk.server.services.clock.advance(1)
    await walk.press(".life-tools :nth-child(5)")
    await walk.check("life-edge", ".life-notice button", at_hand=".life-bar button, .life-notice button")
    await walk.dialog("life-about", ".life-title button")
    await driver.do("move", move={"edges": "none"})
    await driver.do("move", move={"goto": 10**18})
    await walk.page.reload()
    await walk.page.locator(".lens [aria-pressed=true]").wait_for()
    await walk.check("life-plane", ".generation .long", at_hand=".life-playback .primary")
    assert not walk.faults, walk.found()


async def test_the_plain_board_and_a_link_that_is_down(walk):
    _, first, second = await walk.room("noughts", seconds_a_move=90)
    await second.do("sit")
    await walk.check("plain", ".plain-frame button", at_hand=".plain-frame button")
    await first.do("resign")
    await walk.check("plain-ending", ".ending")
    _, _, second = await walk.room("noughts", seconds_a_move=90)
    await second.do("sit")
    await walk.page.get_by_role("timer").wait_for()
    header = await walk.page.locator(".top").bounding_box()
    await walk.page.evaluate(CUT_THE_LINK)
    await walk.page.locator("[data-link=down]").wait_for()
    assert await walk.page.locator(".top").bounding_box() == header, "the board would move under a finger"
    await walk.check("link-down", ".countdown.unknown")
    assert not walk.faults, walk.found()


async def test_planted_faults_are_found(walk):
    await walk.page.goto(walk.server.url)
    await expect(walk.page.locator(".game-card").first).to_be_visible()
    await walk.page.evaluate("""() => {
      const plant = (selector, css) => (document.querySelector(selector).style.cssText = css);
      plant("h1", "width: 3rem; overflow: hidden; white-space: nowrap");
      plant(".game-card h2", "width: 2rem");
      plant(".game-card > .bare", "position: fixed; top: 100vh");
      plant(".starts", "margin-top: -5rem; background: red; position: relative; pointer-events: none");
    }""")
    await walk.check("planted", "h1")
    for fault in ("text cut: h1", "word broken: h2", "out of reach: button.bare", "text covered: p"):
        assert fault in walk.found()


async def test_the_hosts_page_and_reporting(walk):
    host, page = Host(walk.wire, walk.server), walk.page
    code, own, other = await walk.room("frigates")
    await other.do("sit")
    await other.ask("chat", text="Ese barco no flota ni en un cubo")
    await walk.wire.call("POST", f"/api/rooms/{code}/reports", own.token, json={"line": 1})
    await walk.dialog("report", ".top .unread", ".said button", once="dialog q")
    player = await host.id_of(NAMES[1])
    await host("POST", "mutes", who=player, minutes=60)
    await host(
        "PATCH", "lobby", name="Club Náutico", welcome="Hola\nJuega limpio", announcement="Copa a las seis"
    )
    await page.goto(walk.server.url)
    await walk.check("lobby-announcement", ".announcement")
    await page.goto(f"{walk.server.url}/admin/")
    await walk.check("host-sign-in", "form")
    await page.goto((await host("POST", "links"))["url"])
    await walk.check("host-now", "figure")
    for place, once in [
        ("reports", ".context"),
        ("players", ".players-list"),
        (f"rooms/{code}", ".watched"),
        ("lobby", "textarea"),
        ("audit", ".entries-list"),
        (f"players/{player}", ".in-force"),
    ]:
        await page.evaluate("place => location.hash = place", place)
        await walk.check(f"host-{once.strip('.')}", once)
    await walk.dialog("host-ban", ".actions > :nth-child(3)")
    assert not walk.found()
