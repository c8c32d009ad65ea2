import asyncio
import contextlib
import errno
import socket
import sys

import pytest

from fragata_server.app import serving
from fragata_server.net.acceptor import Acceptor
from fragata_server.net.portability import is_shadowed, next_connection
from fragata_shared.refusal import Refusal
from tests.support.servers import eventually, local_settings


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


class ShortOfDescriptorsOnce(socket.socket):
    short = True

    def accept(self):
        if self.short:
            self.short = False
            raise OSError(errno.EMFILE, "Too many open files")
        return super().accept()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second address on loopback")
@pytest.mark.parametrize("kind", [socket.socket, ShortOfDescriptorsOnce])
async def test_a_connection_does_not_wait_behind_another_addresss_burst(kind):
    served = []

    class Noting(asyncio.Protocol):
        def connection_made(self, transport):
            served.append(transport.get_extra_info("peername")[0])
            transport.close()

    listening = kind()
    listening.bind(("127.0.0.1", 0))
    acceptor = Acceptor(listening, Noting, str)
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(acceptor.close)
        acceptor.listen()
        for source in ["127.0.0.1"] * 100 + ["127.0.0.2"]:
            stack.enter_context(socket.create_connection(listening.getsockname(), source_address=(source, 0)))
        await eventually(lambda: len(served) == 101)
    assert served.index("127.0.0.2") == 1
