"""Where listening on Windows and macOS differs from Linux."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

Accepted = TypeVar("Accepted")

#: Linux refuses a port on one of these while another program listens on the other.
_OVERLAPS = {"127.0.0.1": "0.0.0.0", "localhost": "0.0.0.0", "0.0.0.0": "127.0.0.1", "": "127.0.0.1"}
#: A client gave up: ERROR_NETNAME_DELETED, ERROR_CONNECTION_ABORTED, WSAECONNABORTED and WSAECONNRESET.
_CLIENT_LEFT = (64, 1236, 10053, 10054)


def is_shadowed(host: str, port: int) -> bool:
    """Whether another program listens on this port at an address that overlaps `host`.

    Windows and macOS let both listen, and give this machine's visitors to the one on 127.0.0.1.
    """
    if not port or host not in _OVERLAPS:
        return False
    with socket.socket() as probe:  # it never listens, so no firewall asks about it
        if os.name == "posix":  # as asyncio does, so that connections that are closing do not count
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_OVERLAPS[host], port))
        except OSError as error:
            return error.errno == errno.EADDRINUSE
    return False


async def next_connection(accept: Callable[[], Awaitable[Accepted]], listener: socket.socket) -> Accepted:
    """Accept again after any failure, for as long as the socket is open."""
    while True:
        try:
            return await accept()
        except OSError as error:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(0 if _client_left(error) else 0.1)  # out of buffers, say


def _client_left(error: object) -> bool:
    return getattr(error, "winerror", None) in _CLIENT_LEFT


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_connection(partial(super().accept, listener), listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if not _client_left(context.get("exception")):
            loop.default_exception_handler(context)

    def standard_event_loop() -> asyncio.AbstractEventLoop:
        """asyncio's own closes the listening socket for good when one accept fails (CPython issue 93821)."""
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    standard_event_loop = asyncio.new_event_loop
