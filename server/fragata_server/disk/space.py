"""How much room the database has left. New rooms give way first, so that the games in hand can end."""

import shutil
from pathlib import Path
from typing import NamedTuple, Protocol

from fragata_shared.refusal import Refusal

MIB = 2**20
#: What is kept free for the games in hand: so many bytes, or this share of a small disk.
RESERVE, RESERVE_SHARE = 256 * MIB, 0.05


class Measurable(Protocol):
    failing: bool

    async def size(self) -> int: ...


class Disk(NamedTuple):
    total: int
    free: int

    @property
    def spare(self) -> int:
        """The free bytes beyond the reserve."""
        return self.free - min(RESERVE, int(self.total * RESERVE_SHARE))


def disk_of(folder: Path) -> Disk:
    usage = shutil.disk_usage(folder)
    return Disk(usage.total, usage.free)


class Space:
    def __init__(self, db: Measurable, cap_mib: int | None, folder: Path | None) -> None:
        """`folder` holds the database. PostgreSQL's disk cannot be seen from here."""
        self._db, self._folder = db, folder
        #: In bytes.
        self.cap = cap_mib and cap_mib * MIB
        #: In bytes, when it was last measured.
        self.size = 0

    async def measure(self) -> None:
        self.size = await self._db.size()

    def disk(self) -> Disk | None:
        try:
            return disk_of(self._folder) if self._folder else None
        except OSError:  # the folder was moved, and the open database goes on
            return None

    @property
    def full(self) -> bool:
        return self._at_cap or bool((disk := self.disk()) and disk.spare < 0)

    async def check_room_for_more(self) -> None:
        if self.cap:
            await self.measure()
        if self.full and not self._db.failing:  # if it is failing, the write's own refusal says so
            message = "This server has no space for new games: tell its host. Games under way go on."
            setting = "max_database" if self._at_cap else "data"
            raise Refusal("unavailable", "database_full", message, setting=setting, retry_after=600)

    @property
    def _at_cap(self) -> bool:
        return bool(self.cap and self.size >= self.cap)
