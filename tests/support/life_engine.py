"""What Life's engine is held to: a plain stepper, and Golly."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

from fragata_server.games.life import jit_loading
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.opening import open_file_on_plane
from fragata_server.games.life.plane import run
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Options

COLLECTION = Path("/usr/share/golly/Patterns")
CONWAY = Rule.parse("B3/S23")
GLIDER = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]
R_PENTOMINO = [(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)]

_counts = st.frozensets(st.integers(0, 8))
rules = st.just(CONWAY) | st.builds(Rule, _counts, _counts)


@pytest.fixture(params=["numpy", "numba"])
def stepper(request, monkeypatch):
    """Runs a test once with each stepper."""
    _choose(engine._loader, request.param, monkeypatch)


@pytest.fixture(params=["numpy", "numba"])
def plane_engines(request, monkeypatch):
    """Runs a test once with each pair of the plane's engines, and gives their classes."""
    _choose(run.loader, request.param, monkeypatch)
    return run.loader.kernel or (run.Tiles, run.HashLife)


def _choose(loader, name, monkeypatch):
    monkeypatch.setattr(jit_loading._policy, "allowed", False)
    monkeypatch.setattr(loader, "kernel", None)
    if name == "numba":
        pytest.importorskip("numba")
        assert loader.load()


def plain_step(cells, rule, wrap):
    rows, cols = cells.shape
    padded = np.pad(cells.astype(np.uint8), 1, "wrap" if wrap else "constant")
    neighbours = sum(padded[r : r + rows, c : c + cols] for r in range(3) for c in range(3)) - cells
    after = np.zeros(cells.shape, bool)
    for counts, before in ((rule.survive, cells), (rule.birth, np.logical_not(cells))):
        for count in counts:
            after |= before & (neighbours == count)
    return after


def open_on_plane(path):
    with path.open("rb") as file:
        return open_file_on_plane(file, Options(), 16384, 1 << 30)


def write_for_golly(path, board, rule):
    """Written apart from the product's own RLE, so that the two cannot share a mistake."""
    rows = np.where(board.to_array(), np.uint8(ord("o")), np.uint8(ord("b")))
    body = b"$\n".join(row.tobytes().rstrip(b"b") for row in rows)
    path.write_bytes(f"x = {board.cols}, y = {board.rows}, rule = {rule}\n".encode() + body + b"!\n")


def run_golly(path, generations):
    """The live cells after the run, from the corner of their bounding box."""
    out = path.with_name("out.rle")
    command = ["bgolly", "-q", "-q", "-m", str(generations), "-o", out, path]
    subprocess.run(command, check=True, capture_output=True)
    body = "".join(line for line in out.read_text().splitlines() if not line.startswith(("#", "x")))
    cells, row, col = [], 0, 0
    for digits, letter in re.findall(r"(\d*)([bo$])", body):
        count = int(digits or 1)
        if letter == "o":
            cells += [(row, col + offset) for offset in range(count)]
        row, col = (row + count, 0) if letter == "$" else (row, col + count)
    return cells
