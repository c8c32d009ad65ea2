"""Bodies on their way in and out, within the budget of `net/buffers.py`."""

import asyncio
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from fragata_server.net.connections import UNCOUNTED, Connection, buffers_full
from fragata_server.net.context import CONNECTION, CONTEXT
from fragata_shared.codec import JSON
from fragata_shared.refusal import Refusal

T = TypeVar("T")

BODY_TIMEOUT = 60
#: For the routes that take no file.
SMALL_BODY = 16 * 2**10
SLICE = 64 * 2**10

_DEADLINE = web.RequestKey("deadline", asyncio.Timeout)


async def counted(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Handle a request. Its bytes count until the handler ends, and a large answer's until it is sent."""
    connection, size = request[CONNECTION], head_size(request)
    connection.handling = True
    try:
        async with asyncio.timeout(None) as request[_DEADLINE]:
            if not connection.receiving:
                raise buffers_full()
            if (request.content_length or 0) > UNCOUNTED:  # it arrives while the request waits its turn
                _claim(request, connection)
            response = await handler(request)
            data = response.body if isinstance(response, web.Response) else None
            if isinstance(data, bytes) and len(data) > UNCOUNTED and request.method != "HEAD":
                return await _download(request, response, data)
            return response
    except TimeoutError:
        if request[_DEADLINE].expired():
            raise buffers_full() from None
        raise
    finally:
        connection.handling, connection.on_evict = False, None
        connection.promised = connection.unsent = 0
        del request[_DEADLINE]  # a circle through its task would keep the buffers in memory
        # By the declared length: aiohttp discards what is left of the body as it comes.
        connection.handled(size + (request.content_length or request.content.total_bytes))


async def body(request: web.Request, shape: type[T], *, large: bool = False) -> T:
    """Check the token before asking for a `large` one, whose handler is cancelled if it is evicted."""
    context, connection = request.app[CONTEXT], request[CONNECTION]
    limit = request.client_max_size if large else min(SMALL_BODY, request.client_max_size)
    if (request.content_length or 0) > limit:
        raise too_large(limit)
    if large:
        connection.promised = request.content_length or 0
        _claim(request, connection)
    data = bytearray()
    try:
        async with asyncio.timeout(BODY_TIMEOUT):
            async for chunk in request.content.iter_any():
                data += chunk
                if len(data) > limit:
                    raise too_large(limit)
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
    else:
        whole = bytes(data)
    finally:
        del data  # an error's traceback would keep it

    def decode() -> T:
        JSON.check_nesting(whole, context.settings.max_nesting)
        return JSON.decode(whole, shape)

    if len(whole) <= SMALL_BODY:
        return decode()
    return await context.turns.on_loop(connection.address, connection.player, decode)


def too_large(limit: int) -> Refusal:
    message = "The request is larger than the limit of {limit} KiB."
    return Refusal("bad_message", "too_large", message, limit=limit // 1024)


def _claim(request: web.Request, connection: Connection) -> None:
    """Count what the connection holds. From here on, an eviction ends the handler with a refusal."""
    deadline = request[_DEADLINE]

    def refuse() -> None:
        if not deadline.expired():
            deadline.reschedule(0)

    connection.on_evict = refuse
    connection.moved()
    connection.count()
    if deadline.when() is not None or not connection.receiving:
        raise buffers_full()


async def _download(request: web.Request, whole: web.StreamResponse, data: bytes) -> web.StreamResponse:
    """In slices, so that the transport never has a copy, and a peer that stops reading is noticed."""
    connection = request[CONNECTION]
    connection.unsent = len(data)
    _claim(request, connection)
    connection.on_evict = connection.transport.abort  # too late for a refusal
    response = web.StreamResponse(status=whole.status, headers=whole.headers)
    response.content_length = len(data)
    try:
        await response.prepare(request)
        for start in range(0, len(data), SLICE):
            async with asyncio.timeout(request.app[CONTEXT].services.timings.download_slice):
                await response.write(data[start : start + SLICE])
            connection.moved()
    except (TimeoutError, ConnectionError) as error:
        error.__traceback__ = None  # it is in a circle with aiohttp's future, and would keep `data`
        connection.transport.abort()
    return response


def head_size(request: web.Request) -> int:
    first_line = len(f"{request.method} {request.raw_path} HTTP/1.1\r\n")
    return first_line + sum(len(name) + len(value) + 4 for name, value in request.raw_headers) + 2


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal("bad_message", "long_text", "That text may have up to {limit} characters.", limit=limit)
