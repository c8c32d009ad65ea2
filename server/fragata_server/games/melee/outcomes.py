"""What each of one ship's plans does against each of another's, for thousands of pairs at once.

The two ships play as if they were alone. A pose is a square's number times four, plus a heading.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragata_shared.melee.beats import BEATS
from fragata_shared.melee.sea import PLACE, SQUARE, Sea
from fragata_shared.melee.wire import Ship

#: A plan is a row of `BEATS` indices into this.
ORDERS = ("hold", "left", "right", "forward", "fire")
HOLD, LEFT, RIGHT, FORWARD, FIRE = range(len(ORDERS))
HEADINGS = "NESW"
OUT_OF_REACH = 99

Ints = NDArray[np.intp]


class Tables(NamedTuple):
    size: int
    #: By pose and order: the next pose.
    after: Ints
    #: By pose and square: how far a shot flies to reach it.
    distance: NDArray[np.int8]
    #: By square.
    ring: Ints

    def pose(self, ship: Ship) -> int:
        col, row = PLACE[ship.square]
        return (row * self.size + col) * 4 + HEADINGS.index(ship.heading)


class Ending(NamedTuple):
    """One ship after the six beats, by the first ship's plan and the second's."""

    square: Ints
    armour: Ints


@lru_cache(maxsize=32)
def tables(sea: Sea) -> Tables:
    names = [SQUARE[col, row] for row in range(sea.size) for col in range(sea.size)]
    number = {name: index for index, name in enumerate(names)}
    after, distance = [], np.full((4 * len(names), len(names)), OUT_OF_REACH, np.int8)
    for name, square in number.items():
        for way, heading in enumerate(HEADINGS):
            pose, ahead = 4 * square + way, sea.ahead(name, heading)
            forward = 4 * number[ahead] + way if ahead and ahead not in sea.islands else pose
            after.append((pose, 4 * square + (way - 1) % 4, 4 * square + (way + 1) % 4, forward, pose))
            for lane in sea.lanes(name, heading, BEATS):
                distance[pose, [number[each] for each in lane]] = range(1, len(lane) + 1)
    return Tables(sea.size, np.array(after), distance, np.array([sea.ring(name) for name in names]))


def endings(sea: Tables, ships: tuple[Ship, Ship], plans: tuple[Ints, Ints]) -> tuple[Ending, Ending]:
    shape = (len(plans[0]), len(plans[1]))
    poses = [np.full(shape, sea.pose(ship)) for ship in ships]
    armour = [np.full(shape, ship.armour) for ship in ships]
    loaded = [np.ones(shape, bool), np.ones(shape, bool)]
    for beat in range(max(ship.build.actions for ship in ships)):
        orders = (plans[0][:, beat, None], plans[1][None, :, beat])
        goals = [
            sea.after.take(pose * len(ORDERS) + order) for pose, order in zip(poses, orders, strict=True)
        ]
        (here, there), (to_here, to_there) = ([pose >> 2 for pose in pair] for pair in (poses, goals))
        both_afloat = (armour[0] > 0) & (armour[1] > 0)
        clash = both_afloat & ((to_here == to_there) | ((to_here == there) & (to_there == here)))
        poses = [np.where(clash & (orders[n] == FORWARD), poses[n], goals[n]) for n in (0, 1)]
        rake = 1 + ((poses[0] ^ poses[1]) & 1)
        for n, ship in enumerate(ships):
            reached = sea.distance.take(poses[n] * sea.size**2 + (poses[1 - n] >> 2)) <= ship.build.range
            hit = reached & loaded[n] & both_afloat & (orders[n] == FIRE)
            armour[1 - n] = armour[1 - n] - hit * rake * ship.build.power
            loaded[n] &= ~hit
    first, second = (Ending(pose >> 2, np.maximum(left, 0)) for pose, left in zip(poses, armour, strict=True))
    return first, second
