"""A form's question, with its answers side by side."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.events import Click

from fragata_client.terminal.widgets.fields import CHANGE, MOVE
from fragata_client.terminal.widgets.page import Words


class Choice(HorizontalGroup, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [*CHANGE, *MOVE]

    def __init__(self, question: str, answers: dict[str, tuple[str, str]], value: str, *, id: str) -> None:
        """`answers` gives each value a title and a note, which may be empty."""
        super().__init__(id=id)
        self.border_title = Content(question)
        self.value = value
        self._answers = answers
        self._cards = {answer: Words() for answer in answers}
        self._select(value)

    def compose(self) -> ComposeResult:
        yield from self._cards.values()

    def action_step(self, step: int) -> None:
        values = list(self._answers)
        self._select(values[(values.index(self.value) + step) % len(values)])

    def on_click(self, event: Click) -> None:
        self._select(next((value for value, card in self._cards.items() if card is event.widget), self.value))

    def _select(self, chosen: str) -> None:
        self.value = chosen
        for value, (title, note) in self._answers.items():
            heading = (f"(●) {title}", "bold $accent") if value == chosen else f"( ) {title}"
            self._cards[value].update(Content.assemble(heading, (note and f"\n{note}", "$text-muted")))
