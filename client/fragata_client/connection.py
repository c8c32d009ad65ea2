"""A room's socket that comes back by itself and never loses or repeats a command."""

import asyncio
import contextlib
import random
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any, Self

from websockets import Subprotocol
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from fragata_client import http
from fragata_client.address import is_nearby
from fragata_client.older_servers import completed
from fragata_shared.codec import JSON, MSGPACK
from fragata_shared.frames import FrameReader, Picture
from fragata_shared.messages import (
    FINAL_CLOSES,
    RETRYABLE,
    Chat,
    Error,
    Frame,
    Hello,
    Notice,
    Ok,
    Presence,
    State,
)
from fragata_shared.refusal import Refusal

# Together these notice a dead link within 10 seconds.
PING_EVERY, PING_TIMEOUT, CLOSE_TIMEOUT = 4, 5, 1
#: A link must last this long before the back-off starts again from its shortest wait.
STEADY = 5
RETRIES = 5
BACKLOG = 256
TOO_BIG = 1009


@dataclass(frozen=True)
class Link:
    """The socket went down or came back."""

    up: bool


Update = State | Presence | Link | Picture | Chat | Notice


def back_off(failures: int) -> float:
    """Seconds to wait, jittered so that a restarted server is not met by everyone at once."""
    return random.uniform(0.5, 1) * min(4.0, 0.2 * 2.0 ** min(failures, 5))


class Connection:
    state: State

    def __init__(self, url: str, path: str, hello: Hello) -> None:
        self.presence = Presence(0, [])
        self.picture: Picture | None = None
        self.chat: Chat | None = None
        self.connected = False
        #: Whether a command that meets one of the server's limits waits and is sent again. A person would
        #: rather be told, than have it take effect a minute later.
        self.waits_out_limits = True
        self._frames = FrameReader()
        self._url, self._path, self._hello = url, path, hello
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Ok | Error]]] = {}
        self._one_at_a_time = asyncio.Lock()
        self._listeners: list[deque[Update]] = []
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

    async def sit(self, seat: str | None = None) -> State:
        return await self.command("sit", seat=seat)

    async def stand(self) -> State:
        return await self.command("stand")

    async def open_seat(self, seat: str | None = None) -> State:
        return await self.command("open_seat", seat=seat)

    async def move(self, move: Any) -> State:
        return await self.command("move", move=move)

    async def resign(self) -> State:
        return await self.command("resign")

    async def command(self, kind: str, /, **fields: Any) -> State:
        """Send a command, across any number of reconnects, and return a state that includes it."""
        command_id = secrets.token_urlsafe(12)
        data = MSGPACK.encode({**fields, "type": kind, "id": command_id})
        async with self._one_at_a_time:
            answer = await self._ask(command_id, data)
            for failures in range(RETRIES):
                if isinstance(answer, Ok) or answer.code not in RETRYABLE:
                    break
                if answer.cause != "unavailable" and not self.waits_out_limits:
                    break
                await asyncio.sleep(float(answer.details.get("retry_after", 0)) + back_off(failures))
                answer = await self._ask(command_id, data)
        if isinstance(answer, Error):
            raise Refusal.from_error(answer)
        seq = answer.seq
        return await self.until(lambda state: state.seq >= seq)

    async def until(self, wanted: Callable[[State], object]) -> State:
        """The present state, or the next one, for which `wanted` is true."""
        await self._wait(lambda: wanted(self.state))
        return self.state

    async def states(self) -> AsyncIterator[State]:
        """The present state, then the newest one each time the room moves on, to the end of the game."""
        state = self.state
        yield state
        while state.status != "over":
            state = await self._after(state.seq)
            yield state

    async def updates(self) -> AsyncIterator[Update]:
        """Everything as it happens, for a display, starting with the present."""
        waiting: deque[Update] = deque([self.state, self.presence, Link(self.connected)], BACKLOG)
        waiting.extend(latest for latest in (self.picture, self.chat) if latest)
        self._listeners.append(waiting)
        try:
            while True:
                await self._wait(lambda: waiting)
                yield waiting.popleft()
        finally:
            self._listeners = [other for other in self._listeners if other is not waiting]

    async def _after(self, seq: int) -> State:
        return await self.until(lambda state: state.seq > seq)

    async def _wait(self, ready: Callable[[], object]) -> None:
        while not ready():
            if self._ended:
                raise self._ended
            await self._changed.wait()

    def _announce(self, update: Update | None = None) -> None:
        if update:
            for waiting in self._listeners:
                if isinstance(update, Picture) and waiting and isinstance(waiting[-1], Picture):
                    waiting.pop()  # a slow display skips ahead
                waiting.append(update)
        self._changed.set()
        self._changed = asyncio.Event()

    async def _ask(self, command_id: str, data: bytes) -> Ok | Error:
        answer = asyncio.get_running_loop().create_future()
        self._unanswered[command_id] = data, answer
        try:
            if self._socket:
                with contextlib.suppress(ConnectionClosed):  # it is sent again on the next socket
                    await self._socket.send(data)
            await self._wait(answer.done)
            result: Ok | Error = answer.result()
            return result
        finally:
            del self._unanswered[command_id]

    async def _stay_connected(self) -> None:
        failures = 0
        try:
            while True:
                began = time.monotonic()
                try:
                    await self._converse()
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
                await asyncio.sleep(back_off(failures))
                failures += 1
        finally:
            self.connected = False
            self._ended = self._ended or Refusal("closed", "closed", "The connection to the room is closed.")
            self._announce()

    def _reason_to_stay_away(self, error: Exception) -> Refusal | None:
        close = error.rcvd if isinstance(error, ConnectionClosed) else None
        if close and close.code in FINAL_CLOSES:
            return Refusal.from_error(self._last_error or Error("closed", close.reason))
        if close and close.code == TOO_BIG:  # sending it again would only close the next socket too
            for command_id in self._unanswered:
                self._answer(Error("bad_message", "The message is too large.", "oversize", id=command_id))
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

    async def _converse(self) -> None:
        self._last_error = None
        async with connect(
            "ws" + self._url.removeprefix("http") + self._path,
            subprotocols=[Subprotocol(MSGPACK.subprotocol)],
            proxy=None if is_nearby(self._url) else True,
            compression=None,
            max_size=http.MAX_ANSWER,
            open_timeout=http.CONNECT_TIMEOUT,
            ping_interval=PING_EVERY,
            ping_timeout=PING_TIMEOUT,
            close_timeout=CLOSE_TIMEOUT,
        ) as socket:
            await socket.send(MSGPACK.encode(self._hello))
            self._socket = socket
            try:
                for data, _ in list(self._unanswered.values()):
                    await socket.send(data)
                while True:
                    self._receive(await socket.recv())
            finally:
                self._socket = None

    def _receive(self, data: bytes | str) -> None:
        match message := MSGPACK.from_server(data):
            case State():
                self.state = message = completed(message)
                if not self.connected:
                    self.connected = True
                    self._announce(Link(up=True))
                self._announce(message)
            case Presence():
                self.presence = message
                self._announce(message)
            case Chat():
                self.chat = message
                self._announce(message)
            case Notice():
                self._announce(message)
            case Frame():
                self.picture = self._frames.read(message)
                self._announce(self.picture)
            case Error(id=None):
                self._last_error = message
            case Ok() | Error():
                self._answer(message)

    def _answer(self, answer: Ok | Error) -> None:
        asked = self._unanswered.get(answer.id or "")
        if asked and not asked[1].done():
            asked[1].set_result(answer)
            self._announce()
