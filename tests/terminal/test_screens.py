"""The terminal client, driven by keys against a real server."""

import asyncio

from fragata.play.embedded import Embedded
from fragata_client import Client
from fragata_client.qr import qr_lines
from fragata_client.terminal import Play, Visit, preferences
from fragata_client.terminal.games.frigates.helm import ORDER_KEYS
from tests.support.captain import attack
from tests.support.servers import eventually, local_settings
from tests.support.wire import IRONCLAD
from tests.terminal.pilot import terminal


async def test_a_duel_against_the_computer_runs_from_the_menu_to_a_result(local):
    async with terminal(local) as screen:
        await screen.press("enter", "enter")
        await screen.shows("Shipyard")
        await screen.press("1", "enter")
        room = screen.app.screen.room
        while True:
            state = await room.until(lambda s: s.result or s.view["to_move"] == s.you)
            if state.result:
                break
            await screen.shows("Your turn")
            orders = attack(state.view, state.you)["orders"]
            await screen.press(*(ORDER_KEYS[order][0].split(",")[0] for order in orders), "enter")
            await room.until(lambda s, before=state.seq: s.seq > before)
        await screen.shows("You win!" if state.result.winner == state.you else "You lose.")
        assert state.result.reason == "sunk"
        await screen.shows("sinks!")
        assert preferences.load().captain == "cadet"


async def test_the_whole_menu_is_in_sight_and_its_footer_changes_the_language_and_the_name(local):
    async with terminal(local) as screen:
        await screen.shows("Your games and rating")
        assert "Frigates against the computer" in screen.text and "~~~" in screen.text
        await screen.shows("l Español")
        await screen.pilot.click(offset=(screen.text.splitlines()[-1].index("Español"), 23))
        await screen.shows("l English")
        await screen.press("n", *"[b]", "enter")
        await screen.shows("n Nombre: [b]")
        assert "Torneos" in screen.text
        assert (preferences.load().language, preferences.load().name) == ("es", "[b]")


async def test_a_refused_order_gives_its_reason_and_leaves_the_queue_alone(local):
    async with terminal(local, Play("frigates", {}), language="es") as screen:
        await screen.shows("fragata join")
        rival = await Client.login(await local.start(), "Ben")
        async with rival.join(screen.app.screen.room.state.code) as room:
            await room.sit()
            await screen.shows("Astillero")
            await screen.press("enter")
            await room.move({"build": IRONCLAD})
            state = await room.until(lambda s: s.view["to_move"])
            if state.view["to_move"] == state.you:
                await room.move({"turn": state.view["turn"], "orders": []})
            await screen.shows("Te toca")
            await screen.press("up", "up", "backspace", "f")
            await screen.shows("costado")
            await screen.shows("Órdenes: avanzar ")
            await screen.shows("B5, rumbo este")
            assert room.state.view["ships"]["west"]["square"] == "A5"


async def test_unspent_points_are_pointed_out_and_the_game_resumes_after_quitting(local):
    async with terminal(local, Play("frigates", {"opponent": "cadet"})) as screen:
        await screen.shows("Shipyard")
        await screen.press("down", "left", "enter")
        await screen.shows("1 point is unspent")
        await screen.press("enter")
        await screen.shows("Log")
        code = screen.app.screen.room.state.code
    async with terminal(local, name="Renamed") as screen:
        await screen.press("up", "up", "enter")
        await screen.shows(code)
        await screen.press("enter")
        await screen.shows("Ana (you)")
        await screen.shows("3/3")


async def test_markup_in_a_name_stays_text_and_a_second_name_takes_the_other_seat(local):
    name = "[b]A[/i][@click=x]"
    owner = await Client.login(await local.start(), name)
    code = (await owner.create_room("frigates", listed=True)).code
    async with owner.join(code) as room:
        await room.sit()
    async with terminal(local, Visit(owner.url, watch=False), name=name) as screen:
        await screen.shows(f"waiting · {name}")
        await screen.press("enter")
        await screen.shows(f"here as {name}")
        await screen.press("B", "enter")
        await screen.shows(f"West: {name}")
        await screen.shows("East: B (you)")


async def test_quitting_asks_first_only_when_it_would_cut_someone_off(local):
    async with terminal(local, Play("frigates", {})) as screen:
        await screen.shows("fragata join")
        async with Client(await local.start()).join(screen.app.screen.room.state.code):
            await screen.press("ctrl+q")
            await screen.shows("Quit and stop the server?")
            await screen.press("n")
            await screen.shows("1 watching")
            assert screen.app.return_code is None
        await eventually(lambda: "watching" not in screen.text)
        await screen.press("ctrl+q")
        assert screen.app.return_code == 0


async def test_an_unknown_room_ends_the_command_but_only_shows_in_the_menu(local):
    async with terminal(local, Visit("FFFFFF", watch=True)) as screen:
        assert (await eventually(lambda: screen.app.return_value)).cause == "no_such_room"
    async with terminal(local, Visit(None, watch=True)) as screen:
        await screen.shows("Type a room's link")
        await screen.press(*"ffffff", "enter")
        await screen.shows("! This machine has no room FFFFFF")


async def test_the_join_screen_lists_this_machines_rooms_live_and_says_that_searching_is_off(local, server):
    async with terminal(local, Visit(None, watch=False)) as screen:
        await screen.shows("Searching the network is off")
        await screen.shows("No listed rooms")
        owner = await Client.login(server.url, "[b]Ben")
        async with owner.join((await owner.create_room("frigates", listed=True)).code) as room:
            await room.sit()
            await screen.shows("waiting · [b]Ben")
            await screen.press("down", "down", "enter")
            await screen.shows("East: Ana (you)")


async def test_a_first_visit_asks_for_a_name_and_takes_over_this_machines_server_from_its_link(local):
    first = Embedded(local_settings())
    try:
        owner = await Client.login(await first.start(), "Ben")
        link = await owner.create_room("frigates")
        async with terminal(local, Visit(link.url, watch=False), name=None) as screen:
            await screen.shows("What the others will call you.")
            await screen.press("E", "v", "a", "enter")
            await screen.shows("Eva (you)")
            assert preferences.load().name == "Eva"
            await asyncio.to_thread(first.stop)
            await eventually(lambda: local.embedded)
    finally:
        await asyncio.to_thread(first.stop)


async def test_the_waiting_room_shows_a_whole_qr_code_or_none(monkeypatch):
    monkeypatch.setenv("FRAGATA_PUBLIC_URL", "http://192.168.100.200:48715")
    local = Embedded(local_settings())
    try:
        async with terminal(local, Play("frigates", {})) as screen:
            await screen.shows("scan the code")
            link = f"http://192.168.100.200:48715/r/{screen.app.screen.room.state.code}"
            for line in [*qr_lines(link), f"fragata join {link}"]:
                await screen.shows(line)
            await screen.resize(70, 24)
            await screen.shows("in a browser, or run")
            assert "█" not in screen.text
            await screen.resize(52, 24)
            await screen.shows("t Give up seat  ^d Who comes in  ? Help  esc Menu")
    finally:
        await asyncio.to_thread(local.stop)


async def test_e_marks_the_danger_unless_the_room_forbids_it(local):
    for threats in (True, False):
        options = {"opponent": "cadet", "start": "even", "threats": threats}
        async with terminal(local, Play("frigates", options)) as screen:
            await screen.shows("Your turn")
            assert ("e danger" in screen.text) is threats
            await screen.press("e")
            assert ("░" in screen.text) is threats
            assert preferences.load().danger


async def test_a_rematch_opens_the_shipyard_on_the_last_build(local):
    async with terminal(local, Play("frigates", {"opponent": "cadet"})) as screen:
        await screen.shows("● 4 Cruiser")
        await screen.press("2", "enter")
        await screen.shows("Your turn")
        await screen.app.screen.room.resign()
        await screen.shows("You lose.")
        await screen.press("r")
        await screen.shows("● 2 Ironclad")
