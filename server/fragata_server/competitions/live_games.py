"""The best games to watch: chosen, read and encoded once for everyone in this server's lobby."""

import asyncio
import math
import time
from collections.abc import Iterable
from itertools import chain, zip_longest

from msgspec.structs import replace

from fragata_server.competitions.tournaments.repository import Repository
from fragata_server.rooms.directory import Directory
from fragata_server.rooms.ports import Packet, Screen
from fragata_server.rooms.services import Services
from fragata_shared.codec import JSON
from fragata_shared.live import Live
from fragata_shared.messages import State

SHOWN = 6
#: The places that tournaments, and games that have ended, may take while other games want them.
FROM_TOURNAMENTS, ENDED = 3, 2
#: Bots end a game between two looks, so it stays on offer for this many seconds.
ENDED_FOR = 60
ROOMS_READ, TOURNAMENTS_READ = 500, 5
#: A game whose state has more bytes is left out.
LARGEST_STATE = 32 * 2**10
LOOK_EVERY = 1.0
#: To all the sockets together. A large crowd is sent the games less often.
BYTES_A_SECOND = 2 * 2**20
#: Sockets that are served before a move gets its turn.
SCREENS_AT_ONCE = 25


class LiveGames:
    def __init__(self, directory: Directory, repository: Repository, services: Services) -> None:
        self._directory, self._repository = directory, repository
        self._log, self._clock = services.log, services.clock
        #: What each was last shown.
        self._screens: dict[Screen, Packet] = {}
        self._packet, self._encoded = Packet(Live([])), JSON.encode(Live([]))
        self._looking = asyncio.Lock()
        self._looked_at = self._next_send = -math.inf

    async def as_json(self) -> bytes:
        await self._look(LOOK_EVERY)
        return self._encoded

    async def add(self, screen: Screen) -> None:
        await self._look(LOOK_EVERY)
        self._screens[screen] = self._packet
        screen.show(self._packet)

    def remove(self, screen: Screen) -> None:
        del self._screens[screen]

    async def refresh(self) -> None:
        if not self._screens or self._clock.now() < self._next_send:
            return
        await self._look(LOOK_EVERY / 2)  # a timer may be a little early
        outdated = [screen for screen, shown in self._screens.items() if shown is not self._packet]
        self._next_send = self._clock.now() + len(outdated) * len(self._encoded) / BYTES_A_SECOND
        for count, screen in enumerate(outdated, 1):
            if screen in self._screens:
                self._screens[screen] = self._packet
                screen.show(self._packet)
            if count % SCREENS_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def _look(self, fresh_for: float) -> None:
        async with self._looking:
            if self._clock.now() < self._looked_at + fresh_for:
                return
            states = await asyncio.gather(*map(self._state, await self._best()))
            live = Live([state for state in states if state])
            if (encoded := JSON.encode(live)) != self._encoded:
                self._packet, self._encoded = Packet(live), encoded
            self._looked_at = self._clock.now()

    async def _best(self) -> list[str]:
        tournament_games, (rivals, others) = await self._in_tournaments(), await self._listed()
        ended = await self._log.just_ended(time.time() - ENDED_FOR, SHOWN)
        order = chain(
            tournament_games[:FROM_TOURNAMENTS], rivals, ended[:ENDED], others, tournament_games, ended
        )
        return list(dict.fromkeys(order))[:SHOWN]

    async def _in_tournaments(self) -> list[str]:
        """Each one's top game, the largest tournament's first; then each one's second, and so on."""
        playing = [
            each for each in await self._repository.store.listed(ROOMS_READ) if each.status == "playing"
        ]
        playing.sort(key=lambda each: -each.entrants)
        lists: list[Iterable[str]] = []
        for each in playing[:TOURNAMENTS_READ]:
            games = (await self._repository.snapshot(each.code)).shared.games[:SHOWN]
            lists.append(game.code for game in games if game.status == "playing")
        return [code for code in chain(*zip_longest(*lists)) if code]

    async def _listed(self) -> tuple[list[str], list[str]]:
        """The games between rivals, and the rest. A room with nobody in it is not worth loading."""
        rooms = [
            room for room in await self._log.lobby(2**62, ROOMS_READ) if room.listing.status == "playing"
        ]
        crowds = await self._directory.crowds(room.code for room in rooms)

        def interest(room_code: str, under_way: bool) -> tuple[bool, bool, int]:
            sockets, watchers = crowds[room_code]
            return sockets > watchers, under_way, watchers

        rooms = [room for room in rooms if room.code in crowds and crowds[room.code].sockets]
        rooms.sort(key=lambda room: interest(room.code, room.listing.under_way), reverse=True)
        rivals = [room.code for room in rooms if room.listing.kind in ("duel", "table")]
        return rivals, [room.code for room in rooms if room.listing.kind not in ("duel", "table")]

    async def _state(self, code: str) -> State | None:
        try:
            room = await self._directory.open(code)
            # Without its time left, a game in which nobody has moved is not sent again.
            state = replace(room.public_state(), remaining=None)
            fits = len(JSON.encode(state)) <= LARGEST_STATE
        except Exception:  # one room that is moving, gone or faulty must not empty the lobby
            return None
        access = room.seating.access
        return state if fits and not (access.guarded or access.shut) else None
