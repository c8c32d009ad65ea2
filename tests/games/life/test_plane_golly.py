"""The plane against bgolly, on Golly's own collection: a sample, or with FAULTS=all the whole of it."""

import os
import re
import shutil
import subprocess

import pytest

from fragata_game import Refusal
from fragata_server.games.life import formats
from fragata_server.games.life.plane import Pattern, step
from tests.support.life_engine import COLLECTION, CONWAY, R_PENTOMINO, open_on_plane, plane_engines, run_golly  # noqa: F401

pytestmark = [pytest.mark.skipif(not (shutil.which("bgolly") and COLLECTION.is_dir()), reason="needs golly")]

MEMORY = 1 << 30
FILES = [
    "Life/Methuselahs/acorn.lif",
    "Life/Breeders/breeder.lif",
    "Life-Like/Day-and-Night-gun-and-antigun.rle",
    "HashLife/hashlife-oddity1.mc",
]
FAR = 2**12
if os.environ.get("FAULTS") == "all":
    found = (
        file for folder in ("Life", "Life-Like", "HashLife") for file in (COLLECTION / folder).rglob("*.*")
    )
    FILES = sorted(str(file.relative_to(COLLECTION)) for file in found if file.suffix not in (".lua", ".py"))
    FAR = 2**17
    pytestmark.append(pytest.mark.timeout(1800))  # the largest take minutes with numpy alone


def golly(file, generations, *flags):
    """Its last line. A file's own generation is left out, as it is here."""
    command = ["bgolly", "-a", "HashLife", "-M", "1024", "-m", generations, *flags, file]
    said = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout
    return re.findall(r"^([\d,]+): (\S+)$", said, re.MULTILINE)[-1]


def golly_on(file, generations, *flags):
    """The population, so many generations after the one that the file says it is at."""
    goal = int(golly(file, 0)[0].replace(",", "")) + generations
    reached, population = golly(file, goal, "-i", goal, *flags)
    assert int(reached.replace(",", "")) == goal
    return int(population.replace(",", ""))


def opened(name):
    try:
        pattern, rule, bounded = open_on_plane(COLLECTION / name)[:3]
    except Refusal as refusal:
        assert refusal.cause in ("file_rule", "file_format", "file_states"), refusal.message
        pytest.skip(refusal.message)
    if bounded or 0 in rule.birth:
        pytest.skip("it is for a board with edges")
    return pattern, rule


@pytest.mark.usefixtures("plane_engines")
@pytest.mark.parametrize("name", FILES)
def test_a_pattern_has_gollys_cells_in_gollys_places_at_generation_1000(name, tmp_path):
    pattern, rule = opened(name)
    ours = step(pattern, rule, 1000, MEMORY)
    assert ours.population == golly_on(COLLECTION / name, 1000, "-o", tmp_path / "golly.mc")
    assert ours == open_on_plane(tmp_path / "golly.mc").pattern


@pytest.mark.usefixtures("plane_engines")
@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("HashLife")])
def test_a_hashlife_pattern_has_gollys_population_far_on(name):
    pattern, rule = opened(name)
    assert step(pattern, rule, FAR, MEMORY).population == golly_on(COLLECTION / name, FAR)


@pytest.mark.parametrize("form", ["rle", "mc"])
@pytest.mark.parametrize("cells", [[], R_PENTOMINO])
def test_golly_opens_what_we_write_at_the_same_coordinates(tmp_path, form, cells):
    pattern, file = (
        step(Pattern.from_cells(cells), CONWAY, 300).moved(-70_001, 123_456),
        tmp_path / f"ours.{form}",
    )
    file.write_text("".join(formats.plane_pieces(pattern, CONWAY, form)))
    assert golly_on(file, 1, "-o", tmp_path / "golly.mc") == step(pattern, CONWAY).population
    assert open_on_plane(tmp_path / "golly.mc").pattern == step(pattern, CONWAY)
    top, left = (pattern.bounds or (0, 0))[:2]
    if form == "rle":  # read without any of our own code
        assert run_golly(file, 0) == pattern.moved(-top, -left).cells()
