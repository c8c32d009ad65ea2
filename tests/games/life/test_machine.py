"""A Life room's moves, with its stream but without a server."""

import pickle
import random
import tracemalloc
from functools import reduce

import pytest
from msgspec import msgpack

from fragata_game import Moved
from fragata_game.blob import pack, unpacker
from fragata_server.games.life import machine, stream, world
from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine, timeline
from fragata_server.games.life.events import Event
from fragata_server.games.life.stream import LifeStream
from fragata_shared.codec import convert
from fragata_shared.life.wire import Move, Options
from fragata_shared.refusal import Refusal

#: It never settles.
CHAOS = {"rows": 24, "cols": 24, "seed": 1, "rule": "B34/S34", "edges": "wrap"}
UNDO, REDO = {"undo": True}, {"redo": True}


class Room:
    def __init__(self, *moves, **options):
        self.game, self.stream, self.log = machine.Life(), LifeStream(), []
        self.setup = self.game.setup(convert(options or CHAOS, Options), random.Random(0))
        self.state = self.stream.restore(self.game.start(self.setup), None)
        self.do(*moves)

    def do(self, *moves):
        for move in moves:
            events = self.game.decide(self.state, Moved("driver", convert(move, Move)), random.Random(0), 0)
            self.state = self.stream.follow(reduce(self.game.evolve, events, self.state))
            self.log += events
        return self.view

    def run_out(self):
        while self.state.running:
            self.state = self.stream.advance(self.state, 7)
        return self.view

    def restart(self):
        checkpoint, blobs = self.stream.checkpoint(self.state), []
        packed = pack(self.log, blobs)
        self.stream = LifeStream()
        state = reduce(self.game.evolve, unpacker(list[Event], blobs)(packed), self.game.start(self.setup))
        self.state = self.stream.restore(pickle.loads(pickle.dumps(state)), checkpoint)

    @property
    def view(self):
        return self.game.view(self.state, None)

    @property
    def seen(self):
        view = self.view
        return self.state.present.board, view.generation, view.reached, view.rule, view.edges, view.last_edit


def dot(col):
    return {"draw": {"alive": [[0, col]]}}


def drawn(room):
    return [(change.generation, change.cells[0] // 2) for change in room.state.changes]


@pytest.fixture
def short_jumps(monkeypatch):
    monkeypatch.setattr(stream, "MAX_GENERATIONS", 20)


def test_turns_count_from_the_present_generation():
    assert Room({"goto": 7}, {"run": 10, "turns": 5}).run_out().generation == 12


def test_a_pause_or_a_step_keeps_the_goal_until_it_is_passed():
    room = Room({"run": 10, "turns": 20}, {"pause": True}, {"step": 3})
    room.restart()
    assert room.view.goal == 20
    room.do({"run": 50, "until": 20})
    assert (room.run_out().generation, room.view.goal, room.do({"step": 1}).goal) == (20, 20, None)
    assert room.do({"run": 10, "turns": 5}, {"run": 10}).goal is None


@pytest.mark.parametrize(
    ("show", "now"), [("all", (0, True, 9)), ("step", (0, False, 9)), ("last", (9, False, None))]
)
def test_a_rerun_starts_from_the_original(show, now):
    view = Room({"goto": 4}, dot(1)).do({"rerun": {"turns": 9, "show": show}})
    assert (view.generation, view.running, view.goal, view.last_edit) == (*now, 0)


@pytest.mark.parametrize(
    "rerun", [{"turns": 10**9, "show": "last", "rule": "Seeds"}, {"turns": 1, "rule": "B9"}]
)
def test_a_refused_rerun_changes_nothing(rerun):
    room = Room({"goto": 9}, dot(1), {"goto": 30}, {"goto": 12})
    before = room.seen, room.view
    with pytest.raises(Refusal):
        room.do({"rerun": rerun})
    room.do({"step": 0})
    assert (room.seen, room.view) == before


@pytest.mark.parametrize(
    "move", [{"until": 3}, {"run": 1, "until": 3, "turns": 3}, {"undo": True, "turns": 1}, {}]
)
def test_a_move_is_one_thing(move):
    with pytest.raises(Refusal, match="a move is one of"):
        convert(move, Move)


def test_an_edit_keeps_those_of_its_own_generation_and_drops_later_ones():
    assert drawn(Room({"goto": 9}, dot(1), {"goto": 4}, dot(2), dot(3))) == [(4, 2), (4, 3)]


def test_reset_keeps_only_what_was_drawn_before_the_first_step():
    assert drawn(Room(dot(1), {"rule": "Seeds"}, {"step": 1}, dot(2), {"reset": True})) == [(0, 1)]


def test_a_room_full_of_edits_takes_no_more_until_it_loads_a_board(monkeypatch):
    monkeypatch.setattr(machine, "MAX_CHANGES", 2)
    assert drawn(Room(dot(1), dot(2), {"load": {}}, dot(3))) == [(0, 3)]
    with pytest.raises(Refusal, match="as many boards and edits"):
        Room(dot(1), dot(2), dot(3))


def test_a_full_room_can_still_undo(monkeypatch):
    room = Room(dot(1), dot(2))
    monkeypatch.setattr(machine, "MAX_WEIGHT", 0)
    room.do(UNDO)
    assert drawn(room) == [(0, 1)]


def test_a_move_by_an_owner_who_has_not_sat_starts_the_room():
    room = Room({"step": 1})
    assert room.game.status(room.state).started


@pytest.mark.usefixtures("short_jumps")
@pytest.mark.parametrize("seed", range(6))
def test_every_change_is_undone_and_redone_exactly_however_far_on_and_across_restarts(seed):
    chance, room, past, future = random.Random(seed), Room(), [], []
    changes = [
        *({"draw": {"alive": [[n, n], [2, n]], "dead": [[n, 5], [7, 7]]}} for n in range(4)),
        {"rule": "B345/S34"},
        {"rerun": {"turns": 3, "show": "last"}},
        {"load": {**CHAOS, "rows": 20, "seed": seed}},
    ]
    for _ in range(60):
        before, roll = room.seen, chance.random()
        if roll < 0.2 and past:
            room.do(UNDO)
            assert room.seen == past.pop()
            future.append(before)
        elif roll < 0.35 and future:
            room.do(REDO)
            assert room.seen == future.pop()
            past.append(before)
        elif roll < 0.5:
            room.restart()
            assert room.seen == before
        elif roll < 0.75:
            room.do({"run": 10, "turns": chance.randint(1, 70)})
            room.run_out()
            room.do({"step": -chance.randrange(8)})
        else:
            room.do({"step": 1})
            past, future = [*past, room.seen], []
            room.do(chance.choice(changes))
        assert (bool(room.view.undo), bool(room.view.redo)) == (bool(past), bool(future))
        plain = timeline.Timeline(
            room.state.original.board(), world._rule(room.state.original.rule), True, room.state.changes
        )
        plain.seek(room.view.generation)
        assert room.state.present.board == plain.board


@pytest.mark.parametrize("move", [UNDO, REDO])
def test_with_nothing_to_take_back_it_says_so(move):
    with pytest.raises(Refusal, match="nothing to"):
        Room({"reset": True}, move)


def test_only_the_latest_changes_can_be_undone(monkeypatch):
    monkeypatch.setattr(world, "MAX_UNDO", 2)
    room = Room(dot(1), dot(2), dot(3), UNDO, UNDO)
    assert (drawn(room), room.view.undo, room.view.redo) == ([(0, 1)], None, "draw")


@pytest.mark.usefixtures("short_jumps")
def test_a_restart_keeps_what_lay_ahead_and_a_step_back_stays_within_reach():
    room = Room({"run": 10, "turns": 2000})
    end = room.run_out()
    room.restart()
    before = room.do({"step": -1}, {"step": -30})
    room.restart()
    assert room.view == before
    assert room.do({"goto": 2000}).population == end.population
    assert len(room.state.landmarks) <= 40


def test_a_restart_far_into_a_cycle_keeps_the_fate_and_the_past():
    room = Room({"step": 9}, {"goto": 2**40}, library="blinker")
    room.restart()
    assert (room.do({"step": -1}).fate.period, room.view.generation) == (2, 2**40 - 1)
    room.do(dot(0), {"step": 5}, {"load": {}})
    room.restart()
    assert room.do(UNDO, UNDO).generation == 2**40 - 1


def test_no_call_of_the_stream_steps_much_even_to_find_where_a_cycle_began(monkeypatch):
    monkeypatch.setattr(stream, "SLICE_WORK", 0)
    monkeypatch.setattr(timeline, "_SLICE_WORK", 10_000)
    room, calls, advance = Room(rows=40, cols=40, seed=3), [], engine.advance

    def counted(*args):
        calls[-1] += (steps := advance(*args))
        return steps

    monkeypatch.setattr(engine, "advance", counted)
    state = room.game.evolve(room.state, machine.events.Paused(5000))
    while calls.append(0) or not room.stream.prepare(state):
        pass
    assert max(calls) <= 8
    assert room.stream.follow(state).present.fate


def test_drawings_in_an_older_log_are_held_compactly():
    room, cells = Room(rows=10, cols=10, density=0), [[n // 10 % 10, n % 10] for n in range(20_000)]
    stored = msgpack.encode([{"type": "drew", "generation": 0, "alive": cells[:50], "dead": cells}] * 6)
    tracemalloc.start()
    events = unpacker(list[Event], [])(stored)
    decoded = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    state = room.stream.follow(reduce(room.game.evolve, events, room.state))
    assert decoded < 10_000
    assert state.present.board == Board.blank(10, 10).with_cells(cells[:50])
    assert 6 * 400 < state.size < 10_000


def test_drawings_count_towards_the_limit_on_cells_even_once_undone():
    room = Room(rows=200, cols=200, density=0)
    room.do({"draw": {"alive": [divmod(n, 200) for n in range(20_000)]}}, UNDO)
    assert room.stream.cells(room.state) > 200 * 200 + 30_000


def test_an_edit_shares_the_earlier_ones_instead_of_copying_them():
    room = Room(*map(dot, [1, 2] * 110))
    before = room.state.changes
    room.do(dot(3))
    assert [a is b for a, b in zip(before.blocks, room.state.changes.blocks, strict=True)] == [
        True,
        True,
        False,
    ]
