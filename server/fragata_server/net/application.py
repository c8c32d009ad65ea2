"""Every route, as one aiohttp application."""

from aiohttp import web

from fragata_server.net.context import CONTEXT, AppContext
from fragata_server.net.http import accounts, host, lobby, puzzles, reports, rooms, routes, tournaments
from fragata_server.net.http.errors import errors
from fragata_server.net.pages import secure
from fragata_server.net.ws import routes as sockets


def application(context: AppContext) -> web.Application:
    app = web.Application(middlewares=[errors], client_max_size=context.settings.max_body * 1024)
    app[CONTEXT] = context
    for module in (routes, rooms, lobby, sockets, tournaments, puzzles, accounts, reports, host):
        app.add_routes(module.routes)
    app.on_response_prepare.append(secure)
    return app
