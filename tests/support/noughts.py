"""Noughts and crosses: a whole game in one file, which the server hosts unchanged."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from fragata_game.game import Game, Signal, already_started, not_started, not_your_turn
from fragata_shared.messages import Result
from fragata_shared.refusal import Refusal

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"x": "o", "o": "x"}


class Options(Struct, forbid_unknown_fields=True):
    seconds_a_move: float | None = None


class Move(Struct, forbid_unknown_fields=True):
    square: Annotated[int, Meta(ge=0, le=8)]


class Seated(Struct, tag=True):
    seat: str
    present: bool
    at: float


class Marked(Struct, tag=True):
    square: int
    at: float


class Forfeited(Struct, tag=True):
    seat: str
    reason: str


class Grid(Struct, frozen=True):
    options: Options
    seated: frozenset[str] = frozenset()
    marks: str = "." * 9
    to_move: str = "x"
    since: float = 0
    forfeit: Result | None = None


class Noughts(Game):
    name = "noughts"
    options_type = setup_type = Options
    move_type = Move
    event_type = Seated | Marked | Forfeited

    def start(self, setup):
        return Grid(setup)

    def decide(self, state, seat, move, chance, now):
        if not self.started(state):
            raise not_started()
        if seat != state.to_move:
            raise not_your_turn()
        if state.marks[move.square] != ".":
            raise Refusal("illegal_move", "square_taken", "That square is taken.")
        return [Marked(move.square, now)]

    def react(self, state, seat, signal, chance, now):
        if signal is Signal.STOOD and self.started(state):
            raise already_started()
        if signal in (Signal.SAT, Signal.STOOD):
            return [Seated(seat, signal is Signal.SAT, now)]
        if signal is Signal.CLAIMED:
            return [Forfeited(OTHER[seat], "abandoned")]
        return [Forfeited(state.to_move, "timeout") if signal is Signal.DUE else Forfeited(seat, "resigned")]

    def evolve(self, state, event):
        match event:
            case Seated(seat, present, at):
                return replace(
                    state, seated=state.seated | {seat} if present else state.seated - {seat}, since=at
                )
            case Marked(square, at):
                marks = state.marks[:square] + state.to_move + state.marks[square + 1 :]
                return replace(state, marks=marks, to_move=OTHER[state.to_move], since=at)
            case Forfeited(seat, reason):
                return replace(state, forfeit=Result(OTHER[seat], reason))

    def view(self, state, seat):
        return {"marks": state.marks, "to_move": state.to_move}

    def seats(self, state):
        return ("x", "o")

    def started(self, state):
        return len(state.seated) == 2

    def outcome(self, state):
        for mark in OTHER:
            if any(all(state.marks[square] == mark for square in line) for line in LINES):
                return Result(mark, "line")
        return state.forfeit or (None if "." in state.marks else Result(None, "full"))

    def deadline(self, state):
        running = state.options.seconds_a_move and self.started(state) and not self.outcome(state)
        return state.since + state.options.seconds_a_move if running else None

    def record(self, state, history, form):
        return " ".join(str(event.square) for event in history.events if isinstance(event, Marked))
