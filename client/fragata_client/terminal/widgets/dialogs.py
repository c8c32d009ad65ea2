"""Small questions and the help, shown over another screen."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList

from fragata_client.terminal.preferences import NAME_LIMIT
from fragata_client.terminal.widgets.page import Entry, Page, Picker, Words
from fragata_shared.text import plain

T = TypeVar("T")
#: The longest password that a server takes.
ANSWER_LIMIT = 200


class Dialog(Page[T], ModalScreen[T]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "key.cancel")]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__()
        self._heading, self._text = heading, text

    def answer(self) -> ComposeResult:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        with Container(classes="middle"), VerticalGroup(classes="card"):
            yield Words(self._heading, classes="heading")
            yield Words(self._text, classes="paragraph")
            yield from self.answer()


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,s", "dismiss(True)"),  # s for “sí”
        Binding("n", "dismiss(False)"),
    ]

    def answer(self) -> ComposeResult:
        yield Words(self.t("confirm.keys"), classes="strong")

    def then(self, go_ahead: Callable[[], None]) -> None:
        self.app.push_screen(self, lambda yes: go_ahead() if yes else None)


class AskName(Dialog[str]):
    def __init__(self, heading: str, text: str, suggested: str = "") -> None:
        super().__init__(heading, text)
        self._suggested = suggested

    def answer(self) -> ComposeResult:
        yield Entry(self._suggested, self.t("name.placeholder", limit=NAME_LIMIT), max_length=NAME_LIMIT)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if name := plain(event.value):
            self.dismiss(name)
        else:
            self.say(self.t("name.empty"), error=True)


class Ask(Dialog[str]):
    """One line of text, which may be empty."""

    def __init__(self, heading: str, text: str, *, hidden: bool = False) -> None:
        super().__init__(heading, text)
        self._hidden = hidden

    def answer(self) -> ComposeResult:
        yield Entry(max_length=ANSWER_LIMIT, password=self._hidden)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


class Pick(Dialog[int]):
    """Answers with the place of the label chosen."""

    def __init__(self, heading: str, text: str, labels: Sequence[str]) -> None:
        super().__init__(heading, text)
        self._labels = labels

    def answer(self) -> ComposeResult:
        yield Picker(*(Content(" " + label) for label in self._labels))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option_index)


class HelpScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll_help", "key.scroll", key_display="↑↓", priority=True),
        Binding("escape,question_mark,q", "dismiss", "key.back"),
    ]

    def __init__(self, topics: Sequence[str]) -> None:
        super().__init__()
        self._topics = topics

    def body(self) -> ComposeResult:
        yield Words(self.t("help.title"), classes="bar")
        with VerticalScroll(classes="sheet"):
            for topic in self._topics:
                for key, look in ((f"{topic}.title", "strong"), (topic, "paragraph")):
                    if text := self.t.get(key):
                        yield Words(text, classes=look)

    def action_scroll_help(self) -> None:
        self.query_one(VerticalScroll).scroll_down(animate=False)
