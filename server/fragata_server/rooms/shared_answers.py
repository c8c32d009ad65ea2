"""A room's watchers all get the same answer to a question, so one replay serves them all."""

import itertools
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from fragata_server.rooms.asker import Queues
from fragata_server.rooms.ports import Clock
from fragata_shared.messages import State

#: In seconds. It is short because an answer may name someone who has since been erased.
KEPT_FOR = 10.0
MOST_KEPT, LARGEST_KEPT = 32, 2**19


class _Kept(NamedTuple):
    #: The `seq` and the seats that its asker saw.
    asked_of: object
    #: Whoever took an earlier ticket asked before this was begun, so it is new enough for them.
    ticket: int
    made_at: float
    data: bytes


class SharedAnswers:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._tickets, self._queues = clock, itertools.count(), Queues(1)
        self._kept: dict[tuple[str, str], _Kept] = {}

    async def get(self, state: State, question: str, work_out: Callable[[], Awaitable[bytes]]) -> bytes:
        """An answer that is no older than `state`."""
        key, asked_of, ticket = (state.code, question), (state.seq, state.seats), next(self._tickets)
        async with self._queues[key]:
            kept = self._kept.get(key)
            recent = kept and kept.asked_of == asked_of and self._clock.now() < kept.made_at + KEPT_FOR
            if kept and (recent or ticket < kept.ticket):
                return kept.data
            ticket = next(self._tickets)
            data = await work_out()
            self._kept.pop(key, None)
            if len(data) <= LARGEST_KEPT:
                self._kept[key] = _Kept(asked_of, ticket, self._clock.now(), data)
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            return data
