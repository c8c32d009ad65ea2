"""The routes of players: names, recovery codes and ratings."""

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, bearer, public, reply
from fragata_server.net.gate import span
from fragata_server.net.http.transfers import body
from fragata_server.net.node_commands import Recheck, Rename, everywhere
from fragata_shared.api import Leaderboard, Naming, NewPlayer, Recovery
from fragata_shared.refusal import Refusal

LEADERS = 50
HOSTS_NAME_STAYS = 7 * 24 * 3600

routes = web.RouteTableDef()


@routes.post("/api/players")
@public
async def new_player(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    asked = await body(request, NewPlayer)
    context.membership.check_code(asked.members_code, request[ADDRESS])
    await context.limits.players.spend_on_all_nodes(request[ADDRESS])
    return reply(await context.players.create(asked.name, asked.bot), 201)


@routes.post("/api/players/recover")
@public
async def recover(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    await context.limits.players.spend_on_all_nodes(request[ADDRESS])
    return reply(await context.players.recover((await body(request, Recovery)).code), 201)


@routes.get("/api/me")
async def me(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    return reply(await context.players.profile(await context.player(request)))


@routes.patch("/api/me")
async def rename(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player = await context.player(request)
    context.limits.chat.spend(player.id)
    context.check_not_muted(player.id, "bad_message")  # a name is a way to talk too
    renamed = await context.club.audit.latest("rename", player.id)
    if renamed and (left := renamed + HOSTS_NAME_STAYS - context.club.now()) > 0:
        message = "The host changed your name to “{name}”. You can change it in {left}."
        raise Refusal("bad_message", "name_held", message, name=player.name, left=span(left))
    player = await context.players.rename(player, (await body(request, Naming)).name)
    await everywhere(context, Rename(player), object)
    return reply(player)


@routes.post("/api/me/recovery")
async def new_recovery_code(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player = await context.player(request)
    context.limits.chat.spend(player.id)
    return reply(Recovery(await context.players.new_recovery_code(player)), 201)


@routes.delete("/api/me/recovery")
async def revoke(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player = await context.player(request)
    context.limits.chat.spend(player.id)
    await context.players.revoke(player, keep=bearer(request))
    await everywhere(context, Recheck(player.id), object)  # only the token that was kept gets back in
    return reply(await context.players.profile(player))


@routes.get("/api/games/{game}/leaderboard")
async def leaderboard(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    game = context.registry.game(request.match_info["game"], "not_found")
    return reply(Leaderboard(await context.players.leaders(game.name, LEADERS)))
