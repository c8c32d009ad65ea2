"""The board at any generation of a run that has been drawn on, and whose rule has changed, along the way."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from fragata_server.games.life import engine
from fragata_server.games.life.board import Board
from fragata_server.games.life.era import Change, Era, Leg, apply
from fragata_server.games.life.fate import Lookout, fate_of
from fragata_server.games.life.history import Census, Snapshots, chart_stride
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Fate

#: Words that may be stepped to find where a cycle began, in the unknown past before a checkpoint.
SEARCH_WORK = 200_000_000


class Timeline:
    """`original` run under `rule`, with each of `changes` applied as its generation is reached.

    For one thread at a time.
    """

    def __init__(self, original: Board, rule: Rule, wrap: bool, changes: Sequence[Change] = ()) -> None:
        self._original, self._first_rule, self._wrap = original, rule, wrap
        self._eras: list[Era] = []
        self._divide(changes, keep=0)
        self._snapshots, self._census = Snapshots(original), Census()
        self._lookout: Lookout | None = None
        self.generation: int = 0
        self.reached = 0
        #: Never thinned out: generation 0 and the checkpoint.
        self._pinned = {0: apply(original, self._eras[0].changes)}
        self._arrive(0, self._pinned[0])

    @property
    def fate(self) -> Fate | None:
        fate = self._eras[-1].fate
        return fate if fate and self.generation >= fate.since else None

    def cost(self, generation: int) -> int:
        """How many generations `seek` would step, at most."""
        return sum(leg.steps for leg in self._route(generation)[1])

    def seek(self, generation: int) -> None:
        while self.generation != generation:
            board, legs = self._route(generation)
            for leg in legs:
                if not self._travel(board, leg):
                    break
                board = self.board

    def approach(self, generation: int, steps: int) -> bool:
        """Seeks towards a generation by about so many steps, and says whether it is there."""
        for leg in self._route(generation)[1]:
            if leg.steps > steps:
                self.seek(leg.target - leg.steps + steps)
                return False
            steps -= leg.steps
        self.seek(generation)
        return True

    def adopt(self, generation: int, board: Board) -> None:
        """Makes a checkpoint the present. The changes up to and including its generation are in it."""
        self._pinned = {0: self._pinned[0], generation: board}
        self._arrive(generation, board)

    def rewrite(self, changes: Sequence[Change]) -> None:
        """Forgets everything from the first difference on. A present beyond it falls back to there."""
        old, same = self._changes, 0
        while same < min(len(old), len(changes)) and old[same] == changes[same]:
            same += 1
        if same == len(old) == len(changes):
            return
        first = min(side[same].generation for side in (old, changes) if same < len(side))
        # Changes that only add to their generation need no replay, which a checkpoint could not give.
        only_added = same == len(old) or old[same].generation > first
        known = self._known().get(first) if only_added else None
        was_pinned = first in self._pinned
        self._divide(changes, keep=bisect_left(self._starts, first))
        self._snapshots.forget_from(first)
        self._census.forget_from(first)
        self._pinned = {at: board for at, board in self._pinned.items() if at < first}
        if self._lookout and self._lookout.generation >= first:
            self._lookout = None
        self.reached = min(self.reached, first)
        if known:
            known = apply(known, (change for change in changes[same:] if change.generation == first))
        elif first == 0:
            known = apply(self._original, self._eras[0].changes)
        if known and was_pinned:
            self._pinned[first] = known
        if self.generation >= first:
            self.generation, self.board = (first, known) if known else (0, self._pinned[0])
            self.seek(first)
            self._arrive(first, self.board)

    def populations(self) -> list[tuple[int, int]]:
        """Up to about 100 of (generation, population), evenly spread from 0 to `reached`."""
        samples, stride = self._census.spread(self.reached), chart_stride(self.reached)
        for at in range(0, self.reached + 1, stride):
            index = self._era_at(at)
            era = self._eras[index]
            if at not in samples and era.fate and at >= era.fate.since:
                # Jumped over: the next generation that is known to repeat the first of the cycle.
                again = at + (era.fate.since - at) % era.fate.period
                if again < min(at + stride, self.reached + 1) and self._era_at(again) == index:
                    samples[at] = again, era.settled
        chart = dict(samples.values())
        if self.reached in self._census.counts:
            chart[self.reached] = self._census.counts[self.reached]
        return sorted(chart.items())

    def _divide(self, changes: Sequence[Change], keep: int) -> None:
        """Splits the run into eras. The first `keep` stay as they are, with what is known of their fate."""
        eras = self._eras[:keep] or [Era(0, self._first_rule, [])]
        kept_until = eras[-1].start if keep else -1
        for change in changes:
            if change.generation > eras[-1].start:
                eras.append(Era(change.generation, eras[-1].rule, []))
            if change.generation > kept_until:
                eras[-1].changes.append(change)
                eras[-1].rule = change.rule or eras[-1].rule
        self._changes, self._eras, self._starts = tuple(changes), eras, [era.start for era in eras]

    def _era_at(self, generation: int) -> int:
        if generation < 0:
            raise ValueError("there is no generation before 0")
        return bisect_right(self._starts, generation) - 1

    def _known(self) -> dict[int, Board]:
        known = self._snapshots.boards | self._pinned
        if self._lookout:
            known |= self._lookout.anchors()
            known[self._lookout.generation] = self._lookout.board
        known[self.generation] = self.board
        return known

    def _route(self, target: int, index: int | None = None) -> tuple[Board, list[Leg]]:
        """The nearest known board, and the way from it. `index` is the era, if the target is its end."""
        known, legs = self._known(), list[Leg]()
        stops = sorted(known)
        index = self._era_at(target) if index is None else index
        while True:
            era = self._eras[index]
            end = self._starts[index + 1] if index + 1 < len(self._starts) else stops[-1] + 1
            origins = stops[bisect_left(stops, era.start) : bisect_left(stops, end)]
            if not era.fate or target < era.fate.since:
                origins = origins[: bisect_right(origins, target)][-1:]
            origin = min(origins, key=lambda at: era.distance(at, target), default=era.start)
            legs.append(Leg(index, origin, era.distance(origin, target), target))
            if origins:
                return known[origin], legs[::-1]
            index, target = index - 1, era.start

    def _travel(self, board: Board, leg: Leg) -> bool:
        """Makes the leg's target the present. False if it stops short, on finding a cycle to cut through."""
        era = self._eras[leg.era]
        lookout = self._lookout if self._lookout and self._lookout.generation == leg.origin else None
        if era.fate:
            lookout = None
        elif not lookout and leg.target > self.reached:
            lookout = self._lookout = Lookout(leg.origin, board, era.rule, self._wrap)
        at, end = leg.origin, leg.origin + leg.steps
        # A replay stops for snapshots alone. New ground also stops for the chart and for fresh anchors.
        stride = chart_stride(max(self.reached, end))
        while at < end:
            if lookout:
                every = min(self._snapshots.spacing, stride)
                ahead = (stop for stop in (end - 8, end - 2, end) if stop > at)
                lookout.run(min(at - at % every + every, next(ahead)))
                at, board = lookout.generation, lookout.board
                if lookout.period:
                    self._settle(leg.era, lookout.generation - lookout.period, lookout.period)
            else:
                steps = min(end - at, self._snapshots.spacing - at % self._snapshots.spacing)
                at, board = at + steps, engine.step(board, era.rule, self._wrap, steps)
            if at < end and self._era_at(at) == leg.era and at <= max(self.reached, leg.target):
                self._arrive(at, board)
                if lookout and lookout.period:
                    return False
        if self._era_at(leg.target) != leg.era:
            board = apply(board, self._eras[leg.era + 1].changes)
            if lookout:
                self._lookout = None
        self._arrive(leg.target, board)
        return True

    def _arrive(self, generation: int, board: Board) -> None:
        self.generation, self.board = generation, board
        self.reached = max(self.reached, generation)
        self._snapshots.offer(generation, board)
        self._census.add(generation, board.population, self.reached)

    def _work_out(self, generation: int, index: int) -> Board:
        """The board at a generation of one era, leaving the present where it is."""
        board, legs = self._route(generation, index)
        for leg in legs:
            board = engine.step(board, self._eras[leg.era].rule, self._wrap, leg.steps)
            if leg.era < index:
                board = apply(board, self._eras[leg.era + 1].changes)
        return board

    def _settle(self, index: int, inside: int, period: int) -> None:
        """Finds the first generation of the cycle that the generation `inside` is known to be in."""
        era = self._eras[index]
        budget = max(2 * self._snapshots.spacing, SEARCH_WORK // engine.work(self.board.words))
        stops = sorted(at for at in self._known() if era.start <= at <= inside)
        if stops[0] > era.start and self.cost(era.start) <= budget:
            stops.insert(0, era.start)

        def pair(at: int) -> list[Board]:
            return [self._work_out(at, index), self._work_out(at + period, index)]

        def repeats(boards: list[Board]) -> bool:
            return boards[0] == boards[1]

        found = bisect_left(stops, True, hi=len(stops) - 1, key=lambda at: repeats(pair(at)))
        since = stops[found]
        if found:
            before, stride = stops[found - 1], 64
            boards = pair(before)
            while since - before > 1 and before - stops[found - 1] <= budget:
                steps = min(stride, (since - before) // 2)
                later = [engine.step(board, era.rule, self._wrap, steps) for board in boards]
                if repeats(later):
                    since = before + steps
                else:
                    before, boards, stride = before + steps, later, stride * 2
        era.settled = self._work_out(since, index).population
        era.fate = fate_of(since, period, era.settled)
        self._lookout = None
