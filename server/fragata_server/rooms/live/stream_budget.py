"""The memory and processor time that the streams of one game share."""

from typing import Protocol

from fragata_game.stream import Streaming
from fragata_server.rooms.asker import Asker, heaviest
from fragata_server.rooms.failures import over_limit

#: A room costs as much memory as this many cells, however small its board.
SMALLEST = 250_000


class Holder(Protocol):
    def evict(self) -> None: ...


class StreamBudget:
    def __init__(self, limits: Streaming) -> None:
        self._limits = limits
        self._held: dict[Holder, tuple[Asker, int]] = {}
        #: When all the work done so far would have ended, had it kept to the limit on processor time.
        self._paid_at = 0.0

    def hold(self, holder: Holder, who: Asker, cells: int) -> None:
        """Anyone may use all that is free. When none is, whoever holds most makes way."""
        cells = max(cells, SMALLEST)
        if holder in self._held and cells <= self._held[holder][1]:
            self._held[holder] = who, cells
            return
        wanted, evicted = {**self._held, holder: (who, cells)}, []
        while sum(size for _, size in wanted.values()) > self._limits.max_cells:
            # The asker is listed first, so it loses a tie.
            others = (each for each in wanted if each is not holder)
            rooms = heaviest((*wanted[each], each) for each in (holder, *others))
            if holder in rooms:
                raise over_limit("unavailable", self._limits.cells_setting, 60)
            evicted.append(max(rooms, key=lambda each: wanted[each][1]))
            del wanted[evicted[-1]]
        self._held = wanted
        for each in evicted:
            each.evict()

    def release(self, holder: Holder) -> None:
        self._held.pop(holder, None)

    def charge(self, began: float, seconds: float) -> float:
        """When a room that worked for that while may work again."""
        self._paid_at = max(self._paid_at, began) + seconds / self._limits.cpu
        # A light board is not held back by heavy ones: nobody waits longer than an equal share would need.
        shared = min(self._paid_at, began + seconds * len(self._held) / self._limits.cpu)
        return max(began + seconds / min(1.0, self._limits.room_cpu), shared)
