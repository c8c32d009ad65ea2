import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_server.games.life.board import Board


@given(st.integers(1, 20), st.integers(1, 200), st.integers(0, 99))
def test_every_form_of_a_board_holds_the_same_cells(rows, cols, seed):
    cells = np.random.default_rng(seed).random((rows, cols)) < 0.4
    board = Board.blank(rows, cols).with_cells(np.argwhere(cells))
    assert np.array_equal(board.to_array(), cells)
    assert np.array_equal(board.to_array(1, 3), cells[1:3])
    assert board.packed() == np.packbits(cells, axis=1, bitorder="little").tobytes()
    assert board.cells() == [tuple(cell) for cell in np.argwhere(cells).tolist()]
    assert board.population == cells.sum()
    assert Board.from_packed(rows, cols, board.packed()) == board
    assert Board.blank(rows, cols).with_cells(board.cells(), ()) == board
    assert board.with_cells((), board.cells()) == Board.blank(rows, cols)


def test_a_seed_gives_the_same_board_for_ever():
    assert Board.random(4, 16, 0.35, 7).packed().hex() == "581cb081ab41d080"


@pytest.mark.parametrize("density", [0, 0.35, 1])
def test_density_is_the_share_of_live_cells(density):
    margin = 0.005 if 0 < density < 1 else 0
    assert abs(Board.random(700, 500, density, 1).population / 350_000 - density) <= margin


def test_padding_bits_are_not_cells():
    assert Board.from_packed(1, 3, b"\xff").population == 3
    assert Board.blank(1, 3) != Board.blank(1, 4)


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 5)])
def test_a_cell_off_the_board_is_an_error(cell):
    with pytest.raises(ValueError, match="off the 3 x 5 board"):
        Board.blank(3, 5).with_cells([cell], ())
