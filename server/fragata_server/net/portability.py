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
        pause = 0.1  # if it cannot even start to wait, the system is short of sockets or buffers
        try:
            arrival, pause = accept(), 0
            return await arrival
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(pause)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_connection(partial(super().accept, listener), listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # A task of asyncio's own awaits each accept too, and would log every visitor who left at once.
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)

    def standard_event_loop() -> asyncio.AbstractEventLoop:
        """asyncio's own closes the listening socket for good when one accept fails (CPython issue 93821)."""
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    standard_event_loop = asyncio.new_event_loop
