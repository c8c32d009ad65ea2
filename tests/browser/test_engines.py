"""One short game of each kind in Firefox and in WebKit. Everything else is tested in Chromium."""

import asyncio

import pytest

from fragata_client import Client
from fragata_server.app import serving
from tests.support.captain import attack, fight
from tests.support.other_browsers import files_that_keep_faults, firefox, webkit
from tests.support.servers import local_settings

#: WebDriver's codes for the arrows and Enter.
KEYS = {"forward": "\ue013", "left": "\ue012", "right": "\ue014", "fire": "f"}
ENTER = "\ue007"
#: Which cells of a 5 by 5 board are painted alive, from the canvas's pixels.
PAINTED = """(() => {
  const canvas = document.querySelector("canvas");
  if (!canvas?.width || !canvas.height) return;
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const pixel = (x, y, part) => data[4 * (Math.floor(y) * width + Math.floor(x)) + part];
  let [left, top] = [0, 0];
  while (left < width && !pixel(left, height / 2, 3)) left++;
  while (top < height && !pixel(width / 2, top, 3)) top++;
  const side = (width - 2 * left) / 5;
  const middle = (index) => (Math.floor(index) + 0.5) * side;
  const alive = (cell) => pixel(left + middle(cell % 5), top + middle(cell / 5), 1) < 100;
  return [...Array(25).keys()].filter(alive).join(" ");
})()"""


async def take_a_seat(tab, owner, game, **options):
    link = await owner.create_room(game, options)
    async with owner.join(link.code) as room:
        await room.open_seat()
    await tab.goto(link.url)
    await tab.click("Take the seat")
    return link.code


async def duel(tab, owner):
    link = await owner.create_room("frigates", {"rules": "classic"})
    async with owner.join(link.code) as room, asyncio.TaskGroup() as rivals:
        await room.sit("west")
        rivals.create_task(fight(room, {"actions": 6, "armour": 1, "power": 1, "range": 1}))
        await tab.goto(link.url)
        await tab.click("Take the seat")
        await tab.click("Launch the ship")
        async for state in room.states():
            if state.status == "playing" and state.view["to_move"] == "east":
                turn = state.view["turn"]
                await tab.shows(f"{turn - 1}." if turn > 1 else "", ".log li" if turn > 1 else ".chart")
                await tab.shows("Your turn", "title")
                await tab.shows("Pass", ".send")
                await tab.type([*(KEYS[order] for order in attack(state.view, "east")["orders"]), ENTER])
    assert state.result.reason == "sunk"
    await tab.shows("You win!" if state.result.winner == "east" else "You lose.", ".ending")


async def melee(tab, owner):
    link = await owner.create_room("melee", {"round_seconds": None, "islands": False})
    async with owner.join(link.code) as room:
        await room.sit()
        await tab.goto(link.url)
        await tab.click("Take the seat")
        await tab.click("Launch the ship")
        await room.move({"build": {"actions": 6, "armour": 1, "power": 1, "range": 1}})
        await tab.shows("Your orders", ".status")
        await tab.type([KEYS["forward"], KEYS["fire"], ENTER])
        await room.move({"round": 1, "orders": ["left"]})
        await tab.shows("Round 2", ".status.yours")
        await room.until(lambda state: state.view["round"] == 2)
        assert room.state.view["last"]["orders"]["2"] == ["forward", "fire"]
        await room.resign()
    await tab.shows("You win!", ".ending")


async def life(tab, owner):
    await take_a_seat(tab, owner, "life", pattern="3o!", rows=5, cols=5)
    await tab.until(f"{PAINTED} === '11 12 13'")
    await tab.click("Step")
    await tab.until(f"{PAINTED} === '7 12 17'")
    await take_a_seat(tab, owner, "life", library="acorn", edges="none")
    await tab.click("Go to generation")
    await tab.until("document.activeElement.matches('dialog input')")
    await tab.type([*"5206", ENTER])
    await tab.shows("633", ".population")
    await tab.shows("1:", ".life-progress")


async def hangman(tab, owner):
    await take_a_seat(tab, owner, "hangman", words=["año"])
    await tab.click("Ñ")
    await tab.type("zao")
    await tab.shows("YOU WON", ".ending")
    await tab.shows("Errors: 1 of", ".hangman-errors")


@pytest.mark.timeout(300)
@pytest.mark.parametrize("engine", [firefox, webkit])
async def test_each_game_is_played_in_another_engine(engine, tmp_path):
    async with serving(local_settings(), files_that_keep_faults()) as server, engine(tmp_path) as tab:
        await tab.goto(server.url)
        await tab.shows("Play the computer")
        assert await tab.value("document.querySelector('.too-old').hidden")
        owner = await Client.login(server.url, "Ana")
        for play in (duel, melee, life, hangman):
            await play(tab, owner)
        assert await tab.value("sessionStorage.faults") is None
