"""A small game for the plain board: players take from a heap in turn, and are ranked by what they took."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from fragata_game import (
    Board,
    Cell,
    Choice,
    Game,
    Moved,
    Phrase,
    PlainBoard,
    Plugin,
    Ranked,
    Result,
    Seats,
    Started,
    Status,
    not_your_turn,
)


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    heap: Annotated[int, Meta(ge=1, le=500)] = 9
    players: Literal[1, 2, 3] = 1
    huge: bool = False
    motto: str = ""


class Take(Struct, tag="take"):
    take: int


class Play(Struct, frozen=True):
    options: Options
    #: The first is the start, which takes nothing.
    taken: tuple[int, ...] = ()


def describe(view, seat):
    lines = [Phrase("heap.left", {"count": view["heap"]}), view["motto"]]
    if not view["huge"]:
        return Board(lines, choices=[Choice(Phrase("heap.take", {"n": n}), {"take": n}) for n in (1, 2, 3)])
    grid = [[Cell(f"漢{row}.{col}", {"take": row + col}) for col in range(30)] for row in range(30)]
    return Board(lines, grid, [Choice(f"Option {n}", {"take": n}) for n in range(1, 101)])


class Heap(Game):
    name = "heap"
    options_type, move_type, event_type = Options, Take, Take
    plain_board = PlainBoard(describe)
    ranked = Ranked(lambda options: Options(players=2))

    def start(self, setup):
        return Play(setup)

    def decide(self, state, signal, chance, now):
        match signal:
            case Started():
                return [Take(0)]
            case Moved(seat, move):
                if seat not in self.status(state).awaited:
                    raise not_your_turn()
                return [move]
        return None

    def evolve(self, state, event):
        return replace(state, taken=(*state.taken, event.take))

    def view(self, state, seat):
        options = state.options
        return {"heap": options.heap - sum(state.taken), "huge": options.huge, "motto": options.motto}

    def seats(self, state):
        count = state.options.players
        return Seats({1: "solo", 2: "duel", 3: "table"}[count], ("a", "b", "c")[:count])

    def status(self, state):
        names = self.seats(state).names
        return Status(True, [names[(len(state.taken) - 1) % len(names)]]) if state.taken else Status(False)

    def result(self, state):
        if sum(state.taken) < state.options.heap:
            return None
        names = self.seats(state).names
        order = sorted(names, key=lambda seat: -sum(state.taken[1 + names.index(seat) :: len(names)]))
        return Result(order[0], "empty", {seat: order.index(seat) + 1 for seat in names})


PLUGIN = Plugin(
    Heap,
    texts={
        "en": {
            "game.heap": "The heap",
            "heap.about": "Take the most.",
            "heap.how": "Take [b]up to\x1b[2J three.",
            "heap.left": "{count} left.",
            "heap.take": "Take {n}",
            "heap.option.heap": "Size of the heap",
            "heap.option.players.2": "A pair",
            "reason.empty": "The heap is gone.",
        }
    },
)
