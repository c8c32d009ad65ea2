import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded.cycles import ForwardRun
from fragata_server.games.life.bounded.timeline import Timeline
from fragata_server.games.life.era import Change
from fragata_server.games.life.rule import Rule
from tests.support.life_engine import CONWAY, GLIDER, plain_step, rules, stepper  # noqa: F401

pytestmark = pytest.mark.usefixtures("stepper")


def first_difference(board, rule, turns):
    """From a board with room all round."""
    cells = board.to_array()
    for generation in range(1, turns + 1):
        wider = plain_step(np.pad(cells, 2), rule, False)
        cells = wider[2:-2, 2:-2]
        if wider.sum() > cells.sum():
            return generation
    return None


@settings(max_examples=80, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    rules,
    st.sampled_from([1, 2, 9, 30]),
    st.sampled_from([1, 9, 64, 65, 128]),
    st.randoms(use_true_random=True),
)
def test_a_run_knows_when_the_edge_first_kept_a_cell_from_being_born(rule, rows, cols, random):
    top, left = random.randrange(rows), random.choice([0, 3, 61, cols - 6, cols - 3])
    cells = {((top + random.randrange(4)) % rows, (left + random.randrange(4)) % cols) for _ in range(8)}
    board = Board.blank(rows, cols).with_cells(cells)
    for run in (Timeline(board, rule, False), ForwardRun(board, rule, False)):
        run.seek(40)
        assert run.reached_edge == first_difference(board, rule, 40)


def test_it_follows_the_timeline_back_and_forth_and_outlasts_a_restart():
    board = Board.blank(10, 10).with_cells(GLIDER)
    timeline, first = Timeline(board, CONWAY, False), first_difference(board, CONWAY, 99)
    for generation, expected in ((99, first), (first - 1, None), (first, first)):
        timeline.seek(generation)
        assert timeline.reached_edge == expected
    restarted = Timeline(board, CONWAY, False)
    restarted.recall(timeline.outline())
    restarted.adopt(first, timeline.board)
    assert restarted.reached_edge == first
    timeline.rewrite([Change(5, rule=Rule.parse("B/S23"))])
    timeline.seek(99)
    assert timeline.reached_edge is None


def test_a_wrapped_board_has_no_edge():
    timeline = Timeline(Board.random(9, 9, 0.5, 1), CONWAY, True)
    timeline.seek(20)
    assert timeline.reached_edge is None
