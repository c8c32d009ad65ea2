"""The middleware: it checks bans and limits before a request, and answers each failure as JSON."""

import logging
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from fragata_server.net.connections import connection_of
from fragata_server.net.context import ADDRESS, CONNECTION, CONTEXT, reply
from fragata_server.net.gate import banned
from fragata_server.net.http.authorization import authorize
from fragata_server.net.http.transfers import counted
from fragata_server.rooms.asker import Asker, asker
from fragata_server.rooms.failures import RoomClosed, Uncertain, internal, unavailable
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

STATUS = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "rate_limited": 429,
    "internal": 500,
    "unavailable": 503,
}


def _refuse(refusal: Refusal, status: int | None = None) -> web.Response:
    error = {key: getattr(refusal, key) for key in ("code", "message", "cause", "details")}
    response = reply(error, status or STATUS.get(refusal.code, 400))
    if response.status in (429, 503):
        response.headers["Retry-After"] = str(refusal.details.get("retry_after", 1))
    if response.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def _admit(handler: Handler, request: web.Request) -> web.StreamResponse:
    context, path, address = request.app[CONTEXT], request.path, request[ADDRESS]
    if path.startswith("/api/") and not context.directory.ready:  # so that a balancer tries another node
        raise unavailable()
    if path.startswith(("/api/", "/r/", "/t/")) and not path.startswith("/api/admin/"):
        context.gate.check_origin(request)
        context.limits.requests.spend(address)
        # A socket is told after its hello, in a way that makes it stay away; a page has to load to explain.
        if context.gate.bars(None, address) and path.startswith("/api/") and not path.endswith("/ws"):
            raise banned()
    if not context.limits.on:
        await authorize(request)
        return await handler(request)
    async with context.turns.request(address, request.headers.get("Authorization")):
        connection_of(request)  # whoever left while it waited is not served
        await authorize(request)
        if not path.endswith("/ws"):
            return await handler(request)
    return await handler(request)


@web.middleware
async def errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        context = request.app[CONTEXT]
        request[CONNECTION] = connection = connection_of(request)
        request[ADDRESS] = connection.address = connection.peer or context.gate.address(request)
        connection.player = request.headers.get("Authorization")
        asker.set(Asker(connection.address, None, connection.transport.is_closing))
        context.connections.heard(connection)
        return await counted(request, partial(_admit, handler))
    except Refusal as refusal:
        request.app[CONTEXT].metrics.refused(refusal)
        return _refuse(refusal, 413 if refusal.cause == "too_large" else None)
    except (Uncertain, RoomClosed):
        return _refuse(unavailable())
    except web.HTTPClientError as error:
        code = "not_found" if error.status == 404 else "bad_message"
        return _refuse(Refusal(code, "bad_request", "{reason}.", reason=error.reason), error.status)
    except (ConnectionError, web.RequestPayloadError):
        return _refuse(Refusal("bad_message", "bad_request", "{reason}.", reason="The request was cut short"))
    except Exception:
        logger.exception("%s failed", request.match_info.route.resource)
        return _refuse(internal())
