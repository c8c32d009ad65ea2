"""Long lists, a page at a time."""

import re
from collections.abc import Awaitable, Callable
from typing import TypeVar

from aiohttp import web

from fragata_shared.refusal import Refusal

T = TypeVar("T")

PAGE = 50
NEWEST = 10**18 - 1


def _bad_cursor() -> Refusal:
    return Refusal("bad_message", "bad_cursor", "`after` must be the `next` of an earlier page.")


def cursor(request: web.Request) -> int:
    after = request.query.get("after") or str(NEWEST)
    if not re.fullmatch("[0-9]{1,18}", after):
        raise _bad_cursor()
    return int(after)


async def newest_first(
    request: web.Request, read: Callable[[int, int], Awaitable[list[tuple[str, T]]]]
) -> tuple[list[T], str | None]:
    """A page and its `next`, of rows that come with their numbers."""
    return _page(await read(cursor(request), PAGE + 1))


async def in_order(
    request: web.Request, read: Callable[[str, int], Awaitable[list[tuple[str, T]]]]
) -> tuple[list[T], str | None]:
    """The same, of rows that come with the texts that they are sorted by. In hex, any text fits in a URL."""
    try:
        after = bytes.fromhex(request.query.get("after", "")).decode()
    except ValueError:
        raise _bad_cursor() from None
    if "\0" in after:
        raise _bad_cursor()
    rows, last = _page(await read(after, PAGE + 1))
    return rows, last and last.encode().hex()


def _page(found: list[tuple[str, T]]) -> tuple[list[T], str | None]:
    return [row for _, row in found[:PAGE]], found[PAGE - 1][0] if len(found) > PAGE else None
