"""The options of a new game of Hangman."""

from collections.abc import Iterable
from typing import Any, get_args

from textual.app import ComposeResult

from fragata_client.terminal.games.hangman.own_list import OwnList
from fragata_client.terminal.games.hangman.wording import category_name
from fragata_client.terminal.kit import Field, Form, Line, Spinner, Words
from fragata_shared.codec import convert
from fragata_shared.hangman.wire import Catalogue, Difficulty, Language, Mode

MAX_ROUNDS = 100
TURN_SECONDS = (10, 20, 30, 60, 120)


class HangmanForm(Form):
    DEFAULT_CSS = "HangmanForm > #notes { height: 4; margin-top: 1; color: $text-muted; }"

    def __init__(self, *, party: bool) -> None:
        super().__init__()
        t = self.t
        self._categories: dict[str, list[str]] = {}
        self._spinners = {
            "party": self._spinner("party", ("race", "together", "setter") if party else ("solo",)),
            "mode": self._spinner("mode", get_args(Mode)),
            "difficulty": self._spinner("difficulty", get_args(Difficulty)),
            "language": self._spinner("language", get_args(Language), t.language),
            "category": Spinner({}),
        }
        self._lines = {name: Line(t(f"hangman.{name}"), each) for name, each in self._spinners.items()}
        self._own = OwnList()
        self._rounds = Field(t("hangman.rounds"), hint=t("hangman.terminal.rounds.hint") if party else "1")
        self._seat = self._spinner("hangman.terminal.seat", ("play", "host"))
        times = {str(count): t("hangman.seconds", count=count) for count in TURN_SECONDS}
        self._turn = Spinner({**times, "": t("hangman.no_limit")}, "60")
        self._party = self._lines["party"].display = party

    def _spinner(self, prefix: str, values: Iterable[str], value: str = "") -> Spinner:
        answers = {each: self.t(f"{prefix}.{each}") for each in values}
        return Spinner(answers, value or next(iter(answers)))

    def compose(self) -> ComposeResult:
        yield from (line for line in self._lines.values() if line.display)
        yield from (self._own, self._rounds)
        if self._party:
            yield Line(self.t("hangman.terminal.time"), self._turn)
            yield Line(self.t("hangman.terminal.seat"), self._seat)
        yield Words(id="notes")

    def on_mount(self) -> None:
        self._follow_answers()
        self.with_catalogue("hangman", self._take_categories)

    def _take_categories(self, catalogue: dict[str, Any]) -> None:
        self._categories = convert(catalogue, Catalogue).categories
        self._follow_answers()

    def on_spinner_changed(self) -> None:
        self._follow_answers()

    def on_input_changed(self) -> None:
        self._follow_answers()

    def _follow_answers(self) -> None:
        """Ask only what still matters, and explain what is chosen."""
        t, spinners, lines = self.t, self._spinners, self._lines
        names = self._categories.get(spinners["language"].value, [])
        answers = {"": t("category.any")} | {name: category_name(t, name) for name in names}
        chosen = spinners["category"].value
        spinners["category"].offer(answers, chosen if chosen in answers else "")
        dealt = spinners["party"].value != "setter"
        lines["mode"].display = dealt and spinners["party"].value != "race"
        self._own.display = dealt
        lines["language"].display = lines["category"].display = dealt and not self._own.given
        if self.screen.focused and self.screen.focused not in self.screen.focus_chain:
            spinners["difficulty"].focus()  # fast keys had moved on to a line that has now gone
        # Difficulty chooses the words only when they are drawn one by one from the game's own lists.
        crazy = lines["mode"].display and spinners["mode"].value == "crazy"
        errors_only = crazy or not lines["category"].display
        notes = []
        for name in ("party", "mode", "difficulty"):
            if lines[name].display:
                key = f"{name}.{spinners[name].value}"
                note = "errors" if name == "difficulty" and errors_only else "note"
                notes.append(f"{t(key)}: {t(f'{key}.{note}')}")
        self.query_one("#notes", Words).update("\n".join(notes))

    @property
    def sits(self) -> bool:
        return self._seat.value == "play"

    def options(self) -> dict[str, Any]:
        asked = (name for name, line in self._lines.items() if line.display)
        options: dict[str, Any] = {name: value for name in asked if (value := self._spinners[name].value)}
        if self._rounds.text:
            options["rounds"] = self._rounds.whole(1, MAX_ROUNDS)
        if self._party:
            options["turn_seconds"] = int(self._turn.value) if self._turn.value else None
        return options

    async def confirmed(self, options: dict[str, Any]) -> dict[str, Any] | None:
        if not self._own.given:
            return options
        app, own = self.fragata, self._own.chosen()
        client = await app.session.client(self.server, await app.introduce() if self._party else app.player)
        picked = await self._own.previewed(client, own, crazy=options.get("mode") == "crazy")
        return None if picked is None else options | picked
