"""A server for load tests, and what its `/metrics` say."""

import asyncio

from prometheus_client.parser import text_string_to_metric_families

from tests.faults.scale import PATIENCE
from tests.support.wire import Wire

ADMIN = "only-for-these-tests"
FLAGS = ("--rate-limits", "off", "--mdns", "off", "--admin-token", ADMIN)
NAMES = {
    "process_resident_memory_bytes": "memory",
    "process_open_fds": "descriptors",
    "fragata_tasks": "tasks",
    "fragata_sockets": "sockets",
    "fragata_rooms": "rooms",
    "fragata_store_failing": "failing",
}


async def gauges(url):
    async with Wire(url) as wire:
        families = text_string_to_metric_families(await wire.get("/metrics", ADMIN))
    return {NAMES[each.name]: int(each.samples[0].value) for each in families if each.name in NAMES}


async def gauges_when(url, wanted):
    try:
        async with asyncio.timeout(PATIENCE):
            while not wanted(read := await gauges(url)):
                await asyncio.sleep(0.1)
    except TimeoutError:
        raise AssertionError(f"the gauges stay at {await gauges(url)}") from None
    return read
