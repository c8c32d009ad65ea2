"""Who gets the next turn. The workers here only wait until the test ends their job."""

import asyncio

import pytest

from fragata_game import Refusal
from fragata_server.rooms.asker import Asker, asker
from fragata_server.workers.pool import HALF_LIFE, WorkerPool


class Bench:
    def __init__(self, workers=2, max_waiting=100):
        self.running, self.now, self.left = {}, 0, set()
        self.pool = WorkerPool([Waiting(self) for _ in range(workers)], max_waiting, lambda: self.now)

    async def ask(self, job, address, player=None, *, quick=False, own=False):
        asker.set(Asker(address, player, None if own else lambda: job in self.left))
        task = asyncio.create_task(self.pool.run(job, None, quick=quick))
        await settle()
        return task

    async def finish(self, job, seconds=0.01):
        self.running.pop(job).set_result(seconds)
        await settle()
        return list(self.running)


class Waiting:
    seconds = 0

    def __init__(self, bench):
        self._bench = bench

    def start(self):
        pass

    async def call(self, job, game, args):
        self._bench.running[job] = done = asyncio.get_running_loop().create_future()
        self.seconds += await done


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


async def test_a_quick_job_passes_slow_ones_unless_its_player_has_lately_used_much():
    bench = Bench()
    for job in ("review 1", "review 2"):
        await bench.ask(job, "a", "ana")
    await bench.ask("reply", "a", "ben", quick=True)
    assert list(bench.running) == ["review 1", "reply"]
    await bench.finish("reply", seconds=3)
    await bench.ask("another reply", "a", "ben", quick=True)
    assert list(bench.running) == ["review 1"]
    bench.now = 2 * HALF_LIFE
    assert await bench.finish("review 1") == ["review 2", "another reply"]


async def test_the_lightest_address_goes_first_and_within_it_the_lightest_player():
    bench = Bench(workers=1)
    for job, address, player in [("1", "a", "ana"), ("2", "a", "ana"), ("3", "a", "ben"), ("4", "b", "eva")]:
        await bench.ask(job, address, player)
    assert [await bench.finish(job) for job in "143"] == [["4"], ["3"], ["2"]]


async def test_a_full_queue_refuses_whoever_has_most_in_it_and_never_a_rooms_own_work():
    bench = Bench(workers=1, max_waiting=3)
    greedy = [await bench.ask(number, "a", "ana") for number in range(5)]
    others = [await bench.ask("ben's", "a", "ben"), await bench.ask("computer", "a", "ana", own=True)]
    assert [task.done() for task in greedy + others] == [False, False, False, True, True, False, False]
    assert (
        greedy[3].exception().details["setting"] == greedy[4].exception().details["setting"] == "solver_queue"
    )


async def test_a_job_whose_asker_has_gone_is_dropped_and_frees_no_worker_twice():
    bench = Bench(workers=1)
    _, left, cancelled, _ = [await bench.ask(job, "a") for job in ("first", "left", "cancelled", "last")]
    bench.left.add("left")
    cancelled.cancel()
    assert await bench.finish("first") == ["last"]
    with pytest.raises(Refusal):
        await left
    await bench.finish("last")
    assert bench.pool.in_hand == 0
