import zipfile

from playwright.async_api import expect

from tests.support.browser import PHONE, button, check_screen, code_of, from_menu
from tests.support.wire import IRONCLAD
from tests.tournaments.events import Event, pass_time

CUT = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.textContent)"


async def test_an_arena_from_the_lobby_to_the_podium(visit, still):
    server, wire = still
    teacher = await visit(server.url)
    await button(teacher, "Tournaments").click()
    await button(teacher, "Hold a tournament").click()
    await teacher.get_by_label("Its name").fill("<b>3B</b>")
    await button(teacher, "Open the tournament").click()
    await expect(teacher.get_by_role("heading", level=1)).to_have_text("<b>3B</b>")
    event = Event(wire, code_of(teacher), None)
    await event.enter("Ben")

    ana = await visit(server.url, PHONE)
    await ana.context.clock.install()  # so that the result's moment need not be waited for
    await ana.get_by_label("Have a code?").fill(event.code.lower())
    await ana.keyboard.press("Enter")
    await ana.locator(".your-part").get_by_label("Your name").fill("Ana")
    await button(ana, "Enter the tournament").click()
    await expect(ana.locator(".your-part")).to_contain_text("You are in")
    await button(teacher, "Start the tournament").click()
    await button(teacher.get_by_role("dialog"), "Start the tournament").click()

    # She is taken to her game, Back is no trap, and a game that she misses pauses her.
    await ana.wait_for_url("**/r/*")
    ben = await event.room_of("Ben")
    assert ben.state["view"]["phase"] == "battle", "people get the even start"
    await expect(ana.locator(".chart")).to_be_visible()
    await ana.go_back()
    await expect(button(ana, "Go to your game")).to_be_visible()
    await expect(teacher.locator(".featured")).to_contain_text("Ana")
    await check_screen(teacher, "tournament")
    if ben.state["awaited"] == [ben.state["you"]]:
        await ben.do("move", move={"turn": 1, "orders": []})
    await pass_time(server, 80)
    await pass_time(server, 1)
    await expect(ana.locator(".your-part")).to_contain_text("you lost it and are paused")
    await button(ana, "I'm back: play on").click()
    await expect(ana.locator(".your-part")).to_contain_text("Waiting for an opponent")
    await ana.goto(server.url)  # she is called from any page
    await pass_time(server, 10)
    await ana.wait_for_url("**/r/*")

    await expect(ana.locator(".chart")).to_be_visible()
    await (await event.room_of("Ben")).do("resign")
    await pass_time(server, 1)
    await expect(ana.locator(".ending, .your-part")).to_contain_text("Waiting for an opponent")
    await ana.clock.run_for(5500)
    await ana.wait_for_url(f"**/t/{event.code}")
    await button(ana, "Pause").click()
    await event.until(lambda seen: any("paused" in each for each in seen["standings"]))
    await pass_time(server, 10)
    await expect(ana.locator(".your-part")).to_contain_text("You are paused")

    await event.enter("Cris")  # third, but with no points, so not on the podium
    await from_menu(teacher, "End the tournament")
    await button(teacher.get_by_role("dialog"), "End the tournament").click()
    await expect(teacher.locator(".podium strong")).to_have_text(["Ben", "Ana"])
    async with teacher.expect_download() as saved:
        await button(teacher, "Download the results (CSV)").click()
    assert "Ana,2,1,0,1" in (await (await saved.value).path()).read_text(encoding="utf-8")
    async with teacher.expect_download() as saved:
        await button(teacher, "Download the records").click()
    with zipfile.ZipFile(await (await saved.value).path()) as records:
        assert [b"Ben" in records.read(name) for name in records.namelist()] == [True, True]


async def test_the_projector_fits_a_class_features_no_called_off_game_and_cuts_no_winners_name(visit, still):
    server, wire = still
    winner, loser = "María de los Ángeles", "Francisco Javier Paz"
    names = [winner, loser, *(f"Pupil {number}" for number in range(32))]
    event = await Event.create(wire, "arena", names, game="frigates")
    await event.start()
    await pass_time(server, 6)  # the rooms are loaded
    await pass_time(server, 35)  # nobody comes
    await event.until(lambda seen: seen["played"] == 17)
    projector = await visit(f"{server.url}/t/{event.code}")
    await expect(projector.locator(".entrants li")).to_have_count(34)
    assert not await projector.locator(".pane").evaluate_all(CUT), "one page"
    await expect(projector.locator(".featured > p.quiet")).to_be_visible()

    for name in (winner, loser):
        await event.enter(name)
    await pass_time(server, 11)
    await (await event.room_of(loser)).do("resign")
    await pass_time(server)
    await expect(projector.locator(".featured")).to_contain_text(winner)
    await event.do("POST", "/end", event.owner)
    await expect(projector.locator(".podium strong")).to_have_text([winner])
    await projector.set_viewport_size({"width": 320, "height": 640})
    assert not await projector.locator(".podium strong, .games strong").evaluate_all(CUT)


async def test_a_latecomer_meets_a_computer_with_no_hints_and_is_called_while_watching(visit, still):
    server, wire = still
    asked = {"game": "frigates", "options": {"start": "even"}, "computers": ["cadet"], "listed": True}
    event = await Event.create(wire, "arena", ["Ben", "Cris"], **asked)
    await event.start()
    ana = await visit(server.url, PHONE)
    await ana.context.add_init_script(
        "navigator.wakeLock.request = async () => { window.awake = true; return {release() {}} }"
    )
    await ana.get_by_role("link", name="Join").click()
    await button(ana, "Enter the tournament").click()
    await expect(ana.locator(".your-part")).to_contain_text("Waiting for an opponent")
    assert await ana.evaluate("window.awake")
    await ana.get_by_role("link", name="Ben · Cris").click()
    await expect(ana.locator(".chart")).to_be_visible()
    # Her network drops as she is called. The browser's error page would be the end of her evening.
    await ana.route("**/*", lambda route: route.abort())
    async with ana.expect_event("requestfailed") as failed:
        await pass_time(server, 1)
    assert not (await failed.value).is_navigation_request()
    await ana.unroute("**/*")
    await ana.wait_for_url(f"**/r/{(await event.seen())['games'][1]['code']}")
    await expect(button(ana, "Forward")).to_be_visible()
    await expect(button(ana, "Hint")).to_have_count(0)

    await event.do("POST", "/end", event.owner)
    await expect(ana.get_by_role("dialog")).to_contain_text("no longer counts")
    await button(ana, "See the results").click()
    await ana.wait_for_url(f"**/t/{event.code}")


async def test_a_sunk_captain_cannot_resign_and_hears_of_the_last_minute(visit, still):
    server, wire = still
    event = await Event.create(wire, "arena", ["Ben", "Cris"], game="melee", minutes=1)
    ana = await visit(f"{server.url}/t/{event.code}", PHONE)
    await button(ana, "Enter the tournament").click()
    await expect(ana.locator(".your-part")).to_contain_text("You are in")
    await event.start()
    await expect(ana.get_by_text("last minute")).to_be_visible()
    await button(ana, "Launch the ship").click()
    for name in ("Ben", "Cris"):
        await (await event.room_of(name)).do("move", move={"build": IRONCLAD})
    await expect(ana.locator(".your-turn")).to_be_visible()
    await from_menu(ana, "Resign")
    await button(ana.get_by_role("dialog"), "Resign").click()
    await expect(ana.locator("[data-mode=watching]")).to_be_visible()
    await button(ana, "Menu").click()
    await expect(button(ana, "Back to the tournament")).to_be_visible()
    await expect(button(ana, "Resign")).to_have_count(0)
