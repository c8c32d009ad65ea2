"""Notices that a pattern on the plane comes back, where it was or somewhere else."""

import math
from typing import Literal, NamedTuple

from fragata_game import Refusal
from fragata_server.games.life.plane.limits import MEMORY, SLICE
from fragata_server.games.life.plane.pattern import Pattern
from fragata_server.games.life.plane.run import Run, step
from fragata_server.games.life.rule import Rule


class Fate(NamedTuple):
    """From generation `since`, the pattern is the same every `period`, moved `down` and `across`."""

    kind: Literal["extinct", "still", "cycle", "spaceship"]
    since: int
    period: int
    down: int = 0
    across: int = 0

    @property
    def direction(self) -> str:
        """One of n, ne, e, se, s, sw, w and nw, or nothing if it stays."""
        return (
            ("n" * (self.down < 0) + "s" * (self.down > 0))
            + "w" * (self.across < 0)
            + "e" * (self.across > 0)
        )

    @property
    def speed(self) -> str:
        """As Life's players write it: c/4, 2c/5, or (2,1)c/6 if neither straight nor diagonal."""
        short, long = sorted((abs(self.down), abs(self.across)))
        if short not in (0, long):
            return f"({long},{short})c/{self.period}"
        common = math.gcd(long, self.period)
        cells, generations = long // common, self.period // common
        return f"{cells if cells != 1 else ''}c" + (f"/{generations}" if generations > 1 else "")


def find_fate(
    pattern: Pattern, rule: Rule, generation: int = 0, work: float = SLICE, memory: int = MEMORY
) -> Fate | None:
    """Steps a copy one generation at a time, for about so much work, to see whether this pattern returns.

    A slice finds periods up to about 30 of a small pattern. `since` is `generation`: see `trace_back`.
    """
    if not pattern.population:
        return Fate("extinct", generation, 1)
    run, looking = Run(pattern, rule, memory=memory), 0.0
    try:
        while (left := work - run.work - looking) > 0 and run.advance(run.generation + 1, left):
            looking += 100 * len(pattern.tree.branches) + pattern.nbytes / 100
            if (shift := _shift(pattern, run.pattern)) is not None:
                if any(shift):
                    return Fate("spaceship", generation, run.generation, *shift)
                return Fate("cycle" if run.generation > 1 else "still", generation, run.generation)
    except Refusal:  # it outgrew the memory, so it is not coming back
        pass
    return None


def trace_back(fate: Fate, earlier: Pattern, rule: Rule, generation: int = 0, memory: int = MEMORY) -> Fate:
    """The fate with its first `since`, given the same run's pattern at an earlier generation.

    It costs about as much as running from there again, and is not done in slices.
    """

    def settled(pattern: Pattern) -> bool:
        return step(pattern, rule, fate.period, memory) == pattern.moved(fate.down, fate.across)

    since, stride = generation if settled(earlier) else fate.since, 16
    while since - generation > 1:
        steps = min(stride, (since - generation) // 2)
        later = step(earlier, rule, steps, memory)
        if settled(later):
            since = generation + steps
        else:
            earlier, generation, stride = later, generation + steps, stride * 2
    return fate._replace(since=since)


def _shift(one: Pattern, other: Pattern) -> tuple[int, int] | None:
    """How far the one must move to be the other, if it can."""
    if one.population != other.population or not (then := one.bounds) or not (now := other.bounds):
        return None
    shift = now.top - then.top, now.left - then.left
    return shift if (then.rows, then.cols) == (now.rows, now.cols) and one.moved(*shift) == other else None
