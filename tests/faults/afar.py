"""What runs inside the namespaces of `test_links.py`. Each part answers a line with a line."""

import asyncio
import sys

from tests.faults.crowd import Crowd, Witness
from tests.faults.gauges import gauges_when
from tests.faults.scale import PATIENCE, sized
from tests.support.servers import eventually


class PingingWitness(Witness):
    """An idle client learns of a reset only when it pings."""

    _ping_every = sized(0.5, Witness._ping_every)


class PingingCrowd(Crowd):
    witness = PingingWitness


async def play(url, games, database):
    async with PingingCrowd(url, int(games), pause=0.05).playing() as crowd:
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
