"""The server's name, its welcome and its announcement."""

from collections.abc import Mapping

from fragata_server.store.database import Database, insert
from fragata_shared.club import LobbyTexts
from fragata_shared.codec import convert


class LobbyTable:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def texts(self) -> LobbyTexts:
        return convert(dict(await self._db.read("SELECT kind, text FROM lobby_texts")), LobbyTexts)

    async def change(self, texts: Mapping[str, str]) -> None:
        replacing = "ON CONFLICT (kind) DO UPDATE SET text = excluded.text"
        await self._db.write(insert("lobby_texts", list(texts.items()), replacing))
