"""What runs inside the namespaces of `test_links.py`. Each part answers a line with a line."""

import asyncio
import sys

from fragata_client import reconnecting
from tests.faults.crowd import Crowd
from tests.faults.gauges import gauges_when
from tests.faults.scale import PATIENCE, sized
from tests.support.servers import eventually


async def play(url, games, database):
    # An idle client learns of a reset when it pings.
    reconnecting.PING_EVERY = sized(0.5, reconnecting.PING_EVERY)
    async with Crowd(url, int(games), pause=0.05).playing() as crowd:
        while order := (await asyncio.to_thread(sys.stdin.readline)).strip():
            if order == "progress":
                await crowd.progress(4 * int(games))
            else:
                await eventually(lambda: not any(room.connected for room in crowd.present), PATIENCE)
            print("done")
    print(crowd.audit(database))


async def emptied(url):
    await gauges_when(url, lambda read: not read["sockets"])
    print("done")


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]](*sys.argv[2:]))
