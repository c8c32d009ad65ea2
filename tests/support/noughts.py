"""Noughts and crosses: a plug-in of one file, with the plain board."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from fragata_game import (
    Abandoned,
    Board,
    Cell,
    Game,
    Moved,
    Phrase,
    PlainBoard,
    Plugin,
    Refusal,
    Rematches,
    Resigned,
    Result,
    Seats,
    Started,
    Status,
    TimeUp,
    not_your_turn,
)

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"x": "o", "o": "x"}


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    seconds_a_move: Annotated[float, Meta(ge=1)] | None = None


class Move(Struct, forbid_unknown_fields=True):
    square: Annotated[int, Meta(ge=0, le=8)]


class Began(Struct, tag="began"):
    at: float


class Marked(Struct, tag="marked"):
    square: int
    at: float


class Forfeited(Struct, tag="forfeited"):
    seat: str
    reason: str


class Grid(Struct, frozen=True):
    options: Options
    marks: str = "." * 9
    to_move: str = "x"
    since: float | None = None
    forfeit: Result | None = None


def describe(view, seat):
    cells = [
        Cell(mark.upper()) if mark != "." else Cell("", Move(square) if seat == view["to_move"] else None)
        for square, mark in enumerate(view["marks"])
    ]
    free = Phrase("noughts.free", {"count": view["marks"].count(".")})
    return Board([free], [cells[row : row + 3] for row in (0, 3, 6)])


class Noughts(Game):
    name = "noughts"
    options_type = Options
    move_type = Move
    event_type = Began | Marked | Forfeited
    plain_board = PlainBoard(describe)
    rematches = Rematches(lambda state: state.options)

    def start(self, setup):
        return Grid(setup)

    def decide(self, state, signal, chance, now):
        match signal:
            case Started():
                return [Began(now)]
            case Moved(seat, move):
                if seat != state.to_move:
                    raise not_your_turn()
                if state.marks[move.square] != ".":
                    raise Refusal("illegal_move", "square_taken", "That square is taken.")
                return [Marked(move.square, now)]
            case Resigned(seat):
                return [Forfeited(seat, "resigned")]
            case Abandoned(seat):
                return [Forfeited(seat, "abandoned")]
            case TimeUp():
                return [Forfeited(state.to_move, "timeout")]
        return []

    def evolve(self, state, event):
        match event:
            case Began(at):
                return replace(state, since=at)
            case Marked(square, at):
                marks = state.marks[:square] + state.to_move + state.marks[square + 1 :]
                return replace(state, marks=marks, to_move=OTHER[state.to_move], since=at)
            case Forfeited(seat, reason):
                return replace(state, forfeit=Result(OTHER[seat], reason))

    def view(self, state, seat):
        return {"marks": state.marks, "to_move": state.to_move}

    def seats(self, state):
        return Seats("duel", ("x", "o"))

    def status(self, state):
        return Status(False) if state.since is None else Status(True, [state.to_move])

    def result(self, state):
        for mark in OTHER:
            if any(all(state.marks[square] == mark for square in line) for line in LINES):
                return Result(mark, "line")
        return state.forfeit or (None if "." in state.marks else Result(None, "full"))

    def deadline(self, state):
        running = state.options.seconds_a_move and state.since is not None
        return state.since + state.options.seconds_a_move if running else None

    def record(self, state, history, form):
        return " ".join(str(event.square) for event in history.events if isinstance(event, Marked))


TEXTS = {
    "game.noughts": ("Noughts and crosses", "Tres en raya"),
    "noughts.about": ("Three in a row wins.", "Gana quien pone tres en línea."),
    "noughts.free": ("{count} squares are free.", "Quedan {count} casillas."),
    "noughts.free.one": ("One square is free.", "Queda una casilla."),
    "noughts.option.seconds_a_move": ("Seconds a move", "Segundos por jugada"),
    "seat.x": ("Crosses", "Cruces"),
    "seat.o": ("Noughts", "Círculos"),
    "reason.line": ("three in a row", "tres en raya"),
    "reason.full": ("the grid is full", "no quedan casillas"),
    "error.square_taken": ("That square is taken.", "Esa casilla está ocupada."),
}
PLUGIN = Plugin(
    Noughts,
    texts={
        language: {key: both[n] for key, both in TEXTS.items()} for n, language in enumerate(("en", "es"))
    },
)
