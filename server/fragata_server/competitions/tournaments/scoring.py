"""Counting a game, and the standings that follow."""

from collections.abc import Mapping
from typing import NamedTuple

from fragata_server.competitions.tournaments.state import DRAW, LOSS, WIN, Pairing, TournamentState
from fragata_server.rooms.model.listing import Listing
from fragata_shared.tournaments import TournamentGame

KEPT_GAMES = 200


class Finished(NamedTuple):
    """A game that is over."""

    listing: Listing
    #: The players who sent it any command.
    took_part: list[str]


def count_game(state: TournamentState, pairing: Pairing, finished: Finished) -> None:
    """Scores the pairing's present game, and pauses whoever was not there for it."""
    result, numbers = finished.listing.result, tuple(pairing.entrants)
    assert result and pairing.room
    seats = dict(zip(numbers, finished.listing.seats, strict=True))
    ranks = result.ranks or {}
    last = max(ranks.values(), default=0) + 1
    places = {number: ranks.get(seat, last) for number, seat in seats.items()}
    abandoned = result.reason == "abandoned"
    # A room that the host closed has no ranks, and one that everybody left is no draw.
    void = (abandoned and result.winner is None) or not (ranks or result.reason == "too_long")
    points = dict.fromkeys(numbers, LOSS) if void else score(state, pairing, places)
    for number in filter(state.entrants.__contains__, numbers):
        entrant, closed = state.entrants[number], void and not abandoned
        if void and abandoned:
            entrant.add(LOSS)
        if (player := entrant.holder.player) and points[number] != WIN and not closed:
            entrant.missed |= abandoned or player not in finished.took_part
            entrant.paused |= entrant.missed
    game = TournamentGame(pairing.room, "over", numbers, tuple(points.values()))
    state.recent = [game, *state.recent[: KEPT_GAMES - 1]]
    state.played += 1
    next_game(pairing)


def next_game(pairing: Pairing) -> None:
    """The seats rotate, so the first move does."""
    pairing.played, pairing.room = pairing.played + 1, None
    pairing.entrants = [*pairing.entrants[1:], pairing.entrants[0]]


def score(state: TournamentState, pairing: Pairing, places: Mapping[int, int]) -> dict[int, int]:
    """First place alone is a win, and a shared one a draw. Returns each one's points."""
    best = min(places.values())
    top = WIN if list(places.values()).count(best) == 1 else DRAW
    points = {number: top if place == best else LOSS for number, place in places.items()}
    for number, place in places.items():
        pairing.points[number] += points[number]
        if entrant := state.entrants.get(number):
            entrant.add(points[number])
            for other in places.keys() - {number}:
                taken = WIN if place < places[other] else DRAW if place == places[other] else LOSS
                entrant.scored[other] = entrant.scored.get(other, 0) + taken
    return points


def walk_over(state: TournamentState, pairing: Pairing) -> None:
    """Those who are not active lose the pairing's remaining games, with no room."""
    places = {number: 1 if state.is_active(number) else 2 for number in pairing.entrants}
    while pairing.played < pairing.games:
        if 1 in places.values():
            score(state, pairing, places)
        next_game(pairing)


class Place(NamedTuple):
    entrant: int
    rank: int
    tiebreak: int


def places(state: TournamentState) -> list[Place]:
    """By the round reached in a knockout, and otherwise by points, Sonneborn–Berger score and wins."""
    entrants = state.entrants
    points = {number: entrant.points for number, entrant in entrants.items()}
    tiebreaks = {
        number: sum(taken * points.get(other, 0) for other, taken in entrant.scored.items())
        for number, entrant in entrants.items()
    }
    merits: dict[int, tuple[int, ...]] = {n: (points[n], tiebreaks[n], entrants[n].won) for n in entrants}
    if state.bracket:
        reached = dict.fromkeys([None, *entrants], 0)
        for depth, ties in enumerate(state.bracket, 1):
            reached |= {tie.winner: depth for tie in ties}
        still_in = {n for ties in state.bracket for tie in ties if not tie.over for n in tie.entrants}
        merits = {number: (reached[number], number in still_in) for number in entrants}
    ordered = sorted(entrants, key=lambda number: (merits[number], points[number]), reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    return [Place(n, ranks.setdefault(merits[n], at), tiebreaks[n]) for at, n in enumerate(ordered, 1)]
