"""The host's routes about the whole server: its state, the lobby's texts, reports and the audit log."""

import re
from collections import Counter

from aiohttp import web

from fragata_server.club.history import merged
from fragata_server.net.context import CONTEXT, reply
from fragata_server.net.http.host.signing_in import HOST
from fragata_server.net.http.paging import in_order, newest_first
from fragata_server.net.http.transfers import body, check_length
from fragata_server.net.node_commands import Announce, GetStatus, everywhere
from fragata_server.rooms.live.chat import one_line
from fragata_shared.admin import Alert, Audit, Done, NewLobbyTexts, NewNotice, Now, Reports
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain

MAX_NOTICE = 500
#: The most characters and lines of each of the lobby's texts.
LOBBY_LIMITS = {"name": (60, 1), "welcome": (600, 6), "announcement": (MAX_NOTICE, 1)}

routes = web.RouteTableDef()


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    text = request.app[CONTEXT].metrics.text()
    return web.Response(body=text, headers={"Content-Type": "text/plain; version=0.0.4"})


@routes.get("/api/admin/now")
async def now(request: web.Request) -> web.Response:
    context = request.app[CONTEXT]
    nodes = await everywhere(context, GetStatus(), Now)
    tournaments, reports = await context.club.lookup.counts()
    answer = Now(
        players=sum(node.players for node in nodes),
        rooms=sum(node.rooms for node in nodes),
        history=merged(minute for node in nodes for minute in node.history),
        warnings=_once_each([alert for node in nodes for alert in node.warnings]),
        database=max(node.database for node in nodes),
        cap=nodes[0].cap,
        daily_backups=any(node.daily_backups for node in nodes),
        backup=max(node.backup or 0 for node in nodes) or None,
        nodes=len(nodes),
        tournaments=tournaments,
        reports=reports,
    )
    return reply(answer)


def _once_each(alerts: list[Alert]) -> list[Alert]:
    """A limit's refusals are added up over the nodes."""
    hits = Counter[str]()
    for alert in alerts:
        if alert.kind == "limit":
            hits[str(alert.details["setting"])] += int(alert.details["count"])
    others = {alert.kind: alert for alert in alerts if alert.kind != "limit"}
    limits = (Alert("limit", {"setting": setting, "count": count}) for setting, count in hits.most_common())
    return [*others.values(), *limits]


@routes.post("/api/admin/notice")
async def notice(request: web.Request) -> web.Response:
    host = request[HOST]
    text = one_line((await body(request, NewNotice)).text, MAX_NOTICE)
    reached = sum(await everywhere(host.context, Announce(text), int))
    await host.audit("notice", detail=text)
    return reply(Done(reached))


@routes.get("/api/admin/lobby")
async def lobby_texts(request: web.Request) -> web.Response:
    return reply(await request.app[CONTEXT].club.lobby.texts())


@routes.patch("/api/admin/lobby")
async def change_lobby_texts(request: web.Request) -> web.Response:
    host = request[HOST]
    lobby, asked = host.context.club.lobby, await body(request, NewLobbyTexts)
    before, changes = await lobby.texts(), dict[str, str]()
    for kind, limits in LOBBY_LIMITS.items():
        typed = getattr(asked, kind)
        if typed is not None and (text := _lines(typed, *limits)) != getattr(before, kind):
            changes[kind] = text
    if changes:
        await lobby.change(changes)
    for kind, text in changes.items():
        await host.audit(kind if text else f"no_{kind}", detail=text)
    return reply(await lobby.texts())


def _lines(typed: str, characters: int, lines: int) -> str:
    check_length(typed, characters)
    kept = list(filter(None, map(plain, typed.splitlines() if lines > 1 else [typed])))
    if len(kept) > lines:
        raise Refusal("bad_message", "many_lines", "That text may have up to {limit} lines.", limit=lines)
    return "\n".join(kept)


@routes.get("/api/admin/reports")
async def reports(request: web.Request) -> web.Response:
    return reply(Reports(*await in_order(request, request.app[CONTEXT].club.reports.page)))


@routes.delete("/api/admin/reports/{report}")
async def close_report(request: web.Request) -> web.Response:
    host, report = request[HOST], request.match_info["report"]
    player = await host.context.club.reports.close(report) if re.fullmatch(r"\w{1,64}", report) else None
    if not player:
        raise Refusal(
            "not_found", "no_such_report", "No report “{report}” is waiting.", report=excerpt(report)
        )
    await host.audit("resolve", player)
    return reply(Done(1))


@routes.get("/api/admin/audit")
async def audit(request: web.Request) -> web.Response:
    return reply(Audit(*await newest_first(request, request.app[CONTEXT].club.audit.entries)))
