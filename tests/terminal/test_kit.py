"""Installed games in the terminal: with a board of their own, a broken one, or none."""

import asyncio
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from textual.events import Key

from fragata_client import locales
from fragata_client.terminal import Play, kit
from fragata_client.terminal.games.plain.board import PlainBoard
from fragata_client.terminal.games.registry import own_boards
from fragata_game import discovery
from tests.support.servers import eventually
from tests.terminal import heap
from tests.terminal.pilot import terminal

DOCS = (Path(__file__).parents[2] / "docs/boards.md").read_text(encoding="utf-8")


@pytest.fixture
def install(monkeypatch):
    def forget():
        for cached in (own_boards, locales.installed_texts, locales.catalogue):
            cached.cache_clear()

    def install(**parts):
        monkeypatch.setitem(discovery.installed(), "heap", replace(heap.PLUGIN, **parts))
        forget()

    monkeypatch.setattr(discovery, "failures", {})
    yield install
    forget()


async def start_from_the_menu(screen):
    await screen.highlight("The heap")
    await screen.shows("Take the most.")
    await screen.press("enter")
    await screen.shows("The heap: a new game")
    await screen.press("enter")
    await screen.shows("Size of the heap")
    await screen.press("enter")


async def test_the_manuals_board_plays(local, install, tmp_path, monkeypatch):
    (tmp_path / "manual_board.py").write_text(re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1])
    monkeypatch.syspath_prepend(tmp_path)
    install(terminal="manual_board:NIM")
    async with terminal(local) as screen:
        await start_from_the_menu(screen)
        await screen.shows("| " * 9)
        await screen.press("2")
        await screen.shows("\n" + "| " * 7 + "  ")


@pytest.mark.parametrize("board", ["no_such_module:BOARD", "json:loads"])
async def test_a_board_that_fails_to_load_gives_way_to_the_plain_one(local, install, board):
    install(terminal=board)
    async with terminal(local) as screen:
        await start_from_the_menu(screen)
        await screen.shows("1. Take 1")
    assert list(discovery.failures) == [("heap", "terminal")]


def test_unreadable_texts_cost_only_that_games_words(install):
    install(texts={"en": {"game.heap": 7}})
    t = locales.Translator("en")
    assert [t("menu.game", game=game) for game in ("heap", "life")] == ["heap", "Life"]


def test_the_manual_lists_exactly_the_kits_names():
    rows = re.findall(r"^\| (`.*?`) \|", DOCS.partition("only these names")[2], re.MULTILINE)
    named = set(re.findall(r"\b[A-Z][a-z]+\b|occupant_name", " ".join(rows)))
    assert named - {"False", "None"} == set(kit.__all__)


FRAGILE = """
from textual.widgets import Static
from fragata_client.terminal.kit import Board, Game, Words

class Fragile(Board, can_focus=True):
    BINDINGS = [("x", "go")]
    def compose(self): yield Words("Own board", id="own")
    def show(self, state): self.focus()
    {}

GAME = Game(Fragile)
"""


@pytest.mark.parametrize(
    "method",
    [
        "def __init__(self, stay): 1 / 0",
        "def compose(self): 1 / 0",
        "def on_mount(self): 1 / 0",
        "def show(self, state): 1 / 0",
        "def render(self): 1 / 0",
        "def compose(self): yield Static('[/unopened]')",
        "def action_go(self): 1 / 0",
    ],
)
async def test_a_board_that_raises_gives_way_to_the_plain_one(local, install, tmp_path, monkeypatch, method):
    (tmp_path / "fragile.py").write_text(FRAGILE.format(method))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "fragile", raising=False)
    install(terminal="fragile:GAME")
    async with terminal(local, Play("heap", {}), notifications=True) as screen:
        if "action_go" in method:
            await screen.shows("Own board")
            screen.app.post_message(Key("x", "x"))
        # Reading the screen would draw the broken board.
        await eventually(lambda: isinstance(getattr(screen.app.screen, "board", None), PlainBoard))
        await screen.shows("1. Take 1")
        await screen.shows("own board failed")
        assert len(screen.app.screen.query("Toast")) == 1
        await screen.press("2")
        await screen.shows("7 left.")
        assert not [task for task in asyncio.all_tasks() if "Words(id='own')" in task.get_name()]
