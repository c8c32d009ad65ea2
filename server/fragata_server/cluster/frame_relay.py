"""Shows a node's watchers the frames that a room's owner sent it once."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Collection

from fragata_server.rooms.live.frame_encoder import RETRY_EVERY, FrameEncoder
from fragata_server.rooms.ports import Screen
from fragata_server.rooms.services import Services
from fragata_shared.frames import FrameReader
from fragata_shared.messages import Frame


class FrameRelay:
    """It encodes the pictures again, since only this node knows which watcher is new or behind."""

    def __init__(self, screens: Collection[Screen], services: Services) -> None:
        self._screens, self._services = screens, services
        self._reader, self._encoder = FrameReader(), FrameEncoder(services.frame_budget)
        self._frames: deque[Frame] = deque()
        self._has_frame = False
        self._woken = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def add(self, frame: Frame) -> None:
        self._frames.append(frame)
        self.wake()

    def wake(self) -> None:
        self._woken.set()
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        threads, clock = self._services.frame_threads, self._services.clock
        while self._woken.is_set():
            self._woken.clear()
            if self._frames:
                await threads.run(self._encode_newest)
            if self._has_frame and not await self._encoder.show(self._screens, threads, clock):
                timer = clock.call_later(RETRY_EVERY, self._woken.set)
                await self._woken.wait()
                timer.cancel()

    def _encode_newest(self) -> None:
        picture = None
        while self._frames:
            with contextlib.suppress(KeyError):  # its base was lost, and a whole frame is on its way
                picture = self._reader.read(self._frames.popleft())
        if picture:
            self._encoder.add(picture)
            self._has_frame = True
