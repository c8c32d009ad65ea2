"""Makes rooms, keeps the busy ones in memory, and brings the others back from the log."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable
from typing import Any

from msgspec import Raw, msgpack

from fragata_server.games.game import AnyGame
from fragata_server.rooms.match import Match, read_change, read_opening, read_setup
from fragata_server.rooms.ports import Close, Conflict, Entry, unavailable
from fragata_server.rooms.room import Room
from fragata_server.rooms.services import Services
from fragata_server.rooms.table import Opened
from fragata_shared.codec import convert
from fragata_shared.codes import ALPHABET, LENGTH, normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

logger = logging.getLogger(__name__)

IDLE_AFTER = 60.0
#: Longer logs are replayed off the event loop.
SHORT_LOG = 200


class Registry:
    def __init__(self, games: Iterable[AnyGame], services: Services) -> None:
        self.games = {game.name: game for game in games}
        self.loaded: dict[str, Room] = {}
        self.draining = False
        self._services = services
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._wanted: list[str] = []

    async def create(self, name: str, options: dict[str, Any], owner: str, listed: bool) -> str:
        """Store a new room and return its code."""
        game = self.games.get(name)
        if game is None:
            message = "There is no game called “{game}”; this server has {games}."
            raise Refusal(
                "bad_message", "no_such_game", message, game=excerpt(name), games=", ".join(self.games)
            )
        chance, now = self._services.chance, self._services.clock.now()
        setup = await self._services.pool.run(game.setup, convert(options, game.options_type), chance)
        opened = Opened(name, owner, listed, Raw(msgpack.encode(setup)))
        match = Match.begin(game, opened)
        change = match.opening(opened, chance, now)
        entry = Entry(0, now, owner, None, None, msgpack.encode(change))
        listing = match.evolve(change).listing()
        while True:
            code = "".join(chance.choices(ALPHABET, k=LENGTH))
            with contextlib.suppress(Conflict):
                await self._services.log.create(code, entry, listing)
                return code

    async def room(self, typed: str) -> Room:
        """The room of that code. It cannot leave memory before the caller's next `await`."""
        code = normal_code(typed)
        while True:
            if self.draining:
                raise unavailable()
            room = self.loaded.get(code)
            if room and not room.closed:
                return room
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            self._wanted.append(code)
            try:
                await asyncio.shield(self._loading[code])
            finally:
                self._wanted.remove(code)

    async def record(self, room: Room) -> str:
        match = room.match
        game, entries = match.game, await self._services.log.read(room.code)
        names = {seat: holder.shown(room.names).name for seat, holder in match.table.holders.items()}

        def write() -> str:
            events = [event for entry in entries for event in read_change(entry.change, game.event_type).game]
            return game.record(read_setup(game, read_opening(entries[0].change)), events, names)

        return await self._services.pool.run(write)

    def evict_idle(self) -> None:
        cutoff = self._services.clock.now() - IDLE_AFTER
        for code, room in list(self.loaded.items()):
            if room.closed or (
                room.audience.emptied_at <= cutoff and not room.busy and code not in self._wanted
            ):
                room.close(Close.RELOAD)
                del self.loaded[code]

    async def wake_due(self) -> None:
        """Load the rooms whose deadline has passed, which sets their timers off."""
        for code in await self._services.log.due(self._services.clock.now()):
            with contextlib.suppress(Refusal):
                await self.room(code)

    async def drain(self) -> None:
        self.draining = True
        await asyncio.gather(*self._loading.values(), return_exceptions=True)
        await asyncio.gather(*(room.drain(Close.RESTART) for room in self.loaded.values()))

    async def _load(self, code: str) -> None:
        try:
            entries = await self._services.log.read(code)
            if not entries:
                raise Refusal(
                    "not_found", "no_such_room", "There is no room with the code {code}.", code=excerpt(code)
                )
            if len(entries) > SHORT_LOG:
                match = await self._services.pool.run(self._replay, code, entries)
            else:
                match = self._replay(code, entries)
            names = await self._services.log.names(match.table.players())
            self.loaded[code] = Room(code, match, entries, names, self._services)
        finally:
            del self._loading[code]

    def _replay(self, code: str, entries: list[Entry]) -> Match:
        try:
            opened = read_opening(entries[0].change)
            match = Match.begin(self.games[opened.game], opened)
            for entry in entries:
                match = match.evolve(read_change(entry.change, match.game.event_type))
        except Exception:
            logger.exception("room %s cannot be replayed", code)
            raise Refusal("internal", "room_broken", "This server cannot open that room.") from None
        return match
