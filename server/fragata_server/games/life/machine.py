"""Which moves a Life room accepts, and what it shows."""

from random import Random

from msgspec import msgpack

from fragata_game import (
    Catalogue,
    Game,
    History,
    Moved,
    Refusal,
    Resigned,
    Result,
    Seats,
    Signal,
    SlowMoves,
    Started,
    Status,
    Streaming,
)
from fragata_server.games.life import events, formats, patterns
from fragata_server.games.life.era import pack_cells
from fragata_server.games.life.events import Event, Original, Place
from fragata_server.games.life.opening import open_board
from fragata_server.games.life.rule import NAMED, Rule
from fragata_server.games.life.stream import LifeStream, present_of
from fragata_server.games.life.world import World, evolve
from fragata_shared.life.wire import SEAT, ChangeKind, Drawing, Library, Move, Options, Rerun, View

MAX_CHANGES = 10_000
MAX_WEIGHT = 32 * 2**20
MAX_GENERATION = 2**50  # browsers round integers above 2⁵³


class Life(Game[World, Event]):
    name = "life"
    options_type = Options
    move_type = Move
    setup_type = Original
    event_type = Event

    slow_moves = SlowMoves(lambda _, signal: isinstance(signal, Moved) and signal.move.load is not None)

    def __init__(self, max_side: int = 4096, streaming: Streaming | None = None) -> None:
        self._max_side = max_side
        self.streaming = streaming or Streaming(LifeStream)
        self.catalogue = Catalogue(lambda: Library(patterns.library(), NAMED, max_side))

    def setup(self, options: Options, chance: Random) -> Original:
        return Original.of(*open_board(options, self._max_side, chance.getrandbits(32)))

    def start(self, setup: Original) -> World:
        return World(setup)

    def decide(self, state: World, signal: Signal, chance: Random, now: float) -> list[Event]:
        match signal:
            case Moved(_, move):
                # The owner may move without sitting, and the room is then no longer waiting for anyone.
                return [*([] if state.began else [events.Began()]), *self._move(state, move, chance)]
            case Started():
                return [events.Began()]
            case Resigned():
                return [events.Closed(state.generation)]
        return []

    def _move(self, state: World, move: Move, chance: Random) -> list[Event]:
        here = state.generation
        if move.run is not None:
            until = max(here, move.until) if move.until else move.turns and here + move.turns
            return [events.Ran(here, move.run, until)]
        if move.pause:
            return [events.Paused(here)]
        if move.step is not None:
            return [events.Paused(min(max(0, here + move.step), MAX_GENERATION))]
        if move.goto is not None:
            return [events.Paused(move.goto)]
        if move.reset:
            return _reset(state, state.rule)
        if move.rerun:
            rule = str(Rule.parse(move.rerun.rule)) if move.rerun.rule else state.rule
            return [*_reset(state, rule), _start(move.rerun, state.speed)]
        if move.undo:
            if not state.undo:
                raise Refusal("illegal_move", "nothing_to_undo", "There is nothing to undo.")
            return [events.Undid(_place(state))]
        if move.redo:
            if not state.redo:
                raise Refusal("illegal_move", "nothing_to_redo", "There is nothing to redo.")
            return [events.Redid(_place(state))]
        if state.weight > MAX_WEIGHT or (len(state.changes) >= MAX_CHANGES and move.load is None):
            message = (
                "This room holds as many boards and edits as it can: download the board and open a new room."
            )
            raise Refusal("illegal_move", "too_many_edits", message)
        if move.load is not None:
            return _undoable(state, "load", events.Loaded(self.setup(move.load, chance)))
        if move.draw is not None:
            _check_on_board(move.draw, state.original)
            return _undoable(state, "draw", events.Painted(here, pack_cells(move.draw.alive, move.draw.dead)))
        return _undoable(state, "rule", events.Ruled(here, str(Rule.parse(move.rule or ""))))

    def evolve(self, state: World, event: Event) -> World:
        return evolve(state, event)

    def view(self, state: World, seat: str | None) -> View:
        original, present = state.original, present_of(state)
        return View(
            rows=original.rows,
            cols=original.cols,
            rule=state.rule,
            edges="wrap" if original.wrap else "dead",
            generation=state.generation,
            population=present.population,
            running=state.running,
            speed=state.speed,
            reached=state.outline.reached,
            fate=present.fate,
            chart=list(state.outline.chart),
            goal=state.goal,
            last_edit=state.last_edit,
            undo=state.undo[-1].kind if state.undo else None,
            redo=state.redo[-1].kind if state.redo else None,
        )

    def seats(self, state: World) -> Seats:
        return Seats("shared", (SEAT,))

    def status(self, state: World) -> Status:
        return Status(state.began)

    def result(self, state: World) -> Result | None:
        return Result(None, "closed") if state.closed else None

    def record(self, state: World, history: History[Event], form: str | None) -> str:
        return formats.write(
            present_of(state).board, Rule.parse(state.rule), state.original.wrap, form or "rle"
        )


def _place(state: World) -> Place:
    if state.weight > MAX_WEIGHT:
        return Place(state.generation)
    behind = [mark for mark in state.landmarks if mark.generation <= state.generation]
    # The room comes back to the present, and may then want the end of the timeline.
    landmarks = (*behind[-1:], *state.landmarks[len(behind) :][-1:])
    return Place(state.generation, msgpack.encode(state.outline), landmarks)


def _undoable(state: World, kind: ChangeKind, change: Event) -> list[Event]:
    return [events.Marked(kind, _place(state)), change]


def _reset(state: World, rule: str) -> list[Event]:
    loses = state.outline.reached or state.generation or state.last_edit or rule != state.rule
    return _undoable(state, "reset", events.Reset(rule)) if loses else [events.Reset(rule)]


def _start(rerun: Rerun, speed: float) -> Event:
    if rerun.show == "all":
        return events.Ran(0, rerun.speed or speed, rerun.turns)
    return events.Aimed(rerun.turns) if rerun.show == "step" else events.Paused(rerun.turns)


def _check_on_board(drawing: Drawing, board: Original) -> None:
    for row, col in (*drawing.alive, *drawing.dead):
        if not (0 <= row < board.rows and 0 <= col < board.cols):
            message = "That cell is off the board, which has {rows} rows and {cols} columns, counted from 0."
            raise Refusal("illegal_move", "cell_off_board", message, rows=board.rows, cols=board.cols)
