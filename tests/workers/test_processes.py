import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

import pytest

from fragata_game import Refusal
from fragata_server.games.frigates.machine import Frigates
from fragata_server.workers.pipe import JobFailed, Start
from fragata_server.workers.process import WorkerProcess
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD, Wire
from tests.workers import jobs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and needs a limit on memory")


def children(pid):
    def parent(stat):
        with contextlib.suppress(OSError):
            return int(stat.read_text().rpartition(")")[2].split()[1])
        return None

    return [int(stat.parent.name) for stat in Path("/proc").glob("[0-9]*/stat") if parent(stat) == pid]


def alive(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


@pytest.fixture
async def run(monkeypatch, pytestconfig):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    async with contextlib.AsyncExitStack() as stack:

        def start(seconds=60):
            worker = WorkerProcess(Start({"frigates": {}}, 256, seconds))
            stack.push_async_callback(worker.close)
            return lambda job: worker.call(job, Frigates(), ())

        yield start


async def test_a_job_that_fails_or_takes_too_much_memory_costs_one_error_and_not_the_worker(run):
    call = run()
    first = await call(jobs.pid)
    with pytest.raises(JobFailed, match="ZeroDivisionError"):
        await call(jobs.divide)
    with pytest.raises(Refusal, match="more time or memory"):
        await call(jobs.hoard)
    cancelled = asyncio.create_task(call(jobs.divide))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await call(jobs.pid) == first != os.getpid()


@pytest.mark.parametrize("job", [jobs.hang, jobs.die])
async def test_a_worker_that_hangs_or_dies_costs_one_error_and_is_replaced(run, job):
    call = run(seconds=2)
    first = await call(jobs.pid)
    with pytest.raises(Refusal, match="more time or memory"):
        await call(job)
    assert await call(jobs.pid) != first
    assert not alive(first)


async def test_games_outlive_their_workers_and_no_worker_outlives_a_killed_server(process):
    assert children(process.popen.pid) == []
    async with Wire(process.url) as wire:
        token = await wire.player()
        driver = await wire.join(await wire.room(token, "life", library="glider"), token)
        captain = await wire.join(await wire.room(token, opponent="cadet"), token)
        await driver.do("move", move={"step": 4})
        for pid in (killed := children(process.popen.pid)):
            os.kill(pid, signal.SIGKILL)
        await eventually(lambda: not any(Path(f"/proc/{pid}").exists() for pid in killed))
        view = (await driver.do("move", move={"step": 4}))["view"]
        assert (view["generation"], view["population"]) == (8, 5)
        await captain.do("sit")
        await captain.do("move", move={"build": IRONCLAD})
        await captain.until(lambda state: state["view"]["phase"] == "battle")
        workers = children(process.popen.pid)
        assert workers
        os.kill(process.popen.pid, signal.SIGKILL)
        await eventually(lambda: not any(map(alive, workers)))


STUCK_SERVER = """
import asyncio
from fragata_server.workers.pipe import Start
from fragata_server.workers.process import WorkerProcess
from fragata_server.games.frigates.machine import Frigates
from tests.workers import jobs

asyncio.run(WorkerProcess(Start({"frigates": {}}, 256, 40)).call(jobs.say_pid_and_hang, Frigates(), ()))
"""


async def test_a_worker_whose_job_keeps_the_interpreters_lock_ends_with_its_server_too(pytestconfig):
    environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
    server = await asyncio.create_subprocess_exec(
        sys.executable, "-c", STUCK_SERVER, stderr=asyncio.subprocess.PIPE, env=environment
    )
    worker = int((await server.stderr.readline()).split()[-1])
    server.kill()
    await server.wait()
    await eventually(lambda: not alive(worker))
