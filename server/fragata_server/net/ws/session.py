"""The conversation on one socket: a room's, or a feed's, which takes no commands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from aiohttp import WSMsgType, web
from msgspec import Raw

from fragata_server.net.connections import UNCOUNTED, buffers_full
from fragata_server.net.context import ADDRESS, CONNECTION, CONTEXT, AppContext
from fragata_server.net.gate import banned
from fragata_server.net.http.transfers import head_size
from fragata_server.net.limits import BYTES_A_COMMAND
from fragata_server.net.sockets import Socket, frame
from fragata_server.net.ws.stay import Stay, check_sockets, turn_away
from fragata_server.rooms.failures import RoomClosed, internal
from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.ports import Close
from fragata_shared.api import Player
from fragata_shared.codec import CODECS, JSON
from fragata_shared.messages import ClientMessage, Hello, Look, Ok, Ping, Pong, Say
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: Seconds for which a socket over its rate is left unread, so that refusing it costs little.
REST = 0.05

_MESSAGES = (WSMsgType.BINARY, WSMsgType.TEXT)
_ENDS = (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED)

#: Begins to show a feed on a socket that has said hello, and returns what ends that.
Feed = Callable[[web.Request, Socket], Awaitable[Callable[[], None]]]


async def converse(request: web.Request, feed: Feed | None = None) -> web.StreamResponse:
    context, address = request.app[CONTEXT], request[ADDRESS]
    check_sockets(context, address, None, reserve=True)
    size = context.settings.max_message * 1024
    ws = web.WebSocketResponse(
        protocols=list(CODECS), compress=False, autoping=False, autoclose=False, max_msg_size=size
    )
    connection = request[CONNECTION]
    await ws.prepare(request)
    socket = Socket(context.sockets, connection, CODECS.get(ws.ws_protocol or "", JSON))
    session = Session(context, request, socket, feed)
    context.sockets.add(socket)
    context.connections.remove(connection)
    connection.upgraded, connection.on_evict = True, session.evict
    connection.handled(head_size(request))
    if not connection.receiving:
        session.evict()
    try:
        # In a task of its own, or each message would resume every layer of the HTTP handling around it.
        await asyncio.create_task(session.listen(ws))
    finally:
        session.leave()
        context.sockets.remove(socket)
        socket.hang_up()
    await ws.close()
    if error := ws.exception():
        # It refers back to `ws`, and that circle would keep the whole connection in memory.
        error.__traceback__ = error.__context__ = None
    return ws


def _size_on_wire(data: object) -> int:
    if isinstance(data, str) and not data.isascii():
        data = data.encode()
    size = len(data) if isinstance(data, str | bytes | bytearray) else 0
    return size + (6 if size < 126 else 8 if size < 2**16 else 14)


class Session:
    __slots__ = ("_bot", "_context", "_feed", "_hello_timer", "_leave_feed", "_request", "_socket", "_stay")

    def __init__(self, context: AppContext, request: web.Request, socket: Socket, feed: Feed | None) -> None:
        self._context, self._request, self._socket, self._feed = context, request, socket, feed
        self._leave_feed: Callable[[], None] | None = None
        self._stay: Stay | None = None
        self._bot = False
        self._hello_timer = context.sockets.clock.call_later(
            context.settings.hello_timeout, lambda: socket.close(Close.POLICY)
        )

    @property
    def _player(self) -> Player | None:
        """From the socket, whose name follows a renaming."""
        socket = self._socket
        return Player(socket.player, socket.name or "", self._bot) if socket.player else None

    async def listen(self, ws: web.WebSocketResponse) -> None:
        """Handle the socket's messages one at a time, until it closes."""
        socket, connection, clock = self._socket, self._request[CONNECTION], self._context.sockets.clock
        while True:
            kind, data, _ = await ws.receive()
            if kind in _ENDS:
                return
            socket.heard_at = clock.now()
            if kind in _MESSAGES and not socket.closing:
                await self._receive(data)
            else:
                if kind is WSMsgType.PING:
                    socket.write(frame(WSMsgType.PONG, bytes(data)))
                try:
                    self._context.limits.commands.spend(socket)
                except Refusal:
                    await asyncio.sleep(REST)
            connection.handled(_size_on_wire(data))
            del data  # or it would be kept, uncounted, until the next message
            if connection.unhandled > 0:  # aiohttp hands over a whole burst without yielding
                await asyncio.sleep(0)

    async def _receive(self, data: bytes | str) -> None:
        socket = self._socket
        try:
            self._context.limits.commands.spend(socket.player or socket, 1 + len(data) // BYTES_A_COMMAND)
            if len(data) <= UNCOUNTED:
                message = self._decode(data)
            else:
                message = await self._in_turn(self._decode, data)
            if isinstance(message, Ping):
                socket.answer(Pong())
            elif isinstance(message, Hello) and not socket.in_room:
                await self._greet(message)
            elif self._leave_feed and not isinstance(message, Hello):
                raise Refusal("bad_message", "no_commands", "This socket takes no commands.")
            elif isinstance(message, Hello) or self._stay is None:
                raise Refusal("bad_message", "hello_first", "Send hello first, and only once.")
            elif isinstance(message, Look):
                await self._stay.look(message)
            else:
                if isinstance(message, Say):
                    self._context.limits.chat.spend(socket.player)
                    self._context.check_not_muted(socket.player, "illegal_move")
                else:
                    socket.cork()
                socket.answer(Ok(message.id, await self._stay.submit(self._player, message)))
                self._context.metrics.commands[self._stay.room.game.name] += 1
        except Refusal as refusal:
            self._context.metrics.refused(refusal)
            await self._refuse(refusal, data)
            if refusal.details.get("setting") == "commands_per_minute":
                await asyncio.sleep(REST)
        except RoomClosed:
            socket.close(Close.RELOAD)
        except Exception:
            logger.exception("a command failed in room %s", self._stay and self._stay.room.code)
            await self._refuse(internal(), data)

    def evict(self) -> None:
        self._request[CONNECTION].stop_receiving()
        self._context.metrics.refused(buffers_full())
        self._socket.close(Close.TRY_LATER, buffers_full())

    def leave(self) -> None:
        self._hello_timer.cancel()
        if self._stay:
            self._stay.end()
        if self._leave_feed:
            self._leave_feed()

    def _decode(self, data: bytes | str) -> ClientMessage:
        codec = self._socket.codec
        codec.check_nesting(data, self._context.settings.max_nesting)
        return codec.from_client(data, self._stay.room.game.move_type if self._stay else Raw)

    async def _in_turn(self, read: Callable[[bytes | str], T], data: bytes | str) -> T:
        return await self._context.turns.on_loop(
            self._socket.address, self._socket.player, partial(read, data)
        )

    async def _refuse(self, refusal: Refusal, data: bytes | str) -> None:
        read = self._socket.codec.command_id
        command = read(data) if len(data) <= UNCOUNTED else await self._in_turn(read, data)
        self._socket.answer(refusal.to_error(command))

    async def _greet(self, hello: Hello) -> None:
        context, socket = self._context, self._socket
        try:
            if context.gate.bars(None, socket.address):
                raise banned()
            if hello.token is not None:
                player = await context.by_token(hello.token)
                socket.player, socket.name, self._bot = player.id, player.name, player.bot
                self._request[CONNECTION].player = socket.player
            else:
                context.membership.refuse_stranger()
            self._hello_timer.cancel()  # any further wait is the server's
            visitor = Visitor(socket.player, socket.address, hello.password)
            if self._feed:
                check_sockets(context, socket.address, socket, reserve=False)
                self._leave_feed = await self._feed(self._request, socket)
            else:
                self._stay = await Stay.begin(context, self._request, socket, visitor)
            socket.in_room = True
        except Refusal as refusal:
            turn_away(context, socket, refusal)
