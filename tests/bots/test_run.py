import asyncio
import contextlib
import os
import tempfile
from pathlib import Path

import pytest

from fragata.bots import online
from fragata.games.frigates.bots import starter
from fragata_client import Client
from tests.support.forked import CAN_FORK, Forked
from tests.support.servers import eventually

BUILD = {"build": {"actions": 1, "armour": 8, "power": 1, "range": 1}}


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "ana.py").write_text(starter("en"), "utf-8")
    return path


def run(path, url):
    return asyncio.create_task(online.run(path, url, None, None, 10))


@pytest.mark.parametrize(("game", "options"), [("frigates", {"start": "even"}), ("melee", {})])
async def test_a_bot_waits_for_its_opponent_which_may_be_the_same_file(server, bot, capsys, game, options):
    ana = await Client.login(server.url, "ana")
    link = await ana.create_room(game, options)
    async with ana.join(link.code) as room:
        both = [run(bot, link.url), run(bot, link.url)]
        await eventually(lambda: "kept for the room's owner" in capsys.readouterr().out)
        await room.open_seat()
        assert await asyncio.gather(*both) == [True, True]
    state = await ana.state(link.code)
    assert state.result.reason not in ("resigned", "abandoned")
    assert {(who.name, who.bot, who.namesake) for who in state.seats.values()} == {
        ("ana", True, None),
        ("ana", True, 2),
    }


async def test_bots_follow_a_tournament_come_back_from_a_pause_and_lose_only_the_game_of_a_fault(
    server, bot, capsys
):
    (other := bot.parent / "ben" / "ana.py").parent.mkdir()
    # Its build is legal only under the tournament's rules, which is enough to enter. Its turn never is.
    other.write_text(
        "def build(view):\n    print('thinking')\n"
        "    return '4/5/3/3' if view.rules == 'single-shot' else '9/9/9/9'\nturn = build"
    )
    owner = await Client.login(server.url, "Eva")
    link = await owner.create_tournament("frigates", "round-robin", games=2, options={"rules": "single-shot"})
    (unfinished := bot.parent / "carla.py").write_text("def build(view): return '4/5/3/3'")
    assert not await run(unfinished, link.url)
    unfinished.write_text("def build(view): return '8/8/8/8'\nturn = build")
    assert not await run(unfinished, link.url)
    assert not (await owner.tournament(link.code)).standings
    async with owner.follow(link.code) as live:
        paused = await Client.login(server.url, "ana", bot=f"1 {bot.resolve()}")
        await paused.enter_tournament(link.code)
        rival = run(other, link.url)
        await live.until(lambda state: len(state.standings) == 2)
        await owner.start_tournament(link.code)
        assert "enter" in (await paused.leave_tournament(link.code)).can
        await asyncio.gather(run(bot, link.url), rival)
    standings = (await owner.tournament(link.code)).standings
    assert [(each.won, each.lost, each.paused) for each in standings] == [(2, 0, False), (0, 2, False)]
    said = capsys.readouterr()
    assert "ana is number 1 of 2, with 4 points" in said.out
    assert "[ana] thinking" in said.err
    assert said.err.count("ana.py, line 3:") == 2
    assert "carla.py, line 1:" in said.err


@pytest.mark.skipif(not CAN_FORK, reason="needs fork")
async def test_a_bot_keeps_its_seat_when_the_server_is_killed_and_when_it_is(process, bot):
    ben = await Client.login(process.url, "Ben")
    link = await ben.create_room("frigates", {"first": "west"})
    with contextlib.ExitStack() as stack:
        nothing, out = (
            stack.enter_context(Path(os.devnull).open()),
            stack.enter_context(tempfile.TemporaryFile()),
        )

        def start():
            child = Forked(["bot", "run", bot, link.url], nothing.fileno(), out.fileno(), 2)
            stack.callback(child.kill)
            return child

        async with ben.join(link.code) as room:

            async def pass_and_be_answered():
                turn = (await room.until(lambda state: state.view["to_move"] == "west")).view["turn"]
                await room.move({"turn": turn, "orders": []})
                await room.until(lambda state: state.view["turn"] == turn + 2)

            await room.sit()
            child = start()
            await room.until(lambda state: state.status == "playing")
            await room.move(BUILD)
            await room.until(lambda state: state.view["turn"])
            process.kill()
            await asyncio.to_thread(process.start)
            await pass_and_be_answered()
            child.kill()
            child.wait()
            child = start()
            await pass_and_be_answered()
            await room.resign()
        assert await asyncio.to_thread(child.wait, 20) == 0
        out.seek(0)
        assert b"ana won against Ben." in out.read()
