"""Who the present work is for, so that what the server shares out is shared fairly."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Asker(NamedTuple):
    address: str = ""
    player: str | None = None
    #: Whether they have disconnected. None for work that a room does by itself, which is never refused.
    gone: Callable[[], bool] | None = None


NOBODY = Asker()
#: Set for each request and each socket. A task inherits it from whoever caused the task.
asker = ContextVar("asker", default=NOBODY)


class Queues:
    """A semaphore for each key, which lasts while anyone holds it or waits for it."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._semaphores = WeakValueDictionary[Hashable, asyncio.Semaphore]()

    def __getitem__(self, key: Hashable) -> asyncio.Semaphore:
        return self._semaphores.setdefault(key, asyncio.Semaphore(self._width))


def detach() -> None:
    """The present task's work is still charged to its asker, but goes on if they leave."""
    asker.set(asker.get()._replace(gone=None))


def heaviest(uses: Iterable[tuple[Asker, float, T]]) -> list[T]:
    """The items of the player who uses most, at the address that uses most. A tie goes to the first."""
    by_address: dict[str, dict[str | None, list[tuple[float, T]]]] = {}
    for who, amount, item in uses:
        by_address.setdefault(who.address, {}).setdefault(who.player, []).append((amount, item))

    def total(items: list[tuple[float, T]]) -> float:
        return sum(amount for amount, _ in items)

    players = max(by_address.values(), key=lambda found: sum(map(total, found.values())))
    return [item for _, item in max(players.values(), key=total)]
