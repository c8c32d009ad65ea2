"""A rectangle of cells: its outline, and where its cells go when it is turned or flipped."""

from collections.abc import Iterable

from textual.geometry import Region

from fragata_shared.life.wire import Cell


def between(one: Cell, other: Cell) -> Region:
    (top, bottom), (left, right) = map(sorted, zip(one, other, strict=True))
    return Region(left, top, right - left + 1, bottom - top + 1)


def outline(region: Region, view: Region, step: int) -> set[Cell]:
    """A cell in every `step` of its sides, in view or near it."""
    near = region.intersection(view.grow((view.height, view.width) * 2))
    rows, cols = range(near.y, near.bottom, step), range(near.x, near.right, step)
    across = {(row, col) for row in (region.y, region.bottom - 1) for col in cols}
    return across | {(row, col) for row in rows for col in (region.x, region.right - 1)}


def from_middle(cells: list[Cell]) -> list[Cell]:
    if not cells:
        return []
    down, across = ((min(side) + max(side)) // 2 for side in zip(*cells, strict=True))
    return [(row - down, col - across) for row, col in cells]


def turned(region: Region, cells: Iterable[Cell]) -> list[Cell]:
    """A quarter turn clockwise. The middle is rounded towards zero, so that four turns come back."""
    longer = region.height - region.width
    shift = abs(longer) // 2 * (1 if longer > 0 else -1)
    top, right = region.y + shift, region.x - shift + region.height - 1
    return [(top + col - region.x, right - (row - region.y)) for row, col in cells]


def flipped(region: Region, cells: Iterable[Cell]) -> list[Cell]:
    return [(row, region.x + region.right - 1 - col) for row, col in cells]
