import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fragata_game import Refusal
from fragata_server.games.life.board import Board
from fragata_server.games.life.plane import MEMORY, SLICE, Fate, Pattern, Run, find_fate, step, trace_back
from fragata_server.games.life.rule import Rule
from tests.support.life_engine import CONWAY, GLIDER, R_PENTOMINO, plain_step, plane_engines, rules  # noqa: F401

pytestmark = pytest.mark.usefixtures("plane_engines")

plane_rules = rules.map(lambda rule: Rule(rule.birth - {0}, rule.survive))


def finish(work):
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value


@settings(max_examples=30, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    plane_rules, st.integers(0, 99), st.integers(-40, 40), st.lists(st.integers(0, 5), min_size=1, max_size=4)
)
def test_both_engines_agree_with_the_plain_one(plane_engines, rule, seed, corner, powers):  # noqa: F811
    board, margin = Board.random(20, 45, 0.4, seed), sum(2**power for power in powers)
    cells, start = np.pad(board.to_array(), margin), Pattern.from_board(board, corner, -corner)
    tiles, hashlife = (kind(start, rule, MEMORY) for kind in plane_engines)
    for power in powers:
        for _ in range(left := 2**power):
            cells = plain_step(cells, rule, False)
        while left:
            left -= finish(tiles.advance(left))[0]
        finish(hashlife.jump(power))
        expected = np.argwhere(cells) + np.array([corner - margin, -corner - margin])
        assert np.array_equal(np.stack(tiles.pattern().coordinates(), 1), expected)
        assert hashlife.pattern() == tiles.pattern()


def test_a_glider_goes_exactly_as_far_as_it_should():
    glider = Pattern.from_cells(GLIDER)
    assert step(glider, CONWAY, 4 * 10**20) == glider.moved(10**20, 10**20)


def test_a_run_in_slices_stands_at_whole_generations():
    start = Pattern.from_cells(R_PENTOMINO)
    run, seen = Run(start, CONWAY), {}
    while not run.advance(20_000, SLICE / 100):
        seen[run.generation] = run.pattern
    assert run.pattern.population == 116
    assert len(seen) > 1
    assert all(step(start, CONWAY, generation) == seen[generation] for generation in list(seen)[:3])


def test_birth_on_zero_is_refused():
    with pytest.raises(Refusal) as refused:
        Run(Pattern.from_cells(GLIDER), Rule.parse("B03/S23"))
    assert refused.value.cause == "plane_birth_on_zero"


def test_a_pattern_that_outgrows_the_memory_stops_at_a_whole_generation():
    start, seeds = Pattern.from_board(Board.random(20, 20, 0.3, 1)), Rule.parse("Seeds")
    run = Run(start, seeds, memory=100_000)
    with pytest.raises(Refusal) as refused:
        run.advance(10**6)
    assert (refused.value.cause, refused.value.details["generation"]) == ("plane_memory", str(run.generation))
    assert run.generation > 0
    assert run.pattern == step(start, seeds, run.generation)


@pytest.mark.parametrize(
    ("cells", "fate"),
    [
        ([(0, 0), (1, 1), (2, 2)], Fate("extinct", 2, 1)),
        ([(0, 0), (0, 1), (1, 0)], Fate("still", 1, 1)),
        ([(0, 0), (0, 1), (0, 2), (1, 1)], Fate("cycle", 9, 2)),
        ([*GLIDER, (50, 0)], Fate("spaceship", 1, 4, 1, 1)),
    ],
)
def test_a_fate_is_found_and_traced_to_its_first_generation(cells, fate):
    start = Pattern.from_cells(cells)
    assert trace_back(find_fate(step(start, CONWAY, 100), CONWAY, 100), start, CONWAY) == fate


def test_ash_with_gliders_leaving_it_has_no_fate():
    assert find_fate(step(Pattern.from_cells(R_PENTOMINO), CONWAY, 1200), CONWAY) is None


@pytest.mark.parametrize(
    ("period", "down", "across", "words"),
    [
        (4, 1, 1, "c/4 se"),
        (4, 0, -2, "c/2 w"),
        (5, -2, 0, "2c/5 n"),
        (6, -2, -1, "(2,1)c/6 nw"),
        (1, 1, 0, "c s"),
    ],
)
def test_a_spaceship_has_a_speed_and_a_direction(period, down, across, words):
    fate = Fate("spaceship", 0, period, down, across)
    assert f"{fate.speed} {fate.direction}" == words


def test_a_few_turns_of_a_repetitive_pattern_do_not_go_through_all_its_tiles():
    fleet = Pattern.from_cells(GLIDER)
    for power in range(6, 13):
        fleet |= fleet.moved(2**power, 0)
        fleet |= fleet.moved(0, 2**power)
    run = Run(fleet, CONWAY)
    run.advance(12)
    assert run.pattern == fleet.moved(3, 3)
    assert run.nbytes < fleet.tiles * 128
