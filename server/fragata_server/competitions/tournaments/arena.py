"""An arena: whoever is free is paired again, with those nearest in points, until the time is up."""

import math

from fragata_server.competitions.tournaments.state import Contest

#: How long those who have just met wait for someone else to be free.
REPEAT_AFTER = 10.0
#: Computers finish a game in a moment, so among themselves they play one at a time, and rest between.
COMPUTERS_REST = 5.0
#: No game begins in the last seconds, or the last tenth of a short arena: it could not end in time.
LAST_SECONDS = 20.0


def advance(contest: Contest) -> None:
    remaining = contest.remaining
    if not remaining:
        contest.finish()
    elif remaining > min(LAST_SECONDS, (contest.elapsed + remaining) / 10):
        _pair(contest)


def _pair(contest: Contest) -> None:
    fewest, most = contest.seats
    free = contest.free()
    others_are_busy = len(free) < sum(map(contest.is_active, contest.entrants)) or contest.pairings
    # People choose first, so that none of them is the one left over while a computer plays.
    for number in sorted(free, key=contest.is_computer):
        if number not in free or len(free) < fewest:
            continue
        entrant = contest.entrants[number]
        waited = contest.elapsed - entrant.free_since
        # Five at tables of four are three and two, not four and one.
        size = max(fewest, math.ceil(len(free) / math.ceil(len(free) / most)))
        opponents = _nearest(contest, number, free)[: size - 1]
        if others_are_busy and waited < REPEAT_AFTER and set(opponents) <= set(entrant.last_opponents):
            continue
        table = [number, *opponents]
        resting = entrant.last_opponents and waited < COMPUTERS_REST
        if all(map(contest.is_computer, table)) and (resting or contest.computer_pairings()):
            continue
        contest.pair(table)
        free = [each for each in free if each not in table]


def _nearest(contest: Contest, number: int, free: list[int]) -> list[int]:
    entrant = contest.entrants[number]
    points = entrant.points

    def distance(other: int) -> tuple[bool, bool, bool, int]:
        opponent = contest.entrants[other]
        repeat = other in entrant.last_opponents
        return repeat, contest.is_computer(other), other in entrant.scored, abs(opponent.points - points)

    return sorted((other for other in free if other != number), key=distance)
