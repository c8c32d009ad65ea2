"""A screen of questions."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widget import Widget

from fragata_client.terminal.widgets.page import Page, Words


class FormScreen(Page[None]):
    """Stays open, with the answers as they were typed, while `accept` is refused."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "key.accept"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, heading: str, *questions: Widget, note: str = "") -> None:
        super().__init__()
        self._heading, self._questions, self._note = heading, questions, note

    async def accept(self) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield Words(self._heading, classes="bar")
        with VerticalScroll(classes="sheet", can_focus=False):
            if self._note:
                yield Words(self._note, classes="paragraph")
            yield from self._questions

    def on_input_submitted(self) -> None:
        self.action_accept()

    def action_accept(self) -> None:
        self.attempt(self.accept, self.t("form.working"))
