import json
import signal
import subprocess
import sys

import pytest
from PIL import Image
from typer.testing import CliRunner

from fragata.main import app
from tests.support.forked import fragata
from tests.support.process import FRAGATA

ACROSS, DOWN = "---\nxxx\n---\n", "-x-\n-x-\n-x-\n"


@pytest.fixture
def blinker(tmp_path):
    (tmp_path / "blinker").write_text(ACROSS)
    return tmp_path / "blinker"


def run(*args, keys=""):
    done = CliRunner().invoke(app, ["life", "run", *map(str, args)], input=keys, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def result(*args):
    return json.loads(run(*args, "--json"))


def boards(text):
    return "".join(line for line in text.splitlines(keepends=True) if line[0] in "x-")


def test_json_is_the_last_board_and_nothing_else(blinker):
    assert result(blinker, "--turns", 3, "--show", "all") == {
        "rows": 3,
        "cols": 3,
        "rule": "B3/S23",
        "edges": "dead",
        "generation": 3,
        "population": 3,
        "reached_edge": None,
        "cells": [[0, 1], [1, 1], [2, 1]],
    }


@pytest.mark.parametrize(
    ("show", "shown"),
    [("all", (ACROSS + DOWN) * 2), ("ends", ACROSS + DOWN), ("last", DOWN), ("none", "")],
)
def test_each_way_of_showing_prints_its_boards(blinker, show, shown):
    text = run(blinker, "--turns", 3, "--show", show)
    assert boards(text) == shown
    assert "Generation 3, population 3" in text


def test_stepping_waits_for_a_key_and_stops_at_q(blinker):
    assert boards(run(blinker, "--show", "step", keys="\nq\n")) == ACROSS + DOWN


def test_a_run_says_how_it_ended_and_skips_its_cycles(blinker):
    assert "Repeats every 2 since generation 0" in run(blinker, "--turns", 10**12)


def test_a_board_too_large_for_a_history_also_tells_its_period_and_skips_its_cycles(blinker):
    text = run(blinker, "--size", "4097x4097", "--turns", 10**12 + 1)
    assert "population 3. Repeats every 2 since generation 0 or earlier" in text


def test_a_seed_repeats_its_board_and_the_birth_number_is_set_alone():
    flags = "--size", "7x90", "--seed", 5, "--xyz", "1,4,3", "--birth", 2, "--edges", "wrap"
    first = result(*flags)
    assert first == result(*flags)
    assert (first["rows"], first["cols"], first["rule"], first["edges"]) == (7, 90, "B2/S1234", "wrap")


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.txt"])
def test_a_saved_board_carries_on_as_the_run_would(tmp_path, name):
    run("--seed", 1, "--turns", 2, "--out", tmp_path / name)
    assert result(tmp_path / name, "--turns", 3)["cells"] == result("--seed", 1, "--turns", 5)["cells"]


def test_a_png_is_the_last_board_and_a_gif_the_run(blinker, tmp_path):
    for name in ("a.png", "a.gif"):
        run(blinker, "--turns", 3, "--out", tmp_path / name)
    with Image.open(tmp_path / "a.png") as png, Image.open(tmp_path / "a.gif") as gif:
        assert [shade < 128 for shade in png.convert("L").resize((3, 3), 0).tobytes()] == [0, 1, 0] * 3
        assert gif.n_frames == 4


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_stops_at_a_whole_generation_and_saves_it(blinker, tmp_path):
    out = tmp_path / "a.txt"
    command = [*FRAGATA, "life", "run", blinker, "--turns", str(10**9), "--show", "all", "--out", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if line.startswith("Generation 1"))
        process.send_signal(signal.SIGINT)
        _, said = process.communicate(timeout=60)
    assert process.returncode == 130
    generation = int(said.split("Stopped at generation ")[1].split()[0])
    assert out.read_text() == (ACROSS, DOWN)[generation % 2]


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (["missing.rle", "--lang", "es"], "No se puede leer «missing.rle»: no existe"),
        (["--size", "16385x1"], "16384"),
        (["--rule", "Life", "--xyz", "2,3,3"], "not both"),
        (["--out", "missing/a.rle"], "cannot be written"),
        (["--rule", "B9/S", "--lang", "es"], "entre 0 y 8"),
    ],
)
def test_a_mistake_gets_one_sentence(args, named):
    done = fragata("life", "run", *args)
    assert (done.returncode > 0, done.stdout, done.stderr.count("\n")) == (True, "", 1)
    assert named in done.stderr
