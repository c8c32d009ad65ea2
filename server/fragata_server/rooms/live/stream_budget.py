"""The memory and processor time that the streams of one game share."""

from fragata_game.stream import Streaming
from fragata_server.rooms.failures import over_limit

#: A board's history can take as much memory as this many cells, however small the board.
SMALLEST = 250_000


class StreamBudget:
    def __init__(self, limits: Streaming) -> None:
        self._limits = limits
        self._held: dict[object, int] = {}
        self._paid_at = 0.0

    def hold(self, holder: object, cells: int) -> None:
        cells = max(cells, SMALLEST)
        others = sum(self._held.values()) - self._held.get(holder, 0)
        if cells > self._held.get(holder, 0) and others + cells > self._limits.max_cells:
            raise over_limit("unavailable", self._limits.cells_setting, 60)
        self._held[holder] = cells

    def release(self, holder: object) -> None:
        self._held.pop(holder, None)

    def charge(self, began: float, seconds: float) -> float:
        """When a room that worked for that while may work again."""
        self._paid_at = max(self._paid_at, began) + seconds / self._limits.cpu
        # A light board is not held back by heavy ones: nobody waits longer than an equal share would need.
        shared = min(self._paid_at, began + seconds * len(self._held) / self._limits.cpu)
        return max(began + seconds / min(1.0, self._limits.room_cpu), shared)
