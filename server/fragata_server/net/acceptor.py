"""Takes new connections by turns between addresses. The system's own queue is first come, first served."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable

BACKLOG = 4096
#: Accepting takes microseconds, and setting a connection up far longer.
ACCEPTS_A_ROUND, STARTS_A_ROUND = 512, 8
#: Seconds to wait when the process has no descriptors left.
PAUSE = 0.1


class Acceptor:
    """Owns a socket that is bound. Not for Windows, whose event loop has no `add_reader`."""

    def __init__(
        self,
        listening: socket.socket,
        make_protocol: Callable[[], asyncio.Protocol],
        peer: Callable[[str], str | None],
    ) -> None:
        self._listening, self._make_protocol, self._peer = listening, make_protocol, peer
        self._loop = asyncio.get_running_loop()
        #: By peer, the next to be served first.
        self._waiting: dict[str | None, deque[socket.socket]] = {}
        self._count = 0
        self._starting: asyncio.Task[None] | None = None

    def listen(self) -> None:
        self._listening.setblocking(False)
        self._listening.listen(BACKLOG)
        self._watch()

    async def close(self) -> None:
        self._loop.remove_reader(self._listening.fileno())
        self._listening.close()
        while self._waiting:
            self._next().close()
        if self._starting:
            await self._starting

    def _watch(self) -> None:
        if self._listening.fileno() != -1:
            self._loop.add_reader(self._listening.fileno(), self._accept)

    def _accept(self) -> None:
        for _ in range(min(ACCEPTS_A_ROUND, BACKLOG - self._count)):
            try:
                accepted, address = self._listening.accept()
            except (BlockingIOError, ConnectionError):
                break
            except OSError:
                self._loop.remove_reader(self._listening.fileno())
                self._loop.call_later(PAUSE, self._watch)
                break
            self._waiting.setdefault(self._peer(address[0]), deque()).append(accepted)
            self._count += 1
        if self._waiting and not self._starting:
            self._starting = asyncio.create_task(self._start_all())

    def _next(self) -> socket.socket:
        own = self._waiting.pop(peer := next(iter(self._waiting)))
        accepted = own.popleft()
        if own:
            self._waiting[peer] = own
        self._count -= 1
        return accepted

    async def _start_all(self) -> None:
        try:
            while self._waiting:
                batch = [self._next() for _ in range(min(STARTS_A_ROUND, self._count))]
                await asyncio.gather(*map(self._start, batch))
        finally:
            self._starting = None

    async def _start(self, accepted: socket.socket) -> None:
        try:
            accepted.setblocking(False)
            await self._loop.connect_accepted_socket(self._make_protocol, accepted)
        except OSError:  # the visitor has left already
            accepted.close()
