"""Finding players, what they said, and tournaments."""

from functools import reduce

from msgspec import msgpack

from fragata_server.store.club.sanctions import SANCTIONS
from fragata_server.store.database import Database
from fragata_shared.admin import FoundPlayer, Line, PlayerDetails, Sanction
from fragata_shared.api import Player, Rating
from fragata_shared.tournaments import TournamentSummary

_LINE = "room, chat.number, player, name, text"
_UNFINISHED = "tournaments WHERE status IN ('waiting', 'playing')"


def _folded(column: str) -> str:
    """SQL for a text in lower case and without Spanish accents. SQLite's own `lower` knows only ASCII."""
    pairs = zip("áéíóúüñÁÉÍÓÚÜÑ", "aeiouun" * 2, strict=True)
    return reduce(lambda sql, pair: f"replace({sql}, '{pair[0]}', '{pair[1]}')", pairs, f"lower({column})")


# MATERIALIZED, or a name would be folded again for each mention of it.
_SEARCH = f"""WITH everyone AS MATERIALIZED (SELECT id, name, bot, {_folded("name")} AS folded FROM players),
    wanted AS MATERIALIZED (SELECT {_folded("?")} || '%' AS pattern),
    found AS (
        SELECT id, name, bot,
            CASE WHEN folded LIKE pattern ESCAPE '!' THEN '0' ELSE '1' END || folded || ' ' || id AS place
        FROM wanted CROSS JOIN everyone WHERE folded LIKE ('%' || pattern) ESCAPE '!'
    ),
    page AS MATERIALIZED (SELECT * FROM found WHERE place > ? ORDER BY place LIMIT ?)
    SELECT place, id, name, (SELECT count(*) FROM members WHERE player = id), bot,
        EXISTS (SELECT 1 FROM bans WHERE who = id), EXISTS (SELECT 1 FROM mutes WHERE player = id)
    FROM page ORDER BY place"""


class Lookup:
    """What reads a whole table goes through `read_all`, so that no token's look-up waits behind it."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def players(self, name: str, after: str, limit: int) -> list[tuple[str, FoundPlayer]]:
        literal = name.replace("!", "!!").replace("%", "!%").replace("_", "!_")
        (rows,) = await self._db.read_all([(_SEARCH, (literal, after, limit))])
        return [
            (place, FoundPlayer(player, called, rooms, bool(bot), banned=bool(banned), muted=bool(muted)))
            for place, player, called, rooms, bot, banned, muted in rows
        ]

    async def player(self, player: str) -> PlayerDetails | None:
        queries = [
            "SELECT name, bot, created FROM players WHERE id = ?",
            "SELECT game, rating, games FROM ratings WHERE player = ?",
            f"SELECT kind, who, name, reason, until FROM {SANCTIONS} WHERE who = ? ORDER BY kind",
        ]
        found, ratings, sanctions = await self._db.read_all([(query, (player,)) for query in queries])
        for name, bot, created in found:
            by_game = {game: Rating(name, *rest) for game, *rest in ratings}
            in_force = [Sanction(*row) for row in sanctions]
            return PlayerDetails(player, name, bool(bot), int(created), by_game, in_force, [])
        return None

    async def called(self, name: str) -> Player | None:
        query = """SELECT id FROM players WHERE name = ?
            ORDER BY EXISTS (SELECT 1 FROM bans WHERE who = id),
                coalesce((SELECT max(rating) FROM ratings WHERE player = id), -1000000) DESC, created DESC
            LIMIT 1"""
        (rows,) = await self._db.read_all([(query, (name,))])
        return Player(rows[0][0], name) if rows else None

    async def said_by(self, player: str, before: int, limit: int) -> list[tuple[str, Line]]:
        place = "rooms.number * 16777216 + chat.number"  # lines have no date: the newest room comes first
        query = f"""SELECT {place}, {_LINE} FROM chat JOIN players ON id = player JOIN rooms ON code = room
            WHERE player = ? AND {place} < ? ORDER BY 1 DESC LIMIT ?"""
        (rows,) = await self._db.read_all([(query, (player, before, limit))])
        return [(str(at), Line(*rest)) for at, *rest in rows]

    async def said_in(self, room: str, before: int, limit: int) -> list[tuple[str, Line]]:
        query = f"""SELECT {_LINE} FROM chat JOIN players ON id = player
            WHERE room = ? AND number < CAST(? AS BIGINT) ORDER BY number DESC LIMIT ?"""
        return [(str(row[1]), Line(*row)) for row in await self._db.read(query, room, before, limit)]

    async def tournaments(self, after: str, limit: int) -> list[tuple[str, TournamentSummary]]:
        query = f"SELECT code, summary FROM {_UNFINISHED} AND code > ? ORDER BY code LIMIT ?"
        rows = await self._db.read(query, after, limit)
        return [(code, msgpack.decode(data, type=TournamentSummary)) for code, data in rows]

    async def counts(self) -> tuple[int, int]:
        query = f"SELECT (SELECT count(*) FROM {_UNFINISHED}), (SELECT count(*) FROM reports)"
        [(tournaments, reports)] = await self._db.read(query)
        return tournaments, reports
