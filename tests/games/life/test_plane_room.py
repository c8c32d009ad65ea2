"""A room on the plane, with its stream but without a server."""

import random
import weakref

import pytest

from fragata_game import Window
from fragata_server.games.life import plane
from fragata_server.games.life.images import of_room
from fragata_server.games.life.plane_room import stream as plane_stream
from fragata_server.games.life.plane_room import timeline, windows
from fragata_server.games.life.rule import LIFE, Rule
from fragata_server.games.life.stream import LifeStream
from fragata_shared.codec import MSGPACK
from fragata_shared.life.wire import Fate
from fragata_shared.refusal import Refusal
from tests.games.life.test_machine import REDO, UNDO, Room

GLIDER = "#N Glider\n#C The smallest spaceship.\nx = 3, y = 3\nbo$2bo$3o!"
ACORN = "x = 7, y = 3\nbo$3bo$2o2b3o!"


def on_plane(*moves, pattern=GLIDER, **options):
    return Room(*moves, pattern=pattern, edges="none", **options)


def refused(room, move):
    before = room.seen
    with pytest.raises(Refusal) as refusal:
        room.do(move)
    room.do({"step": 0})
    assert room.seen == before
    return refusal.value.cause


def test_the_acorn_reaches_its_published_population_and_charts_the_way():
    view = on_plane(pattern=ACORN).do({"goto": 5206})
    assert (view.population, view.rows, view.edges, view.reached_edge) == (633, None, "none", None)
    assert (view.chart[0], view.chart[-1]) == ((0, 7), (5206, 633))
    assert len(view.chart) > 8


def test_a_spaceship_is_named_and_stays_exact_far_past_what_a_browser_counts():
    room, far = on_plane(), 4 * (2**54 + 1)
    assert (room.view.name, room.view.comments) == ("Glider", ("The smallest spaceship.",))
    assert room.view.fate == Fate("spaceship", 0, 4, "c/4", "se")
    view = room.do({"goto": str(far)})
    assert view.bounds == [str(far // 4 + at) for at in (0, 0, 2, 2)]
    assert view.exact == {"generation": str(far), "reached": str(far)}
    room.do({"draw": {"dead": [[0, 1]], "origin": [str(far // 4)] * 2}})
    room.restart()
    assert room.view.population == 4
    seen = room.stream.window(room.state, Window(100, 100))
    assert seen.cells() == room.state.present.board.cells()
    assert MSGPACK.encode(room.view)


@pytest.mark.parametrize("seed", range(3))
def test_any_mix_of_moves_and_restarts_shows_what_a_plain_replay_does(seed, monkeypatch):
    monkeypatch.setattr(plane_stream, "_FATE_BYTES", 0)
    chance, room = random.Random(seed), on_plane(pattern=ACORN)
    first = room.state.present.board
    for _ in range(40):
        cells = [[chance.randrange(-3, 6), chance.randrange(-3, 6)] for _ in range(6)]
        moves = [
            {"goto": chance.randrange(40)},
            {"step": chance.choice([-1, 0, 1])},
            {"run": 10, "turns": 20},
            {"draw": {"alive": cells[:4], "dead": cells[4:]}},
            {"rule": chance.choice(["B36/S23", "B3/S23"])},
            *[UNDO] * bool(room.state.undo) * 2,
            *[REDO] * bool(room.state.redo),
        ]
        room.do(chance.choice(moves))
        room.run_out()
        if chance.random() < 0.2:
            room.restart()
        if chance.random() < 0.2:
            room.stream._endless._timeline.forget()
        pattern, rule, at = first, LIFE, 0
        for change in room.state.changes:
            if change.generation <= room.view.generation:
                pattern, at = plane.step(pattern, rule, change.generation - at), change.generation
                rule = change.rule or rule
                if change.cells:
                    drawing = timeline._drawing(change.cells)
                    pattern = pattern.with_cells(drawing.alive, drawing.dead)
        assert room.state.present.board == plane.step(pattern, rule, room.view.generation - at)


def test_a_pattern_that_outgrows_the_memory_stops_at_a_whole_generation():
    room = Room(rows=20, cols=20, seed=1, rule="B2/S", edges="none")
    first, room.stream = room.state.present.board, LifeStream(100_000)
    room.do({"run": 1000})
    view = room.run_out()
    assert view.outgrown is not None
    assert room.state.present.board == plane.step(first, Rule.parse("B2/S"), view.generation)
    assert refused(room, {"step": 100}) == "plane_memory"
    assert room.do({"step": -1}).outgrown is None


def test_what_the_plane_cannot_do_is_refused_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(plane_stream, "JUMP_WORK", 30_000)
    room = Room({"step": 3}, rows=30, cols=30, seed=1, rule="B34/S234", edges="none")
    assert refused(room, {"goto": 10**9}) == "plane_too_far"
    assert refused(room, {"rule": "B0/S8"}) == "plane_birth_on_zero"
    assert refused(room, {"goto": "-1"}) == refused(room, {"draw": {"alive": [[2**70, 0]]}}) == "malformed"
    assert refused(Room(), {"run": 2e6}) == refused(Room(), {"goto": 2**41}) == "malformed"


@pytest.mark.parametrize(
    ("options", "edges"),
    [
        ({"pattern": GLIDER}, "dead"),
        ({"pattern": "x = 0, y = 0\no5000bo!"}, "none"),
        ({"pattern": GLIDER, "endless": True}, "none"),
        ({"library": "glider", "endless": True}, "none"),
        ({"pattern": GLIDER, "endless": True, "rows": 20}, "dead"),
        ({"pattern": GLIDER, "endless": True, "rule": "B0/S8"}, "dead"),
        ({"pattern": "x = 3, y = 1, rule = B3/S23:T9,9\n3o!", "endless": True}, "wrap"),
        ({"pattern": "x-x\n-x-\n", "endless": True}, "dead"),
    ],
)
def test_a_file_goes_on_the_plane_if_asked_or_too_large(options, edges):
    assert Room(**options).view.edges == edges


def test_a_torus_too_large_for_a_board_is_refused_since_the_plane_would_run_it_differently():
    with pytest.raises(Refusal) as refusal:
        Room(pattern="x = 0, y = 0, rule = B3/S23:T6000,6000\no5000bo!", endless=True)
    assert refusal.value.cause == "file_huge"


def test_a_board_says_when_its_edge_first_mattered_and_can_go_without():
    room = Room({"draw": {"alive": [[0, 6], [0, 7], [1, 6], [1, 7]]}}, pattern=GLIDER, rows=9, cols=9)
    first = room.do({"goto": 40}).reached_edge
    assert [room.do({"goto": at}).reached_edge for at in (first - 1, first)] == [None, first]
    view = room.do({"edges": "none"})
    assert (view.edges, view.generation, view.population, view.name) == ("none", 0, 9, "Glider")
    assert room.do(UNDO).reached_edge == first


@pytest.mark.parametrize("form", ["rle", "mc"])
def test_the_record_opens_again_with_its_place_and_its_words(form):
    room = on_plane({"goto": 1001})
    copy = on_plane(pattern=room.game.record(room.state, None, form))
    assert copy.state.present.board == room.state.present.board
    assert (copy.view.name, copy.view.comments) == (room.view.name, room.view.comments)


def test_a_gif_that_would_take_too_long_is_refused(monkeypatch):
    room = on_plane({"goto": 8})
    monkeypatch.setattr(of_room, "GIF_SLICES", 5)
    with pytest.raises(Refusal, match="too long for a GIF"):
        LifeStream().image(room.state, "gif")


def test_a_jump_that_is_given_up_frees_its_memory_without_the_collector():
    line = timeline.PlaneTimeline(on_plane(pattern=ACORN).state.present.board, LIFE, timeline.MEMORY)
    assert not line.approach(10**9, 0, 1000)
    run = weakref.ref(line._run)
    del line
    assert run() is None


def test_a_fitted_window_of_any_size_holds_every_live_cell():
    chance = random.Random(1)
    for _ in range(150):
        reach = 2 ** chance.randrange(70)
        cells = [(chance.randint(-reach, reach), chance.randint(-reach, reach)) for _ in range(3)]
        asked = Window(*(chance.randint(1, chance.choice([30, 300])) for _ in range(2)))
        seen = windows.picture_through(asked, plane.Pattern.from_cells(cells), 0)
        assert set(seen.cells()) == {(row >> seen.zoom, col >> seen.zoom) for row, col in cells}
        assert seen.rows <= max(asked.rows, 2)
        assert seen.cols <= max(asked.cols, 2)


def test_the_copies_of_a_board_share_one_search_for_its_fate(monkeypatch):
    timeline._fate_of.cache_clear()
    searches, run = [], plane.fate.Run
    monkeypatch.setattr(plane.fate, "Run", lambda *args, **more: searches.append(1) or run(*args, **more))
    for _ in range(3):
        room = on_plane({"pause": True}, pattern=ACORN)
        room.restart()
    assert (len(searches), room.view.fate) == (1, None)
