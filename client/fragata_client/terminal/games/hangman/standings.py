"""A party's scores in text: a race's progress, its top five, and the podium."""

from textual.content import Content

from fragata_client import State
from fragata_client.locales import Translator
from fragata_client.terminal.games.hangman.wording import Wording
from fragata_shared.hangman.wire import Progress, View

TOP, STEPS = 5, 3
BAR = 6
#: The least width of a column.
COLUMN = 24


def _fitted(text: Content, width: int) -> Content:
    return text.truncate(max(1, width), ellipsis=True, pad=True)


class Standings(Wording):
    def __init__(self, t: Translator, state: State, view: View, width: int) -> None:
        super().__init__(t, state, view)
        self.width, self._order = width, self._best_first(view.scores)
        racing = view.phase != "ended" and state.you in view.progress
        #: Whether they take the place of the gallows.
        self.shown = self.final or (view.party == "race" and not racing)
        scores = [view.scores[seat] for seat in self._order]
        #: Only those who have scored have a place.
        self._ranks = {
            seat: scores.index(score) + 1 for seat, score in zip(self._order, scores, strict=True) if score
        }

    def text(self) -> Content:
        if self.state.result:
            parts = [self._podium(), self._own_place(), self._missed(), self._scores(self._order)]
        elif self.view.phase == "ended":
            parts = [self._scores(list(self._ranks)[:TOP], columns=1), self._own_place()]
        else:
            parts = [self._lanes()]
        return Content("\n").join(part for part in parts if part)

    def _table(self, rows: list[tuple[str, str, str, str]], columns: int = 0) -> Content:
        """A row is what goes before a name, the name, what goes after it, and a style."""
        columns = columns or max(1, min(self.width // COLUMN, -(-len(rows) // TOP)))
        width, height = min(self.width // columns, 2 * COLUMN), -(-len(rows) // columns)
        cells = [
            Content.assemble(
                before, _fitted(Content(name), width - len(before + after) - 1), after, " "
            ).stylize(style)
            for before, name, after, style in rows
        ]
        return Content("\n").join(Content().join(cells[line::height]) for line in range(height))

    def _scores(self, seats: list[str], columns: int = 0) -> Content:
        digits = len(str(len(seats)))
        rows = [
            (
                f"{self._ranks[seat]:>{digits}}. " if seat in self._ranks else " " * (digits + 2),
                self._player(seat),
                f" {self.view.scores[seat]} ",
                "bold $accent" if seat == self.state.you else "",
            )
            for seat in seats
        ]
        return self._table(rows, columns)

    def _lanes(self) -> Content:
        def lane(seat: str, progress: Progress) -> tuple[str, str, str, str]:
            filled = BAR * progress.found // max(1, self.view.blanks)
            errors = f"✗{progress.errors}" if progress.errors else ""
            figure = f"✓{progress.points}" if progress.status == "solved" else errors
            style = {"guessing": "", "solved": "bold $success", "hanged": "strike $error"}[progress.status]
            return "", self._player(seat), f" {'█' * filled:·<{BAR}} {figure:<5}", style

        return self._table([lane(*each) for each in self.view.progress.items()])

    def _podium(self) -> Content:
        steps: dict[int, list[str]] = {}
        for seat, rank in self._ranks.items():
            if rank <= STEPS:
                steps.setdefault(rank, []).append(seat)
        lines = [
            Content.assemble(
                (f"{rank:^{4 * (STEPS + 1 - rank) + 1}}", "bold reverse $accent"),
                " " * (4 * rank - 3),
                (", ".join(map(self._player, seats)), "bold"),
                " · " + self.t("hangman.points", count=self.view.scores[seats[0]]),
            )
            for rank, seats in steps.items()
        ]
        return Content("\n").join(_fitted(line, self.width) for line in lines)

    def _own_place(self) -> Content:
        you, scores = self.state.you, self.view.scores
        if you is None or you not in self._ranks or len(scores) < 2:
            return Content()
        return Content(
            self.t("hangman.own_place", rank=self._ranks[you], players=len(scores), score=scores[you])
        )

    def _missed(self) -> Content:
        t, view = self.t, self.view
        counts = [
            f" ({t('hangman.missed_by', missed=each.missed, played=each.played)})" for each in view.missed
        ]
        words = [
            each.word + count * (view.party == "race")
            for each, count in zip(view.missed, counts, strict=True)
        ]
        text = f"{t('hangman.missed')}: {', '.join(words)}" if words else t("hangman.none_missed")
        return Content.styled(text, "$text-muted")
