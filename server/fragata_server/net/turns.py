"""Queues of one's own, so that whoever asks for much at once waits behind nobody but themselves."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Hashable
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

#: Requests that one player, and one address, may have starting at once.
FOR_A_PLAYER, FOR_AN_ADDRESS = 4, 16
#: A request that takes longer is waiting for something, and lets the next one start.
TURN_SECONDS = 0.02


class Queues:
    """A semaphore for each key, which lasts while anyone holds it or waits for it."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._semaphores = WeakValueDictionary[Hashable, asyncio.Semaphore]()

    def __getitem__(self, key: Hashable) -> asyncio.Semaphore:
        return self._semaphores.setdefault(key, asyncio.Semaphore(self._width))


class Turns:
    def __init__(self) -> None:
        #: By player. Counting their rooms and adding one is a single step.
        self.new_room = Queues(1)
        self._players, self._addresses = Queues(FOR_A_PLAYER), Queues(FOR_AN_ADDRESS)
        self._decoding = Queues(1)

    @contextlib.asynccontextmanager
    async def request(self, address: str, token: str | None) -> AsyncIterator[None]:
        """Keeps a burst from filling the event loop and the database's queues ahead of everyone else."""
        with contextlib.ExitStack() as turn:
            for queue in (self._players[address, token], self._addresses[address]):
                await queue.acquire()
                turn.callback(queue.release)
            turn.callback(asyncio.get_running_loop().call_later(TURN_SECONDS, turn.close).cancel)
            yield

    async def decode(self, address: str, player: str | None, work: Callable[[], T]) -> T:
        """Large messages are decoded one at a time, and get at most half of the event loop."""
        async with self._decoding[address, player], self._decoding[address], self._decoding[None]:
            began = time.perf_counter()
            try:
                return work()
            finally:
                await asyncio.sleep(time.perf_counter() - began)
