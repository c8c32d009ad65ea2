"""How the board words a view."""

from collections.abc import Iterable

from textual.content import Content

from fragata_client import State
from fragata_client.locales import Translator
from fragata_client.terminal.kit import occupant_name
from fragata_shared.hangman.letters import BLANK, capitals
from fragata_shared.hangman.wire import View
from fragata_shared.text import plain


def category_name(t: Translator, category: str) -> str:
    """A host's own category has no translation."""
    return t.get(f"category.{category}", plain(category))


class Wording:
    def __init__(self, t: Translator, state: State, view: View) -> None:
        self.t, self.state, self.view = t, state, view
        #: Whether a party is over, and its scores take the place of the word.
        self.final = state.result is not None and view.party != "solo"

    def _player(self, seat: str) -> str:
        return occupant_name(self.t, self.state.seats.get(seat))

    def _best_first(self, seats: Iterable[str]) -> list[str]:
        return sorted(seats, key=lambda seat: (-self.view.scores[seat], int(seat)))

    def heading(self) -> str:
        t, view = self.t, self.view
        parts = (
            view.rounds > 1 and t("hangman.round", round=view.round, rounds=view.rounds),
            t("party.race" if view.party == "race" else f"mode.{view.mode}"),
            t(f"difficulty.{view.difficulty}"),
            view.party != "setter" and not view.own_list and t(f"language.{view.language}"),
            view.category and category_name(t, view.category),
            view.setter and view.pattern and t("hangman.terminal.set_by", name=self._player(view.setter)),
        )
        return " · ".join(part for part in parts if part)

    def clue(self) -> str:
        return self.t("hangman.clue", clue=plain(self.view.clue)) if self.view.clue and not self.final else ""

    def facts(self) -> str:
        t, view, you = self.t, self.view, self.state.you
        lines = [t("hangman.errors", errors=view.errors, limit=view.limit)]
        if view.misses:
            lines.append(capitals(" ".join(view.misses)))
        if view.remaining is not None and view.phase == "guessing":
            lines.append(t("hangman.remaining", count=view.remaining))
        if view.mode == "bonus":
            streak = t("hangman.streak", count=view.streaks.get(you or view.to_move or "", 0))
            lines.append(f"{streak} · {t('hangman.bonuses', count=view.bonuses)}")
        return "\n".join(lines)

    def scores_title(self) -> str:
        t, scores, you = self.t, self.view.scores, self.state.you
        if self.view.party == "solo":
            return t("hangman.terminal.points", count=sum(scores.values()))
        yours = f" · {t('hangman.terminal.yours', count=scores[you])}" if you in scores else ""
        return t("hangman.scores") + yours

    def scores(self) -> Content:
        view = self.view
        # In a large race, the others' scores do not arrive until the round ends.
        seats = () if view.party == "solo" else view.progress or view.scores
        return Content("\n").join(
            Content.styled(
                f"{self._mark(seat)}{view.scores[seat]:>3} {self._player(seat)}",
                "bold $accent" if seat == self.state.you else "",
            )
            for seat in self._best_first(seats)
        )

    def _mark(self, seat: str) -> str:
        if progress := self.view.progress.get(seat):
            return {"guessing": " ", "solved": "✓", "hanged": "✗"}[progress.status] + " "
        return "►" if seat == self.view.to_move else " "

    def _race_news(self) -> str:
        t, view = self.t, self.view
        own, tally = view.progress.get(self.state.you or ""), view.tally
        if own and own.status == "solved":
            return t("hangman.race.solved", points=own.points)
        if tally:
            solved = t("hangman.race.tally", count=tally.played - tally.missed, players=tally.played)
            return solved if tally.played or not view.cut_short else t("hangman.cut_short")
        if own:
            return t("reason.hanged") if own.status == "hanged" else ""
        count = sum(each.status != "guessing" for each in view.progress.values())
        return t("hangman.race.finished", count=count, players=len(view.progress))

    def latest(self) -> Content:
        """What has just happened."""
        t, view = self.t, self.view
        if view.party == "race" and not self.state.result:
            return Content(self._race_news())
        if view.phase == "ended" and view.word:
            solved, you = BLANK not in view.pattern, self.state.you
            was = t("hangman.word_was", word=capitals(view.word))
            was = was.removesuffix(".") if view.word[-1] in ".?!…" else was
            # A party ends on points, which the last word's verdict could seem to contradict.
            if self.final or view.cut_short or you is None or you not in (view.setter, *view.guessers):
                return Content(was)
            won = solved != (you == view.setter)
            verdict = f" {t('hangman.won' if won else 'hangman.lost')} "
            return Content.assemble((verdict, f"bold reverse {'$success' if won else '$error'}"), " ", was)
        if view.last and view.party != "solo":
            key = "hangman.terminal.hit" if view.last.found else "hangman.terminal.miss"
            return Content(t(key, name=self._player(view.last.seat), letter=capitals(view.last.letter)))
        if view.previous and view.mode == "bonus":
            return Content(t("hangman.previous", word=capitals(view.previous)))
        if view.round == 1 and not view.last and self.state.owner:
            column = t("hangman.terminal.column", column=view.column) if view.column else ""
            skipped = (
                t("hangman.terminal.skipped", lines=", ".join(map(str, view.skipped))) if view.skipped else ""
            )
            return Content(f"{column} {skipped}".strip())
        return Content()

    def prompt(self) -> str:
        """What comes next."""
        t, state, view = self.t, self.state, self.view
        if state.result:
            scored = view.party == "solo" and (view.mode == "bonus" or view.rounds > 1)
            return t("hangman.total", score=sum(view.scores.values()), solved=view.solved) if scored else ""
        if view.party == "race" and view.phase == "guessing":
            waiting = t("hangman.race.wait") if state.you in view.progress else ""
            return t("hangman.terminal.type") if view.to_move else waiting
        return f"{t('hangman.lost_turn')}\n{self._turn()}" if view.lost_turn else self._turn()

    def _turn(self) -> str:
        t, state, view = self.t, self.state, self.view
        if view.to_move is None:
            return t("hangman.terminal.next" if state.startable else "error.between_rounds")
        setting = view.phase == "setting"
        if view.to_move != state.you:
            turn = t(
                "hangman.terminal.setting" if setting else "hangman.terminal.turn",
                name=self._player(view.to_move),
            )
            late = state.you is not None and state.you not in (view.setter, *view.guessers)
            return f"{turn} {t('hangman.terminal.late')}" if late else turn
        if setting:
            return t("hangman.terminal.set")
        spend = f"\n[1] {t('hangman.reveal')}   [2] {t('hangman.undo')}" if view.bonuses else ""
        return t("hangman.terminal.your_turn") + spend
