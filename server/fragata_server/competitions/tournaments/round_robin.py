"""A round robin. It has no rounds to wait for: two who have not met play as soon as both are free."""

import itertools

from fragata_server.competitions.tournaments.scoring import walk_over
from fragata_server.competitions.tournaments.state import Contest

#: So that they leave the workers to others.
MOST_COMPUTER_PAIRINGS = 4


def advance(contest: Contest) -> None:
    entrants, free = contest.entrants, contest.free()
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
            all(map(contest.is_computer, pair)) and contest.computer_pairings() >= MOST_COMPUTER_PAIRINGS
        ):
            contest.pair(list(pair))
            left.difference_update(pair)
    active = itertools.combinations(filter(contest.is_active, entrants), 2)
    if not contest.pairings and all(other in entrants[one].scored for one, other in active):
        _walk_over_the_paused(contest)
        contest.finish()


def _walk_over_the_paused(contest: Contest) -> None:
    """They could come back for as long as anyone else had a game to play."""
    for one, other in itertools.combinations(contest.entrants, 2):
        if other not in contest.entrants[one].scored:
            contest.pair([one, other])
            walk_over(contest, contest.pairings.pop())
