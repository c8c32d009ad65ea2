"""Golly's collection is read where it is installed."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from fragata_server.games.life import formats
from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.opening import open_board
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Options
from fragata_shared.refusal import Refusal

COLLECTION = Path("/usr/share/golly/Patterns")

pytestmark = pytest.mark.skipif(not (shutil.which("bgolly") and COLLECTION.is_dir()), reason="needs golly")


def golly(file, turns=0, *flags):
    """The population."""
    algorithm = "HashLife" if ".mc" in file.suffixes else "QuickLife"
    command = ["bgolly", "-a", algorithm, "-m", str(turns), *flags, file]
    said = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout
    return int(re.findall(r"^[\d,]+: ([\d,]+)$", said, re.MULTILINE)[-1].replace(",", ""))


def test_gollys_patterns_load_with_its_population_or_are_refused_by_name():
    loaded = 0
    for file in sorted(COLLECTION.rglob("*.*")):
        if file.suffix == ".lua":
            continue
        try:
            board = open_board(Options(file=file.read_bytes()), 16384, 0).board
        except Refusal as refusal:
            assert refusal.cause in ("file_rule", "file_huge", "file_format"), (file, refusal.message)
            if refusal.cause == "file_rule":
                assert not re.fullmatch(r"(?i)[bs]?[0-8]*/[bs]?[0-8]*", refusal.details["rule"]), file
        else:
            # Golly counts a History rule's dead states too.
            _, history, cells = file.read_bytes().partition(b"rule = LifeHistory")
            alive = re.findall(rb"(\d*)[ACE]", b"".join(cells.splitlines()[1:]).partition(b"!")[0])
            assert board.population == (sum(int(run or 1) for run in alive) if history else golly(file)), file
            loaded += 1
    assert loaded > 100


@pytest.mark.parametrize(("rows", "cols", "wrap"), [(21, 70, False), (30, 33, True)])
def test_golly_opens_what_we_write(tmp_path, rows, cols, wrap):
    board, rule = Board.random(rows, cols, 0.4, 1), Rule.parse("HighLife")
    for form in ("rle", "cells"):
        (tmp_path / f"board.{form}").write_text(formats.write(board, rule, wrap, form))
        assert golly(tmp_path / f"board.{form}") == board.population
    assert golly(tmp_path / "board.rle", 30) == engine.step(board, rule, wrap, 30).population


@pytest.mark.parametrize("position", ["", "#CXRLE Pos=-3,0\n"])
@pytest.mark.parametrize("size", ["10,9", "9,10"])
def test_a_pattern_lies_on_a_bounded_board_where_golly_puts_it(tmp_path, position, size):
    file = tmp_path / "glider.rle"
    file.write_text(f"{position}x = 4, y = 3, rule = B3/S23:P{size}\nbo$2bo$3o!\n")
    board, rule, wrap = open_board(Options(file=file.read_bytes()), 100, 0)
    for turns in range(1, 22, 2):  # the glider breaks on the edge when Golly's does
        assert engine.step(board, rule, wrap, turns).population == golly(file, turns)


@pytest.mark.parametrize(("size", "position"), [("20,20", "0,0"), ("21,19", "-9,2"), ("9,10", "-3,-3")])
def test_a_bounded_macrocell_lies_where_golly_saved_it(tmp_path, size, position):
    source, saved = tmp_path / "glider.rle", tmp_path / "glider.mc"
    source.write_text(f"#CXRLE Pos={position}\nx = 3, y = 3, rule = B3/S23:P{size}\nbo$2bo$3o!\n")
    golly(source, 0, "-a", "HashLife", "-o", saved)
    board, rule, wrap = open_board(Options(file=saved.read_bytes()), 100, 0)
    assert board == open_board(Options(file=source.read_bytes()), 100, 0).board
    assert engine.step(board, rule, wrap, 32).population == golly(saved, 32)
