"""The plane at any generation of a run that has been drawn on, and whose rule has changed, along the way."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakSet

from msgspec import msgpack

from fragata_server.games.life import plane
from fragata_server.games.life.era import Change, first_difference
from fragata_server.games.life.outline import Populations, chart_stride
from fragata_server.games.life.plane import Pattern, Run
from fragata_server.games.life.plane.limits import refuse_memory
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Cell, Drawing

#: Bytes for one room's engine. The engines and snapshots of all the rooms of a process share twice that.
MEMORY = 64 << 20
#: The share of a room's memory that the pattern itself may take: it is also sent, drawn and stored.
PATTERN_SHARE = 8
_MOST_SNAPSHOTS = 64
#: Cells of consecutive drawings that are applied together.
_BATCH = 10_000
#: The most work that may be done again to find where a fate began.
_TRACE_WORK = 300_000

_timelines = WeakSet["PlaneTimeline"]()
_drawing = msgpack.Decoder(Drawing).decode
#: A search that finds nothing takes a whole slice, and a class's downloads and copies are all of one pattern.
_fate_of = lru_cache(maxsize=16)(plane.find_fate)


class Snapshot(NamedTuple):
    generation: int
    #: How many of the run's changes it includes.
    changed: int
    pattern: Pattern


class PlaneTimeline:
    def __init__(self, original: Pattern, rule: Rule, memory: int) -> None:
        self.now = self._original = Snapshot(0, 0, original)
        self.populations = Populations()
        #: The work that it has done, in the units of `plane.SLICE`.
        self.work = 0.0
        self._first_rule, self._memory = rule, memory
        self._changes: tuple[Change, ...] = ()
        self._snapshots: list[Snapshot] = []
        self._run: Run | None = None
        #: Whether `_run` is going over generations that have been shown before.
        self._replaying = False
        #: `work` when the last change was applied. None if what followed it was worked out elsewhere.
        self._era_began: float | None = 0.0
        _timelines.add(self)

    @property
    def rule(self) -> Rule:
        past = self._changes[: self.now.changed]
        return next((change.rule for change in reversed(past) if change.rule), self._first_rule)

    @property
    def era(self) -> int:
        """The generation of the last change."""
        return self._changes[self.now.changed - 1].generation if self.now.changed else 0

    def rewrite(self, new: Iterable[Change]) -> None:
        """Forgets whatever followed from changes that are no longer the same."""
        changes = tuple(new)
        if not (difference := first_difference(self._changes, changes)):
            return
        same, first = difference
        known = (*self._snapshots, self.now)
        self._snapshots = [each for each in known if each.generation <= first and each.changed <= same]
        self._changes = changes
        self._stop()
        self.now = self._nearest(self.now.generation)
        self.populations.forget_from(first)

    def nearest(self, generation: int) -> int:
        """The generation that a seek would start from."""
        stored = self._nearest(generation).generation
        return max(stored, self.now.generation) if self.now.generation <= generation else stored

    def adopt(self, generation: int, pattern: Pattern, *, complete: bool = False) -> None:
        """Goes on from a stored pattern. Unless it is `complete`, it may lack its generation's changes."""
        count = bisect_right if complete else bisect_left
        changed = count(self._changes, generation, key=lambda change: change.generation)
        self._stop()
        self._era_began = None if generation else self.work
        self._arrive(Snapshot(generation, changed, pattern))

    def approach(self, target: int, reached: int, work: float, *, running: bool = False) -> bool:
        """Seeks for about so much work, and says whether it is there. Another call carries on."""
        nearest = self._nearest(target)
        if self.now.generation > target or nearest[:2] > self.now[:2]:
            self.now = nearest
            self._stop()
        limit, replaying = self.work + work, target <= reached
        if running:  # its steps are short enough for the chart
            reached = max(reached, target)
        try:
            while self.work < limit:
                generation, changed, _ = self.now
                change_at = self._changes[changed].generation if changed < len(self._changes) else target + 1
                if change_at == generation:
                    self._apply_changes()
                    continue
                self.populations.add(generation, self.now.pattern.population, max(reached, generation))
                if generation == target:
                    return True
                # New ground is stopped on about a dozen times, for the chart.
                stride = 8 * chart_stride(max(reached, target))
                stop = min(target, change_at, max(reached, generation) // stride * stride + stride)
                self._step(stop, limit, replaying)
            return False
        finally:
            _share_memory(self, 2 * self._memory)

    def find_fate(self) -> plane.Fate | None:
        generation, changed, pattern = self.now
        if not (fate := _fate_of(pattern, self.rule, memory=self._memory)):
            return None
        fate = fate._replace(since=generation)
        if self._era_began is not None and self.work - self._era_began < _TRACE_WORK:
            era = (each for each in (self._original, *self._snapshots, self.now) if each.changed == changed)
            first = min(era, key=lambda each: each.generation)
            return plane.trace_back(fate, first.pattern, self.rule, first.generation, self._memory)
        return fate

    @property
    def nbytes(self) -> int:
        return sum(each.pattern.nbytes for each in self._snapshots) + (self._run.nbytes if self._run else 0)

    def forget(self) -> None:
        """Frees all that can be worked out again."""
        self._snapshots = []
        self._stop()

    def _stop(self) -> None:
        if self._run:
            self._run.abandon()
        self._run = None

    __del__ = _stop

    def _nearest(self, generation: int) -> Snapshot:
        earlier = (each for each in (self._original, *self._snapshots) if each.generation <= generation)
        return max(earlier, key=lambda each: each[:2])

    def _step(self, goal: int, limit: float, replaying: bool) -> None:
        # The run is put back only if all goes well: after a refusal it may be ahead of `now`.
        if self._replaying and not replaying:
            self._stop()
        run, self._run = self._run, None
        if not run:
            # Other jumps take other memory, and what has been shown once must be within reach again.
            memory = self._memory * 3 // 2 if replaying else self._memory
            run, self._replaying = Run(self.now.pattern, self.rule, self.now.generation, memory), replaying
        before = run.work
        run.advance(goal, limit - self.work)
        self.work += run.work - before
        if run.generation != self.now.generation:
            self._arrive(Snapshot(run.generation, self.now.changed, run.pattern))
        self._run = run

    def _apply_changes(self) -> None:
        generation, changed, pattern = self.now
        cells: dict[Cell, bool] = {}
        for change in self._changes[changed:]:
            if change.generation != generation or len(cells) >= _BATCH:
                break
            changed += 1
            if change.cells:
                drawing = _drawing(change.cells)
                top, left = map(int, drawing.origin)
                for lives, listed in ((False, drawing.dead), (True, drawing.alive)):
                    cells |= {(top + row, left + col): lives for row, col in listed}
        if cells:
            alive = [cell for cell, lives in cells.items() if lives]
            pattern = pattern.with_cells(alive, cells.keys() - alive)
        self._stop()
        self._arrive(Snapshot(generation, changed, pattern))
        self.work += 5 * len(cells)
        self._era_began = self.work

    def _arrive(self, now: Snapshot) -> None:
        room = self._memory // PATTERN_SHARE
        if now.pattern.nbytes > room:
            refuse_memory(self.now.generation, self._memory)
        self.now = now
        self.work += 300 + now.pattern.nbytes / 50
        kept = self._snapshots = sorted((*self._snapshots, now), key=lambda each: each[:2])
        while len(kept) > _MOST_SNAPSHOTS or sum(each.pattern.nbytes for each in kept) > room:
            # They thin out with their distance from the present.
            at = [0, *(each.generation for each in kept), 2 * kept[-1].generation]
            gaps = [(at[i + 2] - at[i]) / (1 + abs(now.generation - at[i + 1])) for i in range(len(kept))]
            del kept[gaps.index(min(gaps))]


def _share_memory(working: PlaneTimeline, memory: int) -> None:
    """The others that hold most give way."""
    held = {timeline: timeline.nbytes for timeline in _timelines if timeline is not working}
    while held and working.nbytes + sum(held.values()) > memory:
        heaviest = max(held, key=held.__getitem__)
        heaviest.forget()
        del held[heaviest]
