"""Plays a game at random, and checks it after every step."""

import copy
import traceback
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from fragata_game import dispatch
from fragata_game.dispatch import GameFault
from fragata_game.game import AnyGame
from fragata_game.options import Computers
from fragata_game.plugin import Plugin
from fragata_game.signals import (
    Abandoned,
    Away,
    Moved,
    Resigned,
    Sat,
    Signal,
    Skipped,
    Started,
    Stood,
    Stopped,
    TimeUp,
)
from fragata_game.testing import checks, texts
from fragata_game.testing.table import Table, check_stored
from fragata_game.validation import make_game
from fragata_shared.refusal import Refusal

Moves = Callable[[Any, str, Random], Iterable[Any]]

#: In a party, only the first few seats are played.
PARTY_SEATS = 4
#: How often something happens other than a move.
INTERRUPTIONS = 0.1
#: Seconds by which a room's timer may be late.
LATE = 0.001
#: Games against the computer that are added when no options are given.
COMPUTER_GAMES = 3


def check_game(
    plugin: Plugin,
    options: Mapping[str, Any] | None = None,
    *,
    moves: Moves | None = None,
    secrets: checks.Secrets | None = None,
    games: int = 20,
    steps: int = 100,
    seed: int = 0,
) -> list[Table]:
    """Plays `games` games of up to `steps` steps, and returns them. The first fault raises `GameFault`.

    `moves(view, seat, chance)` gives moves to try, legal or not; by default, those on the plain board.
    `secrets(state, seat)` gives the values that a seat, or with None a watcher, must not be shown.
    """
    __tracebackhide__ = True
    game = make_game(plugin, {})
    if not (moves or game.plain_board):
        raise GameFault("This game has no plain board to take moves from, so `check_game` needs `moves`.")
    plays = [_Play(game, options or {}, each, moves, secrets) for each in range(seed, seed + games)]
    against_computer = []
    if game.computers and game.computers.options is not None:
        _check_the_computer_is_seated(game, game.computers)
        if options is None:
            seeds = range(seed, seed + min(games, COMPUTER_GAMES))
            against_computer = [_Play(game, game.computers.options, each, moves, secrets) for each in seeds]
    for play in plays + against_computer:
        try:
            play.run(steps)
        except Exception as error:
            what = str(error) if isinstance(error, GameFault) else _blame(error)
            story = "".join(f"\n  {number}. {step}" for number, step in enumerate(play.story, 1))
            given = f"options={dict(play.options)}, " if play in against_computer else ""
            again = (
                f"To see it again, pass {given}seed={play.seed}, games=1. The steps were:{story or ' none'}"
            )
            raise GameFault(f"{what}\n{again}") from error
    if not any(play.moved for play in plays):
        raise GameFault("No move was ever accepted. Does the game start, and are any moves on offer?")
    texts.check(plugin, game, [play.shown for play in plays + against_computer])
    return [play.table for play in plays]


def _blame(error: Exception) -> str:
    """Names the last line of the game's own code that ran."""
    own = [
        f" in `{frame.f_code.co_name}` ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(("fragata_game", "fragata_shared"))
    ]
    return f"The game raised {error!r}{own[-1] if own else ''}."


def _check_the_computer_is_seated(game: AnyGame, computers: Computers) -> None:
    state = Table(game, with_options=computers.options).state
    if not set() < set(computers.seated(state)) < set(game.seats(state).names):
        raise GameFault("The `options` of `computers` should seat a computer, and leave a seat free.")


class _Play:
    table: Table

    def __init__(
        self,
        game: AnyGame,
        options: Mapping[str, Any],
        seed: int,
        moves: Moves | None,
        secrets: checks.Secrets | None,
    ) -> None:
        self.game, self.options, self.seed, self.moves, self.secrets = game, options, seed, moves, secrets
        self.chance, self.moved = Random(f"players {seed}"), False
        self.story: list[str] = []
        self.shown = texts.Shown()
        self.resigned: set[str] = set()

    def run(self, steps: int) -> None:
        self.table = table = Table(self.game, seed=self.seed, with_options=self.options)
        # As in a room, the computer players are those of the first state.
        self.computers = self.game.computers.seated(table.state) if self.game.computers else {}
        self._check()
        self.shown.names |= {f"computer.{name}" for name in self.computers.values()}
        self.shown.names |= {
            f"seat.{seat}" for seat in self.game.seats(table.state).names if not seat.isdigit()
        }
        for _ in range(steps):
            if table.result:
                break
            self._try_the_endings()
            deadline = self.game.deadline(table.state)
            table.now += self.chance.random() * (1 if deadline is None else min(1, deadline - table.now))
            if signal := self._choose():
                self._send(table, signal)
                self._check()
        if table.result and self.game.rematches:
            self.story.append("a rematch")
            rematch = copy.copy(table)
            rematch.setup, rematch.events = self.game.rematches.setup(table.state), []
            if dispatch.needs_setting_up(self.game, rematch.setup):
                rematch.setup = self.game.setup(rematch.setup, table.chance)
            check_stored(rematch.setup, self.game.setup_type or self.game.options_type, "setup")
            rematch.state = self.game.start(rematch.setup)
            checks.check_replay(rematch)

    def _choose(self) -> Signal | None:
        game, table, chance = self.game, self.table, self.chance
        seats, status = game.seats(table.state), game.status(table.state)
        names = seats.names[:PARTY_SEATS] if seats.kind == "party" else seats.names
        seated = sorted(table.taken)
        usual: list[Signal] = []
        rare: list[Signal] = [Stood(seat) for seat in seated if dispatch.may_stand(seats, status.started)]
        (rare if status.started and seated else usual).extend(Sat(s) for s in names if s not in seated)
        if game.rounds and game.rounds.startable(table.state):
            usual.append(Started())
        if game.deadline(table.state) is not None:
            rare.append(TimeUp())
        if self._is_hosted() and game.hosting and game.hosting.skippable(table.state):
            rare.append(Skipped())
        if seated and dispatch.may_play(seats, status.started):
            for seat in [each for each in status.awaited if each in seated] or seated:
                usual += [Moved(seat, move) for move in self._moves(seat)]
            if not (usual or self.moves or TimeUp() in rare):
                raise GameFault("The game is stuck: it has no result, no deadline and no move on offer.")
            anyone = chance.choice(seated)
            # A client can send any move from any seat, whatever its board offers.
            rare += [Moved(anyone, each.move) for each in usual[-1:] if isinstance(each, Moved)]
            rare.append(Sat(anyone))
            if status.started:
                rare.append(Away((anyone,)))
            if chance.random() < 0.3:
                rare.append(Resigned(anyone))
        among = rare if rare and (not usual or chance.random() < INTERRUPTIONS) else usual
        return chance.choice(among) if among else None

    def _is_hosted(self) -> bool:
        """Whether an owner could skip or end the game now."""
        game, state = self.game, self.table.state
        return game.hosting is not None and game.seats(state).kind == "party" and game.status(state).started

    def _moves(self, seat: str) -> list[Any]:
        table, computers = self.table, self.game.computers
        name = self.computers.get(seat)
        if computers and name and seat in self.game.status(table.state).awaited:
            move = computers.move(name, table.view(seat), seat, self.chance)
            checks.check_pickles(move, f"The computer's move {move!r}")
            # A room hands it to the game as it is, and has no other to try.
            trial = copy.copy(table)
            if self._send(trial, Moved(seat, move)) or trial.events == table.events:
                raise GameFault(f"The computer's move {move!r} was refused or ignored.")
            self.story.pop()
            return [move]
        if self.moves:
            found = list(self.moves(table.view(seat), seat, self.chance))
        else:
            found = checks.offered(checks.board_of(table, seat))
        moves = [checks.sent(move, f"The move {move!r}", self.game.move_type) for move in found]
        checks.check_pickles(moves, "A move")
        return moves

    def _send(self, table: Table, signal: Signal) -> Refusal | None:
        self.story.append(f"{signal!r:.200}")
        state, refused = table.state, None
        before = copy.deepcopy(state)
        try:
            table.time_up() if isinstance(signal, TimeUp) else table.signal(signal)
        except Refusal as refusal:
            refused = refusal
            self.story[-1] += f", refused: {refusal.cause}"
            self.shown.keys.add(f"error.{refusal.cause}")
            checks.sent(refusal.to_error(), "The refusal")
        if state != before:
            raise GameFault(
                "`decide` or `evolve` changed the state that it was given. Leave it as it was, with the "
                "lists and dictionaries inside it, and return a new one from `evolve`."
            )
        if table.state is None:
            raise GameFault("`evolve` returned None. It must return a state for every event.")
        if result := self.game.result(table.state):
            self.shown.keys.add(f"reason.{result.reason}")
        if table is self.table and not refused:
            self.moved |= isinstance(signal, Moved)
            if isinstance(signal, Resigned):
                self.resigned.add(signal.seat)
        return refused

    def _try_the_endings(self) -> None:
        """On copies, so that they are tried at every moment and the game still goes on."""
        game, state = self.game, self.table.state
        endings: list[Signal] = [] if game.deadline(state) is None else [TimeUp()]
        if game.status(state).started and (playing := sorted(self.table.taken - self.resigned)):
            seat = self.chance.choice(playing)
            endings += [Resigned(seat), *([Abandoned(seat)] if game.seats(state).kind == "duel" else [])]
        if self._is_hosted():
            endings.append(Stopped())
        for signal in endings:
            trial = copy.copy(self.table)
            if isinstance(signal, TimeUp):
                trial.now = max(trial.now, (game.deadline(state) or 0) + LATE)
            refused = self._send(trial, signal)
            if isinstance(signal, Stopped) and not trial.result:
                raise GameFault("`Stopped` does not end the game, so a party's owner cannot end it either.")
            ignored = refused.cause == "cannot_resign" if refused else trial.state == state
            if ignored and not isinstance(signal, TimeUp):
                raise GameFault(
                    f"`{type(signal).__name__}` changes nothing, so a player could be kept in the game for "
                    "ever. `decide` should return an event for it, and `evolve` act on that."
                )
            checks.check_summary(trial)
            checks.check_replay(trial)
            self.story.pop()

    def _check(self) -> None:
        table = self.table
        checks.check_replay(table)
        checks.check_summary(table)
        for seat in (None, *sorted(table.taken)):
            for phrase in checks.phrases(checks.check_shown(table, seat, self.secrets)):
                self.shown.keys.add(phrase.key)
                self.shown.phrases.add((phrase.key, frozenset({*phrase.values, *phrase.players})))
        checks.check_pickles(table.state, "The state")
        checks.check_pickles([table.setup, table.events], "The setup or an event")
