"""Where the ships start, and islands that favour none of them."""

from collections.abc import Callable
from random import Random

from fragata_shared.melee.sea import PLACE, SMALL, SQUARE, Sea, size_for
from fragata_shared.melee.wire import Start

#: Evenly round the edge and heading inwards. Two on one edge are seven squares apart, which no gun reaches.
_STARTS = {
    2: "A5 J6",
    3: "A5 H1 H10",
    4: "A5 F1 J6 E10",
    5: "A7 E1 N2 N13 E14",
    6: "A7 C1 L1 N8 L14 C14",
    7: "A7 B1 J1 N4 N11 J14 B14",
    8: "A4 D1 K1 N4 N11 K14 D14 A11",
}
#: Where no symmetry makes all starts alike, the fairest of this many draws is kept.
DRAWS = 20

Place = tuple[int, int]


def starts(ships: int) -> tuple[Start, ...]:
    last = size_for(ships) - 1

    def inwards(col: int, row: int) -> str:
        return "E" if col == 0 else "W" if col == last else "S" if row == 0 else "N"

    return tuple(Start(square, inwards(*PLACE[square])) for square in _STARTS[ships].split())


def draw_islands(ships: int, chance: Random) -> tuple[str, ...]:
    sea, origins = Sea(size_for(ships)), starts(ships)
    barred = {square for start in origins for square in _straight_ahead(sea, start)}
    free = {
        square
        for square, (col, row) in PLACE.items()
        if max(col, row) < sea.size and 0 < sea.ring(square) < sea.size // 2 - 1 and square not in barred
    }
    images = _symmetry(ships, sea.size - 1)
    groups = sorted({tuple(sorted({SQUARE[image] for image in images(PLACE[square])})) for square in free})
    groups = [group for group in groups if free.issuperset(group)]
    wanted, drawn = 4 if sea.size == SMALL else 8, list[tuple[str, ...]]()
    while True:
        islands: tuple[str, ...] = ()
        for group in chance.sample(groups, len(groups)):
            islands += group if len(islands) + len(group) <= wanted else ()
        if len(islands) == wanted:
            drawn.append(tuple(sorted(islands)))
        if len(drawn) == DRAWS:
            drawn.remove(fairest := min(drawn, key=lambda each: _unfairness(each, origins)))
            if _all_water_connects(Sea(sea.size, fairest)):
                return fairest


def _symmetry(ships: int, last: int) -> Callable[[Place], list[Place]]:
    """A square's images under the turns and mirrors that carry each start to the others."""

    def images(place: Place) -> list[Place]:
        col, row = place
        found = [place] if ships % 2 else [place, (last - col, last - row)]
        if ships % 4 == 0:
            found += [(last - row, col) for col, row in found]
        return found + [(row, col) for col, row in found] if ships == 8 else found

    return images


def _straight_ahead(sea: Sea, start: Start) -> list[str]:
    squares = [start.square]
    while ahead := sea.ahead(squares[-1], start.heading):
        squares.append(ahead)
    return squares


def _all_water_connects(sea: Sea) -> bool:
    found, queue = {"A1"}, ["A1"]
    for square in queue:
        beside = {sea.ahead(square, heading) for heading in "NESW"}
        queue += (new := [each for each in beside if each and each not in found and each not in sea.islands])
        found.update(new)
    return len(found) == sea.size**2 - len(sea.islands)


def _unfairness(islands: tuple[str, ...], origins: tuple[Start, ...]) -> float:
    """How much more cover the best start has near it than the worst."""

    def cover(start: Start) -> float:
        col, row = PLACE[start.square]
        return sum(1 / (abs(col - x) + abs(row - y)) for x, y in map(PLACE.__getitem__, islands))

    covers = list(map(cover, origins))
    return round(max(covers) - min(covers), 6)
