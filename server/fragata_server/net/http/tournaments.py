"""The routes of tournaments."""

import io
import re
import zipfile
from collections.abc import Callable

from aiohttp import web
from msgspec.structs import replace

from fragata_server.competitions.tournaments import rules
from fragata_server.competitions.tournaments.state import TournamentState
from fragata_server.net.context import ADDRESS, CONTEXT, public, reply
from fragata_server.net.http.transfers import body
from fragata_shared.api import Player, RoomLink
from fragata_shared.refusal import Refusal
from fragata_shared.tournaments import LONGEST_REST, NewTournament, Playables, TournamentList

MOST_LISTED = 20
RECORDS_A_FILE = 2000

routes = web.RouteTableDef()


@routes.get("/t/{code}{slash:/?}")
@public
async def tournament_page(request: web.Request) -> web.Response:
    context, status = request.app[CONTEXT], 200
    try:
        if not context.membership.required:  # as for a room's page
            await context.tournament(request)
    except Refusal as refusal:  # the page itself explains it
        status = 404 if refusal.code == "not_found" else 200
    return context.pages.page("../../" if request.match_info["slash"] else "../", status)


@routes.get("/api/tournaments")
async def tournament_list(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    store, player = context.tournaments.repository.store, (await context.visitor(request)).player
    own = await store.of_player(player, MOST_LISTED) if player else []
    found = {each.code: replace(each, yours=True) for each in own}
    for each in await store.listed(MOST_LISTED):
        found.setdefault(each.code, each)
    return reply(TournamentList([each for each in found.values() if each.game in context.registry.games]))


@routes.get("/api/tournaments/games")
async def playable_games(request: web.Request) -> web.Response:
    return reply(Playables(await request.app[CONTEXT].tournaments.playable()))


@routes.post("/api/tournaments")
async def new_tournament(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player, url = await context.player(request), context.listener.url_for(request)
    asked = await body(request, NewTournament)
    if asked.name:
        context.check_not_muted(player.id, "bad_message")
    await context.space.check_room_for_more()
    context.limits.spend_tournament(request[ADDRESS], player.id)
    code = await context.tournaments.create(player.id, asked)
    return reply(RoomLink(code, f"{url}/t/{code}"), 201)


@routes.get("/api/tournaments/{code}")
async def tournament(request: web.Request) -> web.Response:
    return await _answer(request)


@routes.post("/api/tournaments/{code}/players")
async def enter(request: web.Request) -> web.Response:
    context, rest = request.app[CONTEXT], request.query.get("rest", "0")
    if not re.fullmatch("[0-9]{1,2}", rest) or int(rest) > LONGEST_REST:
        message = "`rest` must be a number of seconds from 0 to {limit}."
        raise Refusal("bad_message", "bad_rest", message, limit=LONGEST_REST)
    player, game = await _sender(request)
    rated = (await context.players.profile(player)).ratings.get(game)
    rating = rated.rating if rated else 0
    return await _apply(request, lambda state: rules.enter(state, player.id, rating, player.bot, int(rest)))


@routes.delete("/api/tournaments/{code}/players")
async def withdraw(request: web.Request) -> web.Response:
    player, _ = await _sender(request)
    return await _apply(request, lambda state: rules.withdraw(state, player.id))


@routes.delete("/api/tournaments/{code}/players/{entrant:[0-9]{1,9}}")
async def remove(request: web.Request) -> web.Response:
    (player, _), path = await _sender(request), request.match_info
    await request.app[CONTEXT].tournaments.remove(path["code"], player.id, int(path["entrant"]))
    return await _broadcast_and_answer(request)


@routes.post("/api/tournaments/{code}/start")
async def start(request: web.Request) -> web.Response:
    player, _ = await _sender(request)
    await request.app[CONTEXT].tournaments.start(request.match_info["code"], player.id)
    return await _broadcast_and_answer(request)


@routes.post("/api/tournaments/{code}/end")
async def end(request: web.Request) -> web.Response:
    player, _ = await _sender(request)
    await request.app[CONTEXT].tournaments.end(request.match_info["code"], player.id)
    return await _broadcast_and_answer(request)


@routes.get("/api/tournaments/{code}/results.csv")
async def results(request: web.Request) -> web.Response:
    snapshot = await request.app[CONTEXT].tournament(request)
    return _download(snapshot.as_csv(), "text/csv; charset=utf-8", f"{snapshot.state.code}.csv")


@routes.get("/api/tournaments/{code}/records.zip")
async def records(request: web.Request) -> web.Response:
    context, page = request.app[CONTEXT], request.query.get("page", "1")
    if not re.fullmatch("[1-9][0-9]{0,5}", page):
        raise Refusal("bad_message", "bad_page", "`page` must be a number from 1.")
    context.limits.spend_costly(request[ADDRESS], (await context.visitor(request)).player)
    state, skipped = (await context.tournament(request)).state, (int(page) - 1) * RECORDS_A_FILE
    game, data = context.registry.game_of(state.game), io.BytesIO()
    rooms = await context.tournaments.repository.store.rooms(state.code, skipped, RECORDS_A_FILE)
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, room in enumerate(rooms, skipped + 1):
            archive.writestr(f"{number:04}-{room}.txt", await context.records.record(room, game, None))
    return _download(data.getvalue(), "application/zip", f"{state.code}.zip")


async def _sender(request: web.Request) -> tuple[Player, str]:
    """Who asks for a change, and the tournament's game."""
    context = request.app[CONTEXT]
    player = await context.player(request)
    state = (await context.tournament(request)).state
    if player.id != state.owner:  # each change is a write, and a message to everyone
        context.limits.chat.spend(("tournament", player.id))
    return player, state.game


async def _apply(request: web.Request, rule: Callable[[TournamentState], None]) -> web.Response:
    await request.app[CONTEXT].tournaments.apply(request.match_info["code"], rule)
    return await _broadcast_and_answer(request)


async def _broadcast_and_answer(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    await context.tournaments.broadcast.refresh((await context.tournament(request)).state.code)
    return await _answer(request)


async def _answer(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    player = (await context.visitor(request)).player
    return reply((await context.tournament(request)).seen_by(player, context.services.play_clock.now()))


def _download(data: bytes, kind: str, name: str) -> web.Response:
    headers = {"Content-Type": kind, "Content-Disposition": f'attachment; filename="fragata-{name}"'}
    return web.Response(body=data, headers=headers)
