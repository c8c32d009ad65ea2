"""The host's routes."""

import hmac
import logging
import re

from aiohttp import web

from fragata_server.net.gate import banned, network_of
from fragata_server.net.site import ADDRESS, SITE, Site, bearer, body, reply
from fragata_server.rooms.ports import Close, Packet
from fragata_shared.admin import Ban, Bans, Done, LiveRoom, LiveRooms, NewNotice, Visit
from fragata_shared.messages import Notice
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain

logger = logging.getLogger(__name__)

MAX_NOTICE = 500

routes = web.RouteTableDef()


def as_host(request: web.Request) -> Site:
    """Only a secret makes someone the host. An address never does: behind a proxy everyone is local."""
    site = request.app[SITE]
    given = bearer(request).encode(errors="replace")
    if not hmac.compare_digest(given, site.local_key.encode()):
        site.limits.guesses.check(request[ADDRESS])
        if not (site.settings.admin_token and hmac.compare_digest(given, site.settings.admin_token.encode())):
            site.limits.guesses.spend(request[ADDRESS])
            raise Refusal("unauthorized", "not_admin", "That needs the server's admin token.")
    return site


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    return web.Response(
        body=as_host(request).metrics.text(), headers={"Content-Type": "text/plain; version=0.0.4"}
    )


@routes.get("/api/admin/rooms")
async def rooms(request: web.Request) -> web.Response:
    """The rooms in use, listed or not."""
    found = []
    for room in as_host(request).registry.loaded.values():
        table = room.match.table
        people = [Visit(m.player, m.name, table.seat_of(m.player), m.address) for m in room.audience.members]
        found.append(
            LiveRoom(
                room.code, room.match.game.name, room.match.status, table.listed, table.owner or None, people
            )
        )
    return reply(LiveRooms(found))


@routes.delete("/api/admin/rooms/{code}")
async def close_room(request: web.Request) -> web.Response:
    room = await as_host(request).registry.room(request.match_info["code"])
    await room.shut()
    logger.info("room closed", extra={"room": room.code})
    return reply(Done(1))


@routes.get("/api/admin/bans")
async def bans(request: web.Request) -> web.Response:
    return reply(Bans(await as_host(request).players.bans()))


@routes.post("/api/admin/bans")
@routes.delete("/api/admin/bans")
async def change_ban(request: web.Request) -> web.Response:
    site = as_host(request)
    asked = await body(request, Ban)
    who = str(network_of(asked.who.strip()) or asked.who.strip())
    if request.method == "DELETE":
        if who not in [ban.who for ban in await site.players.bans()]:
            raise Refusal("not_found", "no_such_ban", "“{who}” is not banned.", who=excerpt(who))
        await site.players.unban(who)
    else:
        if not network_of(who):
            await _check_player(site, who)
        await site.players.ban(Ban(who, plain(asked.reason[:MAX_NOTICE])))
    site.gate.set_bans(ban.who for ban in await site.players.bans())
    thrown_out = [socket for socket in site.sockets.open if site.gate.bars(socket.player, socket.address)]
    for socket in thrown_out:
        socket.close(Close.REMOVED, banned())
    logger.info("unbanned" if request.method == "DELETE" else "banned", extra={"who": who})
    return reply(Done(len(thrown_out)))


@routes.post("/api/admin/notice")
async def notice(request: web.Request) -> web.Response:
    site = as_host(request)
    text = plain((await body(request, NewNotice)).text)
    if not 1 <= len(text) <= MAX_NOTICE:
        raise Refusal("bad_message", "bad_line", "A line has from 1 to {limit} characters.", limit=MAX_NOTICE)
    packet = Packet(Notice(text))
    members = [member for room in site.registry.loaded.values() for member in room.audience.members]
    for member in members:
        member.show(packet)
    logger.info("notice sent", extra={"sockets": len(members)})
    return reply(Done(len(members)))


@routes.delete("/api/admin/players/{player}")
async def erase(request: web.Request) -> web.Response:
    site, player = as_host(request), request.match_info["player"]
    await _check_player(site, player)
    await site.players.erase(player)
    site.sockets.close_those_of(player, Close.RELOAD)
    await site.registry.forget(player)
    logger.info("player erased", extra={"player": player})
    return reply(Done(1))


async def _check_player(site: Site, player: str) -> None:
    if not (re.fullmatch(r"\w{1,64}", player) and await site.log.names([player])):
        message = "“{who}” is neither a player's id nor an address."
        raise Refusal("not_found", "no_such_player", message, who=excerpt(player))
