"""What all the rooms of a server share."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import TypeVar, TypeVarTuple

from fragata_server.rooms.clocks import PlayClock
from fragata_server.rooms.passwords import Passwords
from fragata_server.rooms.ports import AddressKey, Clock, Listener, Log, RoomPort, Workers
from fragata_server.timings import Timings

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Threads(ThreadPoolExecutor):
    """For short work on this process's data. Anything that a guest can make slow needs `Workers`."""

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        return await asyncio.get_running_loop().run_in_executor(self, work, *args)


@dataclass
class Services:
    log: Log
    clock: Clock
    timings: Timings
    #: Bytes of frames a second, for each watcher.
    frame_budget: int
    #: Bytes of blobs and logs, for all the rooms in memory.
    rooms_memory: int
    #: Whether the host allows chat.
    chat: bool
    #: For set-ups, slow moves, computer players, records and analysis.
    workers: Workers
    #: Each is one process, in which a room's stream stays.
    stream_workers: Sequence[Workers]
    passwords: Passwords
    address_key: AddressKey
    chance: Random = field(default_factory=SystemRandom)
    threads: Threads = field(default_factory=lambda: Threads(2, "work"))
    #: Apart, so that boards at full speed never keep a room from loading.
    frame_threads: Threads = field(default_factory=lambda: Threads(2, "frames"))
    #: For the windows that watchers choose for themselves, which never delay a frame that many share.
    window_threads: Threads = field(default_factory=lambda: Threads(1, "windows"))
    #: Each makes one more listener for every room.
    listeners: list[Callable[[RoomPort], Listener]] = field(default_factory=list)

    def __post_init__(self) -> None:
        #: What games' clocks follow. Limits and timers follow `clock`, which runs on when the disk fails.
        self.play_clock = PlayClock(self.clock, lambda: self.log.failing)

    async def close(self) -> None:
        for threads in (self.threads, self.frame_threads, self.window_threads):
            threads.shutdown(wait=False, cancel_futures=True)
        await asyncio.gather(*(workers.close() for workers in (self.workers, *self.stream_workers)))
