"""Works out the board of a world's generation."""

from msgspec import Struct, msgpack
from msgspec.structs import replace

from fragata_game import Blob, Picture, Refusal, Stream, Window, WindowPicture
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.bounded.timeline import Timeline
from fragata_server.games.life.events import Landmark, compressed
from fragata_server.games.life.images import of_room
from fragata_server.games.life.landmarks import with_landmark
from fragata_server.games.life.outline import Outline
from fragata_server.games.life.plane import Pattern
from fragata_server.games.life.plane_room import windows
from fragata_server.games.life.plane_room.stream import PlaneStream
from fragata_server.games.life.plane_room.timeline import MEMORY
from fragata_server.games.life.rule import Rule
from fragata_server.games.life.world import Present, World

#: The most that one move may step, a few seconds' work, in cells and in generations.
MAX_WORK, MAX_GENERATIONS = 2 * 10**10, 100_000
#: Words stepped in one slice of a jump: about 20 ms with numpy. Other boards are waiting for the process.
SLICE_WORK = 1_000_000
#: Bytes of edits that any room may hold, so that a board that just fits can be drawn on.
_FREE_EDITS = 50_000


class Checkpoint(Struct, frozen=True):
    generation: int
    cells: bytes
    outline: Outline = Outline()
    landmarks: tuple[tuple[int, bytes], ...] = ()
    outgrown: int | None = None


def present_of(world: World) -> Present:
    assert world.present, "a room shows a world only once its stream has followed it"
    return world.present


def longest_jump(world: World) -> int:
    return min(MAX_GENERATIONS, MAX_WORK // (world.original.rows * world.original.cols))


class LifeStream(Stream[World]):
    def __init__(self, plane_memory: int = MEMORY) -> None:
        self._plane_memory = plane_memory
        self._endless: PlaneStream | None = None
        #: The timeline, and the world that it was last made to match.
        self._known: tuple[Timeline, World] | None = None

    def restore(self, state: World, checkpoint: bytes | None) -> World:
        if not checkpoint:
            if state.original.endless:
                return self._plane(state).restore(state, None)
            self._timeline(state).seek(state.generation)
            return _shown(self._timeline(state), state)
        saved = msgpack.decode(checkpoint, type=Checkpoint)
        landmarks = tuple(Landmark(generation, Blob(cells)) for generation, cells in saved.landmarks)
        state = replace(state, outline=saved.outline, landmarks=landmarks)
        if state.original.endless:
            until = saved.generation if saved.outgrown else state.until
            state = replace(state, generation=saved.generation, until=until, outgrown=saved.outgrown)
            return self._plane(state).restore(state, saved.cells)
        timeline = self._timeline(state)
        timeline.adopt(saved.generation, state.original.board(saved.cells))
        return _shown(timeline, state)

    def prepare(self, state: World) -> bool:
        if state.original.endless:
            return self._plane(state).prepare(state)
        timeline, target = self._timeline(state), state.generation
        if timeline.destination != target:
            limit, behind = longest_jump(state), [m for m in state.landmarks if m.generation <= target]
            if behind and timeline.cost(target) > target - behind[-1].generation:
                timeline.pin(behind[-1].generation, state.original.board(behind[-1].cells.data))
            # The nearest landmark may be a jump and a half away from a generation that has been shown.
            if timeline.cost(target) > (2 * limit if target <= timeline.reached else limit):
                message = "One jump on this board is {limit} generations at most: run it to get that far."
                raise Refusal("illegal_move", "too_far", message, limit=limit)
        return timeline.approach(target, _slice(timeline))

    def follow(self, state: World) -> World:
        if state.original.endless:
            return self._plane(state).follow(state)
        while not self.prepare(state):
            pass
        return _shown(self._timeline(state), replace(state, outgrown=None))

    def advance(self, state: World, steps: int) -> World:
        """While it looks for where a cycle began, the state stays as it is and the next call carries on."""
        if state.original.endless:
            return self._plane(state).advance(state, steps)
        timeline = self._timeline(state)
        goal = state.generation + (steps if timeline.fate else min(steps, longest_jump(state)))
        if timeline.destination is not None and timeline.destination > state.generation:
            goal = timeline.destination
        goal = goal if state.until is None else min(goal, state.until)
        return _shown(timeline, state) if timeline.approach(goal, steps + _slice(timeline)) else state

    def image(self, state: World, form: str) -> bytes:
        # The frames need the other half.
        return of_room.image(lambda: LifeStream(self._plane_memory // 2), state, form)

    def cells(self, state: World) -> int:
        """A cell takes about a byte, over the several boards that a room has, so a byte counts as one."""
        original, board = state.original, state.present and state.present.board
        cells = original.rows * original.cols
        if original.endless:  # the server and the worker each hold the pattern, and three landmarks
            cells = len(original.cells.data) + (4 * board.nbytes if isinstance(board, Pattern) else 0)
        return cells + max(0, state.size - _FREE_EDITS)

    def pace(self, state: World) -> float:
        return state.speed if state.running else 0

    def picture(self, state: World) -> Picture:
        present = present_of(state)
        board = present.board
        if isinstance(board, Pattern):
            return windows.fixed_picture(board, present.generation)
        return Picture(board.rows, board.cols, present.generation, present.population, board.packed())

    def window(self, state: World, window: Window) -> WindowPicture | None:
        board = present_of(state).board
        return (
            windows.picture_through(window, board, state.generation) if isinstance(board, Pattern) else None
        )

    def checkpoint(self, state: World) -> bytes:
        board = present_of(state).board
        cells = board.to_bytes() if isinstance(board, Pattern) else compressed(board)
        landmarks = tuple((mark.generation, mark.cells.data) for mark in state.landmarks)
        return msgpack.encode(Checkpoint(state.generation, cells, state.outline, landmarks, state.outgrown))

    def _plane(self, world: World) -> PlaneStream:
        if not self._endless or self._endless.original is not world.original:
            self._endless, self._known = PlaneStream(world, self._plane_memory), None
        return self._endless

    def _timeline(self, world: World) -> Timeline:
        original, self._endless = world.original, None
        if self._known and self._known[1].original is original:
            timeline, matched = self._known
            if matched.changes is not world.changes:
                timeline.rewrite(world.changes)
                timeline.recall(world.outline)
        else:
            timeline = Timeline(original.board(), Rule.parse(original.rule), original.wrap, world.changes)
            timeline.recall(world.outline)
            if world.present and world.present.generation and not isinstance(world.present.board, Pattern):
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
        landmarks = with_landmark(landmarks, generation, compressed(board), board.words.nbytes)
    present = Present(generation, board, board.population, fate)
    return replace(
        world, generation=generation, present=present, outline=timeline.outline(), landmarks=landmarks
    )
