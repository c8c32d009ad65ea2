import contextlib
import functools
import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from fragata_client.browser import web_files
from fragata_game.discovery import installed
from fragata_server.app import serving
from tests.support import noughts
from tests.support.forked import ForkedServer
from tests.support.servers import PATIENT, ManualClock, local_settings
from tests.support.wire import Wire
from tests.support.workers import WorkerThread

pytest_plugins = ["tests.support.nodes", "tests.support.order"]

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_configure():
    # Nothing here multiplies matrices, and idle BLAS threads spin in every process that imports numpy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000, 20, 20)


def pytest_collection_finish():
    gc.freeze()  # what was imported lives for good, so the collector need not walk it again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"NO_SKIPS is set, and this test was skipped: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test touches the user's folders or listens beyond this machine."""
    for name in list(os.environ):
        if name.startswith("FRAGATA_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("FRAGATA_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("FRAGATA_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("FRAGATA_HOST", "127.0.0.1")
    monkeypatch.setenv("FRAGATA_PORT", "0")
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def worker_threads(request, monkeypatch):
    """A server in this process has threads for workers, unless the test is marked `real_workers`."""
    if not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr("fragata_server.app.WorkerProcess", WorkerThread)


@pytest.fixture
def timings():
    """To give `server`, `still` or `start_node` others, parametrize a test with this name."""
    return PATIENT


@pytest.fixture(scope="session")
def read_web_files():
    """Reading them takes longer than most tests, so it is done once."""
    return functools.cache(web_files)


@pytest.fixture
async def server(own_folders, timings, read_web_files):
    async with serving(local_settings(), read_web_files(), timings=timings) as running:
        yield running


@pytest.fixture
def process(own_folders):
    """A real `fragata serve`, started."""
    with ForkedServer() as running:
        yield running


@pytest.fixture
async def wire(server):
    async with Wire(server.url) as client:
        yield client


@pytest.fixture
def start_still(own_folders, timings, read_web_files):
    """Starts a server with `server.services.clock` moved by hand. It also hosts `games`, or noughts."""

    @contextlib.asynccontextmanager
    async def start(games=None, **flags):
        async with (
            serving(
                local_settings(**flags),
                read_web_files(),
                plugins=installed() | ({"noughts": noughts.PLUGIN} if games is None else games),
                make_clock=ManualClock,
                timings=timings,
            ) as running,
            Wire(running.url) as client,
        ):
            yield running, client

    return start


@pytest.fixture
async def still(start_still):
    async with start_still() as started:
        yield started
