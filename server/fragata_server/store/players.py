"""Guests, their tokens and their recovery codes."""

import hashlib
import secrets
import time

from msgspec import UNSET

from fragata_server.store.club.reports import deleting
from fragata_server.store.database import Database, Query
from fragata_server.store.unique_names import write_if_free
from fragata_shared.admin import Ban
from fragata_shared.api import Guest, Player, Profile, Rating
from fragata_shared.codes import ALPHABET, normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

MAX_NAME = 40
_IN_THE_CLUB = ("mutes", "reporters", "report_lines")


def _hash(token: str) -> bytes:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _clean_name(typed: str) -> str:
    name = plain(typed[: MAX_NAME * 10])
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(
            "bad_message", "bad_name", "A name has from 1 to {limit} visible characters.", limit=MAX_NAME
        )
    return name


class Players:
    def __init__(self, db: Database, *, unique_names: bool = False) -> None:
        self._db, self._unique_names = db, unique_names

    async def create(self, name: str, bot: bool = False) -> Guest:
        guest = Guest(secrets.token_hex(8), _clean_name(name), secrets.token_urlsafe(24), bot)
        await self._write_name(
            guest.id,
            guest.name,
            [
                (
                    "INSERT INTO players (id, name, created, bot) VALUES (?, ?, ?, ?)",
                    (guest.id, guest.name, time.time(), int(bot)),
                ),
                ("INSERT INTO tokens VALUES (?, ?)", (_hash(guest.token), guest.id)),
            ],
        )
        return guest

    async def rename(self, player: Player, name: str) -> Player:
        renamed = Player(player.id, _clean_name(name), player.bot)
        query = "UPDATE players SET name = ?, skeleton = NULL WHERE id = ?"
        await self._write_name(renamed.id, renamed.name, [(query, (renamed.name, renamed.id))])
        return renamed

    async def _write_name(self, player: str, name: str, queries: list[Query]) -> None:
        await (
            write_if_free(self._db, player, name, queries) if self._unique_names else self._db.write(queries)
        )

    async def by_token(self, token: str) -> Player:
        query = "SELECT id, name, bot FROM tokens JOIN players ON id = player WHERE hash = ?"
        for player, name, bot in await self._db.read(query, _hash(token)):
            return Player(player, name, bool(bot))
        raise Refusal("unauthorized", "wrong_token", "This server does not know that token.")

    async def profile(self, player: Player) -> Profile:
        ratings, codes = await self._db.read_all(
            [
                ("SELECT game, rating, games FROM ratings WHERE player = ?", (player.id,)),
                ("SELECT 1 FROM players WHERE id = ? AND recovery IS NOT NULL", (player.id,)),
            ]
        )
        by_game = {game: Rating(player.name, *rest) for game, *rest in ratings}
        return Profile(player.id, player.name, by_game, bool(codes), bot=player.bot)

    async def leaders(self, game: str, limit: int) -> list[Rating]:
        query = """SELECT name, rating, games FROM ratings JOIN players ON id = player
            WHERE game = ? AND bot = 0 AND NOT EXISTS (SELECT 1 FROM bans WHERE who = id)
            ORDER BY rating DESC LIMIT ?"""
        return [Rating(*row) for row in await self._db.read(query, game, limit)]

    async def solved(self, player: str, game: str) -> set[str]:
        query = "SELECT puzzle FROM solved WHERE player = ? AND game = ?"
        return {puzzle for (puzzle,) in await self._db.read(query, player, game)}

    async def add_solved(self, player: str, game: str, puzzle: str) -> None:
        # Through `players`, so that someone erased meanwhile gets no row.
        query = "INSERT INTO solved SELECT id, ?, ? FROM players WHERE id = ? ON CONFLICT DO NOTHING"
        await self._db.write([(query, (game, puzzle, player))])

    async def new_recovery_code(self, player: Player) -> str:
        code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(5)) for _ in range(4))  # 83 bits
        await self._db.write(
            [("UPDATE players SET recovery = ? WHERE id = ?", (_hash(normal_code(code)), player.id))]
        )
        return code

    async def recover(self, code: str) -> Guest:
        token, recovery = secrets.token_urlsafe(24), _hash(normal_code(code))
        # One statement, so that a code revoked meanwhile gives no token.
        await self._db.write(
            [("INSERT INTO tokens SELECT ?, id FROM players WHERE recovery = ?", (_hash(token), recovery))]
        )
        try:
            player = await self.by_token(token)
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
            raise Refusal(
                "unauthorized", "wrong_recovery", "That recovery code is wrong, or was revoked."
            ) from None
        return Guest(player.id, player.name, token, player.bot)

    async def revoke(self, player: Player, keep: str) -> None:
        await self._db.write(
            [
                ("UPDATE players SET recovery = NULL WHERE id = ?", (player.id,)),
                ("DELETE FROM tokens WHERE player = ? AND hash != ?", (player.id, _hash(keep))),
            ]
        )

    async def erase(self, player: str) -> None:
        owned = [
            (f"DELETE FROM {table} WHERE player = ?", (player,))
            for table in ("tokens", "ratings", "solved", "tournament_members", "chat", *_IN_THE_CLUB)
        ]
        owned += [
            *deleting("player = ?", player),
            ("DELETE FROM bans WHERE who = ?", (player,)),  # its note may name them, and it bars nobody now
            ("UPDATE audit SET detail = '' WHERE target = ?", (player,)),
        ]
        await self._db.write([*owned, ("DELETE FROM players WHERE id = ?", (player,))])
        await self._db.scrub()

    async def bans(self) -> list[Ban]:
        rows = await self._db.read("SELECT who, reason, until FROM bans ORDER BY who")
        return [Ban(who, reason, until or UNSET) for who, reason, until in rows]

    async def ban(self, ban: Ban) -> None:
        query = """INSERT INTO bans VALUES (?, ?, ?)
            ON CONFLICT (who) DO UPDATE SET reason = excluded.reason, until = excluded.until"""
        await self._db.write([(query, (ban.who, ban.reason, ban.until or None))])

    async def unban(self, who: str) -> None:
        await self._db.write([("DELETE FROM bans WHERE who = ?", (who,))])
