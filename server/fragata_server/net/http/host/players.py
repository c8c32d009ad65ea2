"""The host's routes about players, connected or not."""

import re
from functools import partial

from aiohttp import web
from msgspec import UNSET

from fragata_server.net.context import CONTEXT, AppContext, reply
from fragata_server.net.gate import network_of, span
from fragata_server.net.http.host.signing_in import HOST, Host
from fragata_server.net.http.lobby import page_of_rooms
from fragata_server.net.http.paging import PAGE, cursor, in_order, newest_first
from fragata_server.net.http.transfers import body
from fragata_server.net.node_commands import AddressesOf, ApplyBans, Forget, Rename, WhoIsOnline, everywhere
from fragata_shared.admin import Ban, Bans, Done, FoundPlayers, Lines, NewSanction, PlayerDetails, Sanctions
from fragata_shared.api import Naming, Player
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain

MAX_REASON = 500
#: Longer than any name.
MAX_SEARCH = 100

routes = web.RouteTableDef()


@routes.get("/api/admin/players")
async def search(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    name = plain(request.query.get("name", "")[:MAX_SEARCH])
    players, more = await in_order(request, partial(context.club.lookup.players, name))
    online = set[str]().union(
        *await everywhere(context, WhoIsOnline([each.id for each in players]), set[str])
    )
    for each in players:
        each.online = each.id in online
    return reply(FoundPlayers(players, more))


@routes.get("/api/admin/players/{player}")
async def details(request: web.Request) -> web.Response:
    host, player = await _chosen(request)
    by_node = await everywhere(host.context, AddressesOf(player.id), set[str])
    player.addresses = sorted(set[str]().union(*by_node))
    return reply(player)


@routes.get("/api/admin/players/{player}/{which:rooms|history}")
async def games(request: web.Request) -> web.Response:
    (context, _), player = await _chosen(request)
    over = request.match_info["which"] == "history"
    found = await context.log.rooms_of(player.id, over, cursor(request), PAGE + 1)
    return await page_of_rooms(context, found, player.id)


@routes.get("/api/admin/players/{player}/chat")
async def chat(request: web.Request) -> web.Response:
    (context, _), player = await _chosen(request)
    return reply(Lines(*await newest_first(request, partial(context.club.lookup.said_by, player.id))))


@routes.patch("/api/admin/players/{player}")
async def rename(request: web.Request) -> web.Response:
    host, before = await _chosen(request)
    name = (await body(request, Naming)).name
    player = await host.context.players.rename(Player(before.id, before.name, before.bot), name)
    await host.did("rename", player.id, f"{before.name} → {player.name}")
    await everywhere(host.context, Rename(player), object)
    return reply(player)


@routes.delete("/api/admin/players/{player}")
async def erase(request: web.Request) -> web.Response:
    host, player = await _chosen(request)
    await host.context.players.erase(player.id)
    await host.did("erase", player.id)
    await everywhere(host.context, Forget(player.id), object)
    return reply(Done(1))


@routes.get("/api/admin/sanctions")
async def sanctions(request: web.Request) -> web.Response:
    return reply(Sanctions(*await in_order(request, request.app[CONTEXT].club.sanctions.page)))


@routes.get("/api/admin/bans")
async def bans(request: web.Request) -> web.Response:
    return reply(Bans(await request.app[CONTEXT].players.bans()))


@routes.post("/api/admin/bans")
@routes.delete("/api/admin/bans")
async def change_ban(request: web.Request) -> web.Response:
    host = request[HOST]
    context, asked = host.context, await body(request, NewSanction)
    who = str(network_of(asked.who.strip()) or asked.who.strip())
    if request.method == "DELETE":
        if who not in [ban.who for ban in await context.players.bans()]:
            raise Refusal("not_found", "no_such_ban", "“{who}” is not banned.", who=excerpt(who))
        await context.players.unban(who)
        await host.did("unban", who)
    else:
        if not network_of(who):
            await _player(context, who)
        reason, until, detail = _terms(context, asked)
        await context.players.ban(Ban(who, reason, until or UNSET))
        await host.did("ban", who, detail)
    return reply(Done(sum(await everywhere(context, ApplyBans(), int))))


@routes.post("/api/admin/mutes")
@routes.delete("/api/admin/mutes")
async def change_mute(request: web.Request) -> web.Response:
    host = request[HOST]
    context, asked = host.context, await body(request, NewSanction)
    who, table = asked.who.strip(), context.club.sanctions
    if request.method == "DELETE":
        if who not in await table.mutes():
            raise Refusal("not_found", "no_such_mute", "“{who}” is not muted.", who=excerpt(who))
        await table.unmute(who)
        await host.did("unmute", who)
    else:
        await _player(context, who)
        reason, until, detail = _terms(context, asked)
        await table.mute(who, reason, until)
        await host.did("mute", who, detail)
    await everywhere(context, ApplyBans(), int)
    return reply(Done(1))


def _terms(context: AppContext, asked: NewSanction) -> tuple[str, int | None, str]:
    """The reason, the end, and both as the audit log has them."""
    reason, seconds = plain(asked.reason[:MAX_REASON]), 60 * (asked.minutes or 0)
    if not seconds:
        return reason, None, reason
    return reason, context.club.now() + seconds, " · ".join(filter(None, (span(seconds), reason)))


async def _chosen(request: web.Request) -> tuple[Host, PlayerDetails]:
    host = request[HOST]
    return host, await _player(host.context, request.match_info["player"])


async def _player(context: AppContext, player: str) -> PlayerDetails:
    if re.fullmatch(r"\w{1,64}", player) and (found := await context.club.lookup.player(player)):
        return found
    message = "No player has the id “{who}”: `fragata admin players NAME` finds the ids."
    raise Refusal("not_found", "no_such_player", message, who=excerpt(player))
