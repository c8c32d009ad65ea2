"""Makes rooms, keeps the busy ones in memory, and brings the others back from the log."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable

from fragata_server.games.game import AnyGame, History
from fragata_server.rooms import replay
from fragata_server.rooms.ports import Close, Conflict, Stored, Write, unavailable
from fragata_server.rooms.room import Room
from fragata_server.rooms.services import Services
from fragata_shared.codec import JSON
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

    def game(self, name: str, code: str = "bad_message") -> AnyGame:
        if name not in self.games:
            message = "There is no game called “{game}”; this server has {games}."
            raise Refusal(code, "no_such_game", message, game=excerpt(name), games=", ".join(self.games))
        return self.games[name]

    async def catalogue(self, name: str) -> object:
        return await self._services.pool.run(self.game(name, "not_found").catalogue)

    async def create(self, name: str, options: bytes, owner: str, listed: bool) -> str:
        """Store a new room and return its code."""
        game, chance, now = self.game(name), self._services.chance, self._services.clock.now()

        def prepare() -> Write:
            setup = game.setup(
                JSON.decode(b"{}" if options == b"null" else options, game.options_type), chance
            )
            return replay.first_write(game, setup, owner, listed, chance, now)

        write = await self._services.pool.run(prepare)
        while True:
            code = "".join(chance.choices(ALPHABET, k=LENGTH))
            with contextlib.suppress(Conflict):
                await self._services.log.create(code, write)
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

    async def record(self, room: Room, form: str | None) -> str:
        async with room.queue:  # so that the log holds no more than the state has shown
            match, stored = room.match, await self._services.log.read(room.code)
        names = {seat: holder.shown(room.names).name for seat, holder in match.table.holders.items()}

        def write() -> str:
            game, setup, changes = replay.read(self.games, stored)
            events = [event for change in changes for event in change.game]
            return game.record(match.state, History(setup, events, names), form)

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
            stored = await self._services.log.read(code)
            if not stored.entries:
                raise Refusal(
                    "not_found", "no_such_room", "There is no room with the code {code}.", code=excerpt(code)
                )
            if len(stored.entries) > SHORT_LOG or stored.blobs:
                replayed = await self._services.pool.run(self._replay, code, stored)
            else:
                replayed = self._replay(code, stored)
            names = await self._services.log.names(replayed.match.table.players())
            self.loaded[code] = Room(code, replayed, stored.entries, names, self._services)
        finally:
            del self._loading[code]

    def _replay(self, code: str, stored: Stored) -> replay.Replayed:
        try:
            return replay.replay(self.games, stored)
        except Exception:
            logger.exception("room %s cannot be replayed", code)
            raise Refusal("internal", "room_broken", "This server cannot open that room.") from None
