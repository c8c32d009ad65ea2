"""Three nodes behind nginx play through each fault in turn. `-s` shows how long each one stopped the games.

With `FAULTS=all` the round is made five times, with outages that grow to outlast a lease.
"""

import asyncio
import contextlib
import sys
import time

import pytest

from fragata_client import Client
from tests.cluster.fleet import Fleet
from tests.cluster.spread import GAMES, Spread
from tests.deploy.proxies import balancer, make_certificate
from tests.faults.scale import PATIENCE, sized
from tests.support.wire import IRONCLAD, Wire

#: The seconds for which an engine stays away once the nodes have missed it, in each round.
OUTAGES = sized([0], [0, 2, 4, 7, 12])


@contextlib.contextmanager
def timed(what):
    began = time.monotonic()
    yield
    print(f"{what}: {time.monotonic() - began:.1f} s")


async def room_of(fleet, owner, **options):
    """The code of a new duel that this node owns, and its maker's token."""
    maker = await Client.login(owner.url, "Ana", remember=False)
    code = (await maker.create_room("frigates", options)).code
    await maker.state(code)
    assert await fleet.owners(code) == [owner]
    return code, maker.token


async def kill(fleet, crowd, owner, _):
    code, token = await room_of(fleet, owner, clock={"seconds": 600, "increment": 0})
    other = await Client.login(owner.url, "Ben", remember=False)
    async with crowd.visit(code, token) as west, crowd.visit(code, other.token) as east:
        for captain in (west, east):
            await captain.sit()
        for captain in (west, east):
            await captain.move({"build": IRONCLAD})
        began, before = time.monotonic(), await other.state(code)
        await crowd.let_go()
        with timed("every game moves again after kill -9"):
            owner.kill()
            [(_, gap)] = await fleet.leases(code)
            await crowd.all_move(2)  # the first may have beaten the fault
        async with crowd.visit(code) as watcher:
            after, elapsed = watcher.state, time.monotonic() - began
    assert (after.seq, after.status, after.view["phase"]) == (before.seq, "playing", "battle")
    # Nobody could own the room for `gap` seconds. Half of that is the margin between charged and not.
    assert before.remaining - after.remaining < elapsed - gap / 2
    await asyncio.to_thread(owner.start)
    # A kill seldom falls between a commit and its ok, so act as if the last ok had been lost.
    _, last, seq = [each for each in crowd.acknowledged if each[0] == code][-1]
    async with Wire(owner.url) as wire:
        answer = await (await wire.join(code, other.token)).ask("move", id=last, move={"build": IRONCLAD})
    assert answer == {"type": "ok", "id": last, "seq": seq}


async def freeze(fleet, crowd, owner, outage):
    # Neither room's log moves meanwhile, so only the lease stands in the way of the late commands.
    taken, untouched = rooms = [await room_of(fleet, owner) for _ in range(2)]
    heir = next(node for node in fleet.nodes if node is not owner)
    async with Wire(owner.url) as wire:
        peers = [await wire.join(*room) for room in rooms]
        await crowd.let_go()
        with owner.frozen():
            for peer in peers:
                await peer.send(type="sit", id="too-late")
            with timed("a frozen owner's room opens elsewhere"):
                await Client(heir.url).state(taken[0])
            (new_owner, _), (_, left) = await fleet.leases(taken[0], untouched[0])
            assert new_owner is heir
            assert left <= 0
            # A captain is on the frozen node itself, and takes ten seconds to give up on it.
            await crowd.all_move(2, GAMES if outage else ["hangman", "life"])
        with timed("every game moves again after SIGCONT"):
            await crowd.all_move(2)
        for peer in peers:
            assert (await peer.next("close"))["code"] < 4000
            assert not [each for each in peer.seen if each["type"] == "ok" or each.get("you")]
    assert await fleet.rows(["SELECT room FROM events WHERE command = 'too-late'"]) == [[]]


async def restart(fleet, crowd, engine, outage):
    await crowd.let_go()
    await asyncio.to_thread(engine.stop)
    await fleet.all_answer(503)
    await asyncio.sleep(outage)
    await asyncio.to_thread(engine.start)
    with timed(f"every game moves again once {type(engine).__name__} is back"):
        await crowd.all_move(2)


async def restart_redis(fleet, crowd, _, outage):
    await restart(fleet, crowd, fleet.redis, outage)


async def restart_postgres(fleet, crowd, _, outage):
    await restart(fleet, crowd, fleet.postgres, outage)


async def roll(fleet, crowd, owner, _):
    await crowd.let_go()
    for node in sorted(fleet.nodes, key=lambda node: node is not owner):
        with timed("every game moves again after SIGTERM"):
            await asyncio.to_thread(node.drain)
            await crowd.all_move()
        await asyncio.to_thread(node.start)


FAULTS = [kill, freeze, restart_redis, restart_postgres, roll]


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.timeout(sized(300, 3600))
async def test_a_cluster_keeps_each_acknowledged_command_once_through_every_fault(tmp_path, monkeypatch):
    """One test, so that one cluster serves for all the faults."""
    make_certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    async with Fleet() as fleet, balancer([node.port for node in fleet.nodes], tmp_path) as front:
        crowd = Spread(front.url, fleet)
        for outage in OUTAGES:
            for number, fault in enumerate(FAULTS):
                print(f"\n{fault.__name__}")
                owner = fleet.nodes[number % len(fleet.nodes)]
                async with asyncio.timeout(2 * PATIENCE), crowd.playing_on(owner):
                    await fault(fleet, crowd, owner, outage)
                    await fleet.all_answer(200)
                    await crowd.all_move(2)
                print(crowd.report)
