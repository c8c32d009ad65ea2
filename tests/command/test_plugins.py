"""Packages are installed by putting their metadata on the path of a real `fragata`."""

import os

import pytest

from tests.support.process import ServerProcess, fragata
from tests.support.wire import Wire

GOOD = """
from typing import Annotated, Literal
import typer
from msgspec import Meta, Struct
from fragata_game import Catalogue, Plugin
from tests.support.noughts import Noughts

class Settings(Struct):
    grid_motto: Annotated[str, "TEXT", "A motto for the grid."] = "none"

class Options(Struct):
    size: Annotated[int, Meta(ge=3, lt=10)] = 3
    first: Literal["x", "o"] = "x"
    hints: bool = False
    openings: list[int] = []

class Grid(Noughts):
    name, options_type = "grid", Options
    def __init__(self, settings):
        self.catalogue = Catalogue(lambda: settings.grid_motto)

app = typer.Typer(help="Grid's own commands.")
app.command("hello")(lambda: print("hola"))
plugin = Plugin(Grid, {"es": {"game.grid": "Rejilla"}}, Settings, commands="grid:app")

class Clash(Struct):
    port: Annotated[int, "P", "Another port."] = 1

clashing = Plugin(Grid, settings=Clash)
misnamed = Plugin(Noughts, commands="grid:missing")
unmade = Plugin(lambda: 1 / 0)
"""
BROKEN = {
    "crashing": "crashing:plugin",
    "exiting": "exiting:plugin",
    "absent": "no_such_module:plugin",
    "wrong": "grid:Grid",
    "clashing": "grid:clashing",
    "misnamed": "grid:misnamed",
    "unmade": "grid:unmade",
    "Bad.Name": "grid:plugin",
}


@pytest.fixture
def packages(tmp_path, monkeypatch, pytestconfig):
    info = tmp_path / "site" / "grid-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: grid\nVersion: 1\n")
    entries = BROKEN | {"grid": "grid:plugin", "life": "grid:plugin"}
    lines = [f"{name} = {value}" for name, value in entries.items()]
    (info / "entry_points.txt").write_text("\n".join(["[fragata.games]", *lines]))
    for name, source in {"grid": GOOD, "crashing": "1 / 0", "exiting": "raise SystemExit(3)"}.items():
        (info.parent / f"{name}.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, [info.parent, pytestconfig.rootpath])))


async def test_a_server_runs_the_sound_plug_ins_and_names_the_others(packages, capfd):
    with ServerProcess("--grid-motto", "onward") as server:
        async with Wire(server.url) as wire:
            assert (await wire.get("/api/server"))["games"] == [
                "frigates",
                "life",
                "hangman",
                "melee",
                "grid",
            ]
            assert await wire.get("/api/games/grid") == "onward"
            assert "patterns" in await wire.get("/api/games/life")
            assert await wire.get("/api/games/grid/about") == {
                "name": "grid",
                "texts": {"en": {}, "es": {"game.grid": "Rejilla"}},
                "options": [
                    {"name": "size", "type": "integer", "default": 3, "min": 3, "max": 9},
                    {"name": "first", "type": "choice", "default": "x", "choices": ["x", "o"]},
                    {"name": "hints", "type": "switch", "default": False},
                ],
                "plain_board": True,
                "quick": False,
            }
    log = capfd.readouterr().err
    assert [name for name in [*BROKEN, "life"] if f"the game {name} " not in log] == []


def test_a_plug_in_adds_its_subcommands_beside_broken_ones(packages):
    ran = fragata("grid", "hello")
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "hola\n", "")
