"""Life's endless plane, and selections, in the terminal."""

import pytest
from PIL import Image
from textual.events import Paste
from textual.geometry import Region

from fragata_client import Client
from fragata_client.terminal import Play, Visit
from fragata_client.terminal.games.life import selection
from fragata_client.terminal.widgets.fields import whole_number
from tests.rooms.test_life import driver, view
from tests.support.servers import eventually
from tests.terminal.pilot import terminal

GLIDER = "#N [b]Glider\n#C Found in [i]1969.\nx = 3, y = 3\nbo$2bo$3o!"


def test_a_generation_is_typed_as_in_the_browser():
    for text in ("1000000", "1,000,000", "1.000.000", "1 000 000", "10^6", "10 ^ 6", "1e6", "1E6"):
        assert whole_number(text) == 1_000_000
    assert whole_number("2^20") == 1_048_576
    for text in ("", "1.5", "1,00", "-1", "2^", "2^-1", "9^999", "²"):
        assert whole_number(text) is None


async def test_a_file_goes_on_the_plane_where_it_is_followed_far_out_drawn_on_and_saved(local, tmp_path):
    (tmp_path / "g.rle").write_text(GLIDER)
    async with terminal(local) as screen:
        await screen.highlight("Life")
        await screen.press("enter", "down", "down", "down", "down")
        screen.app.focused.value = str(tmp_path / "g.rle")
        await screen.press("enter")
        await screen.shows("going down and right at c/4")
        assert "[b]Glider" in screen.text
        await screen.press("#")
        await screen.shows("Found in [i]1969.")
        await screen.press("escape", ">", ">", "g")
        screen.app.focused.value = "10^18"
        await screen.press("enter")
        await screen.shows(f"Generation {10**18}")
        assert "▀" in screen.text
        await screen.press("d")
        await screen.shows("██████")
        await screen.press("shift+left", "enter", "escape")
        await screen.shows("Population 6")
        await screen.press("w")
        screen.app.focused.value = str(tmp_path / "g.png")
        await screen.press("enter")
        await screen.shows("Saved as")
        assert Image.open(tmp_path / "g.png").format == "PNG"
        assert screen.app.screen.board.speed == 32


async def test_a_board_says_that_its_edge_mattered_goes_without_and_comes_back(local):
    async with terminal(local, Play("life", {"pattern": GLIDER, "rows": 5, "cols": 5})) as screen:
        await screen.shows("Population 5")
        await screen.app.screen.room.move({"goto": 30})
        await screen.shows("Press o to go without edges")
        await screen.press("o", "y")
        await screen.shows("all the live cells")
        await screen.press("ctrl+z")
        await screen.shows("Population 4  B3/S23  5×5")
        screen.app.post_message(Paste("```\n3o!\n```"))
        await screen.shows("New board")
        await screen.press("y")
        await screen.shows("Population 3  B3/S23  ∞")


@pytest.mark.parametrize("edges", ["none", "dead"])
async def test_a_selection_is_turned_flipped_cut_and_pasted(local, edges):
    async with terminal(
        local, Play("life", {"rows": 12, "cols": 12, "density": 0, "edges": edges})
    ) as screen:
        await screen.shows("Population 0")
        board = screen.app.screen.board
        await screen.press("d")
        top, left = board.pen._at

        async def holds(*cells):
            wanted = {(top + row, left + col) for row, col in cells}
            await eventually(lambda: set(board.picture.cells()) == wanted)

        await screen.press("d", "down", "right", "right", "d", "s", "up", "left", "left")
        await screen.shows("Selected 2×3")
        await holds((0, 0), (1, 0), (1, 1), (1, 2))
        await screen.strike("r", 1, 1, 1, 1)  # five turns, sooner than the server can answer
        await holds((0, 0), (0, 1), (1, 0), (2, 0))
        await screen.press("f")
        await holds((0, 0), (0, 1), (1, 1), (2, 1))
        await screen.press("x")
        await holds()
        await screen.press("p", "left", "enter")
        await holds((-1, -1), (-1, 0), (0, 0), (1, 0))


def test_four_turns_bring_any_rectangle_back():
    for rows, cols in [(1, 4), (2, 5), (6, 3), (3, 3)]:
        corners = first = [(-7, 2), (-8 + rows, 1 + cols)]
        for _ in range(4):
            corners = selection.turned(selection.between(*corners), corners)
        assert corners == first
    assert len(selection.outline(Region(0, 0, 10**20, 3), Region(0, 0, 40, 20), 1)) < 200


async def test_a_pupil_follows_the_teacher_wanders_off_and_takes_a_copy(local, wire):
    code, teacher = await driver(wire, pattern=GLIDER, edges="none")
    await view(teacher, goto=400)
    await teacher.send(type="look", window={"rows": 3, "cols": 8, "top": "100", "left": "100"})
    async with terminal(local, Visit(f"{wire.url}/r/{code}", watch=True)) as screen:
        await screen.shows("┊██████· · · · · ┊")
        await screen.press(*"---")
        await screen.shows("1:2")
        await screen.press("l")
        await screen.shows("┊██████· · · · · ┊")
        await screen.press("m")
        await screen.shows("Copy to a room of your own")
        await screen.press("y")
        await screen.shows(code)
        await screen.press("y")
        await screen.shows("Generation 0")
        mine = screen.app.screen.room.state
        assert (mine.you, mine.view["bounds"], mine.view["name"]) == (
            "driver",
            [100, 100, 102, 102],
            "[b]Glider",
        )
    assert (await Client(wire.url).state(code)).view["generation"] == 400


async def test_a_library_pattern_opens_on_the_plane_and_runs_some_turns_beside_its_original(local):
    async with terminal(local, Play("life", {})) as screen:
        await screen.shows("Population")
        await screen.press("p")
        await screen.shows("Open on a new board")
        await screen.highlight("Blinker")
        await screen.press("o", "y")
        await screen.shows("Population 3  B3/S23  ∞")
        await screen.press("u")
        await screen.shows("Every step")
        await screen.press("3", "down", "right", "right", "enter")
        await screen.shows("Turn 3 of 3")
        assert screen.text.count("┌") == 2
        await screen.press("k", "y")
        await screen.shows("Population 0  B3/S23  ∞")
        await screen.press("ctrl+z", "x")
        await screen.shows("- x - ")
