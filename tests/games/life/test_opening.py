import pytest

from fragata_server.games.life.opening import open_board
from fragata_shared.life.wire import Options
from fragata_shared.refusal import Refusal

TORUS = "#CXRLE Pos=-5,-4\nx = 1, y = 1, rule = B36/S23:T10,8\no!"


def opened(room_seed=1, **options):
    return open_board(Options(**options), 100, room_seed)


def test_the_default_is_a_random_ten_by_ten_under_life():
    board, rule, wrap = opened()
    assert (board.rows, board.cols, str(rule), wrap) == (10, 10, "B3/S23", False)
    assert board != opened(room_seed=2).board
    assert board == opened(room_seed=2, seed=1).board


def test_a_file_fixes_its_board_unless_the_user_does():
    board, rule, wrap = opened(pattern=TORUS)
    assert (board.rows, board.cols, board.cells(), str(rule), wrap) == (8, 10, [(0, 0)], "B36/S23", True)
    board, rule, wrap = opened(pattern=TORUS, rows=5, cols=7, rule="Seeds", edges="dead")
    assert (board.rows, board.cols, board.cells(), str(rule), wrap) == (5, 7, [(2, 3)], "B2/S", False)


def test_the_users_rule_replaces_one_that_cannot_be_run():
    assert opened(pattern="x = 3, y = 1, rule = B2-a/S12\n3o!", rule="Life").board.population == 3


def test_a_margin_shrinks_to_the_limit():
    board = opened(pattern="90o!").board
    assert (board.rows, board.cols, board.population) == (45, 100, 90)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": 0}, "board_size"),
        ({"rows": 101}, "board_size"),
        ({"cols": 101}, "board_size"),
        ({"density": float("nan")}, "board_density"),
        ({"seed": 2**70}, "board_seed"),
        ({"library": "unicorn"}, "no_such_pattern"),
        ({"library": "pulsar", "rows": 12}, "pattern_fit"),
        ({"pattern": TORUS.replace("-5", "-6")}, "pattern_position"),
    ],
)
def test_an_impossible_board_is_refused(options, cause):
    with pytest.raises(Refusal) as refused:
        opened(**options)
    assert (refused.value.code, refused.value.cause) == ("illegal_move", cause)
