"""Works out the board of a world's generation."""

from msgspec import Struct, msgpack
from msgspec.structs import replace

from fragata_game import Picture, Refusal, Stream
from fragata_server.games.life import engine
from fragata_server.games.life.rule import Rule
from fragata_server.games.life.timeline import Timeline
from fragata_server.games.life.world import Present, World, squeeze

#: The most that one move may step, a few seconds' work, in cells and in generations.
MAX_WORK, MAX_GENERATIONS = 2 * 10**10, 100_000
#: Words stepped in one slice of a jump: about 20 ms with numpy.
SLICE_WORK = 1_000_000


class Checkpoint(Struct, frozen=True):
    generation: int
    cells: bytes


def present_of(world: World) -> Present:
    assert world.present, "a room shows a world only once its stream has followed it"
    return world.present


class LifeStream(Stream[World]):
    def __init__(self) -> None:
        #: The timeline, and the world that it was last made to match.
        self._known: tuple[Timeline, World] | None = None

    def restore(self, state: World, checkpoint: bytes | None) -> World:
        timeline = self._timeline(state)
        if checkpoint:
            saved = msgpack.decode(checkpoint, type=Checkpoint)
            timeline.adopt(saved.generation, state.original.board(saved.cells))
            return _seek(timeline, state, saved.generation)
        return _seek(timeline, state, state.generation)

    def prepare(self, state: World) -> bool:
        timeline = self._timeline(state)
        limit = min(MAX_GENERATIONS, MAX_WORK // self.cells(state))
        if timeline.cost(state.generation) > limit:
            message = "One jump on this board is {limit} generations at most: run it to get that far."
            raise Refusal("illegal_move", "too_far", message, limit=limit)
        return timeline.approach(state.generation, max(1, SLICE_WORK // engine.work(timeline.board.words)))

    def follow(self, state: World) -> World:
        return _seek(self._timeline(state), state, state.generation)

    def advance(self, state: World, steps: int) -> World:
        goal = state.generation + steps
        return _seek(self._timeline(state), state, goal if state.until is None else min(goal, state.until))

    def cells(self, state: World) -> int:
        return state.original.rows * state.original.cols

    def pace(self, state: World) -> float:
        return state.speed if state.running else 0

    def picture(self, state: World) -> Picture:
        present = present_of(state)
        board = present.board
        return Picture(board.rows, board.cols, present.generation, present.population, board.packed())

    def checkpoint(self, state: World) -> bytes:
        return msgpack.encode(Checkpoint(state.generation, squeeze(present_of(state).board)))

    def _timeline(self, world: World) -> Timeline:
        original = world.original
        if self._known and self._known[1].original is original:
            timeline, matched = self._known
            if matched.changes is not world.changes:
                timeline.rewrite(world.changes)
        else:
            timeline = Timeline(original.board(), Rule.parse(original.rule), original.wrap, world.changes)
        self._known = timeline, world
        return timeline


def _seek(timeline: Timeline, world: World, generation: int) -> World:
    timeline.seek(generation)
    board = timeline.board
    present = Present(
        generation, board, board.population, timeline.reached, timeline.fate, timeline.populations()
    )
    return replace(world, generation=generation, present=present)
