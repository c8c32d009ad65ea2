"""The core of a game: a state machine with no I/O."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from fragata_game.options import (
    Analysis,
    Catalogue,
    Computers,
    History,
    Hosting,
    PlainBoard,
    Previews,
    Puzzles,
    QuietChanges,
    Ranked,
    Rematches,
    Rounds,
    SlowMoves,
    Tournaments,
)
from fragata_game.signals import Signal
from fragata_game.status import Seats, Status
from fragata_game.stream import Streaming
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal

S = TypeVar("S")
E = TypeVar("E")


class _NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Game(ABC, Generic[S, E]):
    """A state `S` that only events `E` change. One instance serves every room, so it keeps nothing of any."""

    name: ClassVar[str]
    #: msgspec types. Clients send options and moves. The setup and the events are stored for good.
    options_type: ClassVar[Any] = _NoOptions
    move_type: ClassVar[Any]
    #: None if the setup is the options.
    setup_type: ClassVar[Any] = None
    event_type: ClassVar[Any]

    plain_board: PlainBoard | None = None
    computers: Computers | None = None
    ranked: Ranked | None = None
    rematches: Rematches | None = None
    tournaments: Tournaments | None = None
    rounds: Rounds | None = None
    hosting: Hosting | None = None
    quiet_changes: QuietChanges | None = None
    analysis: Analysis | None = None
    catalogue: Catalogue | None = None
    previews: Previews | None = None
    puzzles: Puzzles | None = None
    slow_moves: SlowMoves | None = None
    streaming: Streaming | None = None

    def setup(self, options: Any, chance: Random) -> Any:
        """What a new room stores: its options, and whatever is drawn at random. It may be slow."""
        return options

    @abstractmethod
    def start(self, setup: Any) -> S:
        """The first state."""

    @abstractmethod
    def decide(self, state: S, signal: Signal, chance: Random, now: float) -> Sequence[E] | None:
        """The events that a signal causes, if any, or a raised `Refusal`. Not called after the result."""

    @abstractmethod
    def evolve(self, state: S, event: E) -> S:
        """A new state, leaving the old one as it was. A stored game is replayed with this alone."""

    @abstractmethod
    def view(self, state: S, seat: str | None) -> object:
        """All that a seat may know, or with None a watcher."""

    @abstractmethod
    def seats(self, state: S) -> Seats: ...

    @abstractmethod
    def status(self, state: S) -> Status: ...

    @abstractmethod
    def result(self, state: S) -> Result | None:
        """None until the game is over."""

    def deadline(self, state: S) -> float | None:
        """When to send `TimeUp`, on the same clock as `now`."""
        return None

    def record(self, state: S, history: History[E], form: str | None) -> str:
        """The game as text, which any watcher can fetch in mid-game. `form` picks one of several formats."""
        lines = [f"Game: {self.name}", *(f"Seat {seat}: {name}" for seat, name in history.names.items())]
        if result := self.result(state):
            lines.append(f"Result: {result.winner or 'nobody'} ({result.reason})")
        return "\n".join(lines) + "\n"


AnyGame = Game[Any, Any]


def not_your_turn() -> Refusal:
    return Refusal("not_your_turn", "not_your_turn", "It is not your turn.")
