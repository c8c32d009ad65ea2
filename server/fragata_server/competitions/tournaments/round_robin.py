"""A round robin. It has no rounds to wait for: two who have not met play as soon as both are free."""

import itertools

from fragata_server.competitions.tournaments.scoring import walk_over
from fragata_server.competitions.tournaments.state import TournamentState

#: So that they leave the workers to others.
MOST_COMPUTER_PAIRINGS = 4


def advance(state: TournamentState) -> None:
    entrants, free = state.entrants, state.free()
    places = {number: place for place, number in enumerate(entrants)}
    rounds = len(entrants) - 1 + len(entrants) % 2

    def round_of(one: int, other: int) -> int:
        """By the circle method, so that everyone has an opponent if all the games end together."""
        low, high = sorted((places[one], places[other]))
        return (low + (low if high == rounds else high)) % rounds

    unmet = [pair for pair in itertools.combinations(free, 2) if pair[1] not in entrants[pair[0]].scored]
    left = set(free)
    for pair in sorted(unmet, key=lambda pair: round_of(*pair)):
        if left.issuperset(pair) and not (
            all(map(state.is_computer, pair)) and state.computer_pairings() >= MOST_COMPUTER_PAIRINGS
        ):
            state.pair(list(pair))
            left.difference_update(pair)
    active = itertools.combinations(filter(state.is_active, entrants), 2)
    if not state.pairings and all(other in entrants[one].scored for one, other in active):
        _walk_over_the_paused(state)
        state.finish()


def _walk_over_the_paused(state: TournamentState) -> None:
    """They could come back for as long as anyone else had a game to play."""
    for one, other in itertools.combinations(state.entrants, 2):
        if other not in state.entrants[one].scored:
            state.pair([one, other])
            walk_over(state, state.pairings.pop())
