"""A socket's stay in a room, which goes on when the room passes to another node."""

import asyncio
import contextlib
import logging
from typing import Self

from aiohttp import web

from fragata_server.net.context import AppContext
from fragata_server.net.sockets import Socket
from fragata_server.rooms.asker import asker
from fragata_server.rooms.directory import RoomHandle
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.ports import Close
from fragata_shared.api import Player
from fragata_shared.messages import Command, Look, Say
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

_CLOSES = {
    "unauthorized": Close.UNAUTHORIZED,
    "forbidden": Close.REMOVED,
    "not_found": Close.NO_ROOM,
    "internal": Close.BROKEN,
}


def turn_away(context: AppContext, socket: Socket, refusal: Refusal) -> None:
    context.metrics.refused(refusal)
    socket.close(_CLOSES.get(refusal.code, Close.TRY_LATER), refusal)


def check_sockets(context: AppContext, address: str, socket: Socket | None, *, reserve: bool) -> None:
    """With a `socket` that has said hello, or for one that is about to open."""
    sockets, coming = context.sockets, socket is None
    try:
        context.limits.check_sockets(
            len(sockets.open) + coming, sockets.count_at(address) + coming, reserve=reserve
        )
    except Refusal as refusal:
        if not sockets.make_way(address, refusal, [socket.player] if socket else []):
            raise


class Stay:
    __slots__ = ("_asker", "_context", "_look", "_rejoining", "_request", "_socket", "_visitor", "room")
    room: RoomHandle

    def __init__(self, context: AppContext, request: web.Request, socket: Socket, visitor: Visitor) -> None:
        self._context, self._request, self._socket, self._visitor = context, request, socket, visitor
        self._asker = asker.get()
        self._look: Look | None = None
        self._rejoining: asyncio.Task[None] | None = None

    @classmethod
    async def begin(cls, context: AppContext, request: web.Request, socket: Socket, visitor: Visitor) -> Self:
        stay = cls(context, request, socket, visitor)
        await stay._enter()
        socket.on_room_moved = stay._room_moved
        return stay

    async def submit(self, player: Player | None, command: Command) -> int:
        """A command that met a change of owner is sent again. Its id keeps it from being done twice."""
        while True:
            room = self.room
            try:
                return await (
                    room.say(player, command) if isinstance(command, Say) else room.submit(player, command)
                )
            except RoomClosed:
                if self._rejoining:
                    await asyncio.wait([self._rejoining])
                if self.room is room:
                    raise

    async def look(self, look: Look) -> None:
        self._look = look
        with contextlib.suppress(RoomClosed):  # the next owner is told
            await self.room.look(self._socket, look)

    def end(self) -> None:
        self._socket.on_room_moved = None
        if self._rejoining:
            self._rejoining.cancel()
        self.room.leave(self._socket)

    async def _enter(self) -> None:
        try:
            await self._join()
        except RoomClosed:  # it changed hands between the look and the entry
            await self._join()

    async def _join(self) -> None:
        context, socket = self._context, self._socket
        room = await context.room(self._request, self._visitor)
        playing = room.seating.belongs(socket.player) and room.status != "over"
        check_sockets(context, socket.address, socket, reserve=playing)
        await room.join(socket, self._visitor)
        self.room = room

    def _room_moved(self) -> None:
        self._rejoining = asyncio.create_task(self._rejoin())

    async def _rejoin(self) -> None:
        asker.set(self._asker)
        try:
            await self._enter()
            if self._look:
                await self.look(self._look)
        except Refusal as refusal:
            turn_away(self._context, self._socket, refusal)
        except Exception as error:
            if not isinstance(error, RoomClosed):
                logger.exception("room %s cannot be entered again", self.room.code)
            self._socket.close(Close.RELOAD)
