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
from fragata_server.competitions.tournaments.ledger import Ledger
from fragata_server.competitions.tournaments.state import Contest, Pairing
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
    def __init__(self, name: str, ledger: Ledger, directory: Directory, services: Services) -> None:
        self._name, self._ledger, self._directory, self._services = name, ledger, directory, services
        self._steps: dict[str, asyncio.Task[None]] = {}
        self._seen: dict[str, _Seen] = {}
        self._opened_at: dict[str, float] = {}

    async def keep_time(self) -> list[asyncio.Task[None]]:
        """Begins a step of each tournament. None waits for another."""
        playing = await self._ledger.store.playing() if self._directory.ready else []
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
                await self._provide_rooms(await self._ledger.change(code, self._advance))
        except Exception:
            logger.exception("tournament %s cannot go on", code)
        finally:
            del self._steps[code]

    def _seconds_to_add(self, contest: Contest) -> float | None:
        """The time that `elapsed` does not yet count, or None while another server directs it."""
        now, seen = self._services.play_clock.now(), self._seen.get(contest.code)
        if seen and seen.director == contest.director == self._name:
            # Less what has been stored since then, so that a failed write loses no time.
            return max(0.0, now - seen.at - (contest.elapsed - seen.elapsed))
        if not seen or (seen.director, seen.elapsed) != (contest.director, contest.elapsed):
            seen = self._seen[contest.code] = _Seen(contest.director, contest.elapsed, now)
        if contest.director not in ("", self._name) and now < seen.at + TAKE_OVER_AFTER:
            return None
        self._seen[contest.code] = _Seen(self._name, contest.elapsed, now)
        return 0.0

    async def _advance(self, contest: Contest) -> Mapping[str, Write] | None:
        if (seconds := self._seconds_to_add(contest)) is None:
            return None
        if contest.status != "playing" or contest.game not in self._directory.registry.games:
            self._seen.pop(contest.code)
            return None
        finished = await self._ledger.store.finished(contest.rooms())
        players = contest.players()
        for erased in players.keys() - (await self._services.log.names(players)).keys():
            del contest.entrants[players[erased]]
        before = (contest.director, len(players), len(contest.pairings), contest.status)
        contest.director = self._name
        rules.advance(contest, seconds, finished)
        same = before == (contest.director, len(contest.players()), len(contest.pairings), contest.status)
        return None if same and not (finished or _roomless(contest)) and seconds < STORE_TIME_EVERY else {}

    async def _provide_rooms(self, contest: Contest) -> None:
        if contest.director != self._name or contest.game not in self._directory.registry.games:
            return
        # All tournaments together are one address in the workers' queue, so that they cannot crowd it.
        asker.set(Asker("tournaments", contest.owner))
        waiting = _roomless(contest)
        for at in range(0, len(waiting), ROOMS_A_WRITE):
            contest = await self._seat(contest, waiting[at : at + ROOMS_A_WRITE])
        now = self._services.clock.now()
        if now >= self._opened_at.setdefault(contest.code, now) + OPEN_ROOMS_EVERY:
            self._opened_at[contest.code] = now
            await self._open(contest.rooms())

    async def _seat(self, contest: Contest, pairings: list[Pairing]) -> Contest:
        """Setting a game up may be slow, so it is done before the tournament is read for the change."""
        pairings = [each for each in pairings if contest.entrants.keys() >= set(each.entrants)]
        writes = await asyncio.gather(
            *(self._new_room(contest, each) for each in pairings), return_exceptions=True
        )
        for failure in writes:
            if isinstance(failure, Refusal) and failure.code == "unavailable":
                raise failure
            if isinstance(failure, BaseException):
                logger.error("tournament %s ends: its game cannot be set up", contest.code, exc_info=failure)
                return await self._ledger.change(contest.code, _finish)
        ready = [
            (pairing, write)
            for pairing, write in zip(pairings, writes, strict=True)
            if isinstance(write, Write)
        ]
        contest = await self._ledger.change(contest.code, partial(self._give_rooms, ready))
        # People open a room by coming to it. Computers do not.
        seated = [pairing.entrants for pairing in pairings if any(map(contest.is_computer, pairing.entrants))]
        await self._open(each.room for each in contest.pairings if each.entrants in seated)
        return contest

    async def _new_room(self, contest: Contest, pairing: Pairing) -> Write:
        services, holders = self._services, [contest.entrants[number].holder for number in pairing.entrants]
        opened = Opened(
            contest.game, owner="", listed=False, tournament=InTournament(contest.code, contest.rated)
        )
        asked = (contest.options, holders, opened, services.chance, services.play_clock.now())
        write: Write = await services.workers.run(
            new_room, self._directory.registry.games[contest.game], *asked, quick=True
        )
        return write

    async def _give_rooms(self, ready: list[tuple[Pairing, Write]], contest: Contest) -> dict[str, Write]:
        rooms = {}
        for code, (pairing, write) in zip(await self._ledger.new_codes(len(ready)), ready, strict=True):
            if pairing in contest.pairings:  # as it was, so still without a room
                contest.pairings[contest.pairings.index(pairing)].room = code
                rooms[code] = write
        return rooms

    async def _open(self, codes: Iterable[str | None]) -> None:
        for code in filter(None, codes):
            with suppress(Refusal, RoomClosed):
                await self._directory.open(code)


def _roomless(contest: Contest) -> list[Pairing]:
    return [pairing for pairing in contest.pairings if pairing.room is None]


async def _finish(contest: Contest) -> dict[str, Write]:
    contest.finish()
    return {}
