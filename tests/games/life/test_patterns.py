import pytest

from fragata_client.locales import catalogue
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.opening import open_board
from fragata_server.games.life.patterns import library
from fragata_server.games.life.rule import LIFE
from fragata_shared.life.wire import Options

#: The period, and the rows and columns moved in it.
REPEATS = {
    **dict.fromkeys(["block", "beehive", "loaf", "boat", "tub", "pond", "eater"], (1, 0, 0)),
    **dict.fromkeys(["blinker", "toad", "beacon", "clock"], (2, 0, 0)),
    **{f"{weight}weight-spaceship": (4, 0, 2) for weight in ("light", "middle", "heavy")},
    "pulsar": (3, 0, 0),
    "octagon": (5, 0, 0),
    "figure-eight": (8, 0, 0),
    "galaxy": (8, 0, 0),
    "tumbler": (14, 0, 0),
    "pentadecathlon": (15, 0, 0),
    "queen-bee-shuttle": (30, 0, 0),
    "glider": (4, 1, 1),
    "copperhead": (10, -1, 0),
}
GUNS = {"gosper-gun": 30, "simkin-gun": 120}
#: The generation at which it settles, its population then, and a board that its gliders do not leave.
LIFESPANS = {
    "r-pentomino": (1103, 116, 600),
    "pi-heptomino": (173, 55, 100),
    "thunderbird": (243, 46, 120),
    "diehard": (130, 0, 100),
    "acorn": (5206, 633, 2600),
}
#: Block-laying switch engines, each of which leaves 8 blocks every 288 generations.
ENGINES = {"ten-cell-growth": 1, "one-line-growth": 2}


def board_of(name, side=None):
    return open_board(Options(library=name, rows=side, cols=side), 4096, 0).board


def run(board, generations=1):
    return engine.step(board, LIFE, False, generations)


def test_every_pattern_is_tested_and_named():
    assert {pattern.id for pattern in library()} == {*REPEATS, *GUNS, *LIFESPANS, *ENGINES}
    for pattern in library():
        assert {f"pattern.{pattern.id}", f"pattern_kind.{pattern.kind}"} <= set(catalogue("en"))
        assert board_of(pattern.id).population == len(pattern.cells)


@pytest.mark.parametrize("name", REPEATS)
def test_a_pattern_has_its_period_and_speed(name):
    period, down, across = REPEATS[name]
    board = board_of(name)
    moved = [(row + down, col + across) for row, col in board.cells()]
    assert [turns for turns in range(1, period + 1) if run(board, turns).cells() == moved] == [period]


@pytest.mark.parametrize("name", GUNS)
def test_a_gun_returns_with_one_more_glider_each_period(name):
    board = board_of(name, 300)
    for shots in (1, 2, 3):
        later = run(board, shots * GUNS[name])
        assert set(board.cells()) < set(later.cells())
        assert later.population == board.population + 5 * shots


@pytest.mark.parametrize("name", LIFESPANS)
def test_a_methuselah_settles_when_it_is_known_to(name):
    lifespan, population, side = LIFESPANS[name]
    before = run(board_of(name, side), lifespan - 1)
    cells = [set(run(before, turns).cells()) for turns in range(7)]
    assert len(cells[1]) == len(cells[3]) == len(cells[5]) == population
    # Once it has settled, only its gliders differ two generations later.
    changes = [len(cells[turn] ^ cells[turn + 2]) for turn in range(5)]
    assert changes[0] != changes[2] == changes[4]
    assert changes[1] == changes[3]


@pytest.mark.parametrize("name", ENGINES)
def test_endless_growth_adds_the_same_cells_each_period(name):
    first = run(board_of(name, 1200), 1500)
    second = run(first, 288)
    assert second.population - first.population == 32 * ENGINES[name]
    assert run(second, 288).population - second.population == 32 * ENGINES[name]
