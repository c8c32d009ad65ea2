"""A sea as tables, since a bot tries hundreds of orders in each turn.

A square is `y * size + x`, and a pose is `4 * square + heading`.
"""

from functools import cache, lru_cache

from fragata_shared.frigates.sailing import STEP
from fragata_shared.melee.sea import PLACE

HEADINGS = "NESW"


def turned(pose: int, quarters: int) -> int:
    """Clockwise."""
    return pose & ~3 | (pose + quarters) & 3


class Waters:
    def __init__(self, size: int, islands: tuple[str, ...]) -> None:
        self.size, self.islands = size, tuple(PLACE[square] for square in islands)
        water = {(x, y) for x in range(size) for y in range(size)}.difference(self.islands)
        #: By pose, the pose one square ahead, or None at the edge or an island.
        self.ahead = [
            self.pose(x + across, y + down, heading) if (x + across, y + down) in water else None
            for y in range(size)
            for x in range(size)
            for heading in HEADINGS
            for across, down in [STEP[heading]]
        ]
        self.lanes, self.threatened = cache(self._lanes), cache(self._threatened)

    def pose(self, x: int, y: int, heading: str) -> int:
        return 4 * (y * self.size + x) + HEADINGS.index(heading)

    def _lanes(self, pose: int, reach: int) -> tuple[list[int], list[int]]:
        """The squares that the guns reach on each side, nearest first."""
        lanes: tuple[list[int], list[int]] = [], []
        for lane, side in zip(lanes, (-1, 1), strict=True):
            at = self.ahead[turned(pose, side)]
            while at is not None and len(lane) < reach:
                lane.append(at // 4)
                at = self.ahead[at]
        return lanes

    def _threatened(self, pose: int, actions: int, reach: int) -> frozenset[int]:
        """The squares that a ship alone could fire on within its actions.

        The target is never in the way: from the square before it, a turn brings the guns to bear sooner.
        """
        poses = {pose}
        for _ in range(actions - 1):
            nexts = ((turned(each, -1), turned(each, 1), self.ahead[each]) for each in poses)
            poses = poses.union(each for three in nexts for each in three if each is not None)
        return frozenset(square for each in poses for lane in self.lanes(each, reach) for square in lane)


@lru_cache(maxsize=4)
def waters(size: int, islands: tuple[str, ...] = ()) -> Waters:
    return Waters(size, islands)
