"""A room's socket that comes back by itself and never loses or repeats a command."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from typing import Any

from websockets.exceptions import ConnectionClosed

from fragata_client.older_servers import completed
from fragata_client.reconnecting import Link, Reconnecting, back_off
from fragata_shared.codec import MSGPACK
from fragata_shared.frames import FrameReader, Picture, WindowPicture, read_window
from fragata_shared.messages import (
    RETRYABLE,
    Chat,
    Error,
    Frame,
    Hello,
    Look,
    Notice,
    Ok,
    Presence,
    State,
    Window,
    WindowFrame,
)
from fragata_shared.refusal import Refusal

RETRIES = 5
TOO_BIG = 1009


Update = State | Presence | Link | Picture | WindowPicture | Chat | Notice


class Connection(Reconnecting[State, Presence | Picture | WindowPicture | Chat | Notice]):
    def __init__(self, url: str, path: str, hello: Hello) -> None:
        super().__init__(url, path, hello)
        self.presence = Presence(0, [])
        self.picture: Picture | None = None
        #: What `look` last brought.
        self.window: WindowPicture | None = None
        self._look = Look()
        self.chat: Chat | None = None
        #: Whether a command that meets one of the server's limits waits and is sent again. A person would
        #: rather be told, than have it take effect a minute later.
        self.waits_out_limits = True
        self._frames = FrameReader()
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Ok | Error]]] = {}
        self._one_at_a_time = asyncio.Lock()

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

    async def look(self, window: Window | None = None, *, follow: bool = False) -> None:
        """Ask for a window in place of pictures: one's own, or the leader's. With neither, pictures again."""
        self._look = Look(window, follow)
        if self._socket:
            with contextlib.suppress(ConnectionClosed):  # it is sent again on the next socket
                await self._socket.send(MSGPACK.encode(self._look))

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

    async def states(self) -> AsyncIterator[State]:
        """The present state, then the newest one each time the room moves on, to the end of the game."""
        state = self.state
        yield state
        while state.status != "over":
            state = await self._after(state.seq)
            yield state

    async def _after(self, seq: int) -> State:
        return await self.until(lambda state: state.seq > seq)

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

    def _present(self) -> list[Update]:
        latest = [each for each in (self.picture, self.window, self.chat) if each]
        return [self.state, self.presence, Link(self.connected), *latest]

    def _to_resend(self) -> list[bytes]:
        look = [MSGPACK.encode(self._look)] if self._look != Look() else []
        return [*look, *(data for data, _ in self._unanswered.values())]

    def _reason_to_stay_away(self, error: Exception) -> Refusal | None:
        close = error.rcvd if isinstance(error, ConnectionClosed) else None
        if close and close.code == TOO_BIG:  # sending it again would only close the next socket too
            for command_id in self._unanswered:
                self._answer(Error("bad_message", "The message is too large.", "oversize", id=command_id))
        return super()._reason_to_stay_away(error)

    def _receive(self, data: bytes | str) -> None:
        match message := MSGPACK.from_server(data):
            case State():
                self._show(completed(message))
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
            case WindowFrame():
                self.window = read_window(message)
                self._announce(self.window)
            case Error(id=None):
                self._last_error = message
            case Ok() | Error():
                self._answer(message)

    def _answer(self, answer: Ok | Error) -> None:
        asked = self._unanswered.get(answer.id or "")
        if asked and not asked[1].done():
            asked[1].set_result(answer)
            self._announce()
