"""Run by an installed Fragata's own Python, with its environment's folder: checks it, and plays on it."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import fragata_client
from fragata_client import Client

ENVIRONMENT, CHECKOUT = Path(sys.argv[1]).resolve(), Path(__file__).resolve().parents[1]
COMMAND = ENVIRONMENT / "bin" / "fragata"
BUILD = {"actions": 6, "armour": 1, "power": 4, "range": 4}
sys.path.append(str(CHECKOUT))

from tests.support.captain import fight  # noqa: E402
from tests.support.process import ServerProcess  # noqa: E402


def check_files():
    """Hatch leaves git-ignored files out of a wheel without a word."""
    site = Path(fragata_client.__file__).resolve().parents[1]
    assert site.is_relative_to(ENVIRONMENT), site
    listing = ["git", "-C", CHECKOUT, "ls-tree", "-r", "--name-only", "HEAD", "shared", "server", "client"]
    sources = subprocess.check_output(listing, text=True).splitlines()
    assert sources
    assert [name for name in sources if not (site / name.partition("/")[2]).exists()] == []


async def duel(ana, ben):
    code = (await ana.create_room("frigates")).code
    async with ana.join(code) as west, ben.join(code) as east:
        await west.sit()
        await east.sit()
        end, _ = await asyncio.gather(fight(west, BUILD), fight(east, BUILD))
    assert end.result.reason == "sunk"


async def melee(ana):
    """Ana lies still among two computers, which play in worker processes."""
    code = (await ana.create_room("melee", {"ships": 3, "computers": ["cadet", "cadet"]})).code
    async with ana.join(code) as room:
        await room.sit()
        await room.move({"build": BUILD})
        async for state in room.states():
            if state.you in state.awaited and state.view["phase"] == "battle":
                await room.move({"round": state.view["round"], "orders": ["fire"]})
    assert state.result.ranks.keys() == {"1", "2", "3"}
    assert state.view["sunk"]


async def arena_tournament(ana, ben):
    code = (await ana.create_tournament("frigates", "arena", minutes=5)).code

    async def first_game(player):
        async with player.follow(code) as live:
            paired = await live.until(lambda state: state.your_game)
            async with player.join(paired.your_game) as room:
                await player.leave_tournament(code)  # a pause, so that no second game begins
                await fight(room, BUILD)
            await live.until(lambda state: state.played)

    for player in (ana, ben):
        await player.enter_tournament(code)
    await ana.start_tournament(code)
    await asyncio.gather(first_game(ana), first_game(ben))
    ended = await ana.end_tournament(code)
    assert (ended.status, [each.points for each in ended.standings]) == ("over", [2, 0])


def arena_of_bots():
    bot = ENVIRONMENT / "ana.py"
    subprocess.run([COMMAND, "bot", "new", bot], check=True, stdout=subprocess.DEVNULL)
    flags = ["--games", "4", "--seed", "1", "--seconds", "30", "--json"]
    standings = json.loads(subprocess.check_output([COMMAND, "arena", bot, "cadet", *flags]))["standings"]
    ana, cadet = sorted(standings, key=lambda each: each["name"])
    assert ana["won"] + ana["drawn"] + ana["lost"] == 4
    assert ana["won"] == cadet["lost"] > 0  # a bot that cannot start loses every game


async def play(url):
    ana, ben = await Client.login(url, "Ana"), await Client.login(url, "Ben")
    async with asyncio.timeout(120):
        await asyncio.gather(
            duel(ana, ben), melee(ana), arena_tournament(ana, ben), asyncio.to_thread(arena_of_bots)
        )


check_files()
os.environ.update(FRAGATA_HOST="127.0.0.1", FRAGATA_CONFIG_DIR=str(ENVIRONMENT / "config"))
with ServerProcess("--data", ENVIRONMENT / "data", command=[COMMAND]) as server:
    asyncio.run(play(server.url))
print(f"installed from {ENVIRONMENT.name}: played a duel, a melee, an arena tournament and an arena of bots")
