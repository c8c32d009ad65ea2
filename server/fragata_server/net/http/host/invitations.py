"""The host's link for new members."""

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, reply
from fragata_server.net.pages import qr_code
from fragata_shared.admin import Invitation

routes = web.RouteTableDef()
NOT_STORED = {"Cache-Control": "no-store"}


def _link(request: web.Request) -> str:
    context = request.app[CONTEXT]
    return context.membership.invitation(context.listener.url_for(request))


@routes.get("/api/admin/invitation")
async def invitation(request: web.Request) -> web.Response:
    response = reply(Invitation(_link(request), request.app[CONTEXT].membership.required))
    response.headers.update(NOT_STORED)
    return response


@routes.get("/api/admin/invitation/qr")
async def invitation_qr(request: web.Request) -> web.Response:
    """Apart from `/api/qr`, whose query would take the code to a proxy's log."""
    link = _link(request)
    svg = await request.app[CONTEXT].turns.on_loop(request[ADDRESS], None, lambda: qr_code(link))
    return web.Response(body=svg, content_type="image/svg+xml", headers=NOT_STORED)
