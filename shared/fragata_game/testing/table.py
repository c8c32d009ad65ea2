"""Plays a game with no server, by the same rules as a room."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import reduce
from random import Random
from typing import Any

from msgspec import MsgspecError

from fragata_game import dispatch
from fragata_game.blob import Blob, pack, unpacker
from fragata_game.game import AnyGame
from fragata_game.options import History, Tenure
from fragata_game.signals import Moved, Resigned, Sat, Signal, Stood, TimeUp
from fragata_game.validation import check_deadline_moved, check_readable
from fragata_shared.codec import convert
from fragata_shared.refusal import Refusal


def check_stored(value: object, shape: Any, what: str) -> None:
    try:
        check_readable(pack(value, []), shape)
    except (TypeError, OverflowError, MsgspecError) as error:
        raise dispatch.GameFault(
            f"The {what} {value!r:.200} cannot be stored and read back: {error}. "
            f"Is it of the game's `{what}_type`, with the fields that that declares?"
        ) from error


class Table:
    """One game, with players in `seats`. What a room would refuse raises `Refusal`, and changes nothing."""

    def __init__(
        self,
        game: AnyGame,
        seats: Iterable[str] = (),
        seed: int = 0,
        *,
        with_options: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        """`with_options` can hold any option, even one that is called `seats` or `seed`."""
        options |= with_options or {}
        self.game, self.chance, self.now = game, Random(seed), 0.0
        self.setup = game.setup(convert(options, game.options_type), self.chance)
        check_stored(self.setup, game.setup_type or game.options_type, "setup")
        self.state = game.start(self.setup)
        self.events: list[Any] = []
        self.taken: set[str] = set()
        self._tenures: list[Tenure] = []
        for seat in seats:
            self.signal(Sat(seat))

    def move(self, seat: str, move: Any) -> None:
        """`move` is of the game's `move_type`, or a dictionary as a client would send it."""
        self.signal(Moved(seat, convert(move, self.game.move_type) if isinstance(move, dict) else move))

    def signal(self, signal: Signal) -> None:
        game = self.game
        if game.result(self.state):
            raise Refusal("illegal_move", "game_over", "The game is over.")
        seats, started = game.seats(self.state), game.status(self.state).started
        signals, taken = [signal], self.taken
        match signal:
            case Sat(seat) | Moved(seat) if seat not in seats.names:
                raise Refusal("bad_message", "no_such_seat", "This game has no seat “{seat}”.", seat=seat)
            case Sat(seat):
                signals, taken = dispatch.sitting_down(seats, started, taken, seat), taken | {seat}
            case Moved(seat) | Resigned(seat) | Stood(seat) if seat not in taken and seat != seats.shared:
                raise dispatch.not_seated()
            case Stood(seat):
                signals, taken = [dispatch.standing_up(seats, started, seat)], taken - {seat}
            case Moved() | Resigned() if not dispatch.may_play(seats, started):
                raise dispatch.not_started()
        events = dispatch.respond(game, self.state, signals, self.chance, self.now)
        for event in events:
            check_stored(event, game.event_type, "event")
        self.state, self.taken = reduce(game.evolve, events, self.state), taken
        if isinstance(signal, Sat | Stood):
            self._change_hands(signal, len(events))
        self.events = [*self.events, *events]

    def _change_hands(self, signal: Sat | Stood, caused: int) -> None:
        """As in a room, the events that standing up causes belong to the player who stands."""
        seat, at = signal.seat, len(self.events) + (caused if isinstance(signal, Stood) else 0)
        self._tenures = [
            replace(each, until=at) if each.seat == seat and each.until is None else each
            for each in self._tenures
        ]
        if isinstance(signal, Sat):
            self._tenures.append(Tenure(seat, seat, False, at))

    def time_up(self) -> None:
        """Moves `now` on to the game's deadline, and tells the game."""
        deadline = self.game.deadline(self.state)
        if deadline is None:
            raise ValueError("the game has no deadline now")
        self.now = max(self.now, deadline)
        self.signal(TimeUp())
        if not self.result:
            check_deadline_moved(self.game, deadline, self.game.deadline(self.state), self.now)

    def view(self, seat: str | None = None) -> Any:
        return self.game.view(self._shown(), seat)

    def record(self, **names: str) -> str:
        """`names` has the players' names, by seat."""
        tenures = [replace(each, name=names.get(each.seat, each.name)) for each in self._tenures]
        return self.game.record(self._shown(), History(self.setup, self.events, names, tenures), None)

    def _shown(self) -> Any:
        """The state as a newly opened room has it. A stream fills in its part, but does not run."""
        streaming = self.game.streaming
        return streaming.open().restore(self.state, None) if streaming else self.state

    @property
    def result(self) -> tuple[str | None, str] | None:
        """The winner and the reason, once the game is over."""
        result = self.game.result(self.state)
        return (result.winner, result.reason) if result else None

    def replayed(self) -> Any:
        """The state that a restarted server would get from the stored bytes."""
        game = self.game
        blobs: list[Blob] = []

        def reread(values: list[Any], shape: Any) -> list[Any]:
            stored = [pack(value, blobs) for value in values]
            return list(map(unpacker(shape, blobs), stored))

        (setup,) = reread([self.setup], game.setup_type or game.options_type)
        return reduce(game.evolve, reread(self.events, game.event_type), game.start(setup))
