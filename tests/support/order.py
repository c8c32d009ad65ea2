"""Starts the slow tests first, and runs those that mostly wait beside those that mostly compute."""

import itertools
import os

import pytest

#: The slow tests, in the order in which they start, and the workers that share each group. Keeping a group
#: in few workers also means that few have to start a browser or PostgreSQL.
SLOW = {
    "tests/browser/test_engines.py": (0, 1),
    "tests/browser/": (0, 1),
    "tests/cluster/test_faults.py": (2,),
    "tests/cluster/": (2,),
    "tests/store/": (2,),
    "tests/club/": (2,),
    "tests/deploy/test_proxies.py": (3,),
    "tests/lan/": (3,),
    "tests/faults/": (4,),
    "tests/terminal/": (5,),
}


@pytest.hookimpl(trylast=True)  # after -k has taken tests out
def pytest_collection_modifyitems(items):
    """xdist first deals each worker one stretch of the list, and later moves tests from a stretch's end."""
    count = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
    if count == 1:
        return
    stretches, quick = [[] for _ in range(count)], list(items)
    for start, workers in SLOW.items():
        group = [item for item in quick if item.nodeid.startswith(start)]
        quick = [item for item in quick if not item.nodeid.startswith(start)]
        for item, worker in zip(group, itertools.cycle(workers)):
            stretches[worker % count].append(item)
    ordered = []
    for number, stretch in enumerate(stretches):
        size = (len(items) - len(ordered)) // (count - number)
        room = max(0, size - len(stretch))
        ordered += stretch + quick[:room]
        del quick[:room]
    items[:] = ordered + quick
