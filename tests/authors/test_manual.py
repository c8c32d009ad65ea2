"""The examples in docs/writing-a-game.md work as they are written."""

import importlib
import os
import re
import sys
import types
from pathlib import Path

from fragata_game.testing import check_game
from tests.support.process import ServerProcess, fragata
from tests.support.wire import Wire

PAGE = (Path(__file__).parents[2] / "docs" / "writing-a-game.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def install(folder, source, monkeypatch):
    """As pip would leave it."""
    (folder / "odds.py").write_text(source, encoding="utf-8")
    (info := folder / "odds-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: odds\nVersion: 1\n")
    entry = re.search(r'\[project.entry-points."(.*)"\]\n(.*) = "(.*)"', PAGE)
    (info / "entry_points.txt").write_text("[{}]\n{} = {}\n".format(*entry.groups()))
    monkeypatch.setitem(sys.modules, "odds", module := types.ModuleType("odds"))
    exec(source, vars(module))
    return vars(module)


async def test_the_whole_game_is_short_passes_the_kit_and_plays(start_still, tmp_path, monkeypatch):
    assert len(EXAMPLES[0].splitlines()) < 80
    plugin = install(tmp_path, EXAMPLES[0], monkeypatch)["plugin"]
    assert {"odd", "even"} == {table.result[0] for table in check_game(plugin)}
    async with start_still({"odds": plugin}) as (_, wire):
        _, odd, even = await wire.seated("odds")
        await odd.do("move", move=odd.state["board"]["choices"][2]["move"])
        await even.until(lambda state: state["seq"] == odd.state["seq"])
        assert (odd.state["view"]["numbers"], even.state["view"]["numbers"]) == ({"odd": 3}, {})
        assert (await even.do("move", move={"number": 1}))["result"]["winner"] == "even"


async def test_the_other_examples_work_in_an_installed_game(tmp_path, monkeypatch):
    names = install(tmp_path, "\n".join(EXAMPLES), monkeypatch)
    check_game(names["plugin"])
    check_game(names["fg"].Plugin(names["AgainstDice"], names["plugin"].texts), {"computer": True})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    assert "5 times in 9" in fragata("odds", "chances").stdout
    with ServerProcess("--odds-motto", "Suerte") as server:
        async with Wire(server.url) as wire:
            assert await wire.get("/api/games/odds") == {"motto": "Suerte"}
            code, odd, _ = await wire.seated("odds")
            await odd.do("move", move={"number": 1})
            assert await wire.get(f"/api/rooms/{code}/ask/count") == {"hidden": 1}
            assert (await wire.call("POST", "/api/quick", odd.token, json={"game": "odds"}))[0] == 200


def test_the_page_lists_exactly_the_public_names():
    rows = re.findall(r"(?m)^\| `([\w.]+)` \| (.*) \|$", PAGE.partition("## What is public")[2])
    assert {"fragata_game", "fragata_game.testing"} <= dict(rows).keys()
    for module, names in rows:
        assert sorted(re.findall(r"`(\w+)`", names)) == sorted(importlib.import_module(module).__all__)
