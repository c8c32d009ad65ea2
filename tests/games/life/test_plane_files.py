import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fragata_game import Refusal
from fragata_server.games.life import formats
from fragata_server.games.life.board import Board
from fragata_server.games.life.opening import open_board, open_plane
from fragata_server.games.life.plane import Pattern
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Options
from tests.support.life_engine import CONWAY, GLIDER

HIGHLIFE = Rule.parse("HighLife")
places = st.integers(-40, 40) | st.integers(-(4 * 10**8), 4 * 10**8)


def read(text, **limits):
    return open_plane(Options(pattern=text), 100, 0, **limits)


def write(pattern, form, rule=CONWAY):
    return "".join(formats.plane_pieces(pattern, rule, form))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.sets(st.tuples(places, places), max_size=20), st.booleans())
def test_what_is_written_opens_at_the_same_coordinates(cells, soup):
    pattern = Pattern.from_cells(cells) | Pattern.from_board(Board.random(40, 70, soup / 2, 1), -9, -33)
    for form in ("rle", "mc"):
        assert read(write(pattern, form, HIGHLIFE))[:2] == (pattern, HIGHLIFE)


def test_only_a_macrocell_holds_a_pattern_that_is_far_out():
    pattern = Pattern.from_cells([*GLIDER, (10**25, -(10**25))])
    assert read(write(pattern, "mc")).pattern == pattern
    assert read(f"#Life 1.06\n{-(10**25)} {10**25}").pattern.cells() == [(10**25, -(10**25))]
    for form in ("rle", "cells", "grid"):
        with pytest.raises(Refusal, match="save it as a macrocell"):
            write(pattern, form)


def test_a_macrocell_is_not_expanded():
    text = "[M2]\n*$\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 60))
    assert read(text).pattern.population == 4**59


@pytest.mark.parametrize("body", ["999999999o!", "o$" * 9000 + "!", "o99b" * 3000 + "!"], ids=len)
def test_a_file_that_needs_too_much_memory_is_refused(body):
    with pytest.raises(Refusal, match="Line 2: the pattern needs more than 1 MB"):
        read("x = 1, y = 1\n" + body, memory=1 << 20)


@pytest.mark.parametrize("wrap", [False, True])
def test_a_board_saved_as_a_macrocell_opens_as_it_was(wrap):
    board = Board.blank(21, 70).with_cells([*GLIDER, (9, 9)])
    text = formats.write(board, HIGHLIFE, wrap, "mc")
    assert open_board(Options(pattern=text), 100, 0) == (board, HIGHLIFE, wrap)
