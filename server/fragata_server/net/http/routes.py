"""The routes of the pages, and those that describe the server and its games."""

import importlib.metadata
from functools import cache

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, public, reply
from fragata_server.net.pages import qr_code
from fragata_server.rooms.failures import unavailable
from fragata_shared.api import ServerInfo
from fragata_shared.refusal import Refusal

version = cache(importlib.metadata.version)

routes = web.RouteTableDef()


@routes.get("/")
@routes.get("/watch")
@public
async def lobby_page(request: web.Request) -> web.Response:
    return request.app[CONTEXT].pages.page("./")


@routes.get("/r/{code}{slash:/?}")
@public
async def room_page(request: web.Request) -> web.Response:
    context, status = request.app[CONTEXT], 200
    try:
        if not context.membership.required:  # or the status would tell a stranger which rooms exist
            await context.room(request)
    except Refusal as refusal:  # the page itself explains it
        status = 404 if refusal.code == "not_found" else 200
    return context.pages.page("../../" if request.match_info["slash"] else "../", status)


@routes.get("/static/{version}/{name:.+}")
@public
async def asset(request: web.Request) -> web.Response:
    return request.app[CONTEXT].pages.asset(request)


@routes.get("/api/qr")
async def qr(request: web.Request) -> web.Response:
    context, link = request.app[CONTEXT], request.query.get("link", "")
    context.limits.spend_costly(request[ADDRESS], None)
    svg = await context.turns.on_loop(request[ADDRESS], None, lambda: qr_code(link))
    return web.Response(body=svg, content_type="image/svg+xml")


@routes.get("/healthz")
@public
async def health(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    if context.registry.draining or context.log.failing or not context.directory.ready:
        raise unavailable()
    return reply({"status": "ok"})


@routes.get("/readyz")
@public
async def ready(request: web.Request) -> web.StreamResponse:
    """Healthy, and with room for newcomers."""
    context = request.app[CONTEXT]
    context.limits.check_sockets(len(context.sockets.open) + 1, 0, reserve=False)
    return await health(request)


@routes.get("/api/server")
async def server_info(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    url = context.listener.url_for(request)
    return reply(
        ServerInfo(
            context.server_id,
            version("fragata"),
            list(context.registry.games),
            url,
            context.pages.version,
            context.settings.chat == "on",
            cards={name: info.card for name, info in context.game_infos.items() if info.card},
            members_only=context.membership.required,
        )
    )


@routes.post("/api/server/share")
async def share(request: web.Request) -> web.StreamResponse:
    """Lets `fragata` host a game on a server that another `fragata` started for itself alone."""
    await request.app[CONTEXT].listener.share()
    return await server_info(request)


@routes.get("/api/games/{game}")
async def game_catalogue(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    catalogue = context.registry.game(request.match_info["game"], "not_found").catalogue
    return reply(await context.services.threads.run(catalogue.describe) if catalogue else {})


@routes.get("/api/games/{game}/about")
async def game_info(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    return reply(context.game_infos[context.registry.game(request.match_info["game"], "not_found").name])
