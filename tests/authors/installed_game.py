"""Run by .ci/installed: a new game is installed, tested, and played from a phone against a terminal.

The arguments are two environments with Fragata. Only the first, the server's, gets the game.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.async_api import expect

from tests.support.browser import PHONE, button, check_screen, chromium_path, visitors
from tests.support.process import ServerProcess
from tests.terminal.test_processes import Terminals

NAME = "last-stick"


def install(host):
    uv = os.environ.get("UV", "uv")
    for command in (
        [host / "fragata", "new-game", NAME],
        [uv, "pip", "install", "--quiet", "--python", host / "python", f"./{NAME}[test]"],
        [host / "python", "-m", "pytest", "-q", NAME],
    ):
        subprocess.run(command, check=True)


async def play(url, guest, terminals):
    async with visitors() as visit:
        page = await visit(url, PHONE)
        await button(page.locator(".game-card").filter(has_text="Last stick"), "Set up a room").tap()
        await page.get_by_role("spinbutton", name="Sticks").fill("7")
        await button(page, "Open the room").tap()
        await expect(page.locator(".seats .tag")).to_have_text("you")
        command = [guest / "fragata", "join", page.url, "--name", "Ben", "--lang", "es"]
        terminals.tmux("new-session", "-d", "-s", "Ben", "-x", "80", "-y", "24", *command)
        await terminals.show("Quedan 7 palillos.", "Ben")
        await button(page, "Take 3").tap()
        await terminals.show("Quitar 1", "Ben")
        terminals.press("Ben", "1")
        await expect(page.get_by_role("main")).to_contain_text("3 sticks are left.")
        await check_screen(page, "new-game")
        await button(page, "Take 3").tap()
        await expect(page.get_by_role("heading", name="You win!")).to_be_visible()
        await terminals.show("Se quitó el último palillo.", "Ben")


def main(host, guest):
    assert chromium_path(), "needs chromium-headless-shell or chromium"
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ.pop("PYTHONPATH", None)
        os.environ.update(
            FRAGATA_HOST="127.0.0.1", FRAGATA_CONFIG_DIR=f"{scratch}/config", FRAGATA_DATA=f"{scratch}/guest"
        )
        install(host)
        terminals = Terminals(scratch)
        try:
            with ServerProcess("--data", f"{scratch}/host", command=[host / "fragata"]) as server:
                asyncio.run(play(server.url, guest, terminals))
        finally:
            terminals.tmux("kill-server", check=False)
    print("a new game was installed, passed its tests, and was played from a browser against a terminal")


if __name__ == "__main__":
    main(*(Path(each).resolve() / "bin" for each in sys.argv[1:]))
