"""Lets writes that come close together share one transaction and one sync."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from fragata_server.rooms.failures import unavailable
from fragata_server.store.database import Pending, Row, Statement

MAX_BATCH = 500
#: A commit costs about the same for one move as for ten. So the next begins this much later for each write
#: beyond the first in the last one: at once for two people alone, and after `LONGEST_WINDOW` under load.
WINDOW_A_WRITE, LONGEST_WINDOW = 0.002, 0.010


def window(writes: int) -> float:
    """The seconds from the start of a commit of so many writes to the start of the next."""
    return 0.0 if writes >= MAX_BATCH else min(LONGEST_WINDOW, (writes - 1) * WINDOW_A_WRITE)


class GroupCommit:
    def __init__(self, commit: Callable[[list[Pending]], Awaitable[None]]) -> None:
        """`commit` resolves every write that it is given."""
        self._commit, self._loop = commit, asyncio.get_running_loop()
        self._waiting: list[Pending] = []
        self._committing: asyncio.Task[None] | None = None
        self.open = True

    def add(self, statements: Sequence[Statement], event: Row | None, epoch: int) -> asyncio.Future[None]:
        if not self.open:
            raise unavailable()
        done = self._loop.create_future()
        self._waiting.append(Pending(statements, event, epoch, done))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_all())
        return done

    async def close(self) -> None:
        self.open = False
        if self._committing:
            await self._committing

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
                next_at = time.monotonic() + window(len(batch))
                await self._commit(batch)
                if self.open and (rest := next_at - time.monotonic()) > 0:
                    await asyncio.sleep(rest)
        finally:
            self._committing = None
