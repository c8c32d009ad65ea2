"""The squares, the islands and the storm."""

from collections.abc import Iterator

from msgspec import Struct

from fragata_shared.frigates.sailing import LEFT, RIGHT, STEP

SMALL, LARGE = 10, 14
#: A square's name by column and row, counted from 0, and the reverse.
SQUARE = {(col, row): f"{'ABCDEFGHIJKLMN'[col]}{row + 1}" for col in range(LARGE) for row in range(LARGE)}
PLACE = {name: place for place, name in SQUARE.items()}


def size_for(ships: int) -> int:
    return SMALL if ships <= 4 else LARGE


class Sea(Struct, frozen=True):
    size: int
    islands: tuple[str, ...] = ()

    def ahead(self, square: str, heading: str) -> str | None:
        """None past the edge."""
        (col, row), (across, down) = PLACE[square], STEP[heading]
        col, row = col + across, row + down
        return SQUARE[col, row] if 0 <= col < self.size and 0 <= row < self.size else None

    def lanes(self, square: str, heading: str, reach: int) -> Iterator[list[str]]:
        """The water that the guns reach, to port and then to starboard, nearest first."""
        for side in (LEFT[heading], RIGHT[heading]):
            lane, at = list[str](), self.ahead(square, side)
            while at and at not in self.islands and len(lane) < reach:
                lane.append(at)
                at = self.ahead(at, side)
            yield lane

    def ring(self, square: str) -> int:
        """Its distance from the nearest edge."""
        col, row = PLACE[square]
        return min(col, row, self.size - 1 - col, self.size - 1 - row)

    def storm(self, round: int) -> int:
        """How many rings the storm covers in that round. It closes faster on the large sea."""
        rings = (round - 1) // 3 if self.size == SMALL else min(round - 2, (round + 1) // 2)
        return min(max(0, rings), self.size // 2)
