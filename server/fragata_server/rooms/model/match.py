"""A room at one moment: its seating, its game's state, and the summary that everything else reads."""

from typing import Any, NamedTuple, Self

from msgspec import Struct, convert, structs

from fragata_game.game import AnyGame
from fragata_game.status import Seats
from fragata_server.rooms.model.events import Change
from fragata_server.rooms.model.seating import Seating
from fragata_shared.messages import Result, Status


class Summary(Struct, frozen=True, gc=False):
    """Worked out once for each change, so that nothing else needs to ask the game."""

    seats: Seats
    status: Status
    #: Whether there is, or was, a game to lose.
    under_way: bool
    result: Result | None = None
    can_rematch: bool = False
    awaited: tuple[str, ...] = ()
    deadline: float | None = None
    startable: bool = False
    skippable: bool = False
    #: Whether an owner who has a seat sets the pace, as one with none does.
    playing_host: bool = False


class Rated(NamedTuple):
    """The end of a game that counts for the ratings."""

    game: str
    #: By player.
    ranks: dict[str, int]


class Match(Struct, frozen=True, gc=False):
    game: AnyGame
    seating: Seating
    state: Any
    summary: Summary

    @classmethod
    def of(cls, game: AnyGame, seating: Seating, state: Any) -> Self:
        return cls(game, seating, state, _summarise(game, seating, state))

    def evolve(self, change: Change[Any]) -> tuple[Seating, Any]:
        return evolve(self.game, self.seating, self.state, change)

    @property
    def started(self) -> bool:
        return self.summary.status != "waiting"

    @property
    def scores(self) -> dict[str, int] | None:
        """The wins in a series of rematches, this game included, by `Holder.key`."""
        seating, result, rematches = self.seating, self.summary.result, self.game.rematches
        scores = dict(seating.scores or {})
        if not (result and rematches and rematches.series) or seating.tournament:
            return None if seating.wins is None else scores
        if result.winner in seating.holders:
            winner = seating.holders[result.winner].key(result.winner)
            scores[winner] = scores.get(winner, 0) + 1
        return scores

    @property
    def wins(self) -> dict[str, int] | None:
        """The scores of those who are seated now, by seat."""
        if (scores := self.scores) is None:
            return None
        seated = {seat: scores.get(holder.key(seat), 0) for seat, holder in self.seating.holders.items()}
        return {seat: seated.get(seat, 0) for seat in self.summary.seats.names}

    def rated(self) -> Rated | None:
        result, seating = self.summary.result, self.seating
        if not (seating.rated and result and result.ranks and self.summary.under_way):
            return None
        last = max(result.ranks.values()) + 1
        ranks = {
            each.player: result.ranks.get(seat, last) for seat, each in seating.holders.items() if each.player
        }
        return Rated(self.game.name, ranks) if len(ranks) > 1 else None

    def listed_like(self, other: "Match") -> bool:
        """Whether the two have the same listing, and the same seats in a state."""
        one, two = self.summary, other.summary
        same = (one.status, one.under_way, one.seats) == (two.status, two.under_way, two.seats)
        return same and self.seating is other.seating


def evolve(game: AnyGame, seating: Seating, state: Any, change: Change[Any]) -> tuple[Seating, Any]:
    for room_event in change.room:
        seating = seating.evolve(room_event)
    for event in change.game:
        state = game.evolve(state, event)
    return seating, state


def _summarise(game: AnyGame, seating: Seating, state: Any) -> Summary:
    """Much of it is stored where the lobby reads it, so a game's wrong types must fail here."""
    seats, status = game.seats(state), game.status(state)
    under_way = bool(status.started) and not status.preparing
    if seating.closed:
        return Summary(seats, "over", under_way, Result(None, seating.closed))
    playing_host = game.hosting is not None and bool(game.hosting.while_playing(state))
    if result := game.result(state):
        result = convert(structs.asdict(result), Result)
        if seats.rivals and result.ranks is None:
            ranks = {seat: 1 if result.winner in (None, seat) else 2 for seat in seating.holders}
            result = Result(result.winner, result.reason, ranks)
        can_rematch = game.rematches is not None and not seating.tournament
        return Summary(seats, "over", under_way, result, can_rematch, playing_host=playing_host)
    deadline = game.deadline(state)
    return Summary(
        seats,
        "playing" if status.started else "waiting",
        under_way,
        awaited=tuple(status.awaited),
        deadline=None if deadline is None else float(deadline),
        startable=game.rounds is not None and bool(game.rounds.startable(state)),
        skippable=game.hosting is not None and bool(game.hosting.skippable(state)),
        playing_host=playing_host,
    )
