import asyncio
import signal
import sys

import pytest

from fragata_client import Client
from tests.support.captain import fight
from tests.support.wire import IRONCLAD, Wire


async def test_every_room_seat_and_acknowledged_move_survives_a_kill(process):
    move = {"turn": 1, "orders": ["forward", "left"]}
    async with Wire(process.url) as wire:
        duels = [await wire.battle() for _ in range(5)]
        oks = await asyncio.gather(*(mover.ask("move", id="x", move=move) for _, mover, _ in duels))
        process.kill()
        process.start()
        for (code, mover, _), ok in zip(duels, oks, strict=True):
            back = await wire.join(code, mover.token)
            assert back.state == mover.state
            assert await back.ask("move", id="x", move=move) == ok
            assert (await wire.get(f"/api/rooms/{code}"))["view"]["turn"] == 2


async def test_python_clients_finish_a_duel_through_kills_and_a_move_in_the_gap_counts_once(process):
    ana, ben = await Client.login(process.url, "Ana"), await Client.login(process.url, "Ben")
    code = (await ana.create_room("frigates")).code
    async with ana.join(code) as west, ben.join(code) as east, Client(process.url).join(code) as watcher:
        await west.sit()
        process.kill()
        sitting = asyncio.create_task(east.sit())
        await asyncio.to_thread(process.start)
        assert (await sitting).seq == 2
        duel = asyncio.gather(fight(west, IRONCLAD), fight(east, IRONCLAD))
        await west.until(lambda state: state.view["turn"] >= 2)
        process.kill()
        await asyncio.to_thread(process.start)
        ends = [*await duel, await watcher.until(lambda state: state.status == "over")]
    assert ends[0].result.reason == "sunk"
    assert ends[0].view == ends[1].view == ends[2].view


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
async def test_a_stop_closes_sockets_with_a_code_that_brings_clients_back(process, stop):
    async with Wire(process.url) as wire:
        _, mover, _ = await wire.battle()
        process.popen.send_signal(stop)
        assert await mover.next("close") == {"type": "close", "code": 1012}
    assert process.popen.wait(20) == 0
