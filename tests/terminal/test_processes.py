"""Real `fragata` processes in real terminals."""

import contextlib
import os
import shutil
import subprocess
import tempfile

import pytest

from fragata_client import Client
from tests.support.captain import attack
from tests.support.process import FRAGATA
from tests.support.servers import eventually

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")

KEYS = {"left": "Left", "forward": "Up", "right": "Right", "fire": "f"}


class Terminals:
    def __init__(self, folder):
        self._folder, self._socket = folder, f"{folder}/tmux"

    def tmux(self, *args, check=True):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self._socket, *args]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=check).stdout

    def open(self, name, *args):
        # As on another machine: with the server's data folder, a terminal would take over from it.
        command = ["env", f"FRAGATA_DATA={self._folder}/data", *FRAGATA]
        self.tmux("new-session", "-d", "-s", name, "-x", "80", "-y", "24", *command, *args, "--name", name)

    def press(self, name, *keys):
        self.tmux("send-keys", "-t", f"{name}:", *keys)

    def text(self, name):
        return self.tmux("capture-pane", "-p", "-t", f"{name}:")

    async def show(self, text, *names):
        for name in names:
            with contextlib.suppress(TimeoutError):
                await eventually(lambda name=name: text in self.text(name), 40)
            assert text in self.text(name)


@pytest.fixture
def terminals(own_folders):
    # Not under tmp_path: a socket's path has to be short.
    with tempfile.TemporaryDirectory() as folder:
        opened = Terminals(folder)
        yield opened
        opened.tmux("kill-server", check=False)


async def test_two_terminals_and_a_watcher_play_to_a_sinking_through_a_crash(process, terminals):
    owner = await Client.login(process.url, "Ana")
    code = (await owner.create_room("frigates")).code
    link, captains, everyone = (
        f"{process.url}/r/{code}",
        {"west": "Ana", "east": "Ben"},
        ("Ana", "Ben", "Eva"),
    )
    terminals.open("Ana", "join", link)
    await terminals.show("Ana (you)", "Ana")
    terminals.open("Ben", "join", link)
    terminals.open("Eva", "watch", link)
    await terminals.show("Shipyard", *everyone)
    for name in captains.values():
        terminals.press(name, "2", "Enter")  # two ironclads need several turns to meet

    async with Client(process.url).join(code) as room:
        state = await room.until(lambda state: state.view["to_move"])
        played = 0
        while not state.result:
            seat = state.view["to_move"]
            await terminals.show("Your turn", captains[seat])
            keys = [KEYS[order] for order in attack(state.view, seat)["orders"]]
            if played == 2:
                process.kill()
                await terminals.show("connection lost", *everyone)
            terminals.press(captains[seat], *keys, "Enter")
            if played == 2:  # the turn was sent to a dead server, and must arrive all the same
                process.start()
            state = await room.until(lambda new, before=state.seq: new.seq > before)
            played += 1

    assert played > 2
    assert state.result.reason == "sunk"
    winner = captains.pop(state.result.winner)
    await terminals.show("You win!", winner)
    await terminals.show("You lose.", *captains.values())
    await terminals.show(f"{winner} wins.", "Eva")
