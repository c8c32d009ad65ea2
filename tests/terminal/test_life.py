"""Life in the terminal, driven by keys against a real server."""

import gzip
import random

import pytest
from textual.geometry import Region

from fragata_client import Client
from fragata_client.terminal import Play, Visit
from fragata_client.terminal.games.life import raster
from fragata_client.terminal.games.life.files import read_board
from fragata_client.terminal.games.life.scale import SCALES, TEXT_SCALES
from fragata_shared.frames import Picture
from tests.terminal.pilot import terminal

BLINKER = "-----\n-----\n-xxx-\n-----\n-----\n"
ACROSS, UPRIGHT = "│- x x x - │", "│- - x - - │"


async def holds(room, cells):
    await room.until(lambda _: room.picture and set(room.picture.cells()) == cells)


async def test_a_file_runs_from_the_menu_in_each_way_of_showing_always_from_the_original(local, tmp_path):
    (tmp_path / "b").write_bytes(gzip.compress(BLINKER.encode()))
    async with terminal(local) as screen:
        await screen.highlight("Life")
        await screen.press("enter", "down", "down", "down", "down")
        screen.app.focused.value = str(tmp_path / "b")
        await screen.press("enter")
        await screen.shows("██████")

        async def run(turns, *keys):
            await screen.press("u")
            await screen.shows("Every step")
            await screen.press(turns, "down", *keys, "enter")

        await screen.press("x")
        await run("3")
        await screen.shows("Turn 3 of 3")
        assert screen.text.count(UPRIGHT) == 3
        await run("2", "right")
        await screen.shows("Turn 0 of 2")
        assert ACROSS in screen.text
        await screen.press("enter", "enter", "enter")
        await screen.shows("Turn 2 of 2")
        await run("5", "right")
        await screen.shows("Turn 5 of 5")
        assert ACROSS in screen.text
        assert screen.text.count(UPRIGHT) == 3
        await run("1", "right", *["down"] * 5, "4")  # nothing is born, so the middle cell is left alone
        await screen.shows("Turn 1 of 1")
        await screen.shows("Population 1  B4/S23")
        assert ACROSS not in screen.text


async def test_drawing_and_a_turned_stamp_change_the_servers_cells_and_are_saved(local, tmp_path):
    async with terminal(local, Play("life", {"density": 0})) as screen:
        await screen.shows("Population 0")
        room = screen.app.screen.room
        await screen.press("d", "d", "right", "right", "e", "e", "up", "enter", "escape")
        await holds(room, {(5, 5), (5, 6), (4, 7)})
        await screen.press("k", "y")
        await holds(room, set())

        patterns = (await screen.app.screen.stay.client.game("life"))["patterns"]
        place = [pattern["id"] for pattern in patterns].index("glider")
        await screen.press("p")
        await screen.shows("Open on a new board")
        screen.app.focused.highlighted = place
        await screen.shows("3×3 · 5 cells")
        await screen.press("enter")
        await screen.shows("r Rotate")
        await screen.press("r", "f", "shift+left", "enter", "escape")
        # A quarter turn and a flip swap rows and columns; the first column falls off the board.
        await holds(room, {(4 + col, row - 1) for row, col in patterns[place]["cells"] if row})

        saved = tmp_path / "mine.txt"
        saved.write_text("precious")
        await screen.press("w")
        screen.app.focused.value = str(saved)
        await screen.press("enter")
        await screen.shows("again")
        assert saved.read_text() == "precious"
        await screen.press("enter")
        await screen.shows("Saved as")
        assert saved.read_text().count("x") == room.picture.population


async def test_nothing_is_discarded_unasked_and_every_change_can_be_undone(local):
    async with terminal(local, Play("life", {"pattern": BLINKER, "edges": "wrap"})) as screen:
        await screen.shows("Population 3")
        room = screen.app.screen.room
        await screen.press("n", "d", "r", "t", "enter", "escape")
        await screen.shows("Population 2")
        await screen.press("home")  # from the very generation that was changed
        await screen.shows("discards the changes")
        await screen.press("n")
        await screen.press("b")
        await screen.shows("Generation 0")
        for key in ("d", "e", "home"):
            await screen.press(key)
            await screen.shows("discards the changes")
            await screen.press("n")
        await screen.press("k", "y")
        await screen.shows("Population 0")
        await screen.press("ctrl+z")
        await screen.shows("Undone: the new board")
        assert room.state.view["last_edit"] == 1
        await screen.press("ctrl+y")
        await screen.shows("Population 0")

        patterns = (await screen.app.screen.stay.client.game("life"))["patterns"]
        await screen.press("p")
        await screen.shows("Open on a new board")
        screen.app.focused.highlighted = [pattern["id"] for pattern in patterns].index("blinker")
        await screen.press("enter")
        await screen.shows("r Rotate")
        await screen.press("shift+left", "enter")
        await holds(room, {(2, 0), (2, 1), (2, 4)})
        await screen.press("ctrl+z")
        await holds(room, set())


async def test_a_run_keeps_its_goal_through_a_step_back_and_an_empty_threshold_is_refused(local):
    async with terminal(local, Play("life", {"pattern": BLINKER})) as screen:
        await screen.shows("Population 3")
        await screen.press("u")
        await screen.shows("Every step")
        await screen.press("2", "enter")
        await screen.shows("Turn 2 of 2")
        await screen.press("b")
        await screen.shows("Turn 1 of 2")
        await screen.press("space")
        await screen.shows("‖ Generation 2")
        await screen.press("r")
        await screen.shows("Is born with")
        await screen.press(*["down"] * 4, "backspace", "enter")
        await screen.shows("Is born with (z): type a whole number")


def test_a_large_saved_board_is_gzipped_to_fit(tmp_path):
    text = (b"." * 1999 + b"\n") * 2000
    (tmp_path / "large.cells").write_bytes(text)
    assert gzip.decompress(read_board(str(tmp_path / "large.cells"))) == text


async def test_a_refused_answer_is_explained_and_stays_to_be_corrected(local):
    async with terminal(local, Play("life", {"pattern": BLINKER}, hosted=True), language="es") as screen:
        await screen.shows("Código de la sala")
        await screen.press("enter")
        await screen.shows("espacio Ejecutar")
        await screen.press("c")
        await screen.shows("↑↓ Moverse")
        await screen.press("7", "down", "down", "2", "enter")
        await screen.shows("«2» no es una probabilidad")
        await screen.press("1", "enter")
        await screen.shows("Población 49  B3/S23  7×7")


async def test_a_watcher_moves_only_once_the_controls_are_open_and_sees_the_board_closed(local):
    owner = await Client.login(await local.start(), "Ben")
    code = (await owner.create_room("life", {"pattern": BLINKER})).code
    async with owner.join(code) as room:
        await room.sit()
        async with terminal(local, Visit(code, watch=True)) as screen:
            await screen.shows("Population 3")
            assert ". Step" not in screen.text
            await room.command("configure", shared=True)
            await screen.shows(". Step")
            await screen.press(*"nnn..,")
            await screen.shows("Repeats every 2")
            await room.until(lambda state: (state.view["generation"], state.view["reached"]) == (4, 5))
            await room.resign()
            await screen.shows("The board was closed.")
            assert "draw" not in screen.text.lower()


@pytest.mark.parametrize("scale", [*SCALES[:8], *TEXT_SCALES], ids=lambda scale: f"{scale.rows}x{scale.cols}")
def test_every_scale_puts_a_lone_cell_in_the_glyph_that_covers_it(scale):
    chance, side = random.Random(1), 301
    for _ in range(10):
        row, col = chance.randrange(side), chance.randrange(side)
        bits = b"".join(((line == row) << col).to_bytes(38, "little") for line in range(side))
        top, left = (
            chance.randint(0, at // step) * step for at, step in ((row, scale.rows), (col, scale.cols))
        )
        window = Region(left, top, side - left, side - top)
        lines = raster.of_picture(Picture(side, side, 0, 1, bits), window, scale)
        lit = [
            (y, x) for y, line in enumerate(lines) for x, mark in enumerate(line) if mark != scale.glyphs[0]
        ]
        assert lit == [((row - top) // scale.rows, (col - left) // scale.cols)]
        assert lines == raster.of_cells([(row, col)], window, scale)
