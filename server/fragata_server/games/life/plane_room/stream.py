"""Works out the pattern of a world's generation, on the plane."""

import math

from msgspec.structs import replace

from fragata_game import Refusal
from fragata_server.games.life.landmarks import with_landmark
from fragata_server.games.life.outline import FATES_IN_OUTLINE, Outline
from fragata_server.games.life.plane import SLICE, Pattern
from fragata_server.games.life.plane_room.timeline import PlaneTimeline
from fragata_server.games.life.rule import Rule
from fragata_server.games.life.world import Present, World
from fragata_shared.life.wire import MAX_PLANE_GENERATION, Fate

#: The most work that one move may take: about five seconds. Twice that within the timeline.
JUMP_WORK = 5_000_000
#: A fate is looked for in a pattern of up to so many bytes, and after so much other work.
_FATE_BYTES, _FATE_EVERY = 50_000, 5 * SLICE


class PlaneStream:
    """For the worlds that share one original."""

    def __init__(self, world: World, memory: int) -> None:
        self.original, self._memory = world.original, memory
        self._timeline = PlaneTimeline(self.original.pattern(), Rule.parse(self.original.rule), memory)
        self._changes: object = None
        #: The world that a jump is heading for, and the timeline's work when it began.
        self._jump: tuple[World, float] | None = None
        #: Where a run's step is heading, while it takes more than one call.
        self._destination: int | None = None
        self._landmark_at = self._fate_sought_at = 0.0

    def restore(self, world: World, stored: bytes | None) -> World:
        timeline = self._matched(world)
        if stored:
            timeline.adopt(world.generation, Pattern.from_bytes(stored), complete=True)
        timeline.approach(world.generation, world.outline.reached, math.inf)
        return self._shown(world)

    def prepare(self, world: World) -> bool:
        timeline, reached = self._matched(world), world.outline.reached
        if not self._jump or self._jump[0] is not world:
            self._jump, self._destination = (world, timeline.work), None
            self._start_near(world)
        if timeline.work - self._jump[1] > JUMP_WORK * (2 if world.generation <= reached else 1):
            message = (
                "One jump takes this pattern only to about generation {generation}: run it to get further."
            )
            raise Refusal("illegal_move", "plane_too_far", message, generation=str(timeline.now.generation))
        return timeline.approach(world.generation, reached, SLICE)

    def follow(self, world: World) -> World:
        while not self.prepare(world):
            pass
        self._jump = None
        return self._shown(replace(world, outgrown=None))

    def advance(self, world: World, steps: int) -> World:
        timeline = self._matched(world)
        if self._destination is None:
            self._start_near(world)
            # HashLife remembers jumps of one length, which must be a power of two.
            steps = steps if steps < 1024 else 1 << steps.bit_length() - 1
            self._destination = min(world.generation + steps, world.until or MAX_PLANE_GENERATION)
        try:
            timeline.approach(self._destination, world.outline.reached, SLICE, running=True)
        except Refusal:
            self._destination = None
            return replace(world, until=world.generation, goal=None, outgrown=self._memory >> 20)
        if timeline.now.generation <= world.generation:
            return world
        self._destination = None
        # The generation may have changes of its own.
        timeline.approach(timeline.now.generation, world.outline.reached, math.inf)
        return self._shown(world)

    def _matched(self, world: World) -> PlaneTimeline:
        if world.changes is not self._changes:
            self._changes = world.changes
            self._timeline.rewrite(world.changes)
            self._timeline.populations.counts = {at: int(count) for at, count in world.outline.chart}
        return self._timeline

    def _start_near(self, world: World) -> None:
        """From what the room holds, if that is nearer than anything that the timeline has kept."""
        timeline, target, present = self._timeline, world.generation, world.present
        behind = [mark for mark in world.landmarks if timeline.nearest(target) < mark.generation <= target]
        if behind:
            timeline.adopt(behind[-1].generation, Pattern.from_bytes(behind[-1].cells.data))
        if present and timeline.nearest(target) < present.generation <= target:
            assert isinstance(present.board, Pattern)
            timeline.adopt(present.generation, present.board)

    def _shown(self, world: World) -> World:
        timeline = self._timeline
        generation, _, pattern = timeline.now
        world, landmarks = replace(world, generation=generation), world.landmarks
        if generation == MAX_PLANE_GENERATION:
            world = replace(world, until=generation)
        unmarked = generation and all(mark.generation != generation for mark in landmarks)
        if unmarked and timeline.work - self._landmark_at > JUMP_WORK / 4:
            self._landmark_at = timeline.work
            landmarks = with_landmark(landmarks, generation, pattern.to_bytes(), pattern.nbytes)
        fates = {era: fate for era, fate, _ in world.outline.fates}
        due = not world.running or timeline.work - self._fate_sought_at > _FATE_EVERY
        if due and timeline.era not in fates and pattern.nbytes <= _FATE_BYTES:
            self._fate_sought_at = timeline.work
            if found := timeline.find_fate():
                speed = found.speed if found.direction else ""
                fates[timeline.era] = Fate(found.kind, found.since, found.period, speed, found.direction)
        fate, reached = fates.get(timeline.era), max(world.outline.reached, generation)
        chart = dict(timeline.populations.spread(reached).values())
        chart |= {at: count for at, count in timeline.populations.counts.items() if at == reached}
        outline = Outline(
            reached,
            tuple((at, storable(count)) for at, count in sorted(chart.items()) if at <= reached),
            tuple((era, each, 0) for era, each in sorted(fates.items())[-FATES_IN_OUTLINE:]),
        )
        present = Present(
            generation, pattern, pattern.population, fate if fate and fate.since <= generation else None
        )
        pattern.bounds  # noqa: B018 - worked out here, and not by the server
        return replace(world, present=present, outline=outline, landmarks=landmarks)


def storable(population: int) -> int | float:
    """msgpack has no integers beyond 64 bits."""
    return population if population < 2**63 else float(population)
