"""A Life room's state, and how each event changes it."""

from functools import lru_cache

from msgspec import Struct, msgpack
from msgspec.structs import replace

from fragata_server.games.life import events
from fragata_server.games.life.board import Board
from fragata_server.games.life.era import Change, Changes, pack_cells
from fragata_server.games.life.events import Event, Landmark, Original, Place
from fragata_server.games.life.outline import Outline
from fragata_server.games.life.plane import Pattern
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Cell, ChangeKind, Fate

MAX_UNDO = 200
#: What a change costs in memory besides its cells, in bytes.
OVERHEAD = 500

_cells = msgpack.Decoder(list[Cell]).decode
#: Rules are large objects, so changes to the same one share it.
_rule = lru_cache(maxsize=64)(Rule.parse)
_RULE_COST = 1500


class Present(Struct, frozen=True):
    """What the stream last worked out."""

    generation: int
    board: Board | Pattern
    population: int
    fate: Fate | None


class Version(Struct, frozen=True):
    """The run as it was on the other side of a change."""

    kind: ChangeKind
    original: Original
    changes: Changes
    place: Place


class World(Struct, frozen=True):
    original: Original
    changes: Changes = Changes()
    generation: int = 0
    speed: float = 10.0
    #: The generation at which the board rests; None while it runs on without end.
    until: int | None = 0
    #: The end of the last run that had one. It stays until the board goes beyond it.
    goal: int | None = None
    began: bool = False
    closed: bool = False
    #: The next to come back is last.
    undo: tuple[Version, ...] = ()
    redo: tuple[Version, ...] = ()
    #: Bytes of boards and drawings that a replay has to hold, and the most that this state may hold.
    weight: int = 0
    held: int = 0
    #: The stream keeps these three up, and a checkpoint stores them.
    present: Present | None = None
    outline: Outline = Outline()
    landmarks: tuple[Landmark, ...] = ()
    #: The megabytes that a pattern on the plane would outgrow, once that has stopped its run.
    outgrown: int | None = None

    @property
    def running(self) -> bool:
        return self.until is None or self.generation < self.until

    @property
    def rule(self) -> str:
        ruled = (c.rule for c in reversed(self.changes) if c.rule and c.generation <= self.generation)
        return str(next(ruled, self.original.rule))

    @property
    def size(self) -> int:
        """Bytes, apart from the present board and the first."""
        return self.held + sum(3 * OVERHEAD + len(each.place.outline) for each in (*self.undo, *self.redo))

    @property
    def last_edit(self) -> int:
        return next((change.generation for change in reversed(self.changes)), 0)


def evolve(world: World, event: Event) -> World:
    match event:
        case events.Began():
            return replace(world, began=True)
        case events.Loaded(original):
            # In older logs nothing could be undone, so nothing of the board before is kept.
            world = _heavier(world if world.undo else replace(world, held=0), len(original.cells.data))
            return _begin(world, original, Changes())
        case events.Ran(generation, speed, until):
            return replace(world, generation=generation, speed=speed, until=until, goal=until)
        case events.Paused(generation):
            goal = None if world.goal is None or generation > world.goal else world.goal
            return replace(world, generation=generation, until=generation, goal=goal)
        case events.Aimed(goal):
            return replace(world, goal=goal)
        case events.Drew(generation, alive, dead):
            world = replace(world, weight=world.weight + len(alive) + len(dead))
            return _change(world, Change(generation, cells=pack_cells(_cells(alive), _cells(dead))))
        case events.Painted(generation, cells):
            return _change(world, Change(generation, cells=cells))
        case events.Ruled(generation, rule):
            return _change(world, Change(generation, rule=_rule(rule)))
        case events.Reset(rule):
            first = world.changes.first
            return _begin(world, replace(world.original, rule=rule), Changes(first, first))
        case events.Closed(generation):
            return replace(world, generation=generation, until=generation, goal=None, closed=True)
        case events.Marked(kind, place):
            world, left = _leave(world, kind, place)
            return replace(world, undo=(*world.undo[1 - MAX_UNDO :], left), redo=())
        case events.Undid(place):
            world, left = _leave(world, world.undo[-1].kind, place)
            return _return(replace(world, undo=world.undo[:-1], redo=(*world.redo, left)), world.undo[-1])
        case events.Redid(place):
            world, left = _leave(world, world.redo[-1].kind, place)
            return _return(replace(world, undo=(*world.undo, left), redo=world.redo[:-1]), world.redo[-1])


def _heavier(world: World, size: int) -> World:
    return replace(world, weight=world.weight + size, held=world.held + size)


def _begin(world: World, original: Original, changes: Changes, generation: int = 0) -> World:
    world = replace(world, original=original, changes=changes, generation=generation, until=generation)
    return replace(world, goal=None, present=None, outline=Outline(), landmarks=())


def _change(world: World, change: Change) -> World:
    return replace(
        _heavier(world, OVERHEAD + (_RULE_COST if change.rule else len(change.cells))),
        changes=world.changes.then(change),
        generation=change.generation,
        outline=world.outline.cut_at(change.generation),
        landmarks=tuple(mark for mark in world.landmarks if mark.generation <= change.generation),
    )


def _leave(world: World, kind: ChangeKind, place: Place) -> tuple[World, Version]:
    # A board is stored and held once, however many versions refer to it.
    known = {mark.cells for each in (*world.undo[-2:], *world.redo[-2:]) for mark in each.place.landmarks}
    boards = sum(len(mark.cells.data) for mark in place.landmarks if mark.cells not in known)
    left = Version(kind, world.original, world.changes, place)
    return replace(world, weight=world.weight + len(place.outline) + boards, held=world.held + boards), left


def _return(world: World, version: Version) -> World:
    place = version.place
    outline = msgpack.decode(place.outline, type=Outline) if place.outline else Outline()
    world = _begin(world, version.original, version.changes, place.generation)
    return replace(world, outline=outline, landmarks=place.landmarks)
