"""A server's puzzles, as one player sees them."""

from collections.abc import Sequence
from datetime import date
from typing import Self

from msgspec import convert

from fragata_client import Client
from fragata_client.locales import Translator
from fragata_shared.frigates.puzzles import PuzzleHint, PuzzleView
from fragata_shared.puzzles import Progress
from fragata_shared.text import plain

GAME = "frigates"


class Book:
    def __init__(self, client: Client, progress: Progress) -> None:
        self._client, self.progress = client, progress

    @classmethod
    async def open(cls, client: Client) -> Self:
        return cls(client, await client.puzzles(GAME, str(date.today())))

    async def refresh(self) -> None:
        self.progress = await self._client.puzzles(GAME, str(date.today()))

    async def attempt(self, name: str, turns: Sequence[Sequence[str]]) -> PuzzleView:
        answer = await self._client.try_puzzle(GAME, name, [{"orders": orders} for orders in turns])
        if answer.solved:
            await self.refresh()
        return convert(answer.view, PuzzleView)

    async def hint(self, name: str, turns: Sequence[Sequence[str]]) -> PuzzleHint:
        moves = [{"orders": orders} for orders in turns]
        return convert(await self._client.puzzle_hint(GAME, name, moves), PuzzleHint)

    def next_after(self, name: str = "") -> str | None:
        """The next of the course that is unsolved, or else today's."""
        course = self.progress.course
        later = course[course.index(name) + 1 :] if name in course else []
        names = (*later, *course, self.progress.today)
        return next((each for each in names if each not in self.progress.solved), None)

    def title(self, t: Translator, name: str) -> str:
        if name in self.progress.course:
            return f"{self.progress.course.index(name) + 1}. {t.get(f'puzzle.title.{name}', plain(name))}"
        return t("puzzle.daily") if name == self.progress.today else t("puzzle.of_day", date=plain(name))

    def lesson(self, t: Translator, name: str) -> str:
        return t.get(f"puzzle.lesson.{name}" if name in self.progress.course else "puzzle.daily.lesson")

    def streak(self, t: Translator) -> str:
        streak, best = self.progress.streak, self.progress.best_streak
        present = t("puzzle.streak", count=streak) if streak else t("puzzle.no_streak")
        return f"{present} ({t('puzzle.best', count=best)})" if best > streak else present

    def tally(self, t: Translator) -> str:
        course = self.progress.course
        return t("puzzle.count", count=len({*course} & {*self.progress.solved}), total=len(course))
