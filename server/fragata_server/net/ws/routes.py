"""The routes that open a socket."""

from collections.abc import Callable
from functools import partial

from aiohttp import web

from fragata_server.net.context import CONTEXT, public
from fragata_server.net.sockets import Socket
from fragata_server.net.ws.session import converse

routes = web.RouteTableDef()
# A socket shows its token in its hello, and `converse` checks it there.
routes.get("/api/rooms/{code}/ws")(public(converse))


@routes.get("/api/tournaments/{code}/ws")
@public
async def tournament_socket(request: web.Request) -> web.StreamResponse:
    return await converse(request, _follow_tournament)


async def _follow_tournament(request: web.Request, socket: Socket) -> Callable[[], None]:
    context = request.app[CONTEXT]
    snapshot, broadcast = await context.tournament(request), context.tournaments.broadcast
    broadcast.add(snapshot, socket)
    return partial(broadcast.remove, snapshot.state.code, socket)


@routes.get("/api/live/ws")
@public
async def live_socket(request: web.Request) -> web.StreamResponse:
    return await converse(request, _follow_live_games)


async def _follow_live_games(request: web.Request, socket: Socket) -> Callable[[], None]:
    live = request.app[CONTEXT].live
    await live.add(socket)
    return partial(live.remove, socket)
