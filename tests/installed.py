"""Run by an installed Fragata's own Python, with its environment's folder: checks it and plays a duel."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import fragata_client
from fragata_client import Client

ENVIRONMENT, CHECKOUT = Path(sys.argv[1]).resolve(), Path(__file__).resolve().parents[1]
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


async def duel(url):
    ana, ben = await Client.login(url, "Ana"), await Client.login(url, "Ben")
    code = (await ana.create_room("frigates")).code
    async with ana.join(code) as west, ben.join(code) as east:
        await west.sit()
        await east.sit()
        build = {"actions": 6, "armour": 1, "power": 4, "range": 4}
        end, _ = await asyncio.gather(fight(west, build), fight(east, build))
    assert end.result.reason == "sunk"


check_files()
os.environ.update(FRAGATA_HOST="127.0.0.1", FRAGATA_CONFIG_DIR=str(ENVIRONMENT / "config"))
with ServerProcess("--data", ENVIRONMENT / "data", command=[ENVIRONMENT / "bin" / "fragata"]) as server:
    asyncio.run(asyncio.wait_for(duel(server.url), 60))
print(f"installed from {ENVIRONMENT.name}: a duel was played to a sinking")
