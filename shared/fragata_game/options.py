"""What a game may opt into. Each goes in the attribute of `Game` that has its name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from fragata_game.signals import Signal
from fragata_shared.board import Board

E = TypeVar("E")


@dataclass(frozen=True)
class Tenure:
    """One person's, or one computer's, time in a seat."""

    seat: str
    name: str
    computer: bool
    #: Places in `History.events`: the first that is theirs, and the first that is not. None if they stayed.
    since: int
    until: int | None = None


@dataclass(frozen=True)
class History(Generic[E]):
    """All that has happened in a room, secrets included."""

    setup: Any
    events: Sequence[E]
    #: By seat, of those who sit there now.
    names: Mapping[str, str]
    #: In the order in which they began.
    tenures: Sequence[Tenure] = ()

    def holder_at(self, seat: str, place: int) -> Tenure | None:
        """Who had the seat at `events[place]`."""
        for tenure in self.tenures:
            if (
                tenure.seat == seat
                and tenure.since <= place
                and (tenure.until is None or place < tenure.until)
            ):
                return tenure
        return None


@dataclass(frozen=True)
class PlainBoard:
    """A board that every client can draw, with no code of the game's."""

    #: `(view, seat)`. It is given a view and not the state, so it cannot leak a secret.
    describe: Callable[[Any, str | None], Board]


@dataclass(frozen=True)
class Computers:
    """Computer players."""

    #: `(state)`: those that a new room seats, as names by seat.
    seated: Callable[[Any], Mapping[str, str]]
    #: `(name, view, seat, chance)`: the move of a computer whose seat is awaited. It may be slow.
    move: Callable[[str, Any, str, Random], Any]
    #: A room's options, as a client would send them, for the clients' "Play the computer".
    options: Mapping[str, Any] | None = None
    #: Those that can enter a tournament, weakest first. Each must be able to play any seat.
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Ranked:
    """Quick match, ratings and a leaderboard."""

    #: `(options)`: the options, or the setup, of a quick match. Players who get the same are paired.
    setup: Callable[[Any], Any]
    #: `(setup)`: options that give this setup, shown to everyone while someone waits for it.
    #: A game without a `setup_type` needs none: its setup is its options.
    options: Callable[[Any], Any] | None = None


@dataclass(frozen=True)
class Rematches:
    #: `(state)`: the options, or the setup, of a finished game's rematch.
    setup: Callable[[Any], Any]
    #: Whether every player must ask. If not, the owner or any player may, and the absent are left out.
    #: A `table` always leaves the absent out, and an owner with no seat there may decide for everyone.
    unanimous: bool = True
    #: Whether each seat's wins are counted from game to game.
    series: bool = True
    #: At a `table`, `(what setup gave, count)`: the same with at least that many seats, if the game can.
    with_seats: Callable[[Any, int], Any] | None = None
    #: Other rematches that may be asked for by name. Each is like `setup`, and may raise a `Refusal`.
    #: Only for a game that is not `unanimous`.
    variants: Mapping[str, Callable[[Any], Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Tournaments:
    """How a tournament's games differ from others. Any duel or table can have tournaments without this."""

    #: `(options, computers)`: one game's options or setup. `computers` has a name or None for each seat.
    setup: Callable[[Any, Sequence[str | None]], Any]
    #: The largest table of an arena, if the game can seat more than two.
    most: int = 2


@dataclass(frozen=True)
class Rounds:
    """A game that waits for a person to start it, or to start its next round."""

    #: `(state)`: whether it is waiting for that now.
    startable: Callable[[Any], bool]


@dataclass(frozen=True)
class Hosting:
    """Lets a party's owner end the game, which sends `Stopped`, or skip part of it, which sends `Skipped`."""

    #: `(state)`: whether there is something to skip now.
    skippable: Callable[[Any], bool]
    #: `(state)`: whether only the owner starts rounds even while seated. An owner with no seat always does.
    while_playing: Callable[[Any], bool] = lambda _state: False
    #: The formats of the record that only the owner is given.
    records: frozenset[str] = frozenset()


@dataclass(frozen=True)
class QuietChanges:
    """Spares a crowd of players the changes that do not concern them."""

    #: `(state before, state after)`: whether only the player who made this change needs it at once. Watchers
    #: get it within a moment, and the other players with the next change that is not quiet.
    when: Callable[[Any, Any], bool]


@dataclass(frozen=True)
class Analysis:
    """Answers that are worked out on request, such as a review or a hint. They may be slow."""

    #: By question: `(state, history, the asker's seat)`.
    answers: Mapping[str, Callable[[Any, History[Any], str | None], object]]


@dataclass(frozen=True)
class Catalogue:
    """What this server offers for the game, such as its word lists: the answer of `GET /api/games/NAME`."""

    describe: Callable[[], object]


@dataclass(frozen=True)
class Previews:
    """What a room with some options would be like, without making it: `POST /api/games/NAME/preview`."""

    #: `(options)`: the answer, or a raised `Refusal`. It may be slow.
    describe: Callable[[Any], object]


@dataclass(frozen=True)
class Puzzles:
    """Problems for one player, who needs no room: a course, and one for each day."""

    #: The names of the course's puzzles, in order. They are stored with whoever solves them.
    course: Sequence[str]
    #: The msgspec type of a move.
    move_type: Any
    #: `(name)`: that puzzle of the course, or that of a date such as `2027-01-31`, always the same. It may
    #: be slow: the server keeps it for all players, and sends it to none.
    pose: Callable[[str], Any]
    #: `(puzzle, moves)`: the view after all the player's moves so far, and whether they solve it. Be quick.
    attempt: Callable[[Any, Sequence[Any]], tuple[object, bool]]
    #: `(puzzle, moves)`: help with the next move. Be quick.
    hint: Callable[[Any, Sequence[Any]], object]


@dataclass(frozen=True)
class SlowMoves:
    """Keeps the other rooms from waiting while this game decides."""

    #: `(state, signal)`: whether `decide` may take over a millisecond.
    when: Callable[[Any, Signal], bool]
