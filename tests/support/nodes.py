"""Fixtures: real PostgreSQL and Redis, and nodes that run in the test's own process."""

import contextlib

import pytest

from fragata_game.discovery import installed
from fragata_server.app import serving
from tests.support import noughts
from tests.support.engines import Postgres, Redis
from tests.support.servers import local_settings
from tests.support.wire import Wire


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def database(postgres):
    """The URL of an empty database."""
    return postgres.fresh()


@pytest.fixture
def start_node(database, redis, timings, read_web_files):
    """Starts a node, and gives its server and a client of it. Each new `clock` is its own."""

    @contextlib.asynccontextmanager
    async def start(clock=None, **flags):
        settings = local_settings(**{"database": database, "redis": redis.url, **flags})
        options = {"make_clock": lambda _: clock} if clock else {}
        async with (
            serving(
                settings,
                read_web_files(),
                plugins=installed() | {"noughts": noughts.PLUGIN},
                timings=timings,
                **options,
            ) as server,
            Wire(server.url) as wire,
        ):
            wire.server, wire.node = server, server.context.directory
            yield wire

    return start


@pytest.fixture
async def nodes(start_node):
    async with start_node() as one, start_node() as other:
        yield one, other
