"""Makes rooms, keeps the busy ones in memory, and brings the others back from the log."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from fragata_game.game import AnyGame
from fragata_server.rooms.create import found
from fragata_server.rooms.failures import RoomClosed, unavailable
from fragata_server.rooms.model import replay
from fragata_server.rooms.model.seating import Opened
from fragata_server.rooms.ports import Close, Lease, Stored
from fragata_server.rooms.room import Room
from fragata_server.rooms.services import Services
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
    def __init__(
        self, games: Iterable[AnyGame], services: Services, claim: Callable[[str], Awaitable[Lease]]
    ) -> None:
        self.games = {game.name: game for game in games}
        self.loaded: dict[str, Room] = {}
        self.draining = False
        self._services, self._claim = services, claim
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._wanted = Counter[str]()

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
            self._wanted[code] += 1
            try:
                await asyncio.shield(self._loading[code])
            finally:
                self._wanted[code] -= 1
                if not self._wanted[code]:
                    del self._wanted[code]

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
            idle = room.audience.emptied_at <= cutoff and not room.busy and code not in self._wanted
            if room.closed or (idle and not (room.lease.holds_clock and room.match.deadline is not None)):
                room.close(Close.RELOAD)
                del self.loaded[code]
                room.lease.release()

    def let_go(self, code: Close) -> None:
        """Close every room without a write, since their leases have passed."""
        for room in self.loaded.values():
            room.close(code)
        self.loaded.clear()

    async def wake(self, codes: Iterable[str]) -> None:
        """Load these rooms, which sets their timers going."""
        for code in codes:
            with contextlib.suppress(Refusal, RoomClosed):
                await self.room(code)

    async def drain(self) -> None:
        self.draining = True
        await asyncio.gather(*self._loading.values(), return_exceptions=True)
        await asyncio.gather(*(room.drain(Close.RESTART) for room in self.loaded.values()))

    async def _load(self, code: str) -> None:
        try:
            lease = await self._claim(code)  # first, so that nobody adds to the log once it is read
            try:
                self.loaded[code] = await self._replay(lease, await self._services.log.read(code))
            except BaseException:
                lease.release()
                raise
        finally:
            del self._loading[code]

    async def _replay(self, lease: Lease, stored: Stored) -> Room:
        if not stored.entries:
            raise no_such_room(lease.code)

        def replayed() -> replay.Replayed:
            try:
                return replay.replay(self.games, stored)
            except Refusal as refusal:  # not the visitor's doing
                raise ValueError(refusal.message) from refusal

        slow = len(stored.entries) > SHORT_LOG or stored.blobs
        try:
            found = await self._services.pool.run(replayed) if slow else replayed()
            if found.match.seating.pool and found.match.status == "waiting":
                await lease.offer(found.match.seating.pool)
            lease.check()
            return Room(lease, found, stored, self._services)
        except (Refusal, RoomClosed):
            raise
        except Exception:
            logger.exception("room %s cannot be replayed", lease.code)
            raise Refusal("internal", "room_broken", "This server cannot open that room.") from None
