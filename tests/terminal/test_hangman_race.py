import contextlib

from fragata_client import Client
from fragata_client.terminal import Play
from tests.terminal.pilot import terminal

RACE = {"party": "race", "words": ["sol"], "rounds": 2, "difficulty": "hard", "turn_seconds": None}


async def guess(room, letters):
    for letter in letters:
        await room.move({"guess": letter})


async def test_a_host_follows_a_race_ends_it_saves_the_scores_and_plays_the_missed_word(local, tmp_path):
    async with terminal(local, Play("hangman", RACE)) as screen, contextlib.AsyncExitStack() as stack:
        await screen.shows("fragata join")
        await screen.press("ctrl+t")
        code, rooms = screen.app.screen.room.state.code, []
        for name in ("Ben", "[b]Eva"):
            client = await Client.login(await local.start(), name)
            rooms.append(await stack.enter_async_context(client.join(code)))
            await rooms[-1].sit()
        await screen.press("enter")
        await guess(rooms[0], "sol")
        await guess(rooms[1], "sz")
        await screen.shows("██···· ✗1")
        assert "1 of 2 has finished" in screen.text and "_ _ _" in screen.text
        await screen.press("ctrl+p")
        await screen.shows("S O L")
        await screen.shows("1. Ben")
        assert "2. [b]Eva" not in screen.text  # no points, no place
        await screen.press("ctrl+g", "y")
        await screen.shows("Missed words: sol (1 of 2)")
        await screen.shows("Ben wins.")
        await screen.press("ctrl+b")
        screen.app.focused.value = str(tmp_path / "scores.csv")
        await screen.press("enter")
        await screen.shows("Saved")
        assert '"[b]Eva",0,0' in (tmp_path / "scores.csv").read_text(encoding="utf-8")
        await screen.press("ctrl+g")
        await screen.shows("Press Enter when everyone is here")
        assert screen.app.screen.room.state.view["rounds"] == 1


async def test_a_racer_guesses_on_their_own_gallows_and_waits_for_the_rest(local):
    async with terminal(local, Play("hangman", RACE)) as screen:
        await screen.shows("fragata join")
        ben = await Client.login(await local.start(), "Ben")
        async with ben.join(screen.app.screen.room.state.code) as room:
            await room.sit()
            await screen.press("enter")
            await guess(room, "oz")
            await screen.press("s")
            await screen.shows("S _ _")
            await screen.shows("Errors: 0 of 5")
            await screen.press("o", "l")
            await screen.shows("Waiting for the others.")
            await guess(room, "abcd")
            await screen.shows("Your place: 1 of 2.")
