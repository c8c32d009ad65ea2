"""Runs a pattern on, with whichever engine has lately needed less work for a generation."""

import math

from fragata_server.games.life.plane.hashlife import HashLife
from fragata_server.games.life.plane.limits import MEMORY, Full, Work, check_rule, refuse_memory
from fragata_server.games.life.plane.pattern import Pattern
from fragata_server.games.life.plane.tiles import Tiles
from fragata_server.games.life.rule import Rule


class Run:
    """For one thread at a time. It cannot be pickled: its pattern and generation can."""

    def __init__(self, pattern: Pattern, rule: Rule, generation: int = 0, memory: int = MEMORY) -> None:
        """Refuses a rule with birth on 0, as `plane_birth_on_zero`."""
        check_rule(rule)
        self.rule, self.generation = rule, generation
        #: All the work that it has done.
        self.work = 0.0
        self._memory = memory
        self._pattern: Pattern | None = pattern
        self._engine: Tiles | HashLife | None = None
        #: The step that is under way, and the furthest that it may go.
        self._pending: tuple[Work[None], int] | None = None
        self._power = 4

    @property
    def pattern(self) -> Pattern:
        """The plane at `generation`. The first look after a step costs about as much as a short step."""
        if self._pattern is None:
            assert self._engine
            self._pattern = self._engine.pattern()
        return self._pattern

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in (self._pattern, self._engine) if part)

    def advance(self, goal: int, work: float = math.inf) -> bool:
        """Goes towards a generation for about so much work, and says whether it is there.

        A jump may take several calls, during which `generation` stays where it was. A pattern that outgrows
        the memory is refused as `plane_memory`, and the run still stands at its last whole generation.
        """
        if goal < self.generation:
            raise ValueError("a run cannot go backwards")
        limit = self.work + work
        while self.generation < goal:
            if not self._pending or self._pending[1] > goal:
                self._pending = self._step(goal - self.generation), goal
            pending, self._pending = self._pending, None
            for done in pending[0]:
                self.work += done
                if self.work >= limit:
                    self._pending = pending
                    return False
        return True

    def _step(self, most: int) -> Work[None]:
        try:
            if not self._engine:
                small = most < 1000 and self.pattern.tiles < 10_000 and self.pattern.tree.level < 30
                self._engine = (Tiles if small else HashLife)(self.pattern, self.rule, self._memory)
            if isinstance(self._engine, Tiles):
                done = yield from self._engine.advance(most)
            else:
                power = min(self._power, most.bit_length() - 1)
                yield from self._engine.jump(power)
                done, self._power = 1 << power, power + 1
        except Full:
            refuse_memory(self.generation, self._memory)
        self.generation, self._pattern = self.generation + done, None


def step(pattern: Pattern, rule: Rule, generations: int = 1, memory: int = MEMORY) -> Pattern:
    run = Run(pattern, rule, memory=memory)
    run.advance(generations)
    return run.pattern
