"""A queue for each player and each address, so that a burst of requests delays only whoever sent it."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from fragata_server.rooms.asker import Queues

T = TypeVar("T")

#: Requests that one player, and one address, may have starting at once.
FOR_A_PLAYER, FOR_AN_ADDRESS = 4, 16
#: A request that takes longer is waiting for something, and lets the next one start.
TURN_SECONDS = 0.02


class Turns:
    def __init__(self, seconds: float = TURN_SECONDS) -> None:
        self._seconds = seconds
        #: By player. Counting their rooms and adding one is a single step.
        self.new_room = Queues(1)
        self._players, self._addresses = Queues(FOR_A_PLAYER), Queues(FOR_AN_ADDRESS)
        self._working = Queues(1)

    @contextlib.asynccontextmanager
    async def request(self, address: str, token: str | None) -> AsyncIterator[None]:
        """Keeps a burst from filling the event loop and the database's queues ahead of everyone else."""
        with contextlib.ExitStack() as turn:
            for queue in (self._players[address, token], self._addresses[address]):
                await queue.acquire()
                turn.callback(queue.release)
            turn.callback(asyncio.get_running_loop().call_later(self._seconds, turn.close).cancel)
            yield

    async def on_loop(self, address: str, player: str | None, work: Callable[[], T]) -> T:
        """Work of some milliseconds, such as decoding a large message: one at a time, in half of the time."""
        async with self._working[address, player], self._working[address], self._working[None]:
            began = time.perf_counter()
            try:
                return work()
            finally:
                await asyncio.sleep(time.perf_counter() - began)
