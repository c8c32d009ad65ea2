import pickle
from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from fragata_server.games.life.board import Board
from fragata_server.games.life.plane import Bounds, Pattern
from fragata_server.games.life.plane.tree import Tree, canonical
from tests.support.life_engine import GLIDER

near = st.integers(-70, 70)
anywhere = near | st.builds(
    lambda far, by: far + by, st.sampled_from([2**31, -(2**36), 2**63, -(2**70)]), near
)
cell_sets = st.sets(st.tuples(near, near), max_size=40) | st.sets(st.tuples(anywhere, anywhere), max_size=8)
few = settings(max_examples=25, deadline=None, derandomize=True)


@few
@given(cell_sets)
def test_a_pattern_holds_exactly_its_cells_however_far_apart(cells):
    pattern = Pattern.from_cells(cells)
    assert pattern.cells() == sorted(cells)
    assert pattern.population == len(cells)
    rows, cols = [row for row, _ in cells], [col for _, col in cells]
    assert pattern.bounds == ((min(rows), min(cols), max(rows), max(cols)) if cells else None)
    assert Pattern.from_bytes(pattern.to_bytes()) == pattern == pickle.loads(pickle.dumps(pattern))


@few
@given(cell_sets, cell_sets, anywhere, anywhere)
def test_edits_do_what_they_do_to_a_set(cells, others, down, across):
    pattern, dead = Pattern.from_cells(cells), sorted(cells)[::2]
    assert pattern.with_cells(others, dead) == Pattern.from_cells(cells - set(dead) | others)
    assert pattern.moved(down, across) == Pattern.from_cells((r + down, c + across) for r, c in cells)


@few
@given(cell_sets.filter(bool), st.integers(0, 20), st.integers(0, 20))
def test_a_window_shades_each_pixel_by_its_share_of_live_cells(cells, above, beside):
    pattern = Pattern.from_cells(cells)
    for zoom in (0, 1, 4, 5, 6, 9, 40, 90):
        top, left = (min(cells)[0] >> zoom) - above, (min(cells)[1] >> zoom) - beside
        expected = np.zeros((17, 45), np.uint8)
        for (row, col), count in Counter(((r >> zoom) - top, (c >> zoom) - left) for r, c in cells).items():
            if 0 <= row < 17 and 0 <= col < 45:
                expected[row, col] = -(-255 * count // 4**zoom)
        assert np.array_equal(pattern.window(top, left, 17, 45, zoom), expected)
    assert not pattern.window(2**99, -(2**99), 3, 3).any()


def test_a_board_goes_onto_the_plane_and_back():
    board = Board.random(45, 131, 0.4, 1)
    pattern = Pattern.from_board(board, -7, 2**40)
    assert pattern.cells() == [(row - 7, col + 2**40) for row, col in board.cells()]
    assert pattern.to_board(Bounds(-7, 2**40, 37, 2**40 + 130)) == board


def test_an_astronomical_pattern_is_small():
    full_leaf, full_branch = (
        np.array([[0] * 32, [2**32 - 1] * 32], np.uint32),
        np.array([[0] * 4, [1] * 4], np.int32),
    )
    solid = Pattern(canonical(Tree(full_leaf, [full_branch] * 75)))
    assert solid.population == 4**80
    assert solid.nbytes < 50_000
    assert (solid.window(1, 1, 4, 4, 50) == 255).all()


def test_stored_bytes_keep_opening():
    assert (
        Pattern.from_bytes(
            bytes.fromhex("017801636260607000620e201e68c00474000b10b30fb443b0d8cf081403005e800059")
        ).cells()
        == GLIDER
    )
