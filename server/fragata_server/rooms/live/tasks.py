"""A room's background tasks."""

import asyncio
from collections.abc import Awaitable, Callable

from fragata_server.rooms.asker import detach
from fragata_server.rooms.failures import RoomClosed, Uncertain
from fragata_server.rooms.faults import Faults
from fragata_server.rooms.ports import Listener
from fragata_shared.refusal import Refusal


class Tasks(Listener):
    """At most one for each piece of work. They end with the room, and a failure is the game's fault."""

    __slots__ = ("_faults", "_retry_after", "_running", "_wanted")
    hears_moves = False

    def __init__(self, faults: Faults, retry_after: float) -> None:
        self._faults, self._retry_after = faults, retry_after
        self._running: dict[object, asyncio.Task[None]] = {}
        self._wanted: set[object] = set()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, part: str, work: Callable[[], Awaitable[None]]) -> None:
        """If `work` is running already, it runs once more afterwards. `part` is what to blame if it fails."""
        self._wanted.add(work)
        if work not in self._running:
            self._running[work] = asyncio.create_task(self._run(part, work))

    def closed(self, *_: object) -> None:
        for task in self._running.values():
            task.cancel()

    async def _run(self, part: str, work: Callable[[], Awaitable[None]]) -> None:
        detach()
        try:
            while work in self._wanted:
                self._wanted.remove(work)
                try:
                    await _until_stored(work, self._retry_after)
                except RoomClosed:
                    return
                except Exception as error:
                    self._faults.report(part, error)
        finally:
            del self._running[work]


async def _until_stored(work: Callable[[], Awaitable[None]], retry_after: float) -> None:
    """Nobody will resend what a room does by itself, so it waits for the disk to come back."""
    while True:
        try:
            return await work()
        except Uncertain:
            pass
        except Refusal as refusal:
            if refusal.code != "unavailable":
                raise
        await asyncio.sleep(retry_after)
