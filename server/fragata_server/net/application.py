"""Every route, as one aiohttp application."""

from aiohttp import web

from fragata_server.net.context import CONTEXT, AppContext
from fragata_server.net.http import accounts, admin, lobby, puzzles, routes
from fragata_server.net.http.errors import errors
from fragata_server.net.pages import secure
from fragata_server.net.ws.session import room_socket


def application(context: AppContext) -> web.Application:
    app = web.Application(middlewares=[errors], client_max_size=context.settings.max_body * 1024)
    app[CONTEXT] = context
    app.add_routes([*routes.routes, *lobby.routes, *accounts.routes, *admin.routes])
    app.add_routes(puzzles.routes)
    app.router.add_get("/api/rooms/{code}/ws", room_socket)
    app.on_response_prepare.append(secure)
    return app
