"""The memory that large rooms share: those with a long word list or a long log. Streams have their own."""

from collections.abc import Hashable

from fragata_server.rooms.asker import Asker, heaviest
from fragata_server.rooms.failures import over_limit
from fragata_server.rooms.ports import Stored

#: A room that takes fewer bytes is not counted.
SMALL = 64 * 2**10
#: What a room is taken to hold for each entry in its log: a receipt, and what its game remembers of it.
ENTRY = 300


class MemoryBudget:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        #: By code: whose the room is, and the size of each thing in it.
        self._held: dict[str, tuple[Asker, dict[Hashable, int]]] = {}

    def hold(self, code: str, who: Asker, stored: Stored) -> list[str]:
        """Returns the rooms that must leave memory for this one. Whoever holds most makes way."""
        parts: dict[Hashable, int] = {hash(blob): len(blob) for blob in stored.blobs}
        parts[code] = ENTRY * len(stored.entries)
        if sum(parts.values()) < SMALL:
            return []
        # The newcomer is listed first, so it loses a tie.
        wanted, evicted = {code: (who, parts), **self._held}, []
        # Rooms with the same blob share one copy of it.
        while len(wanted) > 1 and self._limit < sum(
            {key: size for _, sizes in wanted.values() for key, size in sizes.items()}.values()
        ):
            codes = heaviest((owner, sum(sizes.values()), each) for each, (owner, sizes) in wanted.items())
            if code in codes:
                raise over_limit("unavailable", "rooms_memory", 60)
            evicted.append(codes[0])
            del wanted[codes[0]]
        self._held = wanted
        return evicted

    def release(self, code: str) -> None:
        self._held.pop(code, None)
