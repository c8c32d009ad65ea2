"""Which moves a Life room accepts, and what it shows."""

from random import Random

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
from fragata_server.games.life import formats, patterns
from fragata_server.games.life.opening import open_board
from fragata_server.games.life.rule import NAMED, Rule
from fragata_server.games.life.stream import LifeStream, present_of
from fragata_server.games.life.world import (
    Began,
    Closed,
    Drew,
    Event,
    Loaded,
    Original,
    Paused,
    Ran,
    Reset,
    Ruled,
    World,
    evolve,
)
from fragata_shared.life.wire import SEAT, Drawing, Library, Move, Options, View

MAX_CHANGES = 10_000
MAX_WEIGHT = 128 * 2**20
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
                return self._move(state, move, chance)
            case Started():
                return [Began()]
            case Resigned():
                return [Closed(state.generation)]
        return []

    def _move(self, state: World, move: Move, chance: Random) -> list[Event]:
        here = state.generation
        if move.run is not None:
            return [Ran(here, move.run, move.turns and here + move.turns)]
        if move.pause:
            return [Paused(here)]
        if move.step is not None:
            return [Paused(min(max(0, here + move.step), MAX_GENERATION))]
        if move.goto is not None:
            return [Paused(move.goto)]
        if move.reset:
            return [Reset(state.rule)]
        if state.weight > MAX_WEIGHT or (len(state.changes) >= MAX_CHANGES and move.load is None):
            message = (
                "This room holds as many boards and edits as it can: download the board and open a new room."
            )
            raise Refusal("illegal_move", "too_many_edits", message)
        if move.load is not None:
            return [Loaded(self.setup(move.load, chance))]
        if move.draw is not None:
            _check_on_board(move.draw, state.original)
            return [Drew(here, move.draw.alive, move.draw.dead)]
        return [Ruled(here, str(Rule.parse(move.rule or "")))]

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
            reached=present.reached,
            fate=present.fate,
            chart=present.chart,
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


def _check_on_board(drawing: Drawing, board: Original) -> None:
    for row, col in (*drawing.alive, *drawing.dead):
        if not (0 <= row < board.rows and 0 <= col < board.cols):
            message = "That cell is off the board, which has {rows} rows and {cols} columns, counted from 0."
            raise Refusal("illegal_move", "cell_off_board", message, rows=board.rows, cols=board.cols)
