"""Every TCP connection, counted with its bytes before aiohttp parses them."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import cast

from aiohttp import web

from fragata_server.net.buffers import Buffers
from fragata_server.net.gate import Gate
from fragata_server.rooms.failures import over_limit
from fragata_server.rooms.ports import Clock
from fragata_server.settings import Settings
from fragata_shared.refusal import Refusal

#: A connection that holds no more than this is left out of the budget, so a move never touches it.
UNCOUNTED = 16 * 2**10
#: A browser keeps six connections open, so 200 pupils have 1,200. Those that are answered or refused
#: soon close, so only a flood gets this far.
PLAIN_FOR_EACH_SOCKET = 4
#: Seconds for which an evicted connection stays open, so that it can be told why.
LAST_WORDS = 1.0
#: Requests and large reads in one round of the event loop. A move waits for no more than a few rounds.
READS_A_ROUND = 16


def buffers_full() -> Refusal:
    return over_limit("rate_limited", "max_buffered", 5)


class Connection(asyncio.Protocol):
    """Passes everything on to aiohttp's protocol."""

    __slots__ = (
        "_all",
        "_counted",
        "_deferred",
        "_http",
        "_lost",
        "address",
        "handling",
        "moved_at",
        "on_evict",
        "peer",
        "player",
        "promised",
        "receiving",
        "transport",
        "unhandled",
        "unsent",
        "upgraded",
    )

    def __init__(self, connections: "Connections", http: asyncio.Protocol) -> None:
        self._all, self._http = connections, http
        #: Until a token has been looked up, the token itself. Empty before the first request.
        self.player: str | None = ""
        self.moved_at = connections.clock.now()
        #: Bytes received that no handler has finished with; a body's declared size; bytes still to go out.
        self.unhandled = self.promised = self.unsent = self._counted = 0
        #: While a handler runs it keeps what it was sent, even if the peer has gone.
        self.handling = self._lost = False
        self.receiving, self.upgraded = True, False
        #: What was received while others had used up the event loop's round.
        self._deferred: bytes | None = None
        #: Ends what the connection is doing, and tells the peer why if it can.
        self.on_evict: Callable[[], None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        #: None for a proxy, where the visitor's address comes with each request.
        self.peer = self._all.gate.peer((transport.get_extra_info("peername") or [""])[0])
        self.address = self.peer or "proxy"
        self._http.connection_made(transport)
        self._all.add(self)

    def data_received(self, data: bytes) -> None:
        if self.receiving:
            self.unhandled += len(data)
        if self._deferred is None and ((self.upgraded and len(data) <= UNCOUNTED) or self._all.may_read()):
            if self.receiving:
                self._http.data_received(data)
        else:
            if self._deferred is None:
                self._all.defer(self)
            self._deferred = (self._deferred or b"") + (data if self.receiving else b"")
            self.transport.pause_reading()
        if self.unhandled > UNCOUNTED and self.receiving:
            self.moved()
            self.count()

    def read_deferred(self) -> None:
        data, self._deferred = self._deferred, None
        if data is not None and not self.transport.is_closing():
            self.transport.resume_reading()  # first, since aiohttp may want to pause it again
            self._http.data_received(data)

    def eof_received(self) -> bool | None:
        self.read_deferred()
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost, self._deferred = True, None
        self._all.remove(self)
        self.count()
        self._http.connection_lost(exc)

    def moved(self) -> None:
        self.moved_at = self._all.clock.now()

    def handled(self, size: int) -> None:
        self.unhandled -= size
        if self._counted:
            self.count()

    def count(self) -> None:
        size = max(self.unhandled, self.promised) + self.unsent
        if size <= UNCOUNTED or (self._lost and not self.handling):
            size = 0
        if size != self._counted:
            self._counted = size
            self._all.buffers.hold(self, size)

    def stop_receiving(self) -> None:
        """Discard whatever else comes. Closing with it unread could lose the refusal in a reset."""
        self.receiving = False

    def evict(self) -> None:
        if self.on_evict:
            self.on_evict()
        else:  # a request that is about to be handled is refused then
            self.stop_receiving()
            asyncio.get_running_loop().call_later(LAST_WORDS, self.transport.abort)


def connection_of(request: web.BaseRequest) -> Connection:
    if request.transport is None:
        raise ConnectionResetError
    return cast(Connection, request.transport.get_protocol())


class Connections:
    """Limits the plain HTTP ones. A WebSocket leaves this count for that of `Sockets`."""

    def __init__(self, settings: Settings, clock: Clock, gate: Gate) -> None:
        self.clock, self.gate = clock, gate
        self.buffers = Buffers(settings.max_buffered * 2**20, clock)
        self.count = 0
        self._settings = settings
        #: For each peer, the least recently used first.
        self._plain: dict[str | None, dict[Connection, None]] = {}
        #: When each was opened that has not sent a request yet.
        self._silent: dict[Connection, float] = {}
        self._reads = 0
        #: By peer, the next to be served first.
        self._deferred: dict[str | None, deque[Connection]] = {}

    def may_read(self) -> bool:
        if not self._reads:
            asyncio.get_running_loop().call_soon(self._next_round)
        self._reads += 1
        return self._reads <= READS_A_ROUND

    def defer(self, connection: Connection) -> None:
        self._deferred.setdefault(connection.peer, deque()).append(connection)

    def _next_round(self) -> None:
        self._reads = 0
        while self._deferred and self.may_read():
            waiting = self._deferred.pop(peer := next(iter(self._deferred)))
            connection = waiting.popleft()
            if waiting:
                self._deferred[peer] = waiting
            connection.read_deferred()

    def add(self, connection: Connection) -> None:
        """Past a limit an old connection goes, not the new one: a neighbour's request still gets in."""
        own, settings = self._plain.setdefault(connection.peer, {}), self._settings
        own[connection], self._silent[connection] = None, self.clock.now()
        self.count += 1
        limited = connection.peer and settings.rate_limits == "on"
        most_at_one = PLAIN_FOR_EACH_SOCKET * settings.sockets_per_address
        if limited and len(own) > most_at_one:
            self._drop(next(iter(own)))
        elif self.count > max(settings.max_sockets, most_at_one):
            most = max(self._plain.values(), key=len)
            self._drop(next(iter(most)))

    def heard(self, connection: Connection) -> None:
        self._silent.pop(connection, None)
        if connection in (own := self._plain.get(connection.peer, {})):
            own[connection] = own.pop(connection)

    def remove(self, connection: Connection) -> None:
        self._silent.pop(connection, None)
        if connection in (own := self._plain.get(connection.peer, {})):
            del own[connection]
            self.count -= 1
            if not own:
                del self._plain[connection.peer]

    def drop_silent(self) -> None:
        """aiohttp would wait minutes for a connection's first request."""
        cutoff = self.clock.now() - self._settings.hello_timeout
        for connection in [each for each, since in self._silent.items() if since <= cutoff]:
            self._drop(connection)

    def _drop(self, connection: Connection) -> None:
        self.remove(connection)
        connection.transport.abort()
