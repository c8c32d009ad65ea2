import json

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

from fragata.main import app
from fragata_game import Refusal
from tests.command.test_life import boards, result, run

GLIDER = "#CXRLE Pos=-5,-7\nx = 3, y = 3\nbo$2bo$3o!\n"
ACORN = "x = 7, y = 3\nbo$3bo$2o2b3o!\n"
FAR_APART = "x = 0, y = 0\n3o900000b3o!\n"


def invoke(text, *args):
    return CliRunner().invoke(app, ["life", "run", "-", *map(str, args)], input=text)


def on_plane(text, *args):
    return run("-", "--edges", "none", *args, keys=text)


def test_json_has_exact_coordinates_far_past_32_bits():
    far = 10**20
    assert json.loads(on_plane(GLIDER, "--turns", 4 * far, "--json")) == {
        "rows": None,
        "cols": None,
        "rule": "B3/S23",
        "edges": "none",
        "generation": 4 * far,
        "population": 5,
        "bounds": [far - 7, far - 5, far - 5, far - 3],
        "cells": [[far - 7 + row, far - 5 + col] for row, col in [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]],
    }


def test_json_lists_no_bounds_for_nothing_and_no_cells_past_a_million():
    assert json.loads(on_plane("o!", "--json"))["bounds"] is None
    many = json.loads(on_plane("1000001o!", "--turns", 0, "--json"))
    assert (many["population"], many["cells"]) == (1_000_001, None)


def test_the_acorn_needs_the_plane_and_a_board_says_so():
    assert "Generation 5206, population 633," in on_plane(ACORN, "--turns", 5206, "--show", "none")
    first = json.loads(invoke(ACORN, "--turns", 5206, "--json").stdout)["reached_edge"]
    assert (
        f"at generation {first}, by keeping a cell from being born" in invoke(ACORN, "--turns", first).stderr
    )
    assert not invoke(ACORN, "--turns", first - 1).stderr


def test_a_spaceship_is_named_and_every_generation_can_be_shown():
    said = on_plane(GLIDER, "--turns", 1, "--show", "all")
    assert boards(said) == "-x-\n--x\nxxx\n" + "x-x\n-xx\n-x-\n"
    assert "A spaceship of period 4, going down and right at c/4" in said


def test_a_file_too_large_for_any_board_opens_on_the_plane_unless_a_board_is_asked_for():
    assert json.loads(invoke(FAR_APART, "--json").stdout)["bounds"] == [0, 0, 0, 900_005]
    assert invoke(FAR_APART, "--edges", "dead").exception.cause == "file_huge"
    assert invoke(FAR_APART.replace("0\n", "0, rule = B3/S23:T50,50\n")).exception.cause == "file_huge"


@pytest.mark.parametrize("name", ["saved.rle", "saved.mc"])
def test_a_saved_pattern_goes_on_from_where_it_was(tmp_path, name):
    on_plane(ACORN, "--turns", 100, "--out", tmp_path / name)
    later = result(tmp_path / name, "--edges", "none", "--turns", 50)
    assert later["cells"] == json.loads(on_plane(ACORN, "--turns", 150, "--json"))["cells"]


def test_a_gif_keeps_one_view_in_which_a_glider_moves(tmp_path):
    on_plane(GLIDER, "--turns", 6000, "--out", tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as gif:
        corners = []
        for frame in (0, gif.n_frames - 1):
            gif.seek(frame)
            corners.append(np.argwhere(np.array(gif.convert("L")) < 200).mean() / gif.width)
    assert corners == pytest.approx([0, 1], abs=0.02)


def test_a_png_holds_the_whole_pattern(tmp_path):
    on_plane(GLIDER, "--turns", 10**15, "--out", tmp_path / "last.png")
    with Image.open(tmp_path / "last.png") as png:
        assert np.count_nonzero(np.array(png)) == 5 * 16**2


def test_a_pattern_that_cannot_be_saved_as_rle_is_still_reported(tmp_path):
    done = invoke(GLIDER, "--edges", "none", "--turns", 10**15, "--out", tmp_path / "far.rle")
    assert "population 5" in done.stdout
    assert done.exception.cause == "plane_format"
    assert not list(tmp_path.iterdir())


def test_birth_on_zero_is_refused_before_anything_is_printed():
    with pytest.raises(Refusal, match="birth with no neighbours"):
        on_plane(GLIDER, "--birth", 0)


@pytest.mark.parametrize("edges", ["dead", "none"])
def test_a_second_pattern_of_a_post_is_not_left_out_in_silence(edges):
    done = invoke(f"{GLIDER}And then this one:\n{ACORN}", "--edges", edges, "--turns", 0, "--json")
    assert (json.loads(done.stdout)["population"], "Line 5 starts another" in done.stderr) == (5, True)
