import asyncio
import contextlib
import errno
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.faults.crowd import EagerCrowd
from tests.faults.gauges import FLAGS, gauges_when
from tests.faults.restartable_server import RestartableServer
from tests.faults.scale import PATIENCE, SEED, sized
from tests.support.servers import eventually
from tests.support.wire import Wire

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
    pytest.mark.timeout(sized(120, 1800)),
]

OUTAGES, GAMES = sized(1, 10), sized(6, 24)


@pytest.fixture
def small_disk(tmp_path):
    """A tmpfs over the data folder in a mount namespace: the way in for a command, and for this test."""
    folder = tmp_path / "data"
    folder.mkdir()
    script = 'mount -t tmpfs -o size=24m tmpfs "$0" && echo made && exec cat'
    pipe = subprocess.PIPE
    with subprocess.Popen(
        ["unshare", "--mount", "sh", "-c", script, folder], stdin=pipe, stdout=pipe
    ) as holder:
        if holder.stdout.readline() != b"made\n":
            pytest.skip("needs the right to make mount namespaces")
        yield ["nsenter", f"--mount=/proc/{holder.pid}/ns/mnt"], Path(f"/proc/{holder.pid}/root{folder}")


def fill(file):
    with pytest.raises(OSError, match="No space") as full, file.open("ab", buffering=0) as ballast:
        for _ in range(32 * 256):  # more than the small disk, and no harm to any other
            ballast.write(bytes(4096))
    assert full.value.errno == errno.ENOSPC


async def refusals(crowd):
    def count():
        return crowd.refused["unavailable"] + crowd.counts["asked again"]

    enough = count() + GAMES
    await eventually(lambda: count() >= enough, PATIENCE)


async def test_a_full_disk_refuses_commands_and_play_resumes_when_there_is_room(small_disk, tmp_path):
    enter, disk = small_disk
    with RestartableServer(*FLAGS, enter=enter) as server:
        async with EagerCrowd(server.url, GAMES, pause=0.02).playing() as crowd, Wire(server.url) as wire:
            for crash in [False, True] * OUTAGES:
                await crowd.progress(3 * GAMES)
                fill(disk / "ballast")
                await refusals(crowd)
                assert await wire.get(f"/api/rooms/{crowd.acknowledged[-1][0]}")  # watching goes on
                if crash:  # so that nothing acknowledged can live on in memory alone
                    server.kill()
                (disk / "ballast").unlink()
                if crash:
                    await asyncio.to_thread(server.start)
            await crowd.progress(3 * GAMES)
            await gauges_when(server.url, lambda read: not read["failing"])
    shutil.copytree(disk, tmp_path / "copy")
    print(2 * OUTAGES, "full disks:", crowd.audit(tmp_path / "copy/fragata.db"))


@contextlib.contextmanager
def writes_failing_past(size, pid):
    import resource

    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


async def test_a_write_that_fails_half_way_is_never_acknowledged(tmp_path):
    chance, database = Random(SEED), tmp_path / "data/fragata.db"
    with RestartableServer(*FLAGS) as server:
        async with EagerCrowd(server.url, GAMES, pause=0.02).playing() as crowd, Wire(server.url) as wire:
            for _ in range(2 * OUTAGES):
                await crowd.progress(3 * GAMES)
                # A limit inside the log's next pages tears one; then nothing at all can be written.
                torn = Path(f"{database}-wal").stat().st_size + chance.randrange(20_000)
                with writes_failing_past(min(torn, 2**21 + torn % 4096), server.pid):
                    await refusals(crowd)
                    with writes_failing_past(0, server.pid):
                        await refusals(crowd)
                        assert (await wire.call("GET", "/readyz"))[0] == 503
            await crowd.progress(3 * GAMES)
            await gauges_when(server.url, lambda read: not read["failing"])
    print(2 * OUTAGES, "failing writes:", crowd.audit(database))
