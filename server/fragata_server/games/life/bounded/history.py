"""What timelines remember of the generations already run, within one limit for the whole process."""

import threading
from weakref import WeakKeyDictionary

from fragata_server.games.life.board import Board
from fragata_server.games.life.bounded.cycles import CycleFinder

#: For the snapshots and anchors of all timelines together. Whichever holds most gives way.
HISTORY_BYTES = 64 << 20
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
    """The board at every multiple of `spacing`, which doubles when there are too many."""

    def __init__(self, like: Board) -> None:
        self.snapshots: dict[int, Board] = {}
        self.spacing = _CLOSEST
        self.finder: CycleFinder | None = None
        self._each = like.words.nbytes + _BOARD_OVERHEAD

    def boards(self) -> dict[int, Board]:
        if finder := self.finder:
            return self.snapshots | finder.anchors() | {finder.generation: finder.board}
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
            if self.finder and self.finder.generation >= generation:
                self.finder = None
            self._count()

    def _spare_anchors(self) -> int:
        """One is always kept, so that a board that has frozen is noticed however busy the server is."""
        finder = self.finder
        return len(finder.anchors()) - 1 if finder and not finder.period else 0

    def _count(self) -> int:
        _held[self] = size = (len(self.snapshots) + self._spare_anchors()) * self._each
        return size

    def _thin(self) -> None:
        self.spacing *= 2
        self.snapshots = {at: kept for at, kept in self.snapshots.items() if at % self.spacing == 0}

    def _give_way(self) -> None:
        if self.finder and self._spare_anchors() > len(self.snapshots):
            self.finder.forget_oldest()
        elif self.snapshots:
            self._thin()
        self._count()
