"""The conversation on one room's socket."""

import asyncio
import logging
from typing import cast

from aiohttp import WSMsgType, web
from msgspec import Raw

from fragata_server.net.errors import internal
from fragata_server.net.limits import BYTES_A_COMMAND, MAX_MESSAGE
from fragata_server.net.site import SITE, Site
from fragata_server.net.socket import Socket, frame
from fragata_server.rooms.ports import Close, RoomClosed
from fragata_server.rooms.room import Room
from fragata_shared.api import Player
from fragata_shared.codec import CODECS, JSON
from fragata_shared.messages import Hello, Ok, Ping, Pong, Say
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

HELLO_TIMEOUT = 10.0
_CLOSES = {"unauthorized": Close.UNAUTHORIZED, "not_found": Close.NO_ROOM, "internal": Close.BROKEN}


async def room_socket(request: web.Request) -> web.StreamResponse:
    site = request.app[SITE]
    ws = web.WebSocketResponse(
        protocols=list(CODECS), compress=False, autoping=False, max_msg_size=MAX_MESSAGE
    )
    transport = request.transport
    await ws.prepare(request)
    socket = Socket(
        site.sockets, ws, cast(asyncio.Transport, transport), CODECS.get(ws.ws_protocol or "", JSON)
    )
    session = Session(site, request, socket)
    site.sockets.open.add(socket)
    try:
        async for kind, data, _ in ws:
            socket.heard_at = site.sockets.clock.now()
            if kind is WSMsgType.PING:
                socket.write(frame(WSMsgType.PONG, bytes(data)))
            elif kind in (WSMsgType.BINARY, WSMsgType.TEXT):
                await session.receive(data)
    finally:
        session.leave()
        site.sockets.open.discard(socket)
    await socket.closed()
    return ws


class Session:
    __slots__ = ("_impatience", "_player", "_request", "_room", "_site", "_socket")

    def __init__(self, site: Site, request: web.Request, socket: Socket) -> None:
        self._site, self._request, self._socket = site, request, socket
        self._room: Room | None = None
        self._player: Player | None = None
        self._impatience = site.sockets.clock.call_later(HELLO_TIMEOUT, lambda: socket.close(Close.POLICY))

    async def receive(self, data: bytes | str) -> None:
        socket = self._socket
        try:
            self._site.limits.commands.spend(socket.player or socket, 1 + len(data) // BYTES_A_COMMAND)
            message = socket.codec.from_client(data, self._room.match.game.move_type if self._room else Raw)
            if isinstance(message, Ping):
                socket.answer(Pong())
            elif isinstance(message, Hello) and self._room is None:
                await self._greet(message)
            elif isinstance(message, Hello) or self._room is None:
                raise Refusal("bad_message", "hello_first", "Send hello first, and only once.")
            else:
                if isinstance(message, Say):
                    self._site.limits.chat.spend(socket.player)
                socket.answer(Ok(message.id, await self._room.submit(self._player, message)))
        except Refusal as refusal:
            socket.answer(refusal.to_error(socket.codec.command_id(data)))
        except RoomClosed:
            socket.close(Close.RELOAD)
        except Exception:
            logger.exception("a command failed in room %s", self._room and self._room.code)
            socket.answer(internal().to_error(socket.codec.command_id(data)))

    def leave(self) -> None:
        self._impatience.cancel()
        if self._room:
            self._room.leave(self._socket)

    async def _greet(self, hello: Hello) -> None:
        try:
            if hello.token is not None:
                self._player = await self._site.players.by_token(hello.token)
                self._socket.player = self._player.id
            room = await self._site.room(self._request)
        except Refusal as refusal:
            self._socket.answer(refusal.to_error())
            self._socket.close(_CLOSES.get(refusal.code, Close.TRY_LATER))
            return
        room.join(self._socket)
        self._room = room
        self._impatience.cancel()
