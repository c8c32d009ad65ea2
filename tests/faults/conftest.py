import random

import pytest

from tests.faults.scale import sized

collect_ignore_glob = sized(["test_long_*.py"], [])


@pytest.fixture
def eager_clients(monkeypatch):
    """With its own back-off, a client would sleep through most of a run of faults."""
    monkeypatch.setattr("fragata_client.reconnecting.back_off", lambda _: random.uniform(0.05, 0.4))


@pytest.fixture
def many_descriptors():
    resource = pytest.importorskip("resource")
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
