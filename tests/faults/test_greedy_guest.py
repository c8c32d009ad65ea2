"""While one visitor asks for too much in every way at once, others play on.

Their waits depend on the machine, so they are printed (see them with `-s`) and not asserted.
"""

import asyncio
import contextlib
import json
import os
import re
import statistics
import sys
import time
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from tests.faults.greedy_guest import prepare_all
from tests.faults.scale import sized
from tests.support.process import scratch_server
from tests.support.wire import Wire

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="needs Linux"),
    pytest.mark.timeout(sized(300, 1800)),
]

ROOT = Path(__file__).parents[2]
MAX_MEGABYTES = 1000
TARGET_SECONDS = 0.5
#: Each way's outcomes: those that there must be, and those that there may be.
EXPECTED = {
    "accents": (set(), {"word_too_long_line", "max_buffered"}),
    "records": ({200}, {"solver_queue", "requests_per_minute", "max_buffered"}),
    "unread_downloads": (set(), {200, "max_buffered", "solver_queue", "requests_per_minute"}),
    "short_uploads_with_no_token": ({"too_large", "no_token"}, {"max_buffered"}),
    "short_uploads": ({"max_buffered"}, {"held"}),
    "unfinished_messages": ({101}, {429, "cut off"}),
    "long_files_and_leaves": ({"left"}, set()),
    "large_empty_boards": ({"state"}, {"life_cells"}),
    "large_drawings": ({"ok"}, {"too_many_edits", "commands_per_minute"}),
    "reviews": (set(), {200, "solver_queue", "requests_per_minute", "max_buffered"}),
    "long_jumps": ({"ok"}, set()),
    "many_rooms": ({201, "rooms_per_player"}, set()),
    "loading_many_edits": ({200}, set()),
    "undoing": ({"ok"}, set()),
    "computers_melees": (set(), {200, "solver_queue", "requests_per_minute"}),
    "lists_of_searches": ({200}, set()),
}


def peak_megabytes(pid):
    """Of a process and of each of its children. Their sum is more than they ever took together."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    statuses = (Path(f"/proc/{each}/status").read_text() for each in (pid, *children))
    return [round(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6) for status in statuses]


def print_waits(waits):
    print(f"{'seconds':40} {'count':>5} {'median':>7} {'worst':>7}")
    for what, seconds in waits.items():
        verdict = f"  misses the target of {TARGET_SECONDS}" if max(seconds) >= TARGET_SECONDS else ""
        print(f"{what:40} {len(seconds):5} {statistics.median(seconds):7.3f} {max(seconds):7.3f}{verdict}")


@pytest.mark.usefixtures("many_descriptors")
async def test_a_greedy_guest_is_refused_and_bystanders_at_any_address_play_on():
    # On a busy machine this process takes over ten seconds from opening its connections to writing on them.
    with scratch_server("--mdns", "off", "--hello-timeout", "60") as server:
        async with contextlib.AsyncExitStack() as stack:
            ways = await prepare_all(await stack.enter_async_context(Wire(server.url)), stack)
            command = (sys.executable, "-m", "tests.faults.bystanders", server.url)
            bystanders = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, cwd=ROOT)
            try:
                assert await bystanders.stdout.readline() == b"ready\n"
                began = time.monotonic()
                outcomes = dict(
                    zip(ways, await asyncio.gather(*(run() for run in ways.values())), strict=True)
                )
            finally:
                bystanders.stdin.close()
                report, _ = await bystanders.communicate()
            memory = peak_megabytes(server.popen.pid)
            print(f"\n{time.monotonic() - began:.0f} s, at a load average of {os.getloadavg()[0]:.1f}")

    print(f"peak MB of the server and each worker: {memory}, {sum(memory)} in all")
    for name, counts in outcomes.items():
        print(f"{name}: {dict(counts)}")
    assert bystanders.returncode == 0, "a bystander was refused"
    print_waits(json.loads(report))

    for name, counts in outcomes.items():
        certain, possible = EXPECTED[name]
        assert certain <= set(counts) <= certain | possible, name
    assert outcomes["many_rooms"][201] == 100
    assert sum(memory) < MAX_MEGABYTES
