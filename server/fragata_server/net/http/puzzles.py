"""The routes of puzzles. The client sends all its moves each time, so an attempt leaves nothing here."""

from typing import Any

from aiohttp import web

from fragata_game.game import AnyGame
from fragata_server.net.context import CONTEXT, public, reply
from fragata_server.net.http.transfers import body
from fragata_server.puzzles import puzzles_of
from fragata_shared.puzzles import Answer, Attempt

#: About what a solved puzzle takes in the database.
ROW_BYTES = 100

routes = web.RouteTableDef()


@routes.get("/puzzles/{game}")
@public
async def page(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    game = context.registry.games.get(request.match_info["game"])
    return context.pages.page("../", 200 if game and game.puzzles else 404)


@routes.get("/api/games/{game}/puzzles")
async def progress(request: web.Request) -> web.Response:
    context, (game, player) = request.app[CONTEXT], await _asked(request)
    solved = await context.players.solved(player, game.name) if player else set()
    return reply(context.puzzles.progress(game, solved, request.query.get("today")))


@routes.get("/api/games/{game}/puzzles/{name}")
async def opening(request: web.Request) -> web.Response:
    game, _ = await _asked(request)
    return reply(Answer(*puzzles_of(game).attempt(await _puzzle(request, game), [])))


@routes.post("/api/games/{game}/puzzles/{name}")
async def attempt(request: web.Request) -> web.Response:
    context, (game, player) = request.app[CONTEXT], await _asked(request)
    name, moves = request.match_info["name"], await _moves(request, game)
    view, solved = puzzles_of(game).attempt(await _puzzle(request, game), moves)
    if solved and player and name not in await context.players.solved(player, game.name):
        context.limits.spend_stored(ROW_BYTES)
        await context.players.add_solved(player, game.name, name)
    return reply(Answer(view, solved))


@routes.post("/api/games/{game}/puzzles/{name}/hint")
async def hint(request: web.Request) -> web.Response:
    game, _ = await _asked(request)
    moves = await _moves(request, game)
    return reply(puzzles_of(game).hint(await _puzzle(request, game), moves))


async def _asked(request: web.Request) -> tuple[AnyGame, str | None]:
    context = request.app[CONTEXT]
    player = (await context.visitor(request)).player
    return context.registry.game(request.match_info["game"], "not_found"), player


async def _moves(request: web.Request, game: AnyGame) -> list[Any]:
    shape: Any = Attempt
    asked: Attempt[Any] = await body(request, shape[puzzles_of(game).move_type])
    return asked.moves


async def _puzzle(request: web.Request, game: AnyGame) -> Any:
    return await request.app[CONTEXT].puzzles.puzzle(game, request.match_info["name"])
