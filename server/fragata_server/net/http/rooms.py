"""The routes that read one room: its state, record, analysis and people."""

from aiohttp import web

from fragata_server.net.context import CONTEXT, reply
from fragata_server.rooms.failures import not_owner
from fragata_server.rooms.model.names import namesakes
from fragata_server.rooms.records import IMAGES
from fragata_shared.api import People, Person

#: A question about a room with no more commands than this is cheap, and a whole class asks them in play.
SHORT_LOG = 200

routes = web.RouteTableDef()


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
