"""One budget for the bytes on their way in or out. When it is full, whoever holds the most gives way."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Protocol

from fragata_server.rooms.ports import Clock

#: Seconds without a byte moving, after which a transfer is the first to go.
STALLED_AFTER = 2.0


class Holder(Protocol):
    address: str
    #: All who show no token at one address count as one player.
    player: str | None
    #: When it last received or sent anything of size.
    moved_at: float

    def evict(self) -> None:
        """Refuse or close, and so let go of the bytes soon."""


class Buffers:
    """Nobody has a fixed share, so one person can use it all while nobody else needs it."""

    def __init__(self, budget: int, clock: Clock) -> None:
        self.total = 0
        self._budget, self._clock = budget, clock
        #: Oldest first.
        self._held: dict[Holder, int] = {}
        #: Those that were evicted, with what they held then. It counts until they let go.
        self._leaving: dict[Holder, int] = {}
        self._leaving_total = 0

    def hold(self, holder: Holder, size: int) -> None:
        """Note all that `holder` has now. This may evict it, or others."""
        before = self._held.get(holder, 0)
        self.total += size - before
        if size:
            self._held[holder] = size
        else:
            self._held.pop(holder, None)
            self._leaving_total -= self._leaving.pop(holder, 0)
        if size > before and self._excess() > 0 and len(self._held) > 1:
            self._make_room()

    def _excess(self) -> int:
        return self.total - self._budget - min(self._leaving_total, self._budget // 4)

    def _make_room(self) -> None:
        # No less than a thirty-second, or a crowd of small holders would be sorted again for each byte.
        wanted = max(self._excess(), self._budget // 32)
        for holder in self._heaviest():
            size = self._leaving[holder] = self._held[holder]
            self._leaving_total += size
            holder.evict()
            if (wanted := wanted - size) <= 0:
                return

    def _heaviest(self) -> Iterator[Holder]:
        """In the order to evict them. Never one of an address or a player below the average."""
        by_address = defaultdict[str, dict[Holder, int]](dict)
        for holder, size in self._held.items():
            by_address[holder.address][holder] = size
        stalled = self._clock.now() - STALLED_AFTER
        for held in sorted(by_address.values(), key=lambda held: sum(held.values()), reverse=True):
            if (at_address := sum(held.values())) * len(by_address) < self.total:
                return
            sizes, counts = Counter[str | None](), Counter(holder.player for holder in held)
            for holder, size in held.items():
                sizes[holder.player] += size
            heavy = [
                holder
                for holder, size in reversed(held.items())  # newest first, so that the others can finish
                if holder not in self._leaving
                and sizes[holder.player] * len(sizes) >= at_address
                and 2 * size * counts[holder.player] >= sizes[holder.player]
            ]
            yield from sorted(heavy, key=lambda holder: (holder.moved_at > stalled, -sizes[holder.player]))
