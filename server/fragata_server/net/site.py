"""What the routes work with."""

from dataclasses import dataclass
from typing import TypeVar

from aiohttp import web

from fragata_server.net.limits import Limits
from fragata_server.net.listener import Listener
from fragata_server.net.pages import Pages
from fragata_server.net.socket import Sockets
from fragata_server.rooms.matchmaking import Matchmaker
from fragata_server.rooms.ports import Log, Roster
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.room import Room
from fragata_shared.api import Player
from fragata_shared.codec import JSON
from fragata_shared.refusal import Refusal

T = TypeVar("T")


@dataclass
class Site:
    server_id: str
    registry: Registry
    matchmaker: Matchmaker
    chat: bool
    players: Roster
    log: Log
    sockets: Sockets
    limits: Limits
    listener: Listener
    pages: Pages
    #: The secret in the data folder's note.
    local_key: str

    async def player(self, request: web.Request) -> Player:
        return await self.players.by_token(bearer(request))

    async def room(self, request: web.Request) -> Room:
        """The one way in to a room, for its state, its record and its socket alike."""
        return await self.registry.room(request.match_info["code"])


SITE = web.AppKey("site", Site)


def bearer(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("unauthorized", "no_token", "That needs a player's token.")
    return token.strip()


async def body(request: web.Request, shape: type[T]) -> T:
    return JSON.decode(await request.read(), shape)


def reply(value: object, status: int = 200) -> web.Response:
    return web.Response(body=JSON.encode(value), status=status, content_type="application/json")
