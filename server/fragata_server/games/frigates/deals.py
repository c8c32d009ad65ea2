"""Dealing a duel that starts even: drawn with best play, but easy to lose."""

from functools import cache
from itertools import product
from random import Random

import numpy as np

from fragata_server.games.frigates import solver
from fragata_server.games.frigates.poses import APART, POSES, endings
from fragata_server.games.frigates.solver import CELL, Side
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.frigates.sailing import SIZE, SQUARE, Rules, Ship, launch
from fragata_shared.frigates.wire import Position, Seat

#: Actions and range with which a ship can be cornered by its equal. With most others, keeping away is easy.
_CAN_BE_CORNERED = ((3, 4), (3, 5), (3, 6), (4, 2), (4, 5), (4, 6), (5, 3), (5, 5), (5, 6), (6, 3), (6, 4))
_ONE_HIT = [Side(actions, reach, 1) for actions, reach in (*_CAN_BE_CORNERED, (6, 6))]
#: Both ships of a deal are the same one of these, so neither is the better ship.
SIDES: dict[Rules, list[Side]] = {
    "classic": [*_ONE_HIT, Side(5, 5, 2), Side(5, 6, 2), Side(6, 5, 2)],
    "single-shot": [*_ONE_HIT, *(Side(actions, reach, 2) for actions, reach in _CAN_BE_CORNERED)],
}
_OPPOSITE = dict(zip("NESW", "SWNE", strict=True))
FEWEST_LOSING = 5
#: One way alone would make the first turn a puzzle.
FEWEST_HOLDING = 2


def deal(rules: Rules, chance: Random, first: Seat | None = None) -> Position:
    side = chance.choice(SIDES[rules])
    builds, poses = chance.choice(_builds(side)), starting_poses(rules, side, chance)
    places = [POSES[pose] for pose in poses]
    # The seats' names stay true: west is never the further east.
    seats: list[Seat] = ["east", "west"] if places[0] > places[1] else ["west", "east"]
    if first not in (None, seats[0]):  # half a turn of the chart changes nothing else
        seats.reverse()
        places = [(SIZE - 1 - col, SIZE - 1 - row, _OPPOSITE[heading]) for col, row, heading in places]
    ships: dict[Seat, Ship] = {}
    for seat, build, (col, row, heading) in zip(seats, builds, places, strict=True):
        ships[seat] = Ship(SQUARE[col, row], heading, build.armour, False, build)
    return Position(ships, to_move=seats[0])


@cache
def _builds(side: Side) -> list[tuple[Build, Build]]:
    """The pairs of builds in which each ship is that side against the other."""
    ships = [launch("west", b) for b in FULL_BUILDS if (b.actions, b.range) == (side.actions, side.range)]
    return [
        (one.build, other.build)
        for one, other in product(ships, repeat=2)
        if solver.side(one, other) == solver.side(other, one) == side
    ]


def starting_poses(rules: Rules, side: Side, chance: Random) -> tuple[int, int]:
    """The first mover's pose and the second's. The first can leave the second a turn as hard as its own."""
    drawn = solver.table(rules, side, side).take(CELL) == 0
    candidates = np.argwhere(drawn & drawn.T & (APART > 0))
    for first, second in map(np.ndarray.tolist, _shuffled(candidates, chance)):
        holding, share = _holding(rules, side, first, second)
        if any(0 < _holding(rules, side, second, there)[1] <= share for there in holding):
            return first, second
    raise LookupError(f"{side} has no sharp position under {rules} rules")


def _shuffled(rows: np.ndarray, chance: Random) -> np.ndarray:
    return rows[np.random.default_rng(chance.getrandbits(64)).permutation(len(rows))]


def _holding(rules: Rules, side: Side, mover: int, other: int) -> tuple[list[int], float]:
    """The poses that keep the draw, and their share of all turns. Empty if the turn is easy or can hit."""
    turns = endings(mover, other, *side, rules)
    if any(hits for _, hits in turns):
        return [], 0
    replies = solver.table(rules, side, side).take(CELL[other])
    holding = [here for here, _ in turns if replies[here] == 0]
    if len(holding) >= FEWEST_HOLDING and len(turns) - len(holding) >= max(FEWEST_LOSING, len(holding)):
        return holding, len(holding) / len(turns)
    return [], 0
