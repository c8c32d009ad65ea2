"""Players' reports. Each keeps its own copy of the chat around it, which a room would forget."""

import hashlib

from fragata_server.store.database import Database, Query, Script, marks
from fragata_shared.admin import Line, Report, Reporter
from fragata_shared.api import Player
from fragata_shared.refusal import Refusal

MAX_WAITING = 1000
MAX_REPORTERS = 20
LINES_BEFORE, LINES_AFTER = 5, 2


def deleting(where: str, value: object) -> list[Query]:
    """The statements that delete some reports whole."""
    chosen = f"report IN (SELECT id FROM reports WHERE {where})"
    tables = (f"reporters WHERE {chosen}", f"report_lines WHERE {chosen}", f"reports WHERE {where}")
    return [(f"DELETE FROM {rows}", (value,)) for rows in tables]


class ReportTables:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(
        self, at: int, sender: str, reason: str, about: Player, room: str | None, line: int | None
    ) -> None:
        subject = (about.id, room, line) if line else (about.id, about.name)
        report = hashlib.sha256(ascii(subject).encode()).hexdigest()[:12]
        if (await self._db.read("SELECT count(*) FROM reports WHERE id != ?", report))[0][0] >= MAX_WAITING:
            message = "{limit} reports are waiting for the host, and there is no room for more."
            raise Refusal("rate_limited", "reports_full", message, limit=MAX_WAITING, retry_after=3600)

        def script() -> Script:
            # Through `players`, so that someone erased meanwhile gets no row.
            query = """INSERT INTO reports SELECT ?, ?, id, ?, ?, ? FROM players WHERE id = ?
                ON CONFLICT DO NOTHING RETURNING 1"""
            if (yield query, (report, at, about.name, room, line, about.id)) and room:
                query = """INSERT INTO report_lines SELECT ?, number, player, text FROM chat
                    WHERE room = ? AND number <= CAST(? AS BIGINT) ORDER BY number DESC LIMIT ?"""
                last = (line or 2**31) + LINES_AFTER
                yield query, (report, room, last, LINES_BEFORE + 1 + LINES_AFTER)
            query = f"""INSERT INTO reporters SELECT id, ?, ? FROM reports
                WHERE id = ? AND (SELECT count(*) FROM reporters WHERE report = id) < {MAX_REPORTERS}
                ON CONFLICT DO NOTHING"""
            yield query, (sender, reason, report)

        await self._db.write([script])

    async def page(self, after: str, limit: int) -> list[tuple[str, Report]]:
        place = "CAST(at AS TEXT) || reports.id"
        query = f"""SELECT {place}, reports.id, at, player, reports.name,
            coalesce(players.name, reports.name), room, line
            FROM reports LEFT JOIN players ON players.id = player WHERE {place} > ? ORDER BY 1 LIMIT ?"""
        rows = await self._db.read(query, after, limit)
        found = [(row[0], Report(*row[1:], context=[], reporters=[])) for row in rows]  # type: ignore[misc]
        by_id = {report.id: report for _, report in found}
        named = f"JOIN players ON id = player WHERE report IN ({marks(by_id)})"
        lines, reporters = await self._db.read_all(
            [
                (
                    f"SELECT report, number, player, name, text FROM report_lines {named} ORDER BY 2",
                    (*by_id,),
                ),
                (f"SELECT report, player, name, reason FROM reporters {named} ORDER BY name", (*by_id,)),
            ]
        )
        for report, *rest in lines:
            by_id[report].context.append(Line(by_id[report].room or "", *rest))
        for report, *rest in reporters:
            by_id[report].reporters.append(Reporter(*rest))
        return found

    async def close(self, report: str) -> str | None:
        for (player,) in await self._db.read("SELECT player FROM reports WHERE id = ?", report):
            await self._db.write(deleting("id = ?", report))
            return str(player)
        return None
