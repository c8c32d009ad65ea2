import socket

import pytest

from fragata_server.app import serving
from fragata_server.net.portability import is_shadowed, next_connection
from fragata_shared.refusal import Refusal
from tests.support.servers import local_settings


async def test_an_address_that_the_machine_lacks_is_named():
    with pytest.raises(Refusal, match=r"203\.0\.113\.7 is not an address of this machine"):
        async with serving(local_settings(host="203.0.113.7"), {"index.html": b""}):
            pass


def test_a_listener_on_loopback_shadows_its_port_until_it_closes():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert is_shadowed("0.0.0.0", port)
        assert not is_shadowed("0.0.0.0", 0)
    assert not is_shadowed("0.0.0.0", port)


async def test_a_failed_accept_is_tried_again_while_the_socket_is_open():
    outcomes = [ConnectionResetError(), "a visitor", ConnectionAbortedError()]

    async def accept():
        if isinstance(outcome := outcomes.pop(0), OSError):
            raise outcome
        return outcome

    with socket.socket() as listener:
        assert await next_connection(accept, listener) == "a visitor"
    with pytest.raises(ConnectionAbortedError):
        await next_connection(accept, listener)
