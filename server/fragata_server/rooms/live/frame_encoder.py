"""A stream's pictures as frames: compressed once for all, and never queued for a slow watcher."""

import zlib
from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from fragata_server.rooms.ports import Clock, Packet, Screen
from fragata_server.rooms.services import Threads
from fragata_shared.frames import KEPT, Picture
from fragata_shared.messages import Frame

#: How often a watcher who is behind is tried again when no new frame comes.
RETRY_EVERY = 0.1


class _Watcher(NamedTuple):
    #: The numbers of the last frames that it was sent, newest first.
    has: tuple[int, ...] = ()
    #: A whole frame is paid for out of this watcher's own budget.
    not_before: float = 0


_NEW = _Watcher()


class FrameEncoder:
    def __init__(self, budget: float) -> None:
        self._budget = budget
        self._number = 0
        #: The newest picture first, with its number.
        self._pictures: deque[tuple[int, Picture]] = deque(maxlen=KEPT + 1)
        self._base: int | None = None
        self._usual: Packet | None = None
        self._whole: Packet | None = None
        self._watchers: dict[Screen, _Watcher] = {}

    def add(self, picture: Picture) -> float:
        """Make the next frame, off the event loop. Returns the seconds of the budget that it takes."""
        import numpy as np

        self._number += 1
        self._pictures.appendleft((self._number, picture))
        bits = np.frombuffer(picture.bits, np.uint8)
        self._base, smallest = None, bits
        # Most of a settled board blinks with period 2, so one of the two earlier frames is nearly the same.
        # Counting non-zero bytes picks the best without compressing each.
        for number, earlier in list(self._pictures)[1:]:
            if (earlier.rows, earlier.cols) == (picture.rows, picture.cols):
                difference = bits ^ np.frombuffer(earlier.bits, np.uint8)
                if np.count_nonzero(difference) < np.count_nonzero(smallest):
                    self._base, smallest = number, difference
        self._usual = self._frame(self._base, smallest.data)
        self._whole = self._usual if self._base is None else None
        return self._seconds(self._usual)

    async def show(self, screens: Collection[Screen], threads: Threads, clock: Clock) -> bool:
        """Give the newest frame to whoever can take it, and say whether everyone has it."""
        if self._lacks_whole(screens, clock.now()):
            self._whole = await threads.run(self._frame, None, self._pictures[0][1].bits)
        return self._send(screens, clock.now())

    def _lacks_whole(self, screens: Collection[Screen], now: float) -> bool:
        """Whether someone is ready for a whole frame that has not been made."""
        return self._whole is None and any(
            self._base not in watcher.has and self._owed(screen, watcher, now)
            for screen, watcher in ((screen, self._watchers.get(screen, _NEW)) for screen in screens)
        )

    def _send(self, screens: Collection[Screen], now: float) -> bool:
        before, self._watchers, complete = self._watchers, {}, True
        for screen in screens:
            watcher = before.get(screen, _NEW)
            packet = self._usual if self._base in watcher.has else self._whole
            if packet and self._owed(screen, watcher, now):
                screen.show(packet)
                not_before = 0 if packet is self._usual else now + self._seconds(packet)
                watcher = _Watcher((self._number, *watcher.has[: KEPT - 1]), not_before)
            self._watchers[screen] = watcher
            complete = complete and self._number in watcher.has
        return complete

    def _owed(self, screen: Screen, watcher: _Watcher, now: float) -> bool:
        return self._number not in watcher.has and now >= watcher.not_before and screen.ready()

    def _seconds(self, packet: Packet) -> float:
        assert isinstance(packet.message, Frame)
        return len(packet.message.cells) / self._budget

    def _frame(self, base: int | None, bits: bytes | memoryview) -> Packet:
        picture, packer = self._pictures[0][1], zlib.compressobj(strategy=zlib.Z_RLE)
        cells = packer.compress(bits) + packer.flush()
        return Packet(
            Frame(
                self._number, base, picture.rows, picture.cols, picture.generation, picture.population, cells
            )
        )
