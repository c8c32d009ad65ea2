import asyncio

import pytest

from fragata.play.embedded import Embedded
from tests.support.servers import local_settings


@pytest.fixture
async def local():
    embedded = Embedded(local_settings())
    yield embedded
    await asyncio.to_thread(embedded.stop)
