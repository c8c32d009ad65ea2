"""Runs a pattern on, with whichever engine needs less work for a generation.

Tiles cost about the same from one step to the next. HashLife starts dearer, and may or may not become far
cheaper as it learns the pattern. So it runs while what it has wasted, beside tiles, is a small share of
the whole run, and has another try when that share has grown.
"""

import math

from fragata_server.games.life.jit_loading import Loader
from fragata_server.games.life.plane.blocks import REACH
from fragata_server.games.life.plane.hashlife import HashLife
from fragata_server.games.life.plane.limits import MEMORY, Full, Work, check_rule, refuse_memory
from fragata_server.games.life.plane.pattern import Pattern
from fragata_server.games.life.plane.tiles import Tiles
from fragata_server.games.life.rule import Rule

#: numpy's work before numba is loaded, which takes about as long.
WORK_BEFORE_LOADING = 1_000_000
#: The share of a run's work, past and expected, that HashLife may waste.
_WASTE = 0.05
#: A jump doubles while it takes less work than this, or than a share of the run so far.
_JUMP_WORK, _JUMP_SHARE = 200_000, 0.3
#: Powers of two: HashLife's first jump, and the shortest for which it is tried where tiles would do.
_FIRST_POWER, _LEAST_POWER = 7, 5
#: With more tiles than this for each of its bytes, a pattern repeats so much that HashLife goes first.
_REPEATS = 0.25

Engines = tuple[type[Tiles], type[HashLife]]


def _load() -> Engines:
    from fragata_server.games.life.plane.compiled import CompiledHashLife, CompiledTiles

    # numba leaves some of its importing to the first call.
    CompiledHashLife(Pattern.from_cells(), Rule(frozenset(), frozenset()), MEMORY)
    return CompiledTiles, CompiledHashLife


loader = Loader(_load)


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
        self._kinds: Engines | None = None
        self._engine: Tiles | HashLife | None = None
        #: HashLife keeps what it has learnt while tiles run.
        self._idle: HashLife | None = None
        #: The step that is under way, and the furthest that it may go.
        self._pending: tuple[Work[None], int] | None = None
        #: What a step of tiles costs, and how much more than tiles HashLife has cost.
        self._tile_work = self._wasted = 0.0
        self._power = _FIRST_POWER

    @property
    def pattern(self) -> Pattern:
        """The plane at `generation`. The first look after a step costs about as much as a short step."""
        if self._pattern is None:
            assert self._engine
            self._pattern = self._engine.pattern()
        return self._pattern

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in (self._pattern, self._engine, self._idle) if part)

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
                loader.work += done
                if self.work >= limit:
                    self._pending = pending
                    return self.generation == goal
        return True

    def abandon(self) -> None:
        """Drops a step that is under way. It refers back to the run, so that neither would be freed soon."""
        self._pending = None

    def _step(self, most: int) -> Work[None]:
        if loader.work >= WORK_BEFORE_LOADING:
            loader.request()
        kinds = loader.kernel or (Tiles, HashLife)
        if kinds != self._kinds:
            pattern, self._kinds, self._engine, self._idle = self.pattern, kinds, None, None
            self._tile_work, self._wasted = kinds[0].estimate(pattern, self._memory), 0
        if self._wants_tiles(most):
            yield from self._step_tiles(kinds[0], most)
        else:
            yield from self._jump(kinds[1], most)

    def _wants_tiles(self, most: int) -> bool:
        if self._tile_work == math.inf:
            return False
        ahead = self._tile_work * min(most, 2**64) / REACH
        credit = _WASTE * (self.work + ahead) - self._wasted
        if isinstance(self._engine, HashLife):
            return credit < 0
        if not (self._engine or self._wasted) and self.pattern.tiles > _REPEATS * self.pattern.nbytes:
            return False
        # A change of engine must be worth its cost, and each try is longer than those before.
        change = 1000 + 20 * self._tile_work
        return most < 1 << _LEAST_POWER or ahead < 4 * change or credit < change + self._wasted

    def _step_tiles(self, kind: type[Tiles], most: int) -> Work[None]:
        try:
            if not isinstance(self._engine, Tiles):
                tiles = kind(self.pattern, self.rule, self._memory)
                self._idle = self._engine
                self._engine = tiles
                yield 100 + self._engine.nbytes / 200
            if self._idle and self._idle.nbytes + 4 * self._engine.nbytes > self._memory:
                self._idle = None
            began = self.work
            done, work = yield from self._engine.advance(most)
        except Full:
            self._tile_work = math.inf
            return
        self.generation, self._pattern = self.generation + done, None
        self._tile_work = (self.work + work - began) / -(-done // REACH)
        yield work

    def _jump(self, kind: type[HashLife], most: int) -> Work[None]:
        began, power = self.work, min(self._power, most.bit_length() - 1)
        try:
            if not isinstance(self._engine, HashLife):
                pattern, idle, self._engine, self._idle = self.pattern, self._idle, None, None
                if idle and idle.nbytes + 8 * pattern.nbytes < self._memory:
                    idle.adopt(pattern)
                    self._engine = idle
                else:
                    self._engine = kind(pattern, self.rule, self._memory)
                yield 500 + pattern.nbytes / 100
            yield from self._engine.jump(power)
        except Full:
            self._wasted += self.work - began
            self._collect(power)
            return
        self.generation, self._pattern = self.generation + (1 << power), None
        work = self.work - began
        self._wasted = max(0, self._wasted + work - self._tile_work * max(1, 2 ** min(power, 64) / REACH))
        if work < max(_JUMP_WORK, _JUMP_SHARE * self.work) and self._engine.fits_longer_jump:
            self._power = max(self._power, power + 1)

    def _collect(self, power: int) -> None:
        """Frees all but the present pattern. A jump that filled the memory by itself is too long."""
        hopeless = not isinstance(self._engine, HashLife) or (not self._engine.jumps and power < _LEAST_POWER)
        if isinstance(self._engine, HashLife) and self._engine.jumps < 2:
            self._power = max(0, power - 2)
        self._pattern, self._engine = self.pattern, None
        if hopeless and self._tile_work == math.inf:
            refuse_memory(self.generation, self._memory)
        if hopeless:
            self._wasted = math.inf


def step(pattern: Pattern, rule: Rule, generations: int = 1, memory: int = MEMORY) -> Pattern:
    run = Run(pattern, rule, memory=memory)
    run.advance(generations)
    return run.pattern
