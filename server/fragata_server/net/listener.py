"""The listening socket, and the addresses that lead to it."""

import asyncio
import contextlib
import errno
import logging
import os
import socket
import sys
from collections.abc import Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

from fragata_server.net.acceptor import BACKLOG, Acceptor
from fragata_server.net.connections import Connection, Connections
from fragata_server.net.lan.addresses import lan_addresses
from fragata_server.net.portability import is_shadowed
from fragata_shared.hosts import is_this_machine
from fragata_shared.refusal import Refusal

LOOPBACK = "127.0.0.1"
EVERYWHERE = ("0.0.0.0", "::", "")
#: Longer than a proxy keeps an idle connection, so that the proxy is the one to close it.
KEEP_ALIVE = 130
#: What the system may queue for a peer that is not reading. It would take megabytes, outside any budget.
SYSTEM_UNSENT = 128 * 2**10


def _not_the_clients_fault(record: logging.LogRecord) -> bool:
    # aiohttp would log the bad request's own text, which may hold a token.
    return not (
        record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | web.RequestPayloadError)
    )


_http_log = logging.getLogger(__name__)
_http_log.addFilter(_not_the_clients_fault)


class Listener:
    def __init__(
        self,
        host: str,
        port: int,
        public_url: str | None,
        connections: Connections,
        on_listen: Callable[["Listener"], None],
    ) -> None:
        self.port = port
        self.host = self._wanted_host = host
        self._public_url = public_url and public_url.rstrip("/")
        self._on_listen = on_listen
        self._connections = connections
        self._servers: list[asyncio.Server] = []
        self._acceptors: list[Acceptor] = []
        self._bound: list[str] = []
        self._runner = web.AppRunner(web.Application())  # so that one that never started can be closed
        #: Set whenever it starts to listen somewhere else.
        self.moved = asyncio.Event()

    async def start(self, app: web.Application, private: bool) -> None:
        """A private listener keeps to this machine until `share`."""
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_http_log,
            shutdown_timeout=1,
            keepalive_timeout=KEEP_ALIVE,
            auto_decompress=False,
        )
        await self._runner.setup()
        host = LOOPBACK if private else self._wanted_host
        if sys.platform != "linux" and is_shadowed(host, self.port):
            raise _cannot_listen(host, self.port, OSError(errno.EADDRINUSE, "in use"))
        await self._listen(host)

    async def share(self) -> None:
        if self.host == self._wanted_host:
            return
        if self._wanted_host in EVERYWHERE:  # it overlaps the present socket; connections stay open
            await self.stop_accepting()
        try:
            await self._listen(self._wanted_host)
        except Refusal:
            if not self._servers:
                await self._listen(self.host)
            raise

    async def stop_accepting(self) -> None:
        while self._servers:
            self._servers.pop().close()
        while self._acceptors:
            await self._acceptors.pop().close()

    async def close(self) -> None:
        await self.stop_accepting()
        await self._runner.cleanup()

    @property
    def local_url(self) -> str:
        return self._url({"0.0.0.0": LOOPBACK, "": LOOPBACK, "::": "::1"}.get(self.host, self.host))

    def addresses(self) -> list[str]:
        """The IPv4 addresses at which other machines reach the socket, best first."""
        if "0.0.0.0" in self._bound:
            return lan_addresses()
        return [address for address in self._bound if ":" not in address and not is_this_machine(address)]

    def urls(self) -> list[str]:
        """Where other people find the server, best first. Asked anew, since a laptop changes networks."""
        if self._public_url:
            return [self._public_url]
        return [self._url(address) for address in self.addresses()] or [self.local_url]

    def url_for(self, request: web.Request) -> str:
        """The address that this visitor should pass on: their own, unless only they can use it."""
        try:
            asked = request.url
            usable = not self._public_url and not is_this_machine(asked.host or LOOPBACK)
            return str(asked.origin()) if usable else self.urls()[0]
        except ValueError:
            raise web.HTTPBadRequest(reason="The Host header is not valid") from None

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    async def _listen(self, host: str) -> None:
        http = self._runner.server
        assert http is not None

        def connection() -> Connection:
            return Connection(self._connections, http())

        by_turns, acceptors = sys.platform != "win32", list[Acceptor]()
        try:
            async with contextlib.AsyncExitStack() as undo:
                server = await asyncio.get_running_loop().create_server(
                    connection, host, self.port, backlog=BACKLOG, start_serving=not by_turns
                )
                undo.callback(server.close)
                for bound in server.sockets if by_turns else ():
                    with contextlib.suppress(AttributeError, OSError):  # each connection inherits it
                        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, SYSTEM_UNSENT)
                    acceptors.append(Acceptor(bound.dup(), connection, self._connections.gate.peer))
                    undo.push_async_callback(acceptors[-1].close)
                    acceptors[-1].listen()
                undo.pop_all()
        except OSError as error:
            raise _cannot_listen(host, self.port, error) from None
        self._acceptors += acceptors
        self._servers.append(server)
        self.host, self.port = host, server.sockets[-1].getsockname()[1]
        self._bound = [listening.getsockname()[0] for each in self._servers for listening in each.sockets]
        self.moved.set()
        self._on_listen(self)


def _cannot_listen(host: str, port: int, error: OSError) -> Refusal:
    if error.errno == errno.EADDRINUSE:
        message = "Port {port} is in use: stop whatever uses it, or choose another with --port."
        return Refusal("listen", "port_in_use", message, port=port)
    if error.errno in (errno.EADDRNOTAVAIL, None):  # asyncio's own error for this has no number
        message = "{host} is not an address of this machine: leave --host out to listen on all that it has."
        return Refusal("listen", "foreign_host", message, host=host)
    # Below zero are the errors of looking a name up, and from 10,000 those of Windows' sockets.
    reason = os.strerror(error.errno) if error.errno and 0 < error.errno < 10_000 else str(error.strerror)
    message = "Cannot listen on {host}, port {port} ({reason})."
    return Refusal("listen", "cannot_listen", message, host=host, port=port, reason=reason)
