import asyncio
import heapq
import itertools
import math

from fragata_server.configuration import load_settings
from fragata_server.rooms.live.presence import ANNOUNCE_EVERY
from fragata_server.timings import Timings

#: A `ManualClock` leaps past any ping, and a busy machine must end no lease.
PATIENT = Timings(socket_dead=math.inf, lease=60, lease_query=60, redis_silent=60, rpc_tick=0.05)


def local_settings(**flags):
    return load_settings(flags)


async def eventually(condition, seconds=20):
    """Wait for something that another task or process is about to bring about."""
    async with asyncio.timeout(seconds):
        pause = 0.005
        while not (value := condition()):
            await asyncio.sleep(pause)
            pause = min(1.3 * pause, 0.05)  # asking must not take the processor from what is waited for
    return value


class ManualTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock:
    """A clock that moves only when a test says so."""

    def __init__(self, resume_at=0.0):
        self.time = resume_at
        self._timers = []
        self._order = itertools.count()

    def now(self):
        return self.time

    def stood_still(self):
        return 0.0

    def close(self):
        pass

    def call_later(self, seconds, callback):
        timer = ManualTimer(callback)
        if seconds <= 0:
            return asyncio.get_running_loop().call_soon(callback)
        heapq.heappush(self._timers, (self.time + seconds, next(self._order), timer))
        return timer

    def advance(self, seconds):
        end = self.time + seconds
        while self._timers and self._timers[0][0] <= end:
            when, _, timer = heapq.heappop(self._timers)
            self.time = max(self.time, when)
            if timer.callback:
                timer.callback()
        self.time = end


async def keep_time(server):
    """One round of the server's clock, and the work that it starts in the rooms."""
    await server.context.directory.keep_time()
    await eventually(lambda: not any(room._tasks.busy for room in server.context.registry.loaded.values()))


async def stay_away(server, code, seconds):
    """Wait until a seated player has left the room, then move the `ManualClock` past that long an absence."""
    rooms = server.context.registry.loaded
    await eventually(lambda: code in rooms and rooms[code].departed())
    server.services.clock.advance(seconds + ANNOUNCE_EVERY)
