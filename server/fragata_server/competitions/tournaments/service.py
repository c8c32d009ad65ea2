"""What the routes ask of tournaments."""

import asyncio
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec import msgpack

from fragata_game.game import AnyGame
from fragata_server.competitions.tournaments import rules
from fragata_server.competitions.tournaments.broadcast import TournamentBroadcast
from fragata_server.competitions.tournaments.director import Director
from fragata_server.competitions.tournaments.game_setup import seat_range
from fragata_server.competitions.tournaments.ports import TournamentStore
from fragata_server.competitions.tournaments.repository import Repository
from fragata_server.competitions.tournaments.snapshot import TournamentSnapshot
from fragata_server.competitions.tournaments.state import TournamentState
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
        self.repository = Repository(store, services)
        self.broadcast = TournamentBroadcast(self.repository, services)
        # With no other server there is none to wait for after a restart.
        self.director = Director(
            "alone" if alone else secrets.token_hex(8), self.repository, directory, services
        )
        self._directory, self._services = directory, services
        self._playable: list[Playable] | None = None

    async def keep_time(self) -> None:
        if steps := await self.director.keep_time():
            await asyncio.wait(steps, timeout=0.2)  # most are done by then, and so are shown without delay
        await self.broadcast.refresh_all()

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
        state = TournamentState("", owner, name, game.name, asked.system, *details)
        for computer in asked.computers:
            if computer not in _computers(game):
                message = "That game has no computer called “{name}”."
                raise Refusal("bad_message", "no_such_computer", message, name=excerpt(computer))
            rules.add_entrant(state, Holder(computer=computer))
        while True:
            (state.code,) = await self.repository.new_codes(1)
            with suppress(Conflict):
                await self.repository.store.create(state)
                return state.code

    async def apply(self, code: str, rule: Callable[[TournamentState], None]) -> TournamentState:
        """Applies a function of `rules`. The change is on disk when this returns."""

        async def change(state: TournamentState) -> Mapping[str, Write] | None:
            before = msgpack.encode(state)
            rule(state)
            return None if msgpack.encode(state) == before else {}

        return await self.repository.change(code, change)

    async def start(self, code: str, player: str) -> None:
        """Returns once the first games are paired."""
        state = await self.apply(code, lambda state: rules.start(state, player))
        await asyncio.shield(self.director.step(state.code))

    async def end(self, code: str, player: str) -> None:
        async def change(state: TournamentState) -> Mapping[str, Write]:
            rules.end(state, player, await self.repository.store.finished(state.rooms()))
            return {}

        await self.repository.change(code, change)

    async def remove(self, code: str, player: str, number: int) -> None:
        """They resign their present game. If this server dies before that, the game is played out."""
        snapshot = await self.repository.snapshot(code)
        entrant = snapshot.state.entrants.get(number)
        await self.apply(code, lambda state: rules.remove(state, player, number))
        if entrant and entrant.holder.player:
            await self._resign(entrant.holder.player, snapshot)

    async def withdraw_everywhere(self, player: str) -> None:
        """For a banned player, so that no opponent waits for them. They keep their points, and may return."""
        for each in await self.repository.store.of_player(player, MOST_WITHDRAWALS):
            if each.status != "over":
                with suppress(Refusal, Uncertain):  # the referee then ends their game, as for anyone absent
                    await self.apply(each.code, lambda state: rules.withdraw(state, player))
                    await self._resign(player, await self.repository.snapshot(each.code))

    async def _resign(self, player: str, snapshot: TournamentSnapshot) -> None:
        if game := snapshot.game_of(player):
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
