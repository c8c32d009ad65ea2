"""What the host has done."""

from fragata_server.store.database import Database
from fragata_shared.admin import AuditEntry


class AuditTable:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, at: int, by: str, action: str, target: str, detail: str) -> None:
        query = "INSERT INTO audit (at, actor, action, target, detail) VALUES (?, ?, ?, ?, ?)"
        await self._db.write([(query, (at, by, action, target, detail))])

    async def entries(self, before: int, limit: int) -> list[tuple[str, AuditEntry]]:
        query = """SELECT number, at, actor, action, target, name, detail
            FROM audit LEFT JOIN players ON id = target WHERE number < ? ORDER BY number DESC LIMIT ?"""
        return [(str(row[0]), AuditEntry(*row)) for row in await self._db.read(query, before, limit)]

    async def latest(self, action: str, target: str) -> int | None:
        query = "SELECT max(at) FROM audit WHERE action = ? AND target = ?"
        [(at,)] = await self._db.read(query, action, target)
        return None if at is None else int(at)
