"""Which boards of a long run a room stores."""

from fragata_game import Blob
from fragata_server.games.life.events import Landmark

#: A room keeps as many landmarks as fit in these bytes, within those numbers.
_BYTES, _FEWEST, _MOST = 64_000, 3, 40


def with_landmark(
    landmarks: tuple[Landmark, ...], generation: int, cells: bytes, unpacked_size: int
) -> tuple[Landmark, ...]:
    """The new one, the one before it and the last always stay. The rest thin out with their distance."""
    marks = sorted((*landmarks, Landmark(generation, Blob(cells))), key=lambda mark: mark.generation)
    while len(marks) > max(_FEWEST, min(_MOST, _BYTES // unpacked_size)):
        at = [0, *(mark.generation for mark in marks)]
        spare = (i for i in range(1, len(marks)) if generation not in at[i : i + 2])
        del marks[min(spare, key=lambda i: (at[i + 1] - at[i - 1]) / abs(generation - at[i]) ** 0.5) - 1]
    return tuple(marks)
