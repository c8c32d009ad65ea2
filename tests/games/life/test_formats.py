import contextlib
import gzip
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fragata_client.locales import Translator
from fragata_server.games.life import formats
from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.formats.errors import SENTENCES
from fragata_server.games.life.opening import open_board
from fragata_server.games.life.rule import LIFE, Rule
from fragata_shared.decoding import decode_text
from fragata_shared.life.wire import Options
from fragata_shared.refusal import Refusal

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())
CAUSES = {
    "bad_rule_digit_9.rle": "Line 1: .*B39/S23.*outside 0 to 8",
    "bad_rule_generations.rle": "Line 1: .*345/2/4.*multi-state",
    "bad_rule_non_totalistic.rle": "Line 1: .*B2-a/S12.*non-totalistic",
    "blank_sheet_rows.csv": "Line 1: a cell is left empty",
    "pattern_exceeds_grid.rle": "6 columns.*does not fit the 4x4 grid",
    "shifted_torus.rle": "Line 1: .*shifted torus",
    "zero_size.txt": "Line 1: .*at least 1x1",
}
GLIDER = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]
COUNTS = st.frozensets(st.integers(0, 8))


def load(data, max_side=4096):
    return open_board(Options(file=data.encode() if isinstance(data, str) else data), max_side, 0)


def shape(board):
    cells = board.cells()
    left = min((col for _, col in cells), default=0)
    return [[row - cells[0][0], col - left] for row, col in cells]


@pytest.mark.parametrize("name", EXPECTED)
def test_peoples_files_give_their_expected_result(name):
    data, expected = (FILES / name).read_bytes(), EXPECTED[name]
    if name in CAUSES:
        assert "refuse" in expected or expected["or_refuse"]
        with pytest.raises(Refusal, match=CAUSES[name]):
            load(data)
        return
    board, rule, wrap = load(data)
    assert (shape(board), str(rule)) == (expected["cells"], expected["rule"])
    assert wrap == (expected.get("edges") == "wrap")
    if "grid" in expected:
        assert [board.rows, board.cols] == expected["grid"]
    for turns, population in expected.get("population_after", {}).items():
        assert engine.step(board, rule, wrap, int(turns)).population == population


@pytest.mark.parametrize(
    "text",
    [
        "My glider\n\n3 3\n\n- X -\n- - X\nX X X\n\n",
        "```\nBoard 1\n0E+00,1.00E+00,0\n0,0,1\n1,1,1\n```",
        "3x3\n-x-\n--x\nxxx",
        "3\n3\n010\n001\n111",
        "3\n.O.\n..O\nOOO",
        'Glider;;;\n;;;\n;"0";"1";"0"\n;0;0;1\n;1;1;1\n;;;\n',
        "a,b,c\n0.0,1.0,0.0\n0.0,0.0,1.0\n1.0,1.0,1.0",
        "0\t1\t0\r0\t0\t1\r1\t1\t1\r",
    ],
)
def test_a_grid_is_the_whole_board_however_it_is_typed(text):
    board = load(text).board
    assert (board.rows, board.cols, shape(board)) == (3, 3, GLIDER)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("10\n01", (2, 2)),
        ("1 1\n1 0", (2, 2)),
        ("1 1\n1", (1, 1)),
        ("1\n0\n1", (3, 1)),
        ("10\n" + "0110000000\n" * 10, (10, 10)),
        ("10 11\n" + "01100000001\n" * 10, (10, 11)),
    ],
)
def test_a_first_line_of_ones_and_zeros_is_a_size_only_if_it_cannot_be_a_row(text, size):
    board = load(text).board
    assert (board.rows, board.cols) == size


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_editors_encoding_is_read(encoding):
    data = "Cañón\r\n-x-\r--x\nxxx".encode(encoding)
    assert decode_text(data) == "Cañón\n-x-\n--x\nxxx"
    assert shape(load(data).board) == shape(load(gzip.compress(data)).board) == GLIDER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_large_grid_of_dashes_is_read_wherever_its_first_piece_ends(encoding):
    rows = ("x" + "–" * 299 + "\n") * 300
    for shift in range(3):
        board = load((f"#C {'a' * shift}\n" + rows).encode(encoding)).board
        assert (board.rows, board.cols, board.population) == (300, 300, 300)


def test_a_macrocell_tree_may_be_deep_if_its_pattern_is_small():
    text = "[M2]\n#R B36/S23\n.*$..*$***$\n" + "".join(f"{n + 3} 0 0 {n} 0\n" for n in range(1, 100))
    board, rule, _ = load(text)
    assert (shape(board), str(rule)) == (GLIDER, "B36/S23")


@pytest.mark.parametrize(
    ("data", "named"),
    [
        ("-x?\n--x\nxxx", r"Line 1: “\?” is not"),
        ("-x-\n--\nxxx", "Line 2: the row has 2 cells"),
        ("2 3\n01\n10\n11", "Line 1: .*2 rows by 3 columns"),
        ("NaN,1,0\n0,0,1", "Line 1: “NaN"),
        ("#DIV/0!,1,0\n0,0,1", "Line 1: “#DIV"),
        ("xo\nox", "Line 1: both"),
        ("x,,x\nx,,x", "Line 1: a cell is left empty"),
        (",x,\n,x,\n,x,", "Line 1: a cell is left empty"),
        ("x,,\n,x,\n,,x", "Line 2: a cell is left empty"),
        ("#C\nx = 3, y = 3\nbo$\n2b?o!", "Line 4: “\\?”"),
        ("x = 3, y = 3\nbo$\nAB!", "Line 3: “B” is a multi-state"),
        ("x = 3, y = three\no!", "Line 1: .*not valid RLE"),
        ("x = 3, y = 3, rule = B3/S23:K4*,4\no!", "Line 1: .*topology"),
        ("#Life 1.06\n0 0\n1", "Line 3"),
        ("[M2]\n*$\n4 1 2 0 0", "Line 3: .*not valid macrocell"),
        (gzip.compress(b"3o!", mtime=0)[:-12], "gzip"),
        (b"\x89PNG\r\n", "PNG"),
        ("", "no pattern"),
        ("Dear diary", "no pattern"),
    ],
)
def test_an_error_gives_the_line_and_the_cause(data, named):
    with pytest.raises(Refusal, match=named) as refused:
        load(data)
    assert Translator("en").explain(refused.value) == refused.value.message


def test_every_error_of_a_file_is_in_the_catalogue():
    assert all(Translator("es")(f"error.{cause}") for cause in SENTENCES)


@pytest.mark.parametrize(
    "data",
    [
        "x = 1000000, y = 1000000\no999998bo!",
        "x = 1, y = 1, rule = B3/S23:T999999,999999\no!",
        "999999999o!",
        "9" * 5000 + "o!",
        "o999999999$o!",
        "999999 999999\n0",
        "#Life 1.06\n0 0\n99999999999999 0",
        "#Life 1.05\n*\n#P 0 -99999999999\n*",
        "[M2]\n*$\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 60)),
        "[M2]\n999999999 0 0 0 0",
        gzip.compress(b" " * 2**20) * 1000,
    ],
    ids=range(11),
)
def test_a_small_file_that_claims_too_much_is_refused_in_little_memory(data):
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="too large"):
            load(data)
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.integers(1, 70), st.integers(1, 140), st.sampled_from([0, 0.01, 0.5, 1]), COUNTS, COUNTS, st.booleans()
)
def test_what_is_written_reads_back(rows, cols, density, birth, survive, wrap):
    opening = Board.random(rows, cols, density, rows), Rule(birth, survive), wrap
    rle = formats.write(*opening, "rle")
    assert max(map(len, rle.splitlines())) <= 70
    assert load(rle) == load(formats.write(*opening, "cells")) == opening
    assert load(formats.write(*opening, "grid")).board == opening[0]


def test_a_long_rle_reads_the_same_on_one_line():
    board = Board.random(900, 900, 0.1, 1)
    position, header, *body = formats.write(board, LIFE, False, "rle").splitlines()
    assert load(f"{position}\n{header}\n{''.join(body)}").board == board


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(["", "x = 3, y = 3\n", "#Life 1.05\n", "#Life 1.06\n", "[M2]\n", "!\n"]),
    st.lists(st.sampled_from([*"bo$!x-.*O01239 ,;\n\n\n#²", "#P ", "#R ", ":T", "4 1 0 0 1\n"]), max_size=14),
)
def test_any_text_is_read_or_refused(start, parts):
    with contextlib.suppress(Refusal):
        board = load(start + "".join(parts), 64).board
        assert max(board.rows, board.cols) <= 64


@pytest.mark.parametrize("form", ["rle", "cells", "grid"])
def test_writing_takes_little_more_memory_than_the_text(form):
    board = Board.random(512, 512, 0.5, 1)
    tracemalloc.start()
    text = formats.write(board, Rule.parse("Life"), False, form)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * len(text)
