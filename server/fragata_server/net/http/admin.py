"""The host's routes."""

import hmac
import logging
import re

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, AppContext, bearer, reply
from fragata_server.net.gate import network_of
from fragata_server.net.http.transfers import body
from fragata_server.net.node_commands import Announce, ApplyBans, Forget, ListRooms, everywhere
from fragata_server.rooms.live.chat import one_line
from fragata_shared.admin import Ban, Bans, Done, LiveRoom, LiveRooms, NewNotice
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain

logger = logging.getLogger(__name__)

MAX_NOTICE = 500

routes = web.RouteTableDef()


def as_host(request: web.Request) -> AppContext:
    """Only a secret makes someone the host. An address never does: behind a proxy everyone is local."""
    context = request.app[CONTEXT]
    given = bearer(request).encode(errors="replace") if "Authorization" in request.headers else b""
    if not hmac.compare_digest(given, context.local_key.encode()):
        context.limits.guesses.check(request[ADDRESS])
        if not (
            context.settings.admin_token and hmac.compare_digest(given, context.settings.admin_token.encode())
        ):
            context.limits.guesses.spend(request[ADDRESS])
            raise Refusal("unauthorized", "not_admin", "That needs the server's admin token.")
    return context


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    return web.Response(
        body=request.app[CONTEXT].metrics.text(), headers={"Content-Type": "text/plain; version=0.0.4"}
    )


@routes.get("/api/admin/rooms")
async def rooms(request: web.Request) -> web.Response:
    """The rooms in use, listed or not."""
    found = await everywhere(as_host(request), ListRooms(), list[LiveRoom])
    return reply(LiveRooms([room for rooms in found for room in rooms]))


@routes.delete("/api/admin/rooms/{code}")
async def close_room(request: web.Request) -> web.Response:
    room = await as_host(request).directory.open(request.match_info["code"])
    await room.shut()
    logger.info("room closed", extra={"room": room.code})
    return reply(Done(1))


@routes.get("/api/admin/bans")
async def bans(request: web.Request) -> web.Response:
    return reply(Bans(await as_host(request).players.bans()))


@routes.post("/api/admin/bans")
@routes.delete("/api/admin/bans")
async def change_ban(request: web.Request) -> web.Response:
    context = as_host(request)
    asked = await body(request, Ban)
    who = str(network_of(asked.who.strip()) or asked.who.strip())
    if request.method == "DELETE":
        if who not in [ban.who for ban in await context.players.bans()]:
            raise Refusal("not_found", "no_such_ban", "“{who}” is not banned.", who=excerpt(who))
        await context.players.unban(who)
    else:
        if not network_of(who):
            await _check_player(context, who)
        await context.players.ban(Ban(who, plain(asked.reason[:MAX_NOTICE])))
    thrown_out = sum(await everywhere(context, ApplyBans(), int))
    logger.info("unbanned" if request.method == "DELETE" else "banned", extra={"who": who})
    return reply(Done(thrown_out))


@routes.post("/api/admin/notice")
async def notice(request: web.Request) -> web.Response:
    context = as_host(request)
    text = one_line((await body(request, NewNotice)).text, MAX_NOTICE)
    reached = sum(await everywhere(context, Announce(text), int))
    logger.info("notice sent", extra={"sockets": reached})
    return reply(Done(reached))


@routes.delete("/api/admin/players/{player}")
async def erase(request: web.Request) -> web.Response:
    context, player = as_host(request), request.match_info["player"]
    await _check_player(context, player)
    await context.players.erase(player)
    await everywhere(context, Forget(player), object)
    logger.info("player erased", extra={"player": player})
    return reply(Done(1))


async def _check_player(context: AppContext, player: str) -> None:
    if not (re.fullmatch(r"\w{1,64}", player) and await context.log.names([player])):
        message = "No player has the id “{who}”: `fragata admin rooms` shows the ids."
        raise Refusal("not_found", "no_such_player", message, who=excerpt(player))
