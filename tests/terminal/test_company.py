"""Rematches, quick match, chat and who comes in."""

import re

from fragata_client import Client
from fragata_client.terminal import Play, Visit, preferences
from fragata_server.rooms.model.seat_rules import GONE_AFTER
from tests.support.servers import eventually, stay_away
from tests.terminal.pilot import terminal


async def bens_room(local):
    ben = await Client.login(await local.start(), "Ben")
    return ben, (await ben.create_room("frigates")).code


async def test_a_watcher_finds_a_room_by_its_code_gives_the_password_once_and_follows_the_rematch(local):
    ben, code = await bens_room(local)
    eva = await Client.login(ben.url, "Eva")
    async with ben.join(code) as west, eva.join(code) as east:
        await west.sit()
        await east.sit()
        await west.command("guard", password="ñu")
        async with terminal(local, Visit(None, watch=True)) as screen:
            await screen.shows("Searching the network is off")
            await screen.press(*code, "enter")
            await screen.shows("This room has a password.")
            await screen.press("x", "enter")
            await screen.shows("That is not the room's password.")
            await screen.press("ñ", "u", "enter")
            await screen.shows("East: Eva")
            await east.resign()
            await east.command("rematch")
            await screen.shows("Eva wants a rematch.")
            await west.command("rematch")
            state = await west.until(lambda state: state.next)
            await screen.shows(f"room {state.next}")
            await screen.shows("Series: 1\N{EN DASH}0")


async def test_a_player_claims_from_a_deserter_and_a_later_visit_only_points_to_the_rematch(local, still):
    server, _ = still
    ben = await Client.login(server.url, "Ben")
    code = (await ben.create_room("frigates")).code
    link = f"{server.url}/r/{code}"
    async with terminal(local, Visit(link, watch=False)) as screen:
        await screen.shows("Ana (you)")
        async with ben.join(code) as room:
            await room.sit()
        await stay_away(server, code, GONE_AFTER)
        await screen.shows("Ben has been away")
        await screen.press("c")
        await screen.shows("You win!")
        await screen.press("r")
        await screen.shows("Your request stands")
        async with ben.join(code) as room:
            await room.command("rematch")
            rematch = (await room.until(lambda state: state.next)).next
        await screen.shows("Shipyard")
    async with terminal(local, Visit(link, watch=True)) as screen:
        await screen.shows(f"The next game is in room {rematch}")
        await screen.press("r")
        await screen.shows(f"· room {rematch}")


async def test_a_quick_match_changes_both_ratings_and_enters_the_history(local):
    ben = await Client.login(await local.start(), "Ben")
    async with terminal(local) as screen:
        await screen.press("down", "down", "enter", "enter")
        await screen.shows("Looking for an opponent")
        rules = screen.app.screen.stay.room.state.view["rules"]
        async with ben.join(
            (await ben.quick_match("frigates", {"rules": rules, "start": "even"})).code
        ) as room:
            if room.state.view["to_move"] != room.state.you:
                await screen.shows("Your turn")
                await screen.press("enter", "enter")
            state = await room.until(lambda state: state.view["to_move"] == state.you)
            await room.move({"turn": state.view["turn"], "orders": []})
            await room.resign()
        await screen.shows("Your rating")
        ana, other = await ben.leaderboard("frigates")
        change = ana.rating - 1000
        assert (ana.name, other.name) == ("Ana", "Ben")
        assert change > 0
        assert other.rating not in (1000, ana.rating)
        await screen.shows(f"Your rating: {ana.rating} (+{change})")
        await screen.press("escape", "end", "enter")
        await screen.shows(f"Frigates: {ana.rating} · 1 game")
        await screen.press("down", "enter")
        await screen.shows(f"2. {other.rating:>4} Ben")
        await screen.press("escape", "up", "enter")
        await screen.shows(f"Ana, Ben  +{change}")
        await screen.press("enter")
        await screen.shows("You win!")


async def test_the_computer_is_offered_when_nobody_comes_and_the_wait_is_called_off(local):
    async with terminal(local, offer_computer=0.01) as screen:
        await screen.press("down", "down", "enter", "enter")
        await screen.shows("Nobody has come yet.")
        stay = screen.app.screen.stay
        await screen.press("enter")
        await screen.shows("(computer)")
        assert not any((await stay.client.state(stay.room.state.code)).seats.values())


async def test_chat_stays_text_and_a_mute_is_remembered(local):
    ben, code = await bens_room(local)
    async with ben.join(code) as room, terminal(local, Visit(code, watch=True)) as screen:
        await room.sit()
        await room.command("chat", text="[b]ahoy")
        await screen.shows("Chat (1)")
        await screen.press("tab")
        await screen.shows("Ben: [b]ahoy")
        await screen.press("h", "i", "enter")
        await screen.shows("Ana (watching): hi")
        await eventually(lambda: room.chat.lines[-1].text == "hi")
        await screen.press("ctrl+o")
        await screen.shows("Mute Ben")
        await screen.press("end", "enter")
        await eventually(lambda: preferences.load().muted == (room.chat.lines[0].player,))
        await eventually(lambda: "hi" in screen.text and "ahoy" not in screen.text)


async def test_the_owner_removes_and_readmits_a_watcher_and_sets_a_password(local):
    async with terminal(local, Play("frigates", {})) as screen:
        await screen.shows("fragata join")
        ben, mine = await Client.login(await local.start(), "Ben"), screen.app.screen.room
        async with ben.join(mine.state.code) as room:
            await screen.press("ctrl+d")
            await screen.shows("Remove Ben")
            await screen.press("end", "enter", "y")
            await screen.shows("Nobody else is here.")
            await eventually(lambda: not room.connected)
        await screen.shows("Readmit Ben")
        await screen.press("end", "enter")
        await eventually(lambda: "Readmit" not in screen.text)
        await ben.state(mine.state.code)
        await screen.press("home", "enter")
        await screen.shows("The room is locked")
        await screen.press("down", "enter", "x", "enter")
        await screen.shows("This room has a password.")
        await screen.press("home", "down", "enter", "enter")
        await screen.shows("nothing has changed")
        assert mine.state.has_password
        await screen.press("end", "enter")
        await eventually(lambda: not mine.state.has_password)


async def test_a_recovery_code_makes_another_terminal_that_player(local):
    async with terminal(local) as screen:
        await screen.press("end", "enter")
        await screen.shows("No rating yet")
        await screen.highlight("Make a recovery code")
        await screen.press("enter")
        await screen.shows("Revoke your code")
        code = re.search(r"(\S+)\s+Write it down", screen.text)[1]
    async with terminal(local, name="Other") as screen:
        await screen.press("end", "enter")
        await screen.shows("No rating yet")
        await screen.press("end", "enter")
        await screen.shows("Whoever has it")
        screen.app.focused.value = code
        await screen.press("enter")
        await screen.shows("Revoke your code")
        await screen.press("end", "enter", "y")
        await eventually(lambda: "Revoke your code" not in screen.text)
        assert not (await (await screen.app.session.client(None, "Ana")).me()).has_recovery_code
        await screen.press("escape")
        await screen.shows("Name: Ana")
