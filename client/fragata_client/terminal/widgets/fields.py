"""One-line questions, so that a whole form fits a small terminal."""

import re
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.message import Message
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input

from fragata_client.address import room_address, server_url
from fragata_client.locales import Translator
from fragata_client.terminal import files
from fragata_client.terminal.widgets.page import Entry, InApp, Words
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain

ADDRESS_LIMIT = 300
# With priority, so that text typed just after them goes to the right line.
MOVE = (
    Binding("up", "app.focus_previous", priority=True),
    Binding("down", "app.focus_next", "key.move", key_display="↑↓", priority=True),
)
CHANGE = (
    Binding("left", "step(-1)", priority=True),
    Binding("right", "step(1)", "key.change", key_display="←→", priority=True),
)


def whole_number(text: str) -> int | None:
    """Reads 1000000, 1,000,000, 1.000.000, 10^6 and 1e6, as the browser does a generation."""
    if re.fullmatch(r"\d+|\d{1,3}([ ,.]\d{3})+", text):
        return int(re.sub(r"\D", "", text))
    if not (found := re.fullmatch(r"(\d+) ?([\^eE]) ?(\d\d?)", text)):
        return None
    base, power = int(found[1]), int(found[3])
    return int(base**power if found[2] == "^" else base * 10**power)


class Line(InApp, HorizontalGroup):
    DEFAULT_CSS = """
    Line > .question { width: 28; }
    Line:focus-within > .question { color: $accent; text-style: bold reverse; }
    Line > Entry, Line > Spinner { width: 1fr; margin-left: 1; padding: 0 1; background: $surface; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*MOVE]

    def __init__(self, question: str, answer: Widget) -> None:
        super().__init__(Words(question, classes="question"), answer)
        self.question = question


class Field(Line):
    def __init__(
        self,
        question: str,
        value: str = "",
        hint: str = "",
        limit: int = 20,
        suggester: Suggester | None = None,
    ) -> None:
        self.entry = Entry(
            value, hint, max_length=limit, suggester=suggester, compact=True, classes="compact"
        )
        super().__init__(question, self.entry)

    @property
    def text(self) -> str:
        return self.entry.value.strip()

    def fill(self, text: str) -> None:
        with self.entry.prevent(Input.Changed):
            self.entry.value = text

    def retype(self) -> None:
        self.entry.focus().select_all()

    def whole(self, least: int, most: int, default: int | None = None) -> int:
        if not self.text and default is not None:
            return default
        if (number := whole_number(self.text)) is None or not least <= number <= most:
            self.retype()
            message = "{field}: type a whole number from {least} to {most}."
            raise Refusal("usage", "field_not_whole", message, field=self.question, least=least, most=most)
        return number

    def probability(self) -> float:
        found = re.fullmatch(r"(\d*\.?\d+) *(%?)", self.text.replace(",", "."))
        if not found or (value := float(found[1]) / (100 if found[2] else 1)) > 1:
            self.retype()
            message = "“{text}” is not a probability, such as 0.35 or 35%."
            raise Refusal("usage", "field_not_probability", message, text=excerpt(self.text))
        return value


class Spinner(Words, can_focus=True):
    """Shows one answer at a time, out of titles by their value."""

    BINDINGS: ClassVar[list[BindingType]] = [*CHANGE]

    class Changed(Message):
        pass

    def __init__(self, answers: dict[str, str], value: str = "") -> None:
        super().__init__()
        self.offer(answers, value)

    def offer(self, answers: dict[str, str], value: str) -> None:
        self._answers = answers
        self.select(value)

    def select(self, value: str) -> None:
        self.value = value
        self.update(f"◄ {plain(self._answers.get(value, '…'))} ►")

    def action_step(self, step: int) -> None:
        values = list(self._answers)
        if not values:  # they have yet to come from the server
            return
        self.select(values[(values.index(self.value) + step) % len(values) if self.value in values else 0])
        self.post_message(self.Changed())


class ServerField(Field):
    def __init__(self, t: Translator, server: str | None) -> None:
        super().__init__(t("server.question"), server or "", t("resume.here"), ADDRESS_LIMIT)

    @property
    def server(self) -> str | None:
        """None for this machine's. A room's link will do for its server."""
        return (room_address(self.text)[0] or server_url(self.text)) if self.text else None


def file_field(question: str, value: str = "", hint: str = "") -> Field:
    return Field(question, value, hint, files.PATH_LIMIT, files.PathSuggester())
