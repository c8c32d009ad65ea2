import pytest

from tests.faults.scale import sized

collect_ignore_glob = sized(["test_long_*.py"], [])


@pytest.fixture
def many_descriptors():
    resource = pytest.importorskip("resource")
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
