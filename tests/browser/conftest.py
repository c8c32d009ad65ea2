import pytest

from tests.support.browser import visitors


@pytest.fixture
async def visit():
    async with visitors() as open_page:
        yield open_page
