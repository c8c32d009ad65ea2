"""The HTTP routes."""

import asyncio
import importlib.metadata
import re
import time
from functools import cache

from aiohttp import web

from fragata_server.net import accounts, admin
from fragata_server.net.errors import errors
from fragata_server.net.pages import qr_code, secure
from fragata_server.net.session import room_socket
from fragata_server.net.site import ADDRESS, SITE, Site, body, reply
from fragata_server.rooms.match import not_owner
from fragata_server.rooms.ports import Listed, unavailable
from fragata_shared.api import (
    NewRoom,
    People,
    Player,
    QuickMatch,
    RoomLink,
    RoomPage,
    RoomSummary,
    ServerInfo,
)
from fragata_shared.refusal import Refusal

PAGE = 50
NEWEST = 10**18 - 1
#: In plain requests.
QR_COST = RECORD_COST = 30
#: An empty room leaves the lobby: whoever joined it would wait for nobody.
DESERTED_AFTER = 15 * 60
version = cache(importlib.metadata.version)

routes = web.RouteTableDef()
routes.get("/api/rooms/{code}/ws")(room_socket)


def application(site: Site) -> web.Application:
    app = web.Application(middlewares=[errors], client_max_size=site.settings.max_body * 1024)
    app[SITE] = site
    app.add_routes([*routes, *accounts.routes, *admin.routes])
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


@routes.get("/api/me/{which:rooms|history}")
async def my_rooms(request: web.Request) -> web.Response:
    site = request.app[SITE]
    player, over = await site.player(request), request.match_info["which"] == "history"
    return await _page(site, await site.log.rooms_of(player.id, over, _cursor(request), PAGE + 1), player.id)


@routes.post("/api/quick")
async def quick_match(request: web.Request) -> web.Response:
    site = request.app[SITE]
    player, asked, url = (
        await site.player(request),
        await body(request, QuickMatch),
        site.listener.url_for(request),
    )
    if not asked.room:
        await _check_new_room(request, player)
    code = await site.matchmaker.pair(player, asked)
    return reply(RoomLink(code, f"{url}/r/{code}"))


@routes.post("/api/rooms")
async def new_room(request: web.Request) -> web.Response:
    site = request.app[SITE]
    player = await site.player(request)
    await _check_new_room(request, player)
    asked, url = await body(request, NewRoom), site.listener.url_for(request)
    code = await site.registry.create(asked.game, bytes(asked.options), player.id, asked.listed)
    return reply(RoomLink(code, f"{url}/r/{code}"), 201)


@routes.get("/api/rooms")
async def lobby(request: web.Request) -> web.Response:
    site = request.app[SITE]
    return await _page(site, await site.log.lobby(_cursor(request), PAGE + 1), None)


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


async def _check_new_room(request: web.Request, player: Player) -> None:
    site = request.app[SITE]
    await site.limits.rooms.spend_on_all_nodes(request[ADDRESS])
    site.limits.check_sockets(len(site.sockets.open) + 1, 0, reserve=False)
    most = site.settings.rooms_per_player
    if site.limits.on and len(await site.log.rooms_of(player.id, False, NEWEST, most)) >= most:
        message = (
            "You have {count} unfinished rooms, the server's limit {setting}: finish or close one first."
        )
        raise Refusal(
            "rate_limited", "too_many_rooms", message, count=most, setting="rooms_per_player", retry_after=60
        )


def _cursor(request: web.Request) -> int:
    after = request.query.get("after") or str(NEWEST)
    if not re.fullmatch("[0-9]{1,18}", after):
        raise Refusal("bad_message", "bad_cursor", "`after` must be the `next` of an earlier page.")
    return int(after)


async def _page(site: Site, found: list[Listed], asker: str | None) -> web.Response:
    holders = [holder for each in found for holder in each.listing.seats.values() if holder]
    names = await site.log.names(holder.player for holder in holders if holder.player)
    rooms, crowds = [], await site.directory.crowds(each.code for each in found)
    for _, code, listing, changed, rating_change in found[:PAGE]:
        sockets, watchers = crowds.get(code, (0, 0))
        if not asker and time.time() - changed > DESERTED_AFTER and not sockets:
            continue
        seats = {seat: holder.shown(names) if holder else None for seat, holder in listing.seats.items()}
        mine = (seat for seat, holder in listing.seats.items() if asker and holder and holder.player == asker)
        summary = RoomSummary(
            code, listing.game, listing.status, seats, listing.open, watchers, next(mine, None)
        )
        if listing.result:
            summary.result, summary.ended, summary.rating_change = listing.result, int(changed), rating_change
        rooms.append(summary)
    return reply(RoomPage(rooms, str(found[PAGE - 1].number) if len(found) > PAGE else None))
