"""An arena: whoever is free is paired again, with those nearest in points, until the time is up."""

import math

from fragata_server.competitions.tournaments.state import TournamentState

#: How long those who have just met wait for someone else to be free.
REPEAT_AFTER = 10.0
#: Computers finish a game in a moment, so among themselves they play one at a time, and rest between.
COMPUTERS_REST = 5.0
#: Beside people, bots and computers meet each other at about a person's pace, or they would score hundreds.
PEOPLES_PACE = 60.0
#: No game begins in the last seconds, or the last tenth of a short arena: it could not end in time.
LAST_SECONDS = 20.0


def advance(state: TournamentState) -> None:
    remaining = state.remaining
    if not remaining:
        state.finish()
    elif remaining > min(LAST_SECONDS, (state.elapsed + remaining) / 10):
        _pair(state)


def _pair(state: TournamentState) -> None:
    fewest, most = state.seats
    free = state.free()
    others_are_busy = len(free) < sum(map(state.is_active, state.entrants)) or state.pairings
    with_people = any(state.is_person(n) and not each.missed for n, each in state.entrants.items())
    held_back = {n for n in free if with_people and _must_wait_for_a_person(state, n)}
    # People choose first, so that none of them is the one left over while a computer plays.
    for number in sorted(free, key=lambda n: (state.is_computer(n), not state.is_person(n))):
        if not state.is_person(number) and not any(map(state.is_person, free)):
            free = [each for each in free if each not in held_back]
        if number not in free or len(free) < fewest:
            continue
        entrant = state.entrants[number]
        waited = state.elapsed - entrant.free_since
        # Five at tables of four are three and two, not four and one.
        size = max(fewest, math.ceil(len(free) / math.ceil(len(free) / most)))
        opponents = _nearest(state, number, free)[: size - 1]
        if others_are_busy and waited < REPEAT_AFTER and set(opponents) <= set(entrant.last_opponents):
            continue
        table = [number, *opponents]
        if held_back.intersection(table) and not any(map(state.is_person, table)):
            continue
        resting = entrant.last_opponents and waited < COMPUTERS_REST
        if all(map(state.is_computer, table)) and (resting or state.computer_pairings()):
            continue
        state.pair(table)
        free = [each for each in free if each not in table]


def _must_wait_for_a_person(state: TournamentState, number: int) -> bool:
    """Whether this is a bot or a computer that has played too lately to meet another such."""
    entrant = state.entrants[number]
    waited = state.elapsed - entrant.free_since
    return not state.is_person(number) and bool(entrant.last_opponents) and waited < PEOPLES_PACE


def _nearest(state: TournamentState, number: int, free: list[int]) -> list[int]:
    entrant = state.entrants[number]
    points = entrant.points

    def distance(other: int) -> tuple[bool, bool, bool, bool, int]:
        opponent = state.entrants[other]
        repeat = other in entrant.last_opponents
        kind = state.is_computer(other), not state.is_person(other)
        return repeat, *kind, other in entrant.scored, abs(opponent.points - points)

    return sorted((other for other in free if other != number), key=distance)
