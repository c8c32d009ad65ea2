"""A whole cluster of real processes on loopback, and what its database says."""

import asyncio
import contextlib
import os
import signal

import asyncpg

from tests.faults.gauges import FLAGS
from tests.faults.restartable_server import RestartableServer
from tests.faults.scale import PATIENCE
from tests.support.engines import Postgres, Redis, hold_port
from tests.support.wire import Wire

LEASE = """
    SELECT name, extract(epoch FROM expires - clock_timestamp())::float
    FROM leases JOIN nodes ON nodes.id = leases.node WHERE room = $1
"""


class Node(RestartableServer):
    def drain(self):
        os.kill(self.pid, signal.SIGTERM)
        self.pid = None
        assert self._read(r"ended (-?\d+)")[1] == "0", "the node did not stop cleanly"

    @contextlib.contextmanager
    def frozen(self):
        os.kill(self.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(self.pid, signal.SIGCONT)


class Fleet:
    async def __aenter__(self):
        with contextlib.ExitStack() as stack:
            self.postgres, self.redis = await enter_together(stack, Postgres(), Redis())
            flags = (*FLAGS, "--database", self.postgres.url, "--redis", self.redis.url)
            self.nodes = [Node(*flags) for _ in range(3)]
            for node in self.nodes:
                node.port = hold_port(stack)
            await enter_together(stack, *self.nodes)  # so they also race to make the tables
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_):
        self._stack.close()

    async def rows(self, *queries):
        """Each query's rows. A query is its text and then its values."""
        db = await asyncpg.connect(self.postgres.url)
        try:
            return [list(map(tuple, await db.fetch(*query))) for query in queries]
        finally:
            await db.close()

    async def leases(self, *codes):
        """Each room's owner, or None if that is gone, and the seconds left of its lease."""
        running = {str(node.pid): node for node in self.nodes}
        found = [rows[0] if rows else ("", 0) for rows in await self.rows(*((LEASE, c) for c in codes))]
        return [(running.get(name.rpartition(":")[2]), left) for name, left in found]

    async def owners(self, *codes):
        return [node for node, _ in await self.leases(*codes)]

    async def all_answer(self, status):
        async with asyncio.timeout(PATIENCE):
            for node in self.nodes:
                async with Wire(node.url) as wire:
                    while (await wire.call("GET", "/readyz"))[0] != status:
                        await asyncio.sleep(0.1)


async def enter_together(stack, *parts):
    starting = (asyncio.to_thread(stack.enter_context, part) for part in parts)
    for outcome in await asyncio.gather(*starting, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
    return parts
