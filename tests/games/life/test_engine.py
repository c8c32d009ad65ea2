import importlib
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine, strips
from fragata_server.games.life.rule import Rule
from tests.faults.scale import sized
from tests.support.life_engine import CONWAY, GLIDER, plain_step, rules, stepper  # noqa: F401

widths = st.sampled_from([1, 2, 63, 64, 65, 127, 128, 129]) | st.integers(1, 330)


@pytest.mark.usefixtures("stepper")
@settings(max_examples=sized(100, 250))
@given(
    st.integers(1, 40), widths, st.sampled_from([0, 0.02, 0.35, 0.9]), rules, st.booleans(), st.integers(0, 9)
)
def test_any_rule_size_and_edges_step_as_the_plain_stepper_does(rows, cols, density, rule, wrap, generations):
    board = Board.random(rows, cols, density, rows * cols)
    cells = board.to_array()
    for _ in range(generations):
        cells = plain_step(cells, rule, wrap)
    stepped = engine.step(board, rule, wrap, generations)
    assert np.array_equal(stepped.to_array(), cells)
    assert stepped.population == cells.sum()  # nothing lives in the padding


@pytest.mark.usefixtures("stepper")
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("rule", ["B3/S23", "B0138/S0247"])
@pytest.mark.parametrize("rows", [strips.STRIP_WORDS // 2, strips.STRIP_WORDS + 1])
def test_strips_join_without_a_seam(rows, rule, wrap):
    board, rule = Board.random(rows, 270, 0.35, 1), Rule.parse(rule)
    cells = plain_step(plain_step(board.to_array(), rule, wrap), rule, wrap)
    assert np.array_equal(engine.step(board, rule, wrap, 2).to_array(), cells)


@pytest.mark.usefixtures("stepper")
@pytest.mark.parametrize("heading", [1, -1])
def test_a_glider_wakes_quiet_areas_on_its_way_round_a_torus(heading, monkeypatch):
    monkeypatch.setattr(strips, "STRIP_WORDS", 30)
    board = Board.blank(30, 330).with_cells((row, 100 + heading * col) for row, col in GLIDER)
    assert engine.step(board, CONWAY, True, 4 * 330) == board


@pytest.mark.usefixtures("stepper")
def test_threads_step_boards_of_one_size_side_by_side():
    boards = [Board.random(256, 256, 0.35, seed) for seed in range(4)]

    def run(board):
        return engine.step(board, CONWAY, False, 100)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, boards)) == [run(board) for board in boards]


@pytest.mark.parametrize(
    ("before", "generations", "loaded"),
    [
        ("", 5, False),
        ("", 200, True),
        ("jit_loading.allow_loading(False)", 200, False),
        ("sys.modules['numba'] = None", 200, False),
    ],
)
def test_numba_is_loaded_only_for_a_long_run_and_only_if_allowed_and_there(before, generations, loaded):
    pytest.importorskip("numba")
    program = f"""
import sys
from fragata_server.games.life import board, jit_loading, rule
from fragata_server.games.life.bounded import engine, timeline
engine.WORK_BEFORE_LOADING = 100_000
{before}
engine.step(board.Board.blank(9, 9), rule.Rule.parse("B3/S23"), False, {generations})
print(bool(sys.modules.get("numba")))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == str(loaded)


def test_a_cached_kernel_is_compiled_again_when_a_module_that_it_includes_changes(tmp_path, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.syspath_prepend(tmp_path)
    jit = "from fragata_server.games.life.jit import compiled, helper\n"
    outer = "import inner\n@compiled('i8()', includes=inner)\ndef answer(): return inner.answer()\n"
    (tmp_path / "outer.py").write_text(jit + outer)
    for number, from_cache in [(1, False), (1, True), (22, False)]:
        (tmp_path / "inner.py").write_text(f"{jit}@helper\ndef answer(): return {number}\n")
        kernel = importlib.import_module("outer").answer
        del sys.modules["outer"], sys.modules["inner"]
        assert (kernel(), bool(kernel.stats.cache_hits)) == (number, from_cache)
