"""A socket that comes back by itself, and holds the newest state that it was sent."""

import asyncio
import contextlib
import random
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from websockets import Subprotocol
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from fragata_client import http
from fragata_client.address import is_nearby
from fragata_shared.codec import JSON, MSGPACK
from fragata_shared.frames import Picture, WindowPicture
from fragata_shared.messages import FINAL_CLOSES, Error, Hello
from fragata_shared.refusal import Refusal

#: The state, and the other kinds of update.
S = TypeVar("S")
U = TypeVar("U")

# Together these notice a dead link within 10 seconds.
PING_EVERY, PING_TIMEOUT, CLOSE_TIMEOUT = 4, 5, 1
#: A link must last this long before the back-off starts again from its shortest wait.
STEADY = 5
BACKLOG = 256


@dataclass(frozen=True)
class Link:
    """The socket went down or came back."""

    up: bool


def back_off(failures: int) -> float:
    """Seconds to wait, jittered so that a restarted server is not met by everyone at once."""
    return random.uniform(0.5, 1) * min(4.0, 0.2 * 2.0 ** min(failures, 5))


class Reconnecting(ABC, Generic[S, U]):
    state: S
    _ping_every: float = PING_EVERY
    _back_off = staticmethod(back_off)

    def __init__(self, url: str, path: str, hello: Hello) -> None:
        self.connected = False
        self._url, self._path, self._hello = url, path, hello
        self._socket: ClientConnection | None = None
        self._listeners: list[deque[U | S | Link]] = []
        self._changed = asyncio.Event()
        self._ended: Refusal | None = None
        self._last_error: Error | None = None

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._stay_connected())
        try:
            await self._wait(lambda: hasattr(self, "state"))
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def until(self, wanted: Callable[[S], object]) -> S:
        """The present state, or the next one, for which `wanted` is true."""
        await self._wait(lambda: wanted(self.state))
        return self.state

    async def updates(self) -> AsyncIterator[U | S | Link]:
        """Everything as it happens, for a display, starting with the present."""
        waiting = deque(self._present(), BACKLOG)
        self._listeners.append(waiting)
        try:
            while True:
                await self._wait(lambda: waiting)
                yield waiting.popleft()
        finally:
            self._listeners = [other for other in self._listeners if other is not waiting]

    @abstractmethod
    def _receive(self, data: bytes | str) -> None: ...

    def _present(self) -> list[U | S | Link]:
        return [self.state, Link(self.connected)]

    def _to_resend(self) -> list[bytes]:
        return []

    def _show(self, state: S) -> None:
        self.state = state
        if not self.connected:
            self.connected = True
            self._announce(Link(up=True))
        self._announce(state)

    async def _wait(self, ready: Callable[[], object]) -> None:
        while not ready():
            if self._ended:
                raise self._ended
            await self._changed.wait()

    def _announce(self, update: U | S | Link | None = None) -> None:
        if update:
            for waiting in self._listeners:
                if (
                    isinstance(update, Picture | WindowPicture)
                    and waiting
                    and type(waiting[-1]) is type(update)
                ):
                    waiting.pop()  # a slow display skips ahead
                waiting.append(update)
        self._changed.set()
        self._changed = asyncio.Event()

    async def _stay_connected(self) -> None:
        failures = 0
        try:
            while True:
                began = time.monotonic()
                try:
                    await self._run_socket()
                except ImportError:  # websockets needs another package for such a proxy
                    self._ended = http.socks_proxy(self._url)
                    return
                except (OSError, WebSocketException) as error:
                    self._ended = self._reason_to_stay_away(error)
                    if self._ended:
                        return
                if self.connected:
                    self.connected = False
                    self._announce(Link(up=False))
                    if time.monotonic() - began > STEADY:
                        failures = 0
                await asyncio.sleep(self._back_off(failures))
                failures += 1
        finally:
            self.connected = False
            self._ended = self._ended or Refusal("closed", "closed", "The connection to the room is closed.")
            self._announce()

    def _reason_to_stay_away(self, error: Exception) -> Refusal | None:
        close = error.rcvd if isinstance(error, ConnectionClosed) else None
        if close and close.code in FINAL_CLOSES:
            return Refusal.from_error(self._last_error or Error("closed", close.reason))
        if isinstance(error, InvalidStatus):  # a full server says so before the socket opens
            with contextlib.suppress(Refusal):
                self._last_error = JSON.decode(bytes(error.response.body), Error)
        if not hasattr(self, "state"):
            return (
                Refusal.from_error(self._last_error)
                if self._last_error
                else http.unreachable(self._url, error)
            )
        return None

    async def _run_socket(self) -> None:
        self._last_error = None
        async with connect(
            "ws" + self._url.removeprefix("http") + self._path,
            subprotocols=[Subprotocol(MSGPACK.subprotocol)],
            proxy=None if is_nearby(self._url) else True,
            compression=None,
            max_size=http.MAX_ANSWER,
            open_timeout=http.CONNECT_TIMEOUT,
            ping_interval=self._ping_every,
            ping_timeout=PING_TIMEOUT,
            close_timeout=CLOSE_TIMEOUT,
        ) as socket:
            await socket.send(MSGPACK.encode(self._hello))
            self._socket = socket
            try:
                for data in self._to_resend():
                    await socket.send(data)
                while True:
                    self._receive(await socket.recv())
            finally:
                self._socket = None
