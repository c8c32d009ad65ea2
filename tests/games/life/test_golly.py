import shutil

import pytest

from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.rule import Rule
from tests.support.life_engine import run_golly, stepper, write_for_golly  # noqa: F401


# Golly runs B0 rules as other rules, so it is no oracle for them.
@pytest.mark.skipif(not shutil.which("bgolly"), reason="needs golly")
@pytest.mark.usefixtures("stepper")
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3678/S34678", "B1357/S02468"])
@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize(("rows", "cols"), [(48, 64), (37, 131)])
def test_a_soup_runs_as_in_golly(rows, cols, wrap, rule, tmp_path):
    board = Board.random(rows, cols, 0.45, 3)
    write_for_golly(tmp_path / "soup.rle", board, f"{rule}:{'T' if wrap else 'P'}{cols},{rows}")
    cells = engine.step(board, Rule.parse(rule), wrap, 150).cells()
    top, left = map(min, zip(*cells, strict=True))
    assert run_golly(tmp_path / "soup.rle", 150) == [(row - top, col - left) for row, col in cells]
