"""What timelines remember of the generations already run, within one limit for the whole process."""

import threading
from weakref import WeakKeyDictionary

from msgspec import Struct

from fragata_server.games.life.board import Board
from fragata_server.games.life.fate import Lookout
from fragata_shared.life.wire import Fate

#: For the snapshots and anchors of all timelines together. Whichever holds most gives way.
HISTORY_BYTES = 64 << 20
CHART_POINTS = 100
FATES_IN_OUTLINE = 20
_MOST_SNAPSHOTS = 512
_CLOSEST = 64
#: What a board costs besides its cells.
_BOARD_OVERHEAD = 700

_held = WeakKeyDictionary["History", int]()
_lock = threading.RLock()


def bytes_held() -> int:
    with _lock:
        return sum(_held.values())


class History:
    """The board at every multiple of `spacing`, which doubles when there are too many, and the lookout."""

    def __init__(self, like: Board) -> None:
        self.snapshots: dict[int, Board] = {}
        self.spacing = _CLOSEST
        self.lookout: Lookout | None = None
        self._each = like.words.nbytes + _BOARD_OVERHEAD

    def boards(self) -> dict[int, Board]:
        if lookout := self.lookout:
            return self.snapshots | lookout.anchors() | {lookout.generation: lookout.board}
        return dict(self.snapshots)

    def offer(self, generation: int, board: Board) -> None:
        with _lock:
            # Generation 0 is a multiple of every spacing, so it could never be thinned out.
            if generation and generation % self.spacing == 0:
                self.snapshots = self.snapshots | {generation: board}
            while len(self.snapshots) > _MOST_SNAPSHOTS:
                self._thin()
            if _held.get(self, 0) >= self._count():
                return
            while bytes_held() > HISTORY_BYTES:
                max(_held, key=_held.__getitem__)._give_way()
            if len(self.snapshots) < _MOST_SNAPSHOTS // 4 and bytes_held() < HISTORY_BYTES // 4:
                self.spacing = max(_CLOSEST, self.spacing // 2)  # the others have gone

    def forget_from(self, generation: int) -> None:
        with _lock:
            before = len(self.snapshots)
            self.snapshots = {at: kept for at, kept in self.snapshots.items() if at < generation}
            while self.spacing > _CLOSEST and generation // self.spacing < before // 4:
                self.spacing //= 2
            if self.lookout and self.lookout.generation >= generation:
                self.lookout = None
            self._count()

    def _spare_anchors(self) -> int:
        """One is always kept, so that a board that has frozen is noticed however busy the server is."""
        lookout = self.lookout
        return len(lookout.anchors()) - 1 if lookout and not lookout.period else 0

    def _count(self) -> int:
        _held[self] = size = (len(self.snapshots) + self._spare_anchors()) * self._each
        return size

    def _thin(self) -> None:
        self.spacing *= 2
        self.snapshots = {at: kept for at, kept in self.snapshots.items() if at % self.spacing == 0}

    def _give_way(self) -> None:
        if self.lookout and self._spare_anchors() > len(self.snapshots):
            self.lookout.forget_oldest()
        elif self.snapshots:
            self._thin()
        self._count()


class Outline(Struct, frozen=True, array_like=True):
    """What is known of a run apart from its boards. It is small enough to store."""

    #: The end of the timeline.
    reached: int = 0
    chart: tuple[tuple[int, int | float], ...] = ()
    #: For the latest eras that have a fate: the era's start, its fate, and the population at `since`.
    fates: tuple[tuple[int, Fate, int], ...] = ()
    reached_edge: int | None = None

    def cut_at(self, generation: int) -> "Outline":
        """What still holds after a change at that generation."""
        chart = tuple(point for point in self.chart if point[0] < generation)
        edge = self.reached_edge if self.reached_edge and self.reached_edge <= generation else None
        return Outline(generation, chart, tuple(each for each in self.fates if each[0] < generation), edge)


def chart_stride(reached: int) -> int:
    """A power of two, so that the samples of a short run are still evenly spread in a longer one."""
    return 1 << (reached // CHART_POINTS).bit_length()


class Census:
    """Populations for the chart."""

    def __init__(self) -> None:
        self.counts: dict[int, int] = {}

    def add(self, generation: int, population: int, reached: int) -> None:
        self.counts[generation] = population
        if len(self.counts) > 4 * CHART_POINTS:
            self.counts = dict(self.spread(reached).values()) | {generation: population}

    def forget_from(self, generation: int) -> None:
        self.counts = {at: count for at, count in self.counts.items() if at < generation}

    def spread(self, reached: int) -> dict[int, tuple[int, int]]:
        """The first sample in each stride that has one, by the generation at which the stride begins."""
        stride = chart_stride(reached)
        return {at - at % stride: (at, count) for at, count in sorted(self.counts.items(), reverse=True)}
