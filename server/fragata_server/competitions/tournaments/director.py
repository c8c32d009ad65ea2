"""Runs the tournaments that are under way: their time, their results and their next games.

Each tournament names the server that directs it, and another takes over when its `elapsed` stops growing.
Two at once would do no harm, since a change is stored only on top of the version that it was made from.
"""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from fragata_server.competitions.tournaments import rules
from fragata_server.competitions.tournaments.game_setup import new_room
from fragata_server.competitions.tournaments.repository import Repository
from fragata_server.competitions.tournaments.state import Pairing, TournamentState
from fragata_server.rooms.asker import Asker, asker
from fragata_server.rooms.directory import Directory
from fragata_server.rooms.failures import RoomClosed, Uncertain
from fragata_server.rooms.model.events import InTournament, Opened
from fragata_server.rooms.ports import Write
from fragata_server.rooms.services import Services
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

TAKE_OVER_AFTER = 4.0
#: The most seconds that go by without `elapsed` being stored.
STORE_TIME_EVERY = 1.0
#: A room that no player has opened must still be in memory, for its referee to end it.
OPEN_ROOMS_EVERY = 5.0
ROOMS_A_WRITE = 25


class _Seen(NamedTuple):
    """A tournament's stored `director` and `elapsed`, and when this server first saw them."""

    director: str
    elapsed: float
    at: float


class Director:
    def __init__(self, name: str, repository: Repository, directory: Directory, services: Services) -> None:
        self._name, self._repository, self._directory, self._services = name, repository, directory, services
        self._steps: dict[str, asyncio.Task[None]] = {}
        self._seen: dict[str, _Seen] = {}
        self._opened_at: dict[str, float] = {}

    async def keep_time(self) -> list[asyncio.Task[None]]:
        """Begins a step of each tournament. None waits for another."""
        playing = await self._repository.store.playing() if self._directory.ready else []
        for known in (self._seen, self._opened_at):
            for code in known.keys() - {*playing, *self._steps}:
                del known[code]
        return [self.step(code) for code in playing]

    def step(self, code: str) -> asyncio.Task[None]:
        if code not in self._steps:
            self._steps[code] = asyncio.create_task(self._step(code))
        return self._steps[code]

    async def close(self) -> None:
        steps = list(self._steps.values())
        for step in steps:
            step.cancel()
        await asyncio.gather(*steps, return_exceptions=True)

    async def _step(self, code: str) -> None:
        try:
            with suppress(Refusal, Uncertain):  # the store has logged it, and the next step tries again
                await self._provide_rooms(await self._repository.change(code, self._advance))
        except Exception:
            logger.exception("tournament %s cannot go on", code)
        finally:
            del self._steps[code]

    def _seconds_to_add(self, state: TournamentState) -> float | None:
        """The time that `elapsed` does not yet count, or None while another server directs it."""
        now, seen = self._services.play_clock.now(), self._seen.get(state.code)
        if seen and seen.director == state.director == self._name:
            # Less what has been stored since then, so that a failed write loses no time.
            return max(0.0, now - seen.at - (state.elapsed - seen.elapsed))
        if not seen or (seen.director, seen.elapsed) != (state.director, state.elapsed):
            seen = self._seen[state.code] = _Seen(state.director, state.elapsed, now)
        if state.director not in ("", self._name) and now < seen.at + TAKE_OVER_AFTER:
            return None
        self._seen[state.code] = _Seen(self._name, state.elapsed, now)
        return 0.0

    async def _advance(self, state: TournamentState) -> Mapping[str, Write] | None:
        if (seconds := self._seconds_to_add(state)) is None:
            return None
        if state.status != "playing" or state.game not in self._directory.registry.games:
            self._seen.pop(state.code)
            return None
        finished = await self._repository.store.finished(state.rooms())
        players = state.players()
        for erased in players.keys() - (await self._services.log.names(players)).keys():
            del state.entrants[players[erased]]
        before = (state.director, len(players), len(state.pairings), state.status)
        state.director = self._name
        rules.advance(state, seconds, finished)
        same = before == (state.director, len(state.players()), len(state.pairings), state.status)
        return None if same and not (finished or _roomless(state)) and seconds < STORE_TIME_EVERY else {}

    async def _provide_rooms(self, state: TournamentState) -> None:
        if state.director != self._name or state.game not in self._directory.registry.games:
            return
        # All tournaments together are one address in the workers' queue, so that they cannot crowd it.
        asker.set(Asker("tournaments", state.owner))
        waiting = _roomless(state)
        for at in range(0, len(waiting), ROOMS_A_WRITE):
            state = await self._seat(state, waiting[at : at + ROOMS_A_WRITE])
        now = self._services.clock.now()
        if now >= self._opened_at.setdefault(state.code, now) + OPEN_ROOMS_EVERY:
            self._opened_at[state.code] = now
            await self._open(state.rooms())

    async def _seat(self, state: TournamentState, pairings: list[Pairing]) -> TournamentState:
        """Setting a game up may be slow, so it is done before the tournament is read for the change."""
        pairings = [each for each in pairings if state.entrants.keys() >= set(each.entrants)]
        writes = await asyncio.gather(
            *(self._new_room(state, each) for each in pairings), return_exceptions=True
        )
        for failure in writes:
            if isinstance(failure, Refusal) and failure.code == "unavailable":
                raise failure
            if isinstance(failure, BaseException):
                logger.error("tournament %s ends: its game cannot be set up", state.code, exc_info=failure)
                return await self._repository.change(state.code, _finish)
        ready = [
            (pairing, write)
            for pairing, write in zip(pairings, writes, strict=True)
            if isinstance(write, Write)
        ]
        state = await self._repository.change(state.code, partial(self._give_rooms, ready))
        # People open a room by coming to it. Computers do not.
        seated = [pairing.entrants for pairing in pairings if any(map(state.is_computer, pairing.entrants))]
        await self._open(each.room for each in state.pairings if each.entrants in seated)
        return state

    async def _new_room(self, state: TournamentState, pairing: Pairing) -> Write:
        services, holders = self._services, [state.entrants[number].holder for number in pairing.entrants]
        opened = Opened(state.game, owner="", listed=False, tournament=InTournament(state.code, state.rated))
        asked = (state.options, holders, opened, services.chance, services.play_clock.now())
        write: Write = await services.workers.run(
            new_room, self._directory.registry.games[state.game], *asked, quick=True
        )
        return write

    async def _give_rooms(
        self, ready: list[tuple[Pairing, Write]], state: TournamentState
    ) -> dict[str, Write]:
        rooms = {}
        for code, (pairing, write) in zip(await self._repository.new_codes(len(ready)), ready, strict=True):
            if pairing in state.pairings:  # as it was, so still without a room
                state.pairings[state.pairings.index(pairing)].room = code
                rooms[code] = write
        return rooms

    async def _open(self, codes: Iterable[str | None]) -> None:
        for code in filter(None, codes):
            with suppress(Refusal, RoomClosed):
                await self._directory.open(code)


def _roomless(state: TournamentState) -> list[Pairing]:
    return [pairing for pairing in state.pairings if pairing.room is None]


async def _finish(state: TournamentState) -> dict[str, Write]:
    state.finish()
    return {}
