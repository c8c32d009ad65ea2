"""Makes rooms, keeps the busy ones in memory, and brings the others back from the log."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable
from typing import Any

from fragata_server.games.game import AnyGame, History
from fragata_server.rooms import replay
from fragata_server.rooms.founding import found
from fragata_server.rooms.match import Match
from fragata_server.rooms.ports import Close, RoomClosed, Stored, unavailable
from fragata_server.rooms.room import Room
from fragata_server.rooms.services import Services
from fragata_server.rooms.table import Opened
from fragata_shared.api import Player
from fragata_shared.codec import JSON
from fragata_shared.codes import normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

logger = logging.getLogger(__name__)

IDLE_AFTER = 60.0
#: Longer logs are replayed off the event loop.
SHORT_LOG = 200


def no_such_room(code: str) -> Refusal:
    return Refusal("not_found", "no_such_room", "There is no room with the code {code}.", code=excerpt(code))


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
        game, services = self.game(name), self._services

        def prepare() -> Any:
            setup = game.setup(
                JSON.decode(b"{}" if options == b"null" else options, game.options_type), services.chance
            )
            if game.computers(game.start(setup)):  # the games that are running come first
                services.thinking_pool.check_room()
            return setup

        return await found(services, game, await services.pool.run(prepare), Opened(name, owner, listed), {})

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
        match, history = await self._history(room)
        return await self._services.pool.run(match.game.record, match.state, history, form)

    async def answer(self, room: Room, question: str, player: str | None) -> object:
        self._services.thinking_pool.check_room()
        match, history = await self._history(room)
        asked = (question, match.state, history, match.table.seat_of(player))
        answer = await self._services.thinking_pool.run(match.game.answer, *asked)
        if answer is None:
            raise Refusal(
                "not_found", "no_such_question", "This game has no “{question}”.", question=excerpt(question)
            )
        return answer

    def rename(self, player: Player) -> None:
        for room in self.loaded.values():
            if player.id in room.names:
                room.rename(player)

    async def abandon(self, codes: Iterable[str]) -> None:
        """End those of these rooms that are empty."""
        for code in codes:
            with contextlib.suppress(Refusal, RoomClosed):
                if not (room := await self.room(code)).audience.members:
                    await room.abandon(even_under_way=True)

    async def forget(self, player: str) -> None:
        """Have the rooms that hold an erased player's name or words read again."""
        holding = [
            room for room in self.loaded.values() if player in room.names or room.chat.mentions(player)
        ]
        await asyncio.gather(*(room.drain(Close.RELOAD) for room in holding))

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

    async def _history(self, room: Room) -> tuple[Match, History[Any]]:
        async with room.queue:  # so that the log holds no more than the state has shown
            match, stored = room.match, await self._services.log.read(room.code)
        _, setup, changes = await self._services.pool.run(replay.read, self.games, stored)
        names = {seat: holder.shown(room.names).name for seat, holder in match.table.holders.items()}
        return match, History(setup, [event for change in changes for event in change.game], names)

    async def _load(self, code: str) -> None:
        try:
            stored = await self._services.log.read(code)
            if not stored.entries:
                raise no_such_room(code)
            if len(stored.entries) > SHORT_LOG or stored.blobs:
                replayed = await self._services.pool.run(self._replay, code, stored)
            else:
                replayed = self._replay(code, stored)
            try:
                self.loaded[code] = Room(code, replayed, stored, self._services)
            except Refusal:
                raise
            except Exception:
                raise _broken(code) from None
        finally:
            del self._loading[code]

    def _replay(self, code: str, stored: Stored) -> replay.Replayed:
        try:
            return replay.replay(self.games, stored)
        except Exception:
            raise _broken(code) from None


def _broken(code: str) -> Refusal:
    logger.exception("room %s cannot be replayed", code)
    return Refusal("internal", "room_broken", "This server cannot open that room.")
