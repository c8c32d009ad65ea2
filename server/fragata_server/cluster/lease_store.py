"""What a node needs from the database that all nodes share."""

from collections.abc import Collection, Mapping
from typing import Protocol

from fragata_server.rooms.ports import Crowd


class LeaseStore(Protocol):
    """`clock` is always the asking node's own. Any failure is a `Refusal`."""

    async def enrol(self, node: str, name: str, alone: bool, seconds: float, clock: float) -> bool:
        """Add a node. False if there is another, and either of the two is `alone`, that is, has no Redis."""

    async def renew(self, node: str, seconds: float, clock: float) -> bool:
        """False if its lease had passed."""

    async def reap(self, also: str = "") -> set[str]:
        """Free the rooms of the nodes whose lease has passed, and of `also`. Returns the other nodes."""

    async def nodes(self) -> list[str]: ...

    async def claim(self, code: str, node: str, clock: float) -> tuple[str | None, int, float, bool] | None:
        """Take the room if it is free. None if it does not exist.

        Returns its owner, epoch and time, and whether it was freed by the end of a node.
        """

    async def release(self, epochs: Collection[int], clock: float) -> None: ...

    async def orphans(self, limit: int) -> list[str]:
        """Rooms with a deadline and no owner."""

    async def count(self, crowds: Mapping[int, Crowd]) -> None:
        """Store who is in the rooms of these epochs."""

    async def crowds(self, codes: Collection[str]) -> dict[str, Crowd]: ...

    async def offer(self, epoch: int, pool: bytes) -> None:
        """Put a quick match's room in its pool, where `waiting` finds it until its game begins."""

    async def waiting(self, pool: bytes | None) -> list[str]: ...
