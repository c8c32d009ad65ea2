"""Guests and their tokens."""

import hashlib
import secrets
import time

from fragata_server.store.sqlite import Database
from fragata_shared.api import Guest, Player
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

MAX_NAME = 40


def _hash(token: str) -> bytes:
    # Tokens are long and random, so a fast hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).digest()


def _clean_name(typed: str) -> str:
    name = plain(typed[: MAX_NAME * 10])
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal("bad_message", "bad_name", "A name has from 1 to {limit} characters.", limit=MAX_NAME)
    return name


class Players:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def create(self, name: str) -> Guest:
        guest = Guest(secrets.token_hex(8), _clean_name(name), secrets.token_urlsafe(24))
        await self._db.write(
            [
                (
                    "INSERT INTO players (id, name, created) VALUES (?, ?, ?)",
                    (guest.id, guest.name, time.time()),
                ),
                ("INSERT INTO tokens VALUES (?, ?)", (_hash(guest.token), guest.id)),
            ]
        )
        return guest

    async def rename(self, player: Player, name: str) -> Player:
        renamed = Player(player.id, _clean_name(name))
        await self._db.write([("UPDATE players SET name = ? WHERE id = ?", (renamed.name, renamed.id))])
        return renamed

    async def by_token(self, token: str) -> Player:
        query = "SELECT id, name FROM tokens JOIN players ON id = player WHERE hash = ?"
        for row in await self._db.read(query, _hash(token)):
            return Player(*row)
        raise Refusal("unauthorized", "wrong_token", "This server does not know that token.")
