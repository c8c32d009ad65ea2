"""The routes that make rooms and list them."""

import time

from aiohttp import web
from msgspec import Raw

from fragata_server.net.connections import connection_of
from fragata_server.net.context import ADDRESS, CONTEXT, AppContext, reply
from fragata_server.net.http.paging import NEWEST, PAGE, cursor
from fragata_server.net.http.transfers import body
from fragata_server.rooms.create import create_from_options, preview
from fragata_server.rooms.ports import Listed
from fragata_shared.api import (
    NewRoom,
    Player,
    QuickMatch,
    RoomLink,
    RoomPage,
    RoomSummary,
    Searches,
)
from fragata_shared.refusal import Refusal

#: An empty room leaves the lobby: whoever joined it would wait for nobody.
DESERTED_AFTER = 15 * 60

routes = web.RouteTableDef()


@routes.get("/api/me/{which:rooms|history}")
async def my_rooms(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player, over = await context.player(request), request.match_info["which"] == "history"
    return await page_of_rooms(
        context, await context.log.rooms_of(player.id, over, cursor(request), PAGE + 1), player.id
    )


@routes.post("/api/quick")
async def quick_match(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player, asked, url = (
        await context.player(request),
        await body(request, QuickMatch),
        context.listener.url_for(request),
    )
    async with context.turns.new_room[player.id]:
        if not asked.room:
            await _check_new_room(request, player)
        code = await context.matchmaker.pair(player, asked)
    return reply(RoomLink(code, f"{url}/r/{code}"))


@routes.get("/api/quick")
async def quick_searches(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    return reply(Searches(await context.matchmaker.searches((await context.visitor(request)).player)))


@routes.delete("/api/quick/{code}")
async def leave_quick_match(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player = await context.player(request)
    await context.matchmaker.leave(player, (await context.room(request)).code)
    return reply({})


@routes.post("/api/rooms")
async def new_room(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player = await context.player(request)
    asked, url = await body(request, NewRoom, large=True), context.listener.url_for(request)
    game = context.registry.game(asked.game)
    async with context.turns.new_room[player.id]:
        await _check_new_room(request, player)
        code = await create_from_options(
            context.services, game, bytes(asked.options), player.id, asked.listed
        )
    return reply(RoomLink(code, f"{url}/r/{code}"), 201)


@routes.post("/api/games/{game}/preview")
async def preview_room(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player = await context.player(request)
    game = context.registry.game(request.match_info["game"], "not_found")
    context.limits.spend_costly(request[ADDRESS], player.id)
    answer = await preview(context.services, game, bytes(await body(request, Raw, large=True)))
    return web.Response(body=answer, content_type="application/json")


@routes.get("/api/rooms")
async def lobby(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    return await page_of_rooms(context, await context.log.lobby(cursor(request), PAGE + 1), None)


@routes.get("/api/lobby")
async def lobby_texts(request: web.Request) -> web.Response:
    return reply(await request.app[CONTEXT].club.lobby.texts())


@routes.get("/api/live")
async def live_games(request: web.Request) -> web.Response:
    return web.Response(body=await request.app[CONTEXT].live.as_json(), content_type="application/json")


async def _check_new_room(request: web.Request, player: Player) -> None:
    context = request.app[CONTEXT]
    connection_of(request)  # no room is made for someone who has left
    context.limits.check_sockets(len(context.sockets.open) + 1, 0, reserve=False)
    await context.space.check_room_for_more()
    most = context.settings.rooms_per_player
    rooms = await context.log.rooms_of(player.id, False, NEWEST, 10 * most) if context.limits.on else []
    # A room whose game is not installed cannot be finished or closed.
    if context.limits.on and sum(room.listing.game in context.registry.games for room in rooms) >= most:
        message = (
            "You have {count} unfinished rooms, the server's limit {setting}: finish or close one first."
        )
        raise Refusal(
            "rate_limited", "too_many_rooms", message, count=most, setting="rooms_per_player", retry_after=60
        )
    # Last, so that one player's refusals do not use up the rate of the whole address.
    await context.limits.rooms.spend_on_all_nodes(request[ADDRESS])


async def page_of_rooms(context: AppContext, found: list[Listed], asker: str | None) -> web.Response:
    holders = [holder for each in found for holder in each.listing.seats.values() if holder]
    names = await context.log.names(holder.player for holder in holders if holder.player)
    rooms, crowds = [], await context.directory.crowds(each.code for each in found)
    for _, code, listing, changed, rating_change in found[:PAGE]:
        sockets, watchers = crowds.get(code, (0, 0))
        if listing.game not in context.registry.games:
            continue
        if not asker and time.time() - changed > DESERTED_AFTER and not sockets:
            continue
        seats = {seat: holder.shown(names) if holder else None for seat, holder in listing.seats.items()}
        mine = (seat for seat, holder in listing.seats.items() if asker and holder and holder.player == asker)
        summary = RoomSummary(
            code,
            listing.game,
            listing.status,
            seats,
            listing.open,
            watchers,
            next(mine, None),
            kind=listing.kind,
            searching=listing.status == "waiting" and not listing.owner,
        )
        if listing.result:
            summary.result, summary.ended, summary.rating_change = listing.result, int(changed), rating_change
        rooms.append(summary)
    return reply(RoomPage(rooms, str(found[PAGE - 1].number) if len(found) > PAGE else None))
