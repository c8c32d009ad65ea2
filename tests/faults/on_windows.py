"""The checks that `test_long_wine.py` runs in Windows' Python, where loopback is the only network."""

import asyncio
import os
import socket
import struct
import subprocess
import sys
from pathlib import Path

from fragata_client import Client
from tests.support.captain import fight
from tests.support.process import ServerProcess, fragata

BUILD = {"actions": 6, "armour": 1, "power": 4, "range": 4}


async def against_the_computer(url):
    ana = await Client.login(url, "Íñigo")
    code = (await ana.create_room("frigates", {"opponent": "admiral"})).code
    async with ana.join(code) as room:
        await room.sit()
        end = await fight(room, BUILD)
    assert end.result.reason == "sunk"
    assert "Íñigo" in await ana.record(code)


async def duel():
    """Between two people with a kill in the middle, and against the computer, which thinks in a worker."""
    with ServerProcess() as server:
        ana, ben = await Client.login(server.url, "Ana"), await Client.login(server.url, "Ben")
        code = (await ana.create_room("frigates")).code
        async with ana.join(code) as west, ben.join(code) as east:
            await west.sit()
            await east.sit()
            await west.move({"build": BUILD})
            server.kill()
            server.start()
            end, _ = await asyncio.gather(fight(west, BUILD), fight(east, BUILD))
        assert end.result.reason == "sunk"
        await against_the_computer(server.url)


async def other_games():
    with ServerProcess() as server:
        ana = await Client.login(server.url, "Ana")
        # Line ends and Ctrl-Z are what a pipe in text mode would spoil.
        glider = await ana.create_room("life", {"file": b"-x-\r\n--x\r\nxxx\r\n\x1a", "rows": 9, "cols": 9})
        async with ana.join(glider.code) as room:
            await room.sit()
            view = (await room.move({"step": 4})).view
        assert (view["generation"], view["population"]) == (4, 5), view
        word = await ana.create_room("hangman", {"file": "año\r\n".encode("cp1252")})
        async with ana.join(word.code) as room:
            await room.sit()
            for letter in "año":
                view = (await room.move({"guess": letter})).view
        assert (view["word"], view["errors"]) == ("año", 0), view


def _pythons():
    listing = subprocess.check_output(["wmic", "process", "get", "name"], encoding="utf-16")
    return listing.count("python.exe")


async def workers_end():
    alone = _pythons()
    with ServerProcess() as server:
        await against_the_computer(server.url)
        assert _pythons() > alone + 1
    while _pythons() > alone:
        await asyncio.sleep(0.2)


async def resets():
    with ServerProcess() as server:
        for _ in range(300):
            with socket.create_connection(("127.0.0.1", server.port)) as hasty:
                hasty.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))
        assert (await Client.login(server.url, "Ana")).token


async def shadowing():
    with socket.create_server(("0.0.0.0", 0)) as other:
        refused = fragata("serve", "--port", other.getsockname()[1])
    assert "is in use" in refused.stderr, refused


async def foreign_host():
    refused = fragata("serve", "--host", "203.0.113.7", "--mdns", "off")
    assert "not an address of this machine" in refused.stderr, refused


async def long_path():
    file = Path(rf"\\?\{Path(os.environ['FRAGATA_DATA']).absolute()} año.db")
    with ServerProcess() as server:
        await Client.login(server.url, "Ana")
        saved = fragata("backup", file)
        assert "players: 1" in saved.stdout, saved
    restored = fragata("restore", file)
    assert "players: 1" in restored.stdout, restored


if __name__ == "__main__":
    assert sys.platform == "win32"
    asyncio.run(globals()[sys.argv[1]]())
