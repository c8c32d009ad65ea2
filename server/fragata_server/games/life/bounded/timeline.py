"""The board at any generation of a run that has been drawn on, and whose rule has changed, along the way."""

from bisect import bisect_left, bisect_right
from collections.abc import Generator, Iterable
from typing import TypeVar

from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded import engine
from fragata_server.games.life.bounded.cycles import CycleFinder, fate_of
from fragata_server.games.life.bounded.history import History
from fragata_server.games.life.era import Change, Era, Leg, apply, first_difference
from fragata_server.games.life.outline import FATES_IN_OUTLINE, Outline, Populations, chart_stride
from fragata_server.games.life.rule import Rule
from fragata_shared.life.wire import Fate

#: Words that may be stepped to find where a cycle began, in the unknown past before a checkpoint.
SEARCH_WORK = 200_000_000
#: Words that `approach` steps at a stretch: a few milliseconds.
_SLICE_WORK = 500_000
_PINS = 3

T = TypeVar("T")
#: Yields the generations that it has stepped, wherever it may be put off or dropped.
Work = Generator[int, None, T]


class Timeline:
    """`original` run under `rule`, with each of `changes` applied as its generation is reached.

    For one thread at a time.
    """

    def __init__(self, original: Board, rule: Rule, wrap: bool, changes: Iterable[Change] = ()) -> None:
        self._original, self._first_rule, self._wrap = original, rule, wrap
        self._eras: list[Era] = []
        self._divide(tuple(changes), keep=0)
        self._history, self._populations = History(original), Populations()
        #: The generation that `approach` has not got to yet, and the rest of the work.
        self._pending: tuple[int, Work[None]] | None = None
        self._most_steps = 1
        self._reached_edge: int | None = None
        self.generation: int = 0
        #: The end of the timeline, and the end of the part that has been watched for a fate.
        self.reached = self._explored = 0
        #: Never thinned out: generation 0 and the last few boards that it was given.
        self._pinned = {0: apply(original, self._eras[0].changes)}
        self._arrive(0, self._pinned[0])

    @property
    def fate(self) -> Fate | None:
        fate = self._eras[-1].fate
        return fate if fate and self.generation >= fate.since else None

    @property
    def reached_edge(self) -> int | None:
        """The first generation, up to the present, in which a dead edge kept a cell from being born."""
        first = self._reached_edge
        return first if first and first <= self.generation else None

    def cost(self, generation: int) -> int:
        """How many generations `seek` would step, at most."""
        return sum(leg.steps for leg in self._route(generation)[1])

    @property
    def destination(self) -> int | None:
        """Where an unfinished `approach` is going."""
        return self._pending[0] if self._pending else None

    def seek(self, generation: int) -> None:
        self._drop_pending()
        self._most_steps = max(1, generation)
        for _ in self._seek(generation):
            pass

    def approach(self, generation: int, steps: int) -> bool:
        """Seeks by about so many steps, and says whether it is there. Another call carries on."""
        if not self._pending or self._pending[0] != generation:
            self._drop_pending()
            self._most_steps = max(1, _SLICE_WORK // engine.work(self.board.words))
            self._pending = generation, self._seek(generation)
        work, self._pending = self._pending[1], None
        for done in work:
            if (steps := steps - done) <= 0:
                self._pending = generation, work
                return False
        return True

    def pin(self, generation: int, board: Board) -> None:
        """Gives it a board to start from. Changes of that very generation may be missing from it."""
        era = self._eras[self._era_at(generation)]
        latest = [pair for pair in self._pinned.items() if pair[0] not in (0, generation)][1 - _PINS :]
        self._pinned = {0: self._pinned[0], **dict(latest)}
        self._pinned[generation] = apply(board, era.changes if era.start == generation else ())

    def adopt(self, generation: int, board: Board) -> None:
        """Makes a checkpoint the present."""
        self._drop_pending()
        self.pin(generation, board)
        self._arrive(generation, self._pinned[generation])

    def rewrite(self, new: Iterable[Change]) -> None:
        """Forgets all from the first difference on. A present beyond it goes back to a known board."""
        old, changes = self._changes, tuple(new)
        if not (difference := first_difference(old, changes)):
            return
        same, first = difference
        self._drop_pending()
        # Changes that only add to their generation need no replay, which a checkpoint could not give.
        only_added = same == len(old) or old[same].generation > first
        boards = self._known()
        known = boards.get(first) if only_added else None
        was_pinned = first in self._pinned
        self._divide(changes, keep=bisect_left(self._starts, first))
        self._history.forget_from(first)
        self._populations.forget_from(first)
        if self._reached_edge and self._reached_edge > first:
            self._reached_edge = None
        self._pinned = {at: board for at, board in self._pinned.items() if at < first}
        self.reached, self._explored = min(self.reached, first), min(self._explored, first)
        if known:
            known = apply(known, (change for change in changes[same:] if change.generation == first))
        elif first == 0:
            known = apply(self._original, self._eras[0].changes)
        if known and was_pinned:
            self._pinned[first] = known
        if known and self.generation >= first:
            self._arrive(first, known)
        elif self.generation >= first:
            nearest = max(at for at in boards if at < first)
            self._arrive(nearest, boards[nearest])

    def outline(self) -> Outline:
        eras = self._eras[-FATES_IN_OUTLINE:]
        fates = tuple((era.start, era.fate, era.settled) for era in eras if era.fate)
        return Outline(self.reached, tuple(self.populations()), fates, self._reached_edge)

    def recall(self, outline: Outline) -> None:
        """Takes back what an earlier timeline knew of this same run."""
        self.reached = max(self.reached, outline.reached)
        self._populations.counts |= {at: int(count) for at, count in outline.chart}
        self._note_edge(outline.reached_edge)
        for start, fate, settled in outline.fates:
            era = self._eras[self._era_at(start)]
            if era.start == start:
                era.fate, era.settled = fate, settled

    def populations(self) -> list[tuple[int, int]]:
        """Up to about 100 of (generation, population), evenly spread from 0 to `reached`."""
        samples, stride = self._populations.spread(self.reached), chart_stride(self.reached)
        for at in range(0, self.reached + 1, stride):
            index = self._era_at(at)
            era = self._eras[index]
            if at not in samples and era.fate and at >= era.fate.since:
                # Jumped over: the next generation that is known to repeat the first of the cycle.
                again = at + (era.fate.since - at) % era.fate.period
                if again < min(at + stride, self.reached + 1) and self._era_at(again) == index:
                    samples[at] = again, era.settled
        chart = dict(samples.values())
        if self.reached in self._populations.counts:
            chart[self.reached] = self._populations.counts[self.reached]
        return sorted(chart.items())

    def _divide(self, changes: tuple[Change, ...], keep: int) -> None:
        """Splits the run into eras. The first `keep` stay as they are, with what is known of their fate."""
        eras = self._eras[:keep] or [Era(0, self._first_rule, [])]
        kept_until = eras[-1].start if keep else -1
        for change in changes:
            if change.generation > eras[-1].start:
                eras.append(Era(change.generation, eras[-1].rule, []))
            if change.generation > kept_until:
                eras[-1].changes.append(change)
                eras[-1].rule = change.rule or eras[-1].rule
        self._changes, self._eras, self._starts = changes, eras, [era.start for era in eras]

    def _era_at(self, generation: int) -> int:
        if generation < 0:
            raise ValueError("there is no generation before 0")
        return bisect_right(self._starts, generation) - 1

    def _known(self) -> dict[int, Board]:
        return self._history.boards() | self._pinned | {self.generation: self.board}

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

    def _drop_pending(self) -> None:
        if self._pending:
            self._pending[1].close()
            self._pending = None

    def _seek(self, generation: int) -> Work[None]:
        while self.generation != generation:
            board, legs = self._route(generation)
            for leg in legs:
                if not (yield from self._travel(board, leg)):
                    break
                board = self.board
                if leg is not legs[-1]:
                    yield min(leg.steps, self._most_steps) + 2  # applying changes costs about two steps

    def _travel(self, board: Board, leg: Leg) -> Work[bool]:
        """Makes the leg's target the present. False if it stops short, on finding a cycle to cut through."""
        era, history = self._eras[leg.era], self._history
        finder = history.finder if history.finder and history.finder.generation == leg.origin else None
        if era.fate:
            finder = None
        elif not finder and leg.target > self._explored:
            finder = history.finder = CycleFinder(leg.origin, board, era.rule, self._wrap)
        at, end = leg.origin, leg.origin + leg.steps
        # A replay stops for snapshots alone. New ground also stops for the chart and for fresh anchors.
        stride = chart_stride(max(self.reached, end))
        while at < end:
            began = at
            every = min(history.spacing, stride) if finder else history.spacing
            stop = min(end, at - at % every + every, at + self._most_steps)
            if finder:
                finder.run(min(stop, next(near for near in (end - 8, end - 2, end) if near > at)))
                at, board = finder.generation, finder.board
                self._note_edge(finder.reached_edge)
                if finder.period:
                    try:
                        yield from self._settle(leg.era, at - finder.period, finder.period)
                    finally:  # run any further, it would take a multiple for the period
                        history.finder = None
            else:
                at, board = stop, engine.step(board, era.rule, self._wrap, stop - at)
            if at < end:
                if self._era_at(at) == leg.era and at <= max(self.reached, leg.target):
                    self._arrive(at, board)
                    if finder and finder.period:
                        return False
                yield at - began
        if self._era_at(leg.target) != leg.era:
            board = apply(board, self._eras[leg.era + 1].changes)
            if finder:
                history.finder = None
        self._arrive(leg.target, board)
        return True

    def _note_edge(self, generation: int | None) -> None:
        if generation:
            self._reached_edge = min(generation, self._reached_edge or generation)

    def _arrive(self, generation: int, board: Board) -> None:
        self.generation, self.board = generation, board
        self.reached, self._explored = max(self.reached, generation), max(self._explored, generation)
        self._history.offer(generation, board)
        self._populations.add(generation, board.population, self.reached)

    def _step(self, board: Board, rule: Rule, steps: int) -> Work[Board]:
        for left in range(steps, 0, -self._most_steps):
            board = engine.step(board, rule, self._wrap, min(left, self._most_steps))
            yield min(left, self._most_steps)
        return board

    def _work_out(self, generation: int, index: int) -> Work[Board]:
        """The board at a generation of one era, leaving the present where it is."""
        board, legs = self._route(generation, index)
        for leg in legs:
            board = yield from self._step(board, self._eras[leg.era].rule, leg.steps)
            if leg.era < index:
                board = apply(board, self._eras[leg.era + 1].changes)
        return board

    def _settle(self, index: int, inside: int, period: int) -> Work[None]:
        """Finds the first generation of the cycle that the generation `inside` is known to be in."""
        era = self._eras[index]
        budget = SEARCH_WORK // engine.work(self.board.words)
        budget = max(budget, min(2 * self._history.spacing, 8 * budget))
        stops = sorted({inside, *(at for at in self._known() if era.start <= at <= inside)})
        if stops[0] > era.start and self.cost(era.start) <= budget:
            stops.insert(0, era.start)

        def pair(at: int) -> Work[tuple[Board, Board]]:
            return (yield from self._work_out(at, index)), (yield from self._work_out(at + period, index))

        found, last = 0, len(stops) - 1
        while found < last:
            middle = (found + last) // 2
            one, other = yield from pair(stops[middle])
            found, last = (found, middle) if one == other else (middle + 1, last)
        since = stops[found]
        if found:
            before, stride = stops[found - 1], 64
            one, other = yield from pair(before)
            while since - before > 1 and before - stops[found - 1] <= budget:
                steps = min(stride, (since - before) // 2)
                later = yield from self._step(one, era.rule, steps)
                other_later = yield from self._step(other, era.rule, steps)
                if later == other_later:
                    since = before + steps
                else:
                    before, one, other, stride = before + steps, later, other_later, stride * 2
        era.settled = (yield from self._work_out(since, index)).population
        era.fate = fate_of(since, period, era.settled)
