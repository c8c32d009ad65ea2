"""Each against each, several pairings at once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def pairings(entrants: Sequence[T]) -> Iterator[tuple[T, T]]:
    """Round by round, by the circle method, so that neighbours in the list can be played at once."""
    circle: list[T | None] = [*entrants, *[None] * (len(entrants) % 2)]
    for _ in range(len(circle) - 1):
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if one is not None and other is not None:
                yield one, other
        circle.insert(1, circle.pop())


def submit_all(
    pool: ThreadPoolExecutor, entrants: Sequence[T], play: Callable[[T, T], None]
) -> list[Future[None]]:
    """An entrant plays one pairing at a time, and in the same order in every run."""

    def in_turn(one: T, other: T, earlier: list[Future[None]]) -> None:
        for each in earlier:
            each.result()
        play(one, other)

    latest: dict[T, Future[None]] = {}
    futures = []
    for one, other in pairings(entrants):
        earlier = [latest[each] for each in (one, other) if each in latest]
        latest[one] = latest[other] = pool.submit(in_turn, one, other, earlier)
        futures.append(latest[one])
    return futures
