"""What a game gives the room runtime."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from fragata_game.stream import Feed
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal

S = TypeVar("S")
E = TypeVar("E")


class Signal(Enum):
    """What happens in a room besides moves. A game may refuse any of them."""

    SAT = auto()
    STOOD = auto()
    RESIGNED = auto()
    #: In a duel, the other player is gone and this one claims the game.
    CLAIMED = auto()
    #: Sent only while the game is `startable`.
    STARTED = auto()
    #: The state's deadline has passed.
    DUE = auto()


@dataclass(frozen=True)
class History(Generic[E]):
    setup: Any
    events: Sequence[E]
    #: By seat.
    names: Mapping[str, str]


class Game(ABC, Generic[S, E]):
    """A state `S` changed only by events `E`. States are never changed in place."""

    name: ClassVar[str]
    #: msgspec types. Options and moves come from clients; the setup and events are stored for good.
    options_type: ClassVar[Any]
    move_type: ClassVar[Any]
    setup_type: ClassVar[Any]
    event_type: ClassVar[Any]
    #: A seat with no secrets and no opponent: the owner may always move for it, and may let everyone.
    shared_seat: ClassVar[str | None] = None

    #: Two rivals and at most one winner. Such a game has claims and a running score, and its watchers' chat
    #: is hidden from its players.
    duel: ClassVar[bool] = False

    def catalogue(self) -> object:
        """What a client needs in order to offer this game's options. Runs off the event loop."""
        return {}

    def setup(self, options: Any, chance: Random) -> Any:
        """What a new room stores: its options and whatever is drawn. Runs off the event loop."""
        return options

    @abstractmethod
    def start(self, setup: Any) -> S: ...

    @abstractmethod
    def decide(self, state: S, seat: str, move: Any, chance: Random, now: float) -> Sequence[E]:
        """The events of a move, or a raised `Refusal`. Not called once there is an outcome."""

    @abstractmethod
    def react(self, state: S, seat: str | None, signal: Signal, chance: Random, now: float) -> Sequence[E]:
        """Like `decide`, for a signal. `SAT` for an occupied seat means that it changes hands."""

    @abstractmethod
    def evolve(self, state: S, event: E) -> S:
        """The only thing that replay runs."""

    @abstractmethod
    def view(self, state: S, seat: str | None) -> object:
        """All that a seat, or a watcher, may know. Of another type than the state."""

    @abstractmethod
    def seats(self, state: S) -> Sequence[str]: ...

    @abstractmethod
    def started(self, state: S) -> bool: ...

    @abstractmethod
    def outcome(self, state: S) -> Result | None: ...

    @abstractmethod
    def record(self, state: S, history: History[E], form: str | None) -> str:
        """The game as plain text, with its secrets withheld. `form` picks one, if it has several."""

    def under_way(self, state: S) -> bool:
        """Whether there is a game to lose. Until then it is not rated, and it expires if it is left."""
        return self.started(state)

    def again(self, state: S) -> Any:
        """The setup of a finished game's rematch, or None if it has none."""
        return None

    def quick(self, options: Any) -> Any:
        """For a duel, the setup of a quick match, or None. Players who get the same setup are paired."""
        return None

    def answer(self, question: str, state: S, history: History[E], seat: str | None) -> object:
        """Something worked out on request, such as a review, or None for an unknown question. May be slow."""
        return None

    def slow(self, state: S) -> bool:
        """Whether `decide` may take over a millisecond, and so should run off the event loop."""
        return False

    def feed(self) -> Feed[S] | None:
        """A new feed for one room, if the game has a part that moves by itself."""
        return None

    def deadline(self, state: S) -> float | None:
        """When the room should send `DUE`, on the same clock as `now`."""
        return None

    def startable(self, state: S) -> bool:
        """Whether the game waits for someone to start it, or its next round."""
        return False

    def without(self, state: S, away: Collection[str], chance: Random, now: float) -> Sequence[E]:
        """What happens, if anything, because these seats' players are away."""
        return ()

    def awaited(self, state: S) -> Sequence[str]:
        """The seats whose move the game is waiting for."""
        return ()

    def computers(self, state: S) -> Mapping[str, str]:
        """The computer players that a new room seats: their names, by seat."""
        return {}

    def computer_move(self, name: str, view: Any, seat: str, chance: Random) -> Any:
        """An awaited computer's move, from its seat's view alone. Runs off the event loop."""
        raise NotImplementedError(f"{self.name} seats a computer but gives it no moves")


AnyGame = Game[Any, Any]


def not_started() -> Refusal:
    return Refusal("not_your_turn", "not_started", "The game has not started yet.")


def already_started() -> Refusal:
    return Refusal("illegal_move", "already_started", "The game has started: you can resign, but not stand.")


def not_your_turn() -> Refusal:
    return Refusal("not_your_turn", "not_your_turn", "It is not your turn.")
