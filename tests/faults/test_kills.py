import asyncio
import sys
from random import Random

import pytest

from tests.faults.crowd import EagerCrowd
from tests.faults.gauges import FLAGS
from tests.faults.restartable_server import RestartableServer
from tests.faults.scale import SEED, sized

KILLS, GAMES = sized(10, 200), sized(6, 50)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.timeout(sized(300, 3600))
async def test_kills_at_random_moments_lose_and_repeat_no_command(tmp_path):
    chance = Random(SEED)
    with RestartableServer(*FLAGS) as server:
        async with EagerCrowd(server.url, GAMES, pause=0.02).playing() as crowd:
            for number in range(KILLS):
                await crowd.progress(chance.randint(1, 3 * GAMES))
                await asyncio.sleep(chance.uniform(0, 0.02))
                server.kill()
                if number % 10 == 9:  # one more, while it starts and recovers
                    server.hatch()
                    await asyncio.sleep(chance.uniform(0, 0.2))
                    server.kill()
                await asyncio.to_thread(server.start)
            await crowd.progress(GAMES)
    print(KILLS, "kills:", crowd.audit(tmp_path / "data/fragata.db"))
    assert all(crowd.counts[each] for each in ("frigates", "life", "hangman", "reconnections"))
