"""One game between two entrants, with no server."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from random import Random
from typing import Any

from fragata.bots.kit import kit_of
from fragata.bots.messages import Fault
from fragata.bots.process import BotFailed, BotProcess
from fragata_game import History, Moved, Refusal, Resigned, Signal, Tenure, discovery, dispatch
from fragata_game.game import AnyGame
from fragata_game.plugin import resolve
from fragata_shared.codec import convert


@dataclass(frozen=True, eq=False)
class Entrant:
    name: str
    #: A bot, or the name of one of the game's computers.
    player: BotProcess | str


@dataclass(frozen=True)
class Failure:
    entrant: Entrant
    seat: str
    fault: Fault
    #: What it was asked about, or None if its file would not run.
    view: object | None


@dataclass
class Match:
    game: AnyGame
    options: Any
    #: In the order of the seats.
    entrants: Sequence[Entrant]
    seed: str
    failures: list[Failure] = field(default_factory=list)

    def play(self) -> None:
        self._begin()
        while not (self.failures or self.game.result(self._state)):
            # All who are awaited together are asked, so that two who both fail both lose.
            for seat in self.game.status(self._state).awaited:
                self._move(seat)
        if self.failures:
            self._signal(Resigned(self.failures[0].seat))

    def play_opening(self) -> None:
        """Only as far as the first move."""
        self._begin()
        if not self.failures:
            self._move(self.game.status(self._state).awaited[0])

    def _begin(self) -> None:
        game, self._chance = self.game, Random(self.seed)
        self._setup = game.setup(self.options, self._chance)
        self._state, self._events = game.start(self._setup), list[Any]()
        seats = game.seats(self._state)
        self._seated = dict(zip(seats.names, self.entrants, strict=True))
        for count, seat in enumerate(seats.names):
            self._signal(*dispatch.sitting_down(seats, False, set(seats.names[:count]), seat))
        for seat, entrant in self._seated.items():
            seed = self._chance.getrandbits(63)
            if isinstance(entrant.player, BotProcess):
                try:
                    entrant.player.begin(game.name, seed)
                except BotFailed as failure:
                    self.failures.append(Failure(entrant, seat, failure.fault, None))

    def outcome(self, entrant: Entrant) -> str:
        """`won`, `drawn` or `lost`."""
        if self.failures:
            return "lost" if any(each.entrant is entrant for each in self.failures) else "won"
        result = self.game.result(self._state)
        if not (result and result.winner):
            return "drawn"
        return "won" if self._seated[result.winner] is entrant else "lost"

    def record(self) -> str:
        names = {seat: entrant.name for seat, entrant in self._seated.items()}
        tenures = [
            Tenure(seat, names[seat], isinstance(e.player, str), 0) for seat, e in self._seated.items()
        ]
        return self.game.record(self._state, History(self._setup, self._events, names, tenures), None)

    def _move(self, seat: str) -> None:
        game, entrant = self.game, self._seated[seat]
        view = game.view(self._state, seat)
        if isinstance(entrant.player, str):
            assert game.computers
            return self._signal(Moved(seat, game.computers.move(entrant.player, view, seat, self._chance)))
        try:
            self._signal(Moved(seat, convert(entrant.player.move(view, seat), game.move_type)))
        except BotFailed as failure:
            self.failures.append(Failure(entrant, seat, failure.fault, view))
        except Refusal as refusal:  # its process checks each move, but the bot can meddle with that
            self.failures.append(Failure(entrant, seat, Fault("tried", refusal=refusal.to_error()), view))
        return None

    def _signal(self, *signals: Signal) -> None:
        events = dispatch.respond(self.game, self._state, signals, self._chance, 0.0)
        self._state = reduce(self.game.evolve, events, self._state)
        self._events += events


def opening_failure(name: str, bot: BotProcess) -> Failure | None:
    """Why the bot cannot make a first move under any of that game's rule sets, or None if it can."""
    game: AnyGame = resolve(discovery.installed()[name].game)()
    failures = []
    for options in kit_of(name).rules.values():
        match = Match(game, convert(options, game.options_type), [Entrant("", bot)] * 2, "")
        match.play_opening()
        if not match.failures:
            return None
        failures += match.failures
    return failures[0]
