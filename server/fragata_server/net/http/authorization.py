"""Who may use a route. Each is closed unless it is marked `public`, so that none is left open by mistake."""

import hmac

from aiohttp import web

from fragata_server.net.context import ADDRESS, CONTEXT, PUBLIC, bearer
from fragata_server.net.http.host.signing_in import HOST, signed_in


async def authorize(request: web.Request) -> None:
    context, route = request.app[CONTEXT], request.match_info.route
    if route.resource is None or route.handler in PUBLIC:  # without a resource, it is a 404 or a 405
        return
    path = route.resource.canonical
    if path == "/metrics" and _is_scraper(request):
        return
    if path in ("/metrics", "/api/server/share") or path.startswith("/api/admin/"):
        request[HOST] = await signed_in(request)
    elif context.membership.required:
        if "Authorization" not in request.headers:
            context.membership.refuse_stranger()
        await context.player(request)


def _is_scraper(request: web.Request) -> bool:
    context = request.app[CONTEXT]
    if not (context.settings.metrics_token and "Authorization" in request.headers):
        return False
    context.limits.guesses.check(request[ADDRESS])  # a wrong token is then charged as a wrong admin token
    given = bearer(request).encode(errors="replace")
    return hmac.compare_digest(given, context.settings.metrics_token.encode())
