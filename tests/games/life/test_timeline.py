import random
import struct

import pytest

from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine, history, strips
from fragata_server.games.life.bounded import timeline as timelines
from fragata_server.games.life.bounded.cycles import ForwardRun
from fragata_server.games.life.bounded.timeline import Timeline
from fragata_server.games.life.era import Change, pack_cells
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Fate
from tests.faults.scale import sized
from tests.support.life_engine import CONWAY, GLIDER, R_PENTOMINO, stepper  # noqa: F401

pytestmark = pytest.mark.usefixtures("stepper")
RULES = [Rule.parse(text) for text in ("B3/S23", "B36/S23", "B0/S8", "B2/S")]
BLINKER = [(0, 0), (0, 1), (0, 2)]
FAR = 2**40


def centred(cells, side):
    return Board.blank(side, side).with_cells((row + side // 2, col + side // 2) for row, col in cells)


def unpacked(change):
    codes = struct.unpack(f"<{len(change.cells) // 4}I", change.cells)
    return [[(code >> 16, code % 65536 // 2) for code in codes if code % 2 == lives] for lives in (1, 0)]


def replay(board, rule, wrap, changes, last):
    """Every generation's (board, rule), one step at a time."""
    run = []
    for generation in range(last + 1):
        for change in changes:
            if change.generation == generation:
                board, rule = board.with_cells(*unpacked(change)), change.rule or rule
        run.append((board, rule))
        board = engine.step(board, rule, wrap)
    return run


def first_repeat(run, start):
    seen = {}
    for generation, (board, _) in list(enumerate(run))[start:]:
        since = seen.setdefault(board.packed(), generation)
        if since != generation:
            return since, generation - since
    return None


@pytest.mark.parametrize("seed", range(sized(8, 30)))
def test_any_mix_of_seeks_and_rewrites_shows_what_a_plain_replay_does(seed, monkeypatch):
    monkeypatch.setattr(history, "_CLOSEST", 4)
    monkeypatch.setattr(history, "_MOST_SNAPSHOTS", 6)
    monkeypatch.setattr(timelines, "_SLICE_WORK", 7000)
    chance, last, changes = random.Random(seed), 160, []
    original, wrap = Board.random(7, 8, 0.4, seed), seed % 2 == 1
    timeline, run = Timeline(original, CONWAY, wrap), replay(original, CONWAY, wrap, [], last)
    for _ in range(40):
        if chance.random() < 0.2:
            at = chance.choice([timeline.generation, timeline.generation, 0, chance.randint(0, last)])
            changes = [change for change in changes if change.generation <= at - chance.randint(0, 1)]
            cells = tuple((chance.randrange(7), chance.randrange(8)) for _ in range(12))
            if chance.random() < 0.8:
                changes.append(
                    Change(at, chance.choice([None, None, *RULES]), pack_cells(cells[3:], cells[:3]))
                )
            timeline.rewrite(changes)
            run = replay(original, CONWAY, wrap, changes, last)
        elif chance.random() < 0.05:
            at = timeline.generation
            timeline = Timeline(original, CONWAY, wrap, changes)
            timeline.adopt(at, run[at][0])
        else:
            near = min(last, max(0, timeline.generation + chance.randint(-3, 9)))
            target = chance.choice([near, chance.randint(0, last)])
            reached = max(target, timeline.reached)
            if seed % 3:  # in slices, after another seek that is given up half-way
                for _ in range(chance.randrange(20)):
                    timeline.approach(last, 0)
                reached = max(target, timeline.reached)
                while not timeline.approach(target, 0):
                    pass
            else:
                timeline.seek(target)
            assert (timeline.generation, timeline.reached) == (target, reached)
        assert timeline.board == run[timeline.generation][0]
        assert all(at <= timeline.reached and run[at][0].population == n for at, n in timeline.populations())
        if fate := timeline.fate:
            assert (fate.since, fate.period) == first_repeat(run, changes[-1].generation if changes else 0)


@pytest.mark.parametrize(
    ("cells", "rule", "fate"),
    [
        ([(0, 0), (1, 1), (2, 2)], "B3/S23", Fate("extinct", 2, 1)),
        ([(0, 0), (0, 1), (1, 0)], "B3/S23", Fate("still", 1, 1)),
        ([*BLINKER, (1, 1)], "B3/S23", Fate("cycle", 9, 2)),
        ([], "B0/S", Fate("cycle", 0, 2)),
    ],
)
def test_a_short_period_is_told_within_a_generation_or_two_of_its_first_repeat(cells, rule, fate):
    timeline = Timeline(centred(cells, 20), Rule.parse(rule), False)
    while not timeline.fate and timeline.generation <= fate.since + fate.period:
        timeline.seek(timeline.generation + 1)
    assert timeline.fate == fate


def test_the_r_pentomino_settles_at_generation_1103_with_116_cells():
    timeline, counts = Timeline(centred(R_PENTOMINO, 640), CONWAY, False), []
    for generation in range(1102, 1140):
        timeline.seek(generation)
        counts.append(timeline.board.population)
    assert counts[0] != 116
    assert set(counts[1:]) == {116}


@pytest.mark.parametrize("stride", [1, 37, 1111, FAR])
def test_the_fate_is_exact_whatever_the_size_of_the_seeks(stride):
    # Near edges stop the R-pentomino's six gliders before the middle settles.
    timeline = Timeline(centred(R_PENTOMINO, 170), CONWAY, False)
    while timeline.generation < 1106:
        timeline.seek(timeline.generation + stride)
    assert timeline.fate == Fate("cycle", 1103, 2)
    timeline.seek(1102)
    assert timeline.fate is None


def test_a_long_period_is_found_and_then_any_generation_is_cheap():
    original = centred(GLIDER, 100)
    timeline = Timeline(original, CONWAY, True)
    timeline.seek(400 * 10**9)
    assert (timeline.fate, timeline.board) == (Fate("cycle", 0, 400), original)
    assert timeline.cost(FAR - 77) < 64
    assert len(timeline.populations()) > 50


def test_drawing_far_into_a_cycle_leaves_the_past_within_reach():
    timeline = Timeline(centred(BLINKER, 20), CONWAY, False)
    timeline.seek(FAR)
    timeline.rewrite([Change(FAR, cells=pack_cells(dead=[(10, 10)]))])
    assert (timeline.fate, timeline.board.population) == (None, 2)
    timeline.seek(FAR - 2)
    assert timeline.board == centred(BLINKER, 20)
    timeline.seek(FAR + 9)
    assert timeline.fate == Fate("extinct", FAR + 1, 1)


def test_a_checkpoint_can_be_drawn_on_without_replaying_its_past():
    timeline = Timeline(Board.random(64, 64, 0.5, 1), Rule.parse("B2/S"), True)
    timeline.adopt(FAR, Board.blank(64, 64))
    timeline.rewrite([Change(FAR, cells=pack_cells([(1, 2)]))])
    timeline.seek(FAR + 1)
    assert timeline.cost(FAR) == 0
    timeline.seek(FAR)
    assert timeline.board.cells() == [(1, 2)]


def test_the_fate_comes_back_after_a_checkpoint():
    original = centred([*BLINKER, (1, 1)], 20)
    timeline = Timeline(original, CONWAY, False)
    timeline.adopt(FAR, engine.step(original, CONWAY, False, 10))
    timeline.seek(FAR + 4)
    assert timeline.fate == Fate("cycle", 9, 2)


def test_history_is_bounded_and_evenly_spread(monkeypatch):
    original = Board.random(64, 64, 0.3, 1)
    monkeypatch.setattr(history, "_held", type(history._held)())
    monkeypatch.setattr(history, "HISTORY_BYTES", 29 * (original.words.nbytes + history._BOARD_OVERHEAD))
    timeline = Timeline(original, Rule.parse("B2/S"), True)
    for generation in range(0, 5001, 125):
        timeline.seek(generation)
    assert len({id(board) for board in timeline._known().values()}) <= 32
    assert max(timeline.cost(generation) for generation in range(0, 5000, 51)) < 256
    assert [at for at, _ in timeline.populations()] == [*range(0, 5000, 64), 5000]


def test_all_timelines_share_one_limit_and_the_one_that_holds_most_gives_way(monkeypatch):
    original, rule = Board.random(64, 64, 0.3, 1), Rule.parse("B2/S")
    monkeypatch.setattr(history, "_held", type(history._held)())
    monkeypatch.setattr(history, "HISTORY_BYTES", 60 * (original.words.nbytes + history._BOARD_OVERHEAD))
    teacher, *others = (Timeline(original, rule, True) for _ in range(13))
    teacher.seek(3000)
    assert teacher.cost(1500) < 64
    for timeline in others:
        timeline.seek(700)
    # Besides its share, each has its first board, its present and one anchor.
    kept = [len({id(board) for board in each._known().values()}) - 3 for each in (teacher, *others)]
    assert sum(kept) <= 60
    assert max(kept) <= 7
    teacher.seek(1500)
    assert teacher.board == engine.step(original, rule, True, 1500)


def test_scratch_space_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(strips, "SCRATCH_BYTES", 3 << 20)
    for rows in range(500, 520):
        latest = strips.strips_for(rows, 512, RULES[1], False)
    assert 2 << 20 < sum(each.nbytes for each in strips._kept.values()) <= 3 << 20
    assert strips.strips_for(519, 512, RULES[1], False) is latest


def test_a_board_too_large_for_any_snapshot_still_runs_and_goes_back(monkeypatch):
    monkeypatch.setattr(history, "HISTORY_BYTES", 1)
    original = Board.random(64, 64, 0.3, 1)
    timeline = Timeline(original, CONWAY, True)
    timeline.seek(200)
    timeline.seek(70)
    assert timeline.board == engine.step(original, CONWAY, True, 70)


@pytest.mark.parametrize("seed", range(6))
def test_a_run_with_no_history_shows_the_same_boards_and_the_same_period(seed):
    board, rule = Board.random(7, 7, 0.3, seed), Rule.parse("Life")
    onward, timeline = ForwardRun(board, rule, False), Timeline(board, rule, False)
    for generation in (1, 3, 8, 60, 200, 10**9 + 1):
        onward.seek(generation)
        timeline.seek(generation)
        assert onward.board == timeline.board
    assert (onward.fate.kind, onward.fate.period) == (timeline.fate.kind, timeline.fate.period)
    assert onward.fate.since >= timeline.fate.since
