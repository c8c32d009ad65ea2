"""The routes of the pages, the server and a room."""

import importlib.metadata
from functools import cache

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, public, reply
from fragata_server.net.pages import qr_code
from fragata_server.rooms.failures import not_owner, unavailable
from fragata_server.rooms.model.names import namesakes
from fragata_server.rooms.records import IMAGES
from fragata_shared.api import (
    People,
    Person,
    ServerInfo,
)
from fragata_shared.refusal import Refusal

#: A question about a room with no more commands than this is cheap, and a whole class asks them in play.
SHORT_LOG = 200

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


@routes.get("/api/rooms/{code}")
async def room_state(request: web.Request) -> web.Response:
    return reply((await request.app[CONTEXT].room(request)).public_state())


@routes.get("/api/rooms/{code}/record")
async def room_record(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    visitor = await context.visitor(request)
    context.limits.spend_costly(visitor.address, visitor.player)
    room = await context.room(request, visitor)
    form = request.query.get("format")
    if room.game.hosting and form in room.game.hosting.records and visitor.player != room.seating.owner:
        raise not_owner()
    record = await context.records.record(room.code, room.game, form)
    if room.game.streaming and form in IMAGES:
        return web.Response(body=record, content_type=f"image/{form}")
    return web.Response(body=record, content_type="text/plain", charset="utf-8")


@routes.get("/api/rooms/{code}/ask/{question}")
async def ask(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    visitor = await context.visitor(request)
    room = await context.room(request, visitor)
    state, question = room.public_state(), request.match_info["question"]

    async def work_out(player: str | None = None) -> bytes:
        short = state.seq <= SHORT_LOG
        if not short:
            context.limits.spend_costly(visitor.address, visitor.player)
        return await context.records.answer(room.code, room.game, question, player, quick=short)

    if room.seating.seat_of(visitor.player) or room.game.streaming:  # a stream changes with no new `seq`
        answer = await work_out(visitor.player)
    else:
        answer = await context.records.for_watchers.get(state, question, work_out)
    return web.Response(body=answer, content_type="application/json")


@routes.get("/api/rooms/{code}/people")
async def room_people(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    visitor = await context.visitor(request)
    room = await context.room(request, visitor)
    if visitor.player != room.seating.owner:
        raise not_owner()
    removed = room.seating.access.removed
    names = await context.log.names(removed)
    numbers = namesakes(dict(sorted(names.items())))
    outside = [Person(who, names.get(who), room.seating.seat_of(who), numbers.get(who)) for who in removed]
    return reply(People(await room.people(), outside))
