"""The memory and processor time that the feeds of one server share."""

from fragata_server.rooms.failures import over_limit

#: A board's history can take as much memory as this many cells, however small the board.
SMALLEST = 250_000


class StreamBudget:
    def __init__(self, cells: int, room_cpu: float, cpu: float) -> None:
        self._cells, self._room_cpu, self._cpu = cells, min(1.0, room_cpu), cpu
        self._held: dict[object, int] = {}
        self._paid_at = 0.0

    def hold(self, holder: object, cells: int) -> None:
        cells = max(cells, SMALLEST)
        others = sum(self._held.values()) - self._held.get(holder, 0)
        if cells > self._held.get(holder, 0) and others + cells > self._cells:
            raise over_limit("unavailable", "life_cells", 60)
        self._held[holder] = cells

    def release(self, holder: object) -> None:
        self._held.pop(holder, None)

    def charge(self, began: float, seconds: float) -> float:
        """When a room that worked for that while may work again."""
        self._paid_at = max(self._paid_at, began) + seconds / self._cpu
        # A light board is not held back by heavy ones: nobody waits longer than an equal share would need.
        shared = min(self._paid_at, began + seconds * len(self._held) / self._cpu)
        return max(began + seconds / self._room_cpu, shared)
