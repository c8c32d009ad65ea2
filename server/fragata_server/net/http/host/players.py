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
    host, player = await _host_and_player(request)
    by_node = await everywhere(host.context, AddressesOf(player.id), set[str])
    player.addresses = sorted(set[str]().union(*by_node))
    return reply(player)


@routes.get("/api/admin/players/{player}/{which:rooms|history}")
async def games(request: web.Request) -> web.Response:
    (context, _), player = await _host_and_player(request)
    over = request.match_info["which"] == "history"
    found = await context.log.rooms_of(player.id, over, cursor(request), PAGE + 1)
    return await page_of_rooms(context, found, player.id)


@routes.get("/api/admin/players/{player}/chat")
async def chat(request: web.Request) -> web.Response:
    (context, _), player = await _host_and_player(request)
    return reply(Lines(*await newest_first(request, partial(context.club.lookup.said_by, player.id))))


@routes.patch("/api/admin/players/{player}")
async def rename(request: web.Request) -> web.Response:
    host, before = await _host_and_player(request)
    name = (await body(request, Naming)).name
    player = await host.context.players.rename(Player(before.id, before.name, before.bot), name)
    await host.audit("rename", player.id, f"{before.name} → {player.name}")
    await everywhere(host.context, Rename(player), object)
    return reply(player)


@routes.delete("/api/admin/players/{player}")
async def erase(request: web.Request) -> web.Response:
    host, player = await _host_and_player(request)
    await host.context.players.erase(player.id)
    await host.audit("erase", player.id)
    await everywhere(host.context, Forget(player.id), object)
    return reply(Done(1))


@routes.get("/api/admin/sanctions")
async def sanctions(request: web.Request) -> web.Response:
    return reply(Sanctions(*await in_order(request, request.app[CONTEXT].club.sanctions.page)))


@routes.get("/api/admin/bans")
async def bans(request: web.Request) -> web.Response:
    return reply(Bans(await request.app[CONTEXT].players.bans()))


@routes.post("/api/admin/bans")
async def ban(request: web.Request) -> web.Response:
    host = request[HOST]
    context, asked = host.context, await body(request, NewSanction)
    who = _player_or_network(asked)
    if not network_of(who):
        await _player(context, who)
    reason, until, detail = _terms(context, asked)
    await context.players.ban(Ban(who, reason, until or UNSET))
    await host.audit("ban", who, detail)
    closed = sum(await everywhere(context, ApplyBans(), int))
    await context.tournaments.withdraw_everywhere(who)
    return reply(Done(closed))


@routes.delete("/api/admin/bans")
async def unban(request: web.Request) -> web.Response:
    host = request[HOST]
    context, who = host.context, _player_or_network(await body(request, NewSanction))
    if who not in [each.who for each in await context.players.bans()]:
        message = "“{who}” is not banned. `fragata admin sanctions` lists who is, by id."
        raise Refusal("not_found", "no_such_ban", message, who=excerpt(who))
    await context.players.unban(who)
    await host.audit("unban", who)
    return reply(Done(sum(await everywhere(context, ApplyBans(), int))))


@routes.post("/api/admin/mutes")
async def mute(request: web.Request) -> web.Response:
    host = request[HOST]
    context, asked = host.context, await body(request, NewSanction)
    player = await _player(context, asked.who.strip())
    reason, until, detail = _terms(context, asked)
    await context.club.sanctions.mute(player.id, reason, until)
    await host.audit("mute", player.id, detail)
    await everywhere(context, ApplyBans(), int)
    return reply(Done(1))


@routes.delete("/api/admin/mutes")
async def unmute(request: web.Request) -> web.Response:
    host = request[HOST]
    context, who = host.context, (await body(request, NewSanction)).who.strip()
    if who not in await context.club.sanctions.mutes():
        message = "“{who}” is not muted. `fragata admin sanctions` lists who is, by id."
        raise Refusal("not_found", "no_such_mute", message, who=excerpt(who))
    await context.club.sanctions.unmute(who)
    await host.audit("unmute", who)
    await everywhere(context, ApplyBans(), int)
    return reply(Done(1))


def _player_or_network(asked: NewSanction) -> str:
    """An address is stored as a network, in one spelling."""
    return str(network_of(asked.who.strip()) or asked.who.strip())


def _terms(context: AppContext, asked: NewSanction) -> tuple[str, int | None, str]:
    """The reason, the end, and both as the audit log has them."""
    reason, seconds = plain(asked.reason[:MAX_REASON]), 60 * (asked.minutes or 0)
    if not seconds:
        return reason, None, reason
    return reason, context.club.now() + seconds, " · ".join(filter(None, (span(seconds), reason)))


async def _host_and_player(request: web.Request) -> tuple[Host, PlayerDetails]:
    host = request[HOST]
    return host, await _player(host.context, request.match_info["player"])


async def _player(context: AppContext, player: str) -> PlayerDetails:
    if re.fullmatch(r"\w{1,64}", player) and (found := await context.club.lookup.player(player)):
        return found
    message = "No player has the id “{who}”: `fragata admin players NAME` finds the ids."
    raise Refusal("not_found", "no_such_player", message, who=excerpt(player))
