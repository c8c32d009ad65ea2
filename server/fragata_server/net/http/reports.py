"""The routes by which a player reports a name or a chat line to the host."""

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, reply
from fragata_server.net.http.transfers import body, check_length
from fragata_shared.api import Player
from fragata_shared.club import MAX_REASON, NameReport, RoomReport
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

routes = web.RouteTableDef()


@routes.post("/api/reports")
async def report_name(request: web.Request) -> web.Response:
    sender, asked = await _sender(request), await body(request, NameReport)
    about = await request.app[CONTEXT].club.lookup.called(plain(asked.name[:400]))
    return await _queue(request, sender, asked.reason, about)


@routes.post("/api/rooms/{code}/reports")
async def report_in_room(request: web.Request) -> web.Response:
    context, about = request.app[CONTEXT], None
    sender, asked = await _sender(request), await body(request, RoomReport)
    if (asked.line is None) == (asked.seat is None):
        raise Refusal("bad_message", "bad_report", "A report names either a `line` or a `seat`.")
    room = await context.room(request)
    if asked.line:
        for _, line in await context.club.lookup.said_in(room.code, asked.line + 1, 1):
            about = Player(line.player, line.name) if line.number == asked.line else None
    elif (holder := room.seating.holders.get(asked.seat or "")) and holder.player:
        for player, name in (await context.log.names([holder.player])).items():
            about = Player(player, name)
    return await _queue(request, sender, asked.reason, about, room.code, asked.line)


async def _sender(request: web.Request) -> Player:
    context = request.app[CONTEXT]
    player = await context.player(request)
    context.limits.spend_report(request[ADDRESS], player.id)
    return player


async def _queue(
    request: web.Request,
    sender: Player,
    reason: str,
    about: Player | None,
    room: str | None = None,
    line: int | None = None,
) -> web.Response:
    if not about:
        raise Refusal("not_found", "nothing_to_report", "That name or line is not there any more.")
    if about.id == sender.id:
        raise Refusal("bad_message", "own_report", "You cannot report yourself.")
    check_length(reason, MAX_REASON)
    club = request.app[CONTEXT].club
    await club.reports.add(club.now(), sender.id, plain(reason), about, room, line)
    return reply({}, 201)
