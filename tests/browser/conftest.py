"""One browser for each worker. It is tied to an event loop, so these tests and their servers share one."""

import pytest
import pytest_asyncio

from fragata_client.browser import web_files
from fragata_server.app import serving
from tests.support.browser import chromium, visitors
from tests.support.servers import local_settings
from tests.support.wire import Wire

fixture = pytest_asyncio.fixture(loop_scope="session")


def pytest_itemcollected(item):
    if pytest_asyncio.is_async_test(item):
        item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as running:
        yield running


@pytest.fixture
def read_web_files():
    """Afresh for each server, because some of these tests install a game's browser files first."""
    return web_files


@fixture
async def visit(browser):
    async with visitors(browser) as open_page:
        yield open_page


@fixture
async def server(own_folders, timings):
    async with serving(local_settings(), web_files(), timings=timings) as running:
        yield running


@fixture
async def wire(server):
    async with Wire(server.url) as client:
        yield client


@fixture
async def still(start_still):
    async with start_still() as started:
        yield started
