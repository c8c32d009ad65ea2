"""The sea in numbers: a ship's square and heading as one of 400 poses, and where a turn can take it."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from fragata_shared.frigates.sailing import LEFT, PLACE, RIGHT, SIZE, STEP, Rules, Ship

Orders = tuple[str, ...]

#: Column, row and heading.
POSES = list(product(range(SIZE), range(SIZE), STEP))
_NUMBER = {place: number for number, place in enumerate(POSES)}
#: The pose after each order that moves a ship. At the edge, forward goes nowhere.
MOVES = {
    "forward": [
        _NUMBER.get((col + STEP[way][0], row + STEP[way][1], way), number)
        for number, (col, row, way) in enumerate(POSES)
    ],
    "left": [_NUMBER[col, row, LEFT[way]] for col, row, way in POSES],
    "right": [_NUMBER[col, row, RIGHT[way]] for col, row, way in POSES],
}

_cols, _rows, _ways = (np.array(part) for part in zip(*POSES, strict=True))
_across, _down = (np.abs(part[:, None] - part).astype(np.uint8) for part in (_cols, _rows))
#: By a ship's pose and its enemy's: the squares between them, along rows and columns.
APART = _across + _down
#: Likewise, but more than any range unless the enemy is directly to port or starboard.
ABEAM = np.where((np.where(np.isin(_ways, ("N", "S"))[:, None], _down, _across) == 0), APART, SIZE)


def pose(ship: Ship) -> int:
    return _NUMBER[*PLACE[ship.square], ship.heading]


def symmetries() -> Iterator[list[int]]:
    """What each of the board's four rotations, and their mirror images, does to the poses."""
    turned = POSES
    for _ in range(4):
        yield [_NUMBER[each] for each in turned]
        yield [_NUMBER[SIZE - 1 - col, row, {"E": "W", "W": "E"}.get(way, way)] for col, row, way in turned]
        turned = [(SIZE - 1 - row, col, RIGHT[way]) for col, row, way in turned]


def endings(
    start: int, enemy: int, actions: int, reach: int, most_hits: int, rules: Rules
) -> dict[tuple[int, int], Orders]:
    """Every pose and number of hits with which a turn can end, and the fewest orders that get there."""
    apart, abeam = APART[enemy].tolist(), ABEAM[:, enemy].tolist()
    found: dict[tuple[int, int], Orders] = {(start, 0): ()}
    queue = [(start, 0)]
    for here, hits in queue:
        orders = found[here, hits]
        if len(orders) == actions or hits == (most_hits if rules == "classic" else 1):
            continue
        steps = [("fire", (here, hits + 1))] if abeam[here] <= reach else []
        steps += [(order, (after[here], hits)) for order, after in MOVES.items() if apart[after[here]]]
        for order, end in steps:
            if end not in found:
                found[end] = (*orders, order)
                queue.append(end)
    return found
