"""Keeps the busy rooms in memory, and brings the others back from the log."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from fragata_game.game import AnyGame
from fragata_server.rooms.asker import Asker, Queues, asker, detach
from fragata_server.rooms.failures import RoomClosed, no_such_room, room_broken, unavailable
from fragata_server.rooms.live.stream_budget import StreamBudget
from fragata_server.rooms.live.stream_stepper import StreamStepper
from fragata_server.rooms.local_room import LocalRoom
from fragata_server.rooms.memory_budget import MemoryBudget
from fragata_server.rooms.model import replay
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.seating import Seating
from fragata_server.rooms.ports import Close, Lease, Stored
from fragata_server.rooms.services import Services
from fragata_server.rooms.slices import in_slices
from fragata_shared.api import Player
from fragata_shared.codes import normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

logger = logging.getLogger(__name__)

IDLE_AFTER = 60.0
#: Longer logs are replayed off the event loop.
REPLAYED_ON_LOOP = 200
#: How far clients' countdowns may be out, in seconds.
DRIFT = 0.25
#: Rooms that one player, and one address, may have loading at once. Each holds its whole log meanwhile.
LOADS_FOR_A_PLAYER, LOADS_FOR_AN_ADDRESS = 2, 16


class Registry:
    def __init__(
        self, games: Iterable[AnyGame], services: Services, claim: Callable[[str], Awaitable[Lease]]
    ) -> None:
        self.games = {game.name: game for game in games}
        self.loaded: dict[str, LocalRoom] = {}
        self.draining = False
        self._services, self._claim = services, claim
        self._budgets = {
            name: StreamBudget(game.streaming) for name, game in self.games.items() if game.streaming
        }
        self._memory = MemoryBudget(services.rooms_memory)
        self._player_loads, self._address_loads = Queues(LOADS_FOR_A_PLAYER), Queues(LOADS_FOR_AN_ADDRESS)
        self._loading: dict[str, asyncio.Task[None]] = {}
        self._waiting_for_load = Counter[str]()
        self._stood_still = 0.0

    def game(self, name: str, code: str = "bad_message") -> AnyGame:
        if name not in self.games:
            message = "There is no game called “{game}”; this server has {games}."
            raise Refusal(code, "no_such_game", message, game=excerpt(name), games=", ".join(self.games))
        return self.games[name]

    def game_of(self, name: str) -> AnyGame:
        """The game of a room that exists."""
        if name not in self.games:
            message = "This room's game, “{game}”, is not installed here. The room is kept until it is."
            raise Refusal("internal", "game_not_installed", message, game=excerpt(name))
        return self.games[name]

    async def room(self, typed: str) -> LocalRoom:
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
            self._waiting_for_load[code] += 1
            try:
                await asyncio.shield(self._loading[code])
            finally:
                self._waiting_for_load[code] -= 1
                if not self._waiting_for_load[code]:
                    del self._waiting_for_load[code]

    def rename(self, player: Player) -> None:
        for room in self.loaded.values():
            room.rename(player)

    async def correct_countdowns(self, stood_still: float) -> None:
        """Clients count down by themselves, so they need a new state when the rooms' time has stood still."""
        if abs(stood_still - self._stood_still) > DRIFT:
            self._stood_still = stood_still
            # All at once, this could itself be a stall, and so be needed again and again.
            await in_slices(self.loaded.values(), LocalRoom.send_remaining)

    async def load_all(self, codes: Iterable[str]) -> list[LocalRoom]:
        """Load those of these rooms that can be, which sets their timers going."""
        rooms = []
        for code in codes:
            try:
                rooms.append(await self.room(code))
            except RoomClosed:
                pass
            except Refusal as refusal:
                if refusal.code == "internal":  # or it would be tried again in every round, before the others
                    await self._services.log.set_aside(code)
        return rooms

    async def abandon(self, codes: Iterable[str]) -> None:
        """End those of these rooms that are empty."""
        for room in await self.load_all(codes):
            with contextlib.suppress(Refusal, RoomClosed):
                if not room.presence.attendees():
                    await room.abandon(even_under_way=True)

    async def forget(self, player: str) -> None:
        """Have the rooms that hold an erased player's name or words read again."""
        rooms = self.loaded.values()
        holding = [room for room in rooms if player in room.broadcast.names or room.chat.mentions(player)]
        await asyncio.gather(*(room.drain(Close.RELOAD) for room in holding))

    def evict_idle(self) -> None:
        cutoff = self._services.clock.now() - IDLE_AFTER
        for code, local in list(self.loaded.items()):
            idle = (
                local.presence.last_left_at <= cutoff
                and not local.busy
                and code not in self._waiting_for_load
            )
            keeps_time = local.lease.holds_clock and local.room.match.summary.deadline is not None
            if local.closed or (idle and not keeps_time):
                local.room.close(Close.RELOAD)
                del self.loaded[code]
                self._memory.release(code)
                local.release()

    def let_go(self, code: Close) -> None:
        """Close every room without a write, since their leases have passed."""
        for local in self.loaded.values():
            local.room.close(code)
            self._memory.release(local.code)
        self.loaded.clear()

    async def drain(self) -> None:
        self.draining = True
        await asyncio.gather(*self._loading.values(), return_exceptions=True)
        await asyncio.gather(*(room.drain(Close.RESTART) for room in self.loaded.values()))

    async def _load(self, code: str) -> None:
        detach()  # others may be waiting for this load too
        who = asker.get()
        if closed := self.loaded.get(code):  # it is about to be replaced, so no sweep will find it
            closed.unlink()
        try:
            async with self._player_loads[who[:2]], self._address_loads[who.address]:
                lease = await self._claim(code)  # first, so that nobody adds to the log once it is read
                try:
                    self.loaded[code] = await self._replay(lease, await self._services.log.read(code))
                except BaseException:
                    self._memory.release(code)
                    lease.release()
                    raise
        finally:
            del self._loading[code]

    async def _make_space(self, code: str, owner: str, stored: Stored) -> None:
        self._memory.release(code)
        for other in self._memory.hold(code, Asker(asker.get().address, owner), stored):
            if local := self.loaded.get(other):
                await local.drain(Close.TRY_LATER)
                if self.loaded.get(other) is local and other not in self._loading:
                    del self.loaded[other]
                    local.release()

    async def _replay(self, lease: Lease, stored: Stored) -> LocalRoom:
        if not stored.entries:
            raise no_such_room(lease.code)

        def replayed(game: AnyGame) -> tuple[Seating, Any]:
            try:
                return replay.replay(
                    game, replay.decode(game, [e.change for e in stored.entries], stored.blobs)
                )
            except Refusal as refusal:  # not the visitor's doing
                raise ValueError(refusal.message) from refusal

        slow, services = len(stored.entries) > REPLAYED_ON_LOOP or stored.blobs, self._services
        try:
            game = self.game_of(replay.opening(stored.entries[0].change).game)
            seating, state = await services.threads.run(replayed, game) if slow else replayed(game)
            with contextlib.ExitStack() as on_failure:
                stepper = None
                if game.streaming:
                    stepper = StreamStepper(lease, game, seating.owner, self._budgets[game.name], services)
                    on_failure.callback(stepper.closed)
                    state = await stepper.restore(state, stored.checkpoint)
                else:
                    await self._make_space(lease.code, seating.owner, stored)
                match = Match.of(game, seating, state)
                if seating.pool and not match.started:
                    await lease.offer(seating.pool)
                lease.check()
                room = LocalRoom(lease, match, stored, stepper, services)
                on_failure.pop_all()
            return room
        except (Refusal, RoomClosed):
            raise
        except Exception:
            logger.exception("room %s cannot be replayed", lease.code)
            raise room_broken() from None
