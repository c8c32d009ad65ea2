"""Which moves a Life room accepts, and what it shows."""

from random import Random

from msgspec import msgpack

from fragata_game import (
    Catalogue,
    Game,
    History,
    Moved,
    Previews,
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
from fragata_server.games.life.opening import stamp_of
from fragata_server.games.life.plane import Pattern, check_rule
from fragata_server.games.life.plane_room.original import original_of, without_edges
from fragata_server.games.life.plane_room.stream import storable
from fragata_server.games.life.plane_room.timeline import MEMORY
from fragata_server.games.life.rule import NAMED, Rule
from fragata_server.games.life.stream import LifeStream, present_of
from fragata_server.games.life.world import World, evolve
from fragata_shared.codec import malformed
from fragata_shared.life.wire import (
    MAX_JUMP,
    MAX_PLANE_GENERATION,
    MAX_SPEED,
    SEAT,
    ChangeKind,
    Drawing,
    Edges,
    Library,
    Move,
    Options,
    Rerun,
    View,
)

MAX_CHANGES = 10_000
MAX_WEIGHT = 32 * 2**20
MAX_GENERATION = 2**50
#: Browsers round integers from here on.
INEXACT = 2**53


class Life(Game[World, Event]):
    name = "life"
    options_type = Options
    move_type = Move
    setup_type = Original
    event_type = Event

    slow_moves = SlowMoves(
        lambda _, signal: isinstance(signal, Moved) and bool(signal.move.load or signal.move.edges)
    )

    def __init__(
        self, max_side: int = 4096, streaming: Streaming | None = None, plane_memory: int = MEMORY
    ) -> None:
        self._max_side, self._plane_memory = max_side, plane_memory
        self.streaming = streaming or Streaming(LifeStream)
        self.catalogue = Catalogue(lambda: Library(patterns.library(), NAMED, max_side, endless=True))
        self.previews = Previews(lambda options: stamp_of(options, max_side, plane_memory))

    def setup(self, options: Options, chance: Random) -> Original:
        return original_of(options, self._max_side, chance.getrandbits(32), self._plane_memory)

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
        here, endless = state.generation, state.original.endless
        _check_limits(move, endless)
        if move.run is not None:
            until = (
                max(here, move.until)
                if move.until
                else move.turns and min(here + move.turns, MAX_PLANE_GENERATION)
            )
            return [events.Ran(here, move.run, until)]
        if move.pause:
            return [events.Paused(here)]
        if move.step is not None:
            return [
                events.Paused(
                    min(max(0, here + move.step), MAX_PLANE_GENERATION if endless else MAX_GENERATION)
                )
            ]
        if move.goto is not None:
            return [events.Paused(int(move.goto))]
        if move.reset:
            return _reset(state, state.rule)
        if move.rerun:
            rule = _rule(move.rerun.rule, endless) if move.rerun.rule else state.rule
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
        if move.edges:
            return (
                [events.Paused(here)]
                if endless
                else _undoable(state, "load", events.Loaded(without_edges(state)))
            )
        if move.draw is not None and endless:
            _check_on_plane(move.draw)
            return _undoable(state, "draw", events.Painted(here, msgpack.encode(move.draw)))
        if move.draw is not None:
            _check_on_board(move.draw, state.original)
            return _undoable(state, "draw", events.Painted(here, pack_cells(move.draw.alive, move.draw.dead)))
        return _undoable(state, "rule", events.Ruled(here, _rule(move.rule or "", endless)))

    def evolve(self, state: World, event: Event) -> World:
        return evolve(state, event)

    def view(self, state: World, seat: str | None) -> View:
        original, present = state.original, present_of(state)
        edges: Edges = "none" if original.endless else "wrap" if original.wrap else "dead"
        bounds = present.board.bounds if isinstance(present.board, Pattern) else None
        figures = {
            "generation": state.generation,
            "population": present.population,
            "reached": state.outline.reached,
            "since": present.fate.since if present.fate else 0,
        }
        return View(
            rows=original.rows or None,
            cols=original.cols or None,
            rule=state.rule,
            edges=edges,
            generation=state.generation,
            population=storable(present.population),
            running=state.running,
            speed=state.speed if original.endless else min(state.speed, MAX_SPEED),
            reached=state.outline.reached,
            fate=present.fate,
            chart=list(state.outline.chart),
            goal=state.goal,
            last_edit=state.last_edit,
            undo=state.undo[-1].kind if state.undo else None,
            redo=state.redo[-1].kind if state.redo else None,
            reached_edge=edge if (edge := state.outline.reached_edge) and edge <= state.generation else None,
            bounds=[at if abs(at) < INEXACT else str(at) for at in bounds] if bounds else None,
            exact={name: str(figure) for name, figure in figures.items() if figure >= INEXACT},
            outgrown=state.outgrown,
            name=original.name,
            comments=original.comments,
            library=original.library,
        )

    def seats(self, state: World) -> Seats:
        return Seats("shared", (SEAT,))

    def status(self, state: World) -> Status:
        return Status(state.began)

    def result(self, state: World) -> Result | None:
        return Result(None, "closed") if state.closed else None

    def record(self, state: World, history: History[Event], form: str | None) -> str:
        board, rule, original = present_of(state).board, Rule.parse(state.rule), state.original
        form = form or "rle"
        if isinstance(board, Pattern):
            text = "".join(formats.plane_pieces(board, rule, form, self._plane_memory))
        else:
            text = formats.write(board, rule, original.wrap, form)
        if not (form == "mc" or (form == "rle" and original.endless)):
            return text
        first, _, rest = text.partition("\n")
        words = [f"#N {original.name}"] * bool(original.name) + [f"#C {line}" for line in original.comments]
        return "\n".join([first, *words, rest])


def _check_limits(move: Move, endless: bool) -> None:
    """A move's type allows what the plane does."""
    furthest = MAX_PLANE_GENERATION if endless else MAX_JUMP
    if not 0 <= int(move.goto or 0) <= furthest:
        raise malformed(ValueError(f"`goto` must be from 0 to {furthest}"))
    if not endless and (move.run or (move.rerun and move.rerun.speed) or 0) > MAX_SPEED:
        raise malformed(ValueError(f"a board's speed is at most {MAX_SPEED}"))
    if not endless and move.draw and any(map(int, move.draw.origin)):
        raise malformed(ValueError("`origin` is only for the plane"))


def _rule(text: str, endless: bool) -> str:
    rule = Rule.parse(text)
    if endless:
        check_rule(rule)
    return str(rule)


def _check_on_plane(drawing: Drawing) -> None:
    if any(abs(at) >> 63 for cell in (*drawing.alive, *drawing.dead) for at in cell):
        raise malformed(ValueError("a cell must be within 2^63 of the drawing's `origin`"))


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
