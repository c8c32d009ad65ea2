"""Works out the board of a world's generation."""

from msgspec import Struct, msgpack
from msgspec.structs import replace

from fragata_game import Blob, Picture, Refusal, Stream
from fragata_server.games.life import engine
from fragata_server.games.life.board import Board
from fragata_server.games.life.events import Landmark, squeeze
from fragata_server.games.life.history import Outline
from fragata_server.games.life.rule import Rule
from fragata_server.games.life.timeline import Timeline
from fragata_server.games.life.world import Present, World

#: The most that one move may step, a few seconds' work, in cells and in generations.
MAX_WORK, MAX_GENERATIONS = 2 * 10**10, 100_000
#: Words stepped in one slice of a jump: about 20 ms with numpy. Other boards are waiting for the process.
SLICE_WORK = 1_000_000
#: Bytes of edits that any room may hold, so that a board that just fits can be drawn on.
_FREE_EDITS = 50_000
#: A room keeps as many landmarks as fit in these bytes, within those numbers.
_LANDMARK_BYTES, _FEWEST_LANDMARKS, _MOST_LANDMARKS = 64_000, 3, 40


class Checkpoint(Struct, frozen=True):
    generation: int
    cells: bytes
    outline: Outline = Outline()
    landmarks: tuple[tuple[int, bytes], ...] = ()


def present_of(world: World) -> Present:
    assert world.present, "a room shows a world only once its stream has followed it"
    return world.present


def longest_jump(world: World) -> int:
    return min(MAX_GENERATIONS, MAX_WORK // (world.original.rows * world.original.cols))


class LifeStream(Stream[World]):
    def __init__(self) -> None:
        #: The timeline, and the world that it was last made to match.
        self._known: tuple[Timeline, World] | None = None

    def restore(self, state: World, checkpoint: bytes | None) -> World:
        if not checkpoint:
            self._timeline(state).seek(state.generation)
            return _shown(self._timeline(state), state)
        saved = msgpack.decode(checkpoint, type=Checkpoint)
        landmarks = tuple(Landmark(generation, Blob(cells)) for generation, cells in saved.landmarks)
        state = replace(state, outline=saved.outline, landmarks=landmarks)
        timeline = self._timeline(state)
        timeline.adopt(saved.generation, state.original.board(saved.cells))
        return _shown(timeline, state)

    def prepare(self, state: World) -> bool:
        timeline, target = self._timeline(state), state.generation
        if timeline.heading != target:
            limit, behind = longest_jump(state), [m for m in state.landmarks if m.generation <= target]
            if behind and timeline.cost(target) > target - behind[-1].generation:
                timeline.pin(behind[-1].generation, state.original.board(behind[-1].cells.data))
            # The nearest landmark may be a jump and a half away from a generation that has been shown.
            if timeline.cost(target) > (2 * limit if target <= timeline.reached else limit):
                message = "One jump on this board is {limit} generations at most: run it to get that far."
                raise Refusal("illegal_move", "too_far", message, limit=limit)
        return timeline.approach(target, _slice(timeline))

    def follow(self, state: World) -> World:
        while not self.prepare(state):
            pass
        return _shown(self._timeline(state), state)

    def advance(self, state: World, steps: int) -> World:
        """While it looks for where a cycle began, the state stays as it is and the next call carries on."""
        timeline = self._timeline(state)
        goal = state.generation + (steps if timeline.fate else min(steps, longest_jump(state)))
        if timeline.heading is not None and timeline.heading > state.generation:
            goal = timeline.heading
        goal = goal if state.until is None else min(goal, state.until)
        return _shown(timeline, state) if timeline.approach(goal, steps + _slice(timeline)) else state

    def cells(self, state: World) -> int:
        """A cell takes about a byte, over the several boards that a room has, so a byte counts as one."""
        return state.original.rows * state.original.cols + max(0, state.size - _FREE_EDITS)

    def pace(self, state: World) -> float:
        return state.speed if state.running else 0

    def picture(self, state: World) -> Picture:
        present = present_of(state)
        board = present.board
        return Picture(board.rows, board.cols, present.generation, present.population, board.packed())

    def checkpoint(self, state: World) -> bytes:
        cells = squeeze(present_of(state).board)
        landmarks = tuple((mark.generation, mark.cells.data) for mark in state.landmarks)
        return msgpack.encode(Checkpoint(state.generation, cells, state.outline, landmarks))

    def _timeline(self, world: World) -> Timeline:
        original = world.original
        if self._known and self._known[1].original is original:
            timeline, matched = self._known
            if matched.changes is not world.changes:
                timeline.rewrite(world.changes)
                timeline.recall(world.outline)
        else:
            timeline = Timeline(original.board(), Rule.parse(original.rule), original.wrap, world.changes)
            timeline.recall(world.outline)
            if world.present and world.present.generation:
                # A move that replaced the board was refused, and the room is back at this one.
                timeline.adopt(world.present.generation, world.present.board)
        self._known = timeline, world
        return timeline


def _slice(timeline: Timeline) -> int:
    return max(1, SLICE_WORK // engine.work(timeline.board.words))


def _shown(timeline: Timeline, world: World) -> World:
    generation, board, fate = timeline.generation, timeline.board, timeline.fate
    landmarks, gap = world.landmarks, longest_jump(world) // 2
    last = max((mark.generation for mark in landmarks if mark.generation <= generation), default=0)
    # In a short cycle, every generation is near the one where it began.
    if (fate.since if fate and fate.period < gap else generation) - last >= gap:
        landmarks = _with_landmark(landmarks, generation, board)
    present = Present(generation, board, board.population, fate)
    return replace(
        world, generation=generation, present=present, outline=timeline.outline(), landmarks=landmarks
    )


def _with_landmark(landmarks: tuple[Landmark, ...], generation: int, board: Board) -> tuple[Landmark, ...]:
    """The new one, the one before it and the last always stay. The rest thin out with their distance."""
    marks = sorted((*landmarks, Landmark(generation, Blob(squeeze(board)))), key=lambda m: m.generation)
    if len(marks) > max(_FEWEST_LANDMARKS, min(_MOST_LANDMARKS, _LANDMARK_BYTES // board.words.nbytes)):
        at = [0, *(mark.generation for mark in marks)]
        spare = (i for i in range(1, len(marks)) if generation not in at[i : i + 2])
        del marks[min(spare, key=lambda i: (at[i + 1] - at[i - 1]) / abs(generation - at[i]) ** 0.5) - 1]
    return tuple(marks)
