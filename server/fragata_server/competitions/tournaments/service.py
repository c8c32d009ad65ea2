"""What the routes ask of tournaments."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec import msgpack

from fragata_game.game import AnyGame
from fragata_server.competitions.tournaments import rules
from fragata_server.competitions.tournaments.answer import Answer
from fragata_server.competitions.tournaments.audience import Audience
from fragata_server.competitions.tournaments.director import Director
from fragata_server.competitions.tournaments.game_setup import seat_range
from fragata_server.competitions.tournaments.ledger import Ledger
from fragata_server.competitions.tournaments.ports import TournamentStore
from fragata_server.competitions.tournaments.state import Contest
from fragata_server.rooms.directory import Directory
from fragata_server.rooms.failures import Conflict, RoomClosed, Uncertain
from fragata_server.rooms.model.events import Holder
from fragata_server.rooms.ports import Write
from fragata_server.rooms.services import Services
from fragata_shared.api import Player
from fragata_shared.messages import Resign
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain
from fragata_shared.tournaments import LONGEST_NAME, NewTournament, Playable, System

ARENA_MINUTES = 20
#: The most tournaments that a ban withdraws a player from, newest first.
MOST_WITHDRAWALS = 20


class Tournaments:
    def __init__(
        self, store: TournamentStore, directory: Directory, services: Services, *, alone: bool
    ) -> None:
        self.ledger = Ledger(store, services)
        self.audience = Audience(self.ledger, services)
        # With no other server there is none to wait for after a restart.
        self.director = Director("alone" if alone else secrets.token_hex(8), self.ledger, directory, services)
        self._directory, self._services = directory, services
        self._playable: list[Playable] | None = None

    async def keep_time(self) -> None:
        if steps := await self.director.keep_time():
            await asyncio.wait(steps, timeout=0.2)  # most are done by then, and so are shown without delay
        await self.audience.refresh_all()

    async def playable(self) -> list[Playable]:
        """The games that can have a tournament with their default options."""
        if self._playable is None:
            found = []
            for game in self._directory.registry.games.values():
                try:
                    fewest, _ = await self._seats(game, b"{}")
                except Refusal as refusal:
                    if refusal.code in ("unavailable", "rate_limited"):
                        raise
                    continue
                systems: tuple[System, ...] = (
                    ("arena", "round-robin", "knockout") if fewest == 2 else ("arena",)
                )
                found.append(Playable(game.name, systems, _computers(game)))
            self._playable = found
        return self._playable

    async def create(self, owner: str, asked: NewTournament) -> str:
        game, name = self._directory.registry.game(asked.game), plain((asked.name or "")[: 10 * LONGEST_NAME])
        if len(name) > LONGEST_NAME:
            message = "A tournament's name has up to {limit} characters."
            raise Refusal("bad_message", "long_title", message, limit=LONGEST_NAME)
        seats = await self._seats(game, bytes(asked.options))
        if asked.system != "arena" and seats[0] > 2:
            message = "That game needs {count} players, so it can only have an arena."
            raise Refusal("bad_message", "arena_only", message, count=seats[0])
        minutes = (asked.minutes or ARENA_MINUTES) if asked.system == "arena" else None
        details = (bytes(asked.options), minutes, asked.games, asked.rated, asked.listed, seats)
        contest = Contest("", owner, name, game.name, asked.system, *details)
        for computer in asked.computers:
            if computer not in _computers(game):
                message = "That game has no computer called “{name}”."
                raise Refusal("bad_message", "no_such_computer", message, name=excerpt(computer))
            rules.add_entrant(contest, Holder(computer=computer))
        while True:
            (contest.code,) = await self.ledger.new_codes(1)
            with suppress(Conflict):
                await self.ledger.store.create(contest)
                return contest.code

    async def apply(self, code: str, rule: Callable[[Contest], None]) -> Contest:
        """Applies a function of `rules`. The change is on disk when this returns."""

        async def change(contest: Contest) -> Mapping[str, Write] | None:
            before = msgpack.encode(contest)
            rule(contest)
            return None if msgpack.encode(contest) == before else {}

        return await self.ledger.change(code, change)

    async def start(self, code: str, player: str) -> None:
        """Returns once the first games are paired."""
        contest = await self.apply(code, lambda contest: rules.start(contest, player))
        await asyncio.shield(self.director.step(contest.code))

    async def end(self, code: str, player: str) -> None:
        async def change(contest: Contest) -> Mapping[str, Write]:
            rules.end(contest, player, await self.ledger.store.finished(contest.rooms()))
            return {}

        await self.ledger.change(code, change)

    async def remove(self, code: str, player: str, number: int) -> None:
        """They resign their present game. If this server dies before that, the game is played out."""
        answer = await self.ledger.answer(code)
        entrant = answer.contest.entrants.get(number)
        await self.apply(code, lambda contest: rules.remove(contest, player, number))
        if entrant and entrant.holder.player:
            await self._resign(entrant.holder.player, answer)

    async def withdraw_everywhere(self, player: str) -> None:
        """For a banned player, so that no opponent waits for them. They keep their points, and may return."""
        for each in await self.ledger.store.of_player(player, MOST_WITHDRAWALS):
            if each.status != "over":
                with suppress(Refusal, Uncertain):  # the referee then ends their game, as for anyone absent
                    await self.apply(each.code, lambda contest: rules.withdraw(contest, player))
                    await self._resign(player, await self.ledger.answer(each.code))

    async def _resign(self, player: str, answer: Answer) -> None:
        if game := answer.game_of(player):
            with suppress(Refusal, RoomClosed):
                room = await self._directory.open(game)
                await room.submit(Player(player, ""), Resign(secrets.token_hex(8)))

    async def _seats(self, game: AnyGame, options: bytes) -> tuple[int, int]:
        seats: tuple[int, int] = await self._services.workers.run(
            seat_range, game, options, self._services.chance
        )
        return seats


def _computers(game: AnyGame) -> tuple[str, ...]:
    return tuple(game.computers.names) if game.computers else ()
