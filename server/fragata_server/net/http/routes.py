"""The application, and the routes of the pages, the server and a room."""

import asyncio
import importlib.metadata
from functools import cache

from aiohttp import web

from fragata_server.net.context import ADDRESS, SITE, Site, reply
from fragata_server.net.http import accounts, admin, lobby
from fragata_server.net.http.errors import errors
from fragata_server.net.http.pages import qr_code, secure
from fragata_server.net.ws.session import room_socket
from fragata_server.rooms.failures import unavailable
from fragata_server.rooms.model.match import not_owner
from fragata_shared.api import (
    People,
    ServerInfo,
)
from fragata_shared.refusal import Refusal

#: In plain requests.
QR_COST = RECORD_COST = 30
version = cache(importlib.metadata.version)

routes = web.RouteTableDef()
routes.get("/api/rooms/{code}/ws")(room_socket)


def application(site: Site) -> web.Application:
    app = web.Application(middlewares=[errors], client_max_size=site.settings.max_body * 1024)
    app[SITE] = site
    app.add_routes([*routes, *lobby.routes, *accounts.routes, *admin.routes])
    app.on_response_prepare.append(secure)
    return app


@routes.get("/")
async def lobby_page(request: web.Request) -> web.Response:
    return request.app[SITE].pages.page("./")


@routes.get("/r/{code}{slash:/?}")
async def room_page(request: web.Request) -> web.Response:
    site, status = request.app[SITE], 200
    try:
        await site.room(request)
    except Refusal as refusal:  # the page itself explains it
        status = 404 if refusal.code == "not_found" else 200
    return site.pages.page("../../" if request.match_info["slash"] else "../", status)


@routes.get("/static/{version}/{name:.+}")
async def asset(request: web.Request) -> web.Response:
    return request.app[SITE].pages.asset(request)


@routes.get("/api/qr")
async def qr(request: web.Request) -> web.Response:
    request.app[SITE].limits.requests.spend(request[ADDRESS], QR_COST)
    svg = await asyncio.to_thread(qr_code, request.query.get("link", ""))
    return web.Response(body=svg, content_type="image/svg+xml")


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    site = request.app[SITE]
    if site.registry.draining or site.log.failing or not site.directory.ready:
        raise unavailable()
    return reply({"status": "ok"})


@routes.get("/readyz")
async def ready(request: web.Request) -> web.StreamResponse:
    """Healthy, and with room for newcomers."""
    site = request.app[SITE]
    site.limits.check_sockets(len(site.sockets.open) + 1, 0, reserve=False)
    return await health(request)


@routes.get("/api/server")
async def server_info(request: web.Request) -> web.Response:
    site = request.app[SITE]
    url = site.listener.url_for(request)
    return reply(
        ServerInfo(
            site.server_id,
            version("fragata"),
            list(site.registry.games),
            url,
            site.pages.version,
            site.settings.chat == "on",
        )
    )


@routes.post("/api/server/share")
async def share(request: web.Request) -> web.StreamResponse:
    """Lets `fragata` host a game on a server that another `fragata` started for itself alone."""
    await admin.as_host(request).listener.share()
    return await server_info(request)


@routes.get("/api/games/{game}")
async def game_catalogue(request: web.Request) -> web.Response:
    return reply(await request.app[SITE].registry.catalogue(request.match_info["game"]))


@routes.get("/api/rooms/{code}")
async def room_state(request: web.Request) -> web.Response:
    return reply((await request.app[SITE].room(request)).public_state())


@routes.get("/api/rooms/{code}/record")
async def room_record(request: web.Request) -> web.Response:
    site = request.app[SITE]
    site.limits.requests.spend(request[ADDRESS], RECORD_COST)
    room = await site.room(request)
    return web.Response(text=await site.records.record(room.code, request.query.get("format")))


@routes.get("/api/rooms/{code}/ask/{question}")
async def ask(request: web.Request) -> web.Response:
    site = request.app[SITE]
    site.limits.requests.spend(request[ADDRESS], RECORD_COST)
    visitor = await site.visitor(request)
    room = await site.room(request, visitor)
    return reply(await site.records.answer(room.code, request.match_info["question"], visitor.player))


@routes.get("/api/rooms/{code}/people")
async def room_people(request: web.Request) -> web.Response:
    site = request.app[SITE]
    visitor = await site.visitor(request)
    room = await site.room(request, visitor)
    if visitor.player != room.table.owner:
        raise not_owner()
    return reply(People(await room.people()))
