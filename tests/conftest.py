import os

import pytest
from hypothesis import HealthCheck, settings

from fragata_server.app import serving
from tests.support.process import ServerProcess
from tests.support.servers import local_settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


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


@pytest.fixture
async def server(own_folders):
    async with serving(local_settings()) as running:
        yield running


@pytest.fixture
def process(own_folders):
    """A real `fragata serve`, started."""
    with ServerProcess() as running:
        yield running
