"""What all the rooms of a server share."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import TypeVar, TypeVarTuple

from fragata_server.rooms.failures import over_limit
from fragata_server.rooms.ports import Clock, Listener, Log, RoomPort

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Pool:
    """Threads for work that would stall the event loop."""

    def __init__(self, name: str, threads: int, queue: float = math.inf) -> None:
        self.waiting = 0
        self._name, self._queue = name, queue
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)

    def refuse_if_full(self) -> None:
        if self.waiting >= self._queue:
            raise over_limit("unavailable", f"{self._name}_queue", 5)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, work, *args)
        finally:
            self.waiting -= 1

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


@dataclass
class Services:
    log: Log
    clock: Clock
    #: Bytes of frames a second, for each watcher.
    frame_budget: int
    #: Whether the host allows chat.
    chat: bool
    #: For computers' moves and reviews. One thread bounds the solver's memory, and leaves a core for play.
    thinking_pool: Pool
    chance: Random = field(default_factory=SystemRandom)
    pool: Pool = field(default_factory=lambda: Pool("work", 2))
    #: Apart, so that boards at full speed never keep a new room waiting.
    stream_pool: Pool = field(default_factory=lambda: Pool("stream", 2))
    #: Each makes one more listener for every room.
    listeners: list[Callable[[RoomPort], Listener]] = field(default_factory=list)

    def close(self) -> None:
        for pool in (self.pool, self.stream_pool, self.thinking_pool):
            pool.close()
