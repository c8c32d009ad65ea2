"""The host's routes about rooms and tournaments, listed or not."""

from functools import partial

from aiohttp import web

from fragata_server.net.context import CONTEXT, reply
from fragata_server.net.http.host.signing_in import HOST
from fragata_server.net.http.paging import in_order, newest_first
from fragata_server.net.node_commands import ListRooms, everywhere
from fragata_shared.admin import Done, Lines, LiveRoom, LiveRooms, RoomInside, Tournaments

routes = web.RouteTableDef()


@routes.get("/api/admin/rooms")
async def rooms(request: web.Request) -> web.Response:
    """The rooms in use. Without `after` it is all of them, which programs rely on."""
    context = request.app[CONTEXT]

    async def read(first: str, limit: int | None) -> list[tuple[str, LiveRoom]]:
        by_node = await everywhere(context, ListRooms(first, limit), list[LiveRoom])
        return sorted({room.code: room for rooms in by_node for room in rooms}.items())

    if "after" not in request.query:
        return reply(LiveRooms([room for _, room in await read("", None)]))
    # The code with anything added sorts after it, and before the next.
    return reply(LiveRooms(*await in_order(request, lambda after, limit: read(after + "!", limit))))


@routes.get("/api/admin/rooms/{code}")
async def look_in(request: web.Request) -> web.Response:
    """Past any lock or password, and unseen by those inside."""
    context = request.app[CONTEXT]
    room = await context.directory.open(request.match_info["code"])
    state, seating = room.public_state(), room.seating
    by_node = await everywhere(context, ListRooms(room.code, 1), list[LiveRoom])
    people = [one for rooms in by_node for each in rooms if each.code == room.code for one in each.people]
    players = {seat: holder.player for seat, holder in seating.holders.items() if holder.player}
    return reply(RoomInside(state, players, people, seating.access.shut))


@routes.get("/api/admin/rooms/{code}/chat")
async def chat(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    room = await context.directory.open(request.match_info["code"])
    return reply(Lines(*await newest_first(request, partial(context.club.lookup.said_in, room.code))))


@routes.delete("/api/admin/rooms/{code}")
async def close_room(request: web.Request) -> web.Response:
    host = request[HOST]
    room = await host.context.directory.open(request.match_info["code"])
    await room.shut()
    await host.audit("close", room.code)
    return reply(Done(1))


@routes.get("/api/admin/tournaments")
async def tournaments(request: web.Request) -> web.Response:
    lookup = request.app[CONTEXT].club.lookup
    return reply(Tournaments(*await in_order(request, lookup.tournaments)))


@routes.delete("/api/admin/tournaments/{code}")
async def end_tournament(request: web.Request) -> web.Response:
    host = request[HOST]
    service = host.context.tournaments
    state = (await service.repository.snapshot(request.match_info["code"])).state
    await service.end(state.code, state.owner)
    await host.audit("end", state.code)
    return reply(Done(1))
