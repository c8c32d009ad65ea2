"""A checked backup for each day, of which the last few are kept."""

import contextlib
import logging
import time
from collections.abc import Awaitable, Callable
from pathlib import Path

from fragata_server.disk.space import Space, disk_of
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

RETRY_AFTER = 3600


class DailyBackups:
    """The folder is its only record, so a restart neither skips a day nor repeats one."""

    def __init__(
        self, folder: Path, keep: int, suffix: str, write: Callable[[Path], Awaitable[object]], space: Space
    ) -> None:
        """`write` makes a checked file, whole or not at all, or raises a `Refusal`."""
        self._folder, self._keep, self._suffix, self._write, self._space = folder, keep, suffix, write, space
        #: The Unix time of the newest backup, if there is one.
        self.latest: float | None = None
        #: Why the last try failed, if it did.
        self.failure: str | None = None
        self._retry_at = 0.0

    async def take_if_due(self, now: float) -> None:
        if now < self._retry_at:
            return
        file = self._folder / f"fragata-{time.strftime('%Y-%m-%d', time.gmtime(now))}{self._suffix}"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.latest = max((each.stat().st_mtime for each in self._files()), default=None)
            if not file.exists():
                await self._take(file)
        except (OSError, Refusal) as error:
            self.failure, self._retry_at = getattr(error, "strerror", None) or str(error), now + RETRY_AFTER
            logger.error("the daily backup failed", extra={"file": file, "reason": self.failure})
        else:
            self.failure = None

    async def _take(self, file: Path) -> None:
        await self._space.measure()
        if disk_of(self._folder).spare < self._space.size:  # it may be the disk that the games need
            raise OSError("its disk has too little free space")
        await self._write(file)
        self.latest = file.stat().st_mtime
        logger.info("backup taken", extra={"file": file})
        # Only now, so that a run of failures never costs a good one.
        for old in [each for each in self._files() if each != file][self._keep - 1 :]:
            with contextlib.suppress(FileNotFoundError):  # another node shares the folder
                old.unlink()

    def _files(self) -> list[Path]:
        """Newest first. Files with any other name are the host's."""
        return sorted(self._folder.glob(f"fragata-{'[0-9]' * 4}-[0-9][0-9]-[0-9][0-9]{self._suffix}"))[::-1]
