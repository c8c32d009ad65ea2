"""The inner loop of the tile engine."""

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.life.jit import compiled
from fragata_server.games.life.plane.kernels import block
from fragata_server.games.life.plane.kernels.block import (
    BLOCK_WORK,
    GENERATION_WORK,
    WORK,
    Counts,
    Word,
    step_block,
)
from fragata_server.games.life.plane.tiles import ROW
from fragata_server.games.life.plane.tree import Leaves

#: A key beyond every tile's, which marks the end of a layer.
_END = 2**62
_TILE_WORK = 15


@compiled("i8(i8[::1], u4[:, ::1], b1[::1], i8[:, ::1], b1, i8, i8, i8, i8, i8[::1], i8)", includes=block)
def step_tiles(
    keys: Counts,
    cells: Leaves,
    changed: NDArray[np.bool_],
    layers: Counts,
    offset: bool,
    steps: int,
    generations: int,
    birth: int,
    survive: int,
    counts: Counts,
    work: int,
) -> int:
    """As `Tiles._next`, until the steps are done, or the work, or the room. Says how many were.

    `layers` has the start and end of the present layer, the one before and a spare. They take turns in the
    thirds of the arrays. The last tile of all is empty.
    """
    room, empty = len(keys) // 3 - 2, len(keys) - 1
    for step in range(steps):
        start, end, old, old_end, first = layers[0, 0], layers[0, 1], layers[1, 0], layers[1, 1], layers[2, 0]
        keys[end] = keys[old_end] = _END
        fresh, shift = old == old_end, (ROW + 1) * (offset ^ step & 1)
        # Each tile is a quarter of four blocks: four readers go through the list, one for each quarter.
        a = b = c = d = start
        new, stepped = first, 0
        while a < end:
            key = min(keys[a], keys[b] - 1, keys[c] - ROW, keys[d] - ROW - 1)
            nw, ne = a if keys[a] == key else empty, b if keys[b] == key + 1 else empty
            sw, se = c if keys[c] == key + ROW else empty, d if keys[d] == key + ROW + 1 else empty
            a, b, c, d = a + (nw != empty), b + (ne != empty), c + (sw != empty), d + (se != empty)
            key += shift
            while keys[old] < key:
                old += 1
            then = old if keys[old] == key else empty
            life = difference = np.uint32(0)
            if changed[nw] | changed[ne] | changed[sw] | changed[se]:
                step_block(cells, (nw, ne, sw, se, new), (generations, birth, survive))
                stepped += 1
                for row in range(32):
                    life |= cells[Word(new), row]
                    difference |= cells[Word(new), row] ^ cells[Word(then), row]
                changed[new] = fresh or difference != 0
            elif then != empty:
                for row in range(32):
                    life |= cells[Word(then), row]
                    cells[Word(new), row] = cells[Word(then), row]
                changed[new] = False
            else:
                continue
            keys[new] = key
            new += life != 0 or changed[new]
            if new - first > room:
                return step
        counts[WORK] += (end - start + 1) * _TILE_WORK + stepped * (
            BLOCK_WORK + generations * GENERATION_WORK
        )
        layers[2, 0], layers[1, 0], layers[1, 1] = layers[1, 0], start, end
        layers[0, 0], layers[0, 1] = first, new
        if counts[WORK] >= work:
            return step + 1
    return steps
