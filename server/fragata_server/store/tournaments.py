"""Tournaments. Each is one row, replaced only if nobody else has replaced it since it was read."""

import time
from collections.abc import Collection, Mapping, Sequence

from msgspec import msgpack

from fragata_server.competitions.tournaments.scoring import Finished
from fragata_server.competitions.tournaments.state import TournamentState
from fragata_server.rooms.model.listing import Listing
from fragata_server.rooms.ports import Write
from fragata_server.store.database import Database, Query, Script, insert, marks
from fragata_server.store.log import RoomLog
from fragata_shared.tournaments import TournamentSummary


def _columns(state: TournamentState) -> tuple[str, float, bytes, bytes]:
    summary = TournamentSummary(
        state.code, state.name, state.game, state.system, state.status, len(state.entrants)
    )
    return state.status, time.time(), msgpack.encode(summary), msgpack.encode(state)


class TournamentTables:
    def __init__(self, db: Database, log: RoomLog) -> None:
        self._db, self._log = db, log

    async def create(self, state: TournamentState) -> None:
        row = (state.code, time.time(), int(state.listed), 0, *_columns(state))
        await self._db.write(
            [*insert("tournaments", [row]), *insert("tournament_members", [(state.code, state.owner)])]
        )

    async def version(self, code: str) -> int | None:
        rows = await self._db.read("SELECT version FROM tournaments WHERE code = ?", code)
        return rows[0][0] if rows else None

    async def read(self, code: str) -> tuple[int, TournamentState] | None:
        rows = await self._db.read("SELECT version, state FROM tournaments WHERE code = ?", code)
        return (rows[0][0], msgpack.decode(rows[0][1], type=TournamentState)) if rows else None

    async def replace(
        self, version: int, state: TournamentState, members: Collection[str], rooms: Mapping[str, Write]
    ) -> bool:
        code, columns, replaced = state.code, _columns(state), [False]
        now = {state.owner, *state.players()}
        queries: list[Query] = [
            *(
                ("DELETE FROM tournament_members WHERE tournament = ? AND player = ?", (code, player))
                for player in set(members) - now
            ),
            *insert("tournament_members", [(code, player) for player in now.difference(members)]),
            *self._log.creating(rooms),
            *insert("tournament_rooms", [(room, code) for room in rooms]),
        ]

        def script() -> Script:
            query = """UPDATE tournaments SET (version, status, changed, summary, state) = (?, ?, ?, ?, ?)
                WHERE code = ? AND version = ? RETURNING 1"""
            replaced[0] = bool((yield query, (version + 1, *columns, code, version)))
            for each in queries if replaced[0] else ():  # noqa: UP028 (`yield from` would pass the rows on)
                yield each

        await self._db.write([script])
        return replaced[0]

    async def playing(self) -> list[str]:
        return [
            code for (code,) in await self._db.read("SELECT code FROM tournaments WHERE status = 'playing'")
        ]

    async def finished(self, rooms: Collection[str]) -> dict[str, Finished | None]:
        query = f"""SELECT code, CASE WHEN status = 'over' THEN listing END FROM rooms
            WHERE code IN ({marks(rooms)})"""
        listings = dict[str, bytes | None](await self._db.read(query, *rooms))
        over = {
            code: Finished(msgpack.decode(data, type=Listing), []) for code, data in listings.items() if data
        }
        if over:
            query = f"SELECT DISTINCT room, player FROM entries WHERE room IN ({marks(over)})"
            for code, player in await self._db.read(query, *over):
                over[code].took_part.append(player)
        return {code: over.get(code) for code in rooms if code in over or code not in listings}

    async def taken(self, codes: Collection[str]) -> set[str]:
        query = f"""SELECT code FROM rooms WHERE code IN ({marks(codes)})
            UNION SELECT code FROM tournaments WHERE code IN ({marks(codes)})"""
        return {code for (code,) in await self._db.read(query, *codes, *codes)}

    async def rooms(self, code: str, skip: int, limit: int) -> list[str]:
        query = """SELECT room FROM tournament_rooms JOIN rooms ON code = room
            WHERE tournament = ? AND status = 'over' ORDER BY number LIMIT ? OFFSET ?"""
        return [room for (room,) in await self._db.read(query, code, limit, skip)]

    async def listed(self, limit: int) -> Sequence[TournamentSummary]:
        return await self._summaries(
            "tournaments WHERE listed = 1 AND status IN ('waiting', 'playing')", limit
        )

    async def of_player(self, player: str, limit: int) -> Sequence[TournamentSummary]:
        return await self._summaries(
            "tournament_members JOIN tournaments ON code = tournament WHERE player = ?", player, limit
        )

    async def _summaries(self, source: str, *values: object) -> list[TournamentSummary]:
        query = f"SELECT summary FROM {source} ORDER BY status = 'over', created DESC LIMIT ?"
        return [
            msgpack.decode(data, type=TournamentSummary) for (data,) in await self._db.read(query, *values)
        ]
