import pytest

from tests.club.hosting import Host


@pytest.fixture(params=["alone", "cluster"])
async def club(request, start_still):
    """The host, and the wire that players use: on a cluster, another node's."""
    if request.param == "alone":
        async with start_still() as (server, wire):
            yield Host(wire, server), wire
    else:
        start_node = request.getfixturevalue("start_node")
        async with start_node() as one, start_node() as other:
            yield Host(one, one.server, other.server), other
