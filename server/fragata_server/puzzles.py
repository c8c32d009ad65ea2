"""Puzzles: which are open, working each out once, and streaks."""

import contextlib
from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta
from typing import Any

from fragata_game.game import AnyGame
from fragata_game.options import Puzzles
from fragata_server.rooms.asker import Queues
from fragata_server.rooms.ports import Workers
from fragata_shared.puzzles import Progress
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

DAY = timedelta(days=1)
#: A day begins first at UTC+14. It ends last at UTC−12, and its puzzle stays open for 12 hours more.
AHEAD, BEHIND = timedelta(hours=14), timedelta(hours=24)


def utc_now() -> datetime:
    return datetime.now(UTC)


def open_days(now: datetime) -> list[str]:
    """Players go by their own calendar, so two or three days' puzzles are open at once."""
    first, last = (now - BEHIND).date(), (now + AHEAD).date()
    return [str(first + n * DAY) for n in range((last - first).days + 1)]


def streaks(solved: Collection[str], today: date) -> tuple[int, int]:
    """The present run of days, which a day that is not over cannot break, and the longest."""
    days = []
    for name in solved:
        with contextlib.suppress(ValueError):  # one of the course
            days.append(date.fromisoformat(name))
    runs: dict[date, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - DAY, 0) + 1
    present = (run for day, run in runs.items() if day >= today - DAY)
    return max(present, default=0), max(runs.values(), default=0)


def puzzles_of(game: AnyGame) -> Puzzles:
    if not game.puzzles:
        raise Refusal("not_found", "no_puzzles", "This game has no puzzles.")
    return game.puzzles


class PuzzleBook:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._posed: dict[tuple[str, str], Any] = {}
        self._posing = Queues(1)
        self.now = utc_now

    def progress(self, game: AnyGame, solved: Collection[str], today: str | None) -> Progress:
        """`today` is the asker's date. If it is nobody's, their clock is wrong, and UTC's is used."""
        course, now = list(puzzles_of(game).course), self.now()
        days = open_days(now)
        day = date.fromisoformat(today) if today and today in days else now.date()
        shown = [name for name in (*course, *days) if name in solved]
        return Progress(str(day), course, shown, *streaks(solved, day))

    async def puzzle(self, game: AnyGame, name: str) -> Any:
        names, key = {*puzzles_of(game).course, *open_days(self.now())}, (game.name, name)
        if name not in names:
            message = "There is no puzzle “{name}” to play today."
            raise Refusal("not_found", "no_such_puzzle", message, name=excerpt(name))
        if key not in self._posed:
            # The turn comes first: otherwise all would wait behind an asker who has used up their share.
            async with self._workers.turn() as turn, self._posing[key]:
                if key not in self._posed:
                    puzzle = await turn.run(_pose, game, name)
                    kept = {k: each for k, each in self._posed.items() if k[0] != game.name or k[1] in names}
                    self._posed = kept | {key: puzzle}
        return self._posed[key]


def _pose(game: AnyGame, name: str) -> Any:
    return puzzles_of(game).pose(name)
