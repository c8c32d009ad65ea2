"""The last hour of one node, by the minute, and the sum of several nodes'."""

from collections import Counter, deque
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from fragata_shared.admin import Minute

MINUTES = 60


class Totals(NamedTuple):
    """Counted since the node started."""

    moves: int
    #: By cause, which for a limit is its setting.
    refusals: Counter[str]
    #: For each thing that a move waits for: the seconds waited, and how many times.
    waits: tuple[tuple[float, float], ...]


class History:
    def __init__(self, start: Totals) -> None:
        self._latest = start
        #: Each with the totals from when it began.
        self._minutes = deque[tuple[Minute, Totals]]()

    def add(self, now: int, totals: Totals, players: int, memory: int | None) -> None:
        at, minutes = now - now % 60, self._minutes
        if not minutes or minutes[-1][0].at < at:
            minutes.append((Minute(at), self._latest))
        while minutes[0][0].at <= at - 60 * MINUTES:
            minutes.popleft()
        minute, before = minutes[-1]
        minute.players, minute.memory = max(minute.players, players), memory
        minute.moves = totals.moves - before.moves
        minute.refusals = totals.refusals.total() - before.refusals.total()
        means = (
            (seconds - seconds_before) / max(1, count - count_before)
            for (seconds, count), (seconds_before, count_before) in zip(
                totals.waits, before.waits, strict=True
            )
        )
        minute.delay = round(1000 * sum(means), 1)
        self._latest = totals

    def minutes(self) -> list[Minute]:
        return [minute for minute, _ in self._minutes]

    def refusals(self) -> Counter[str]:
        """In all those minutes."""
        return self._latest.refusals - self._minutes[0][1].refusals if self._minutes else Counter()


def merged(minutes: Iterable[Minute]) -> list[Minute]:
    """The delay is the worst node's, and the rest is added up."""
    by_time: dict[int, Minute] = {}
    for each in minutes:
        total = by_time.get(each.at, Minute(each.at))
        by_time[each.at] = replace(
            total,
            players=total.players + each.players,
            moves=total.moves + each.moves,
            delay=max(total.delay, each.delay),
            refusals=total.refusals + each.refusals,
            memory=(total.memory or 0) + (each.memory or 0) or None,
        )
    return [by_time[at] for at in sorted(by_time)]
