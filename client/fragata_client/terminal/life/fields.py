"""One-line questions, so that a whole form fits a small terminal."""

import re
from collections.abc import Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Input

from fragata_client.terminal.page import Entry, InApp, Words
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain

CONWAY = "B3/S23"
SPELLING = re.compile(r"B([0-8]*)/S([0-8]*)", re.IGNORECASE)


class Line(InApp, HorizontalGroup):
    DEFAULT_CSS = """
    Line > .question { width: 28; }
    Line:focus-within > .question { color: $accent; text-style: bold reverse; }
    Line > Entry, Line > Spinner { width: 1fr; margin-left: 1; padding: 0 1; background: $surface; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", "key.move", show=False),
        Binding("down", "app.focus_next", "key.move", key_display="↑↓"),
    ]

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
        self.entry = Entry(value, hint, max_length=limit, suggester=suggester, compact=True)
        super().__init__(question, self.entry)

    @property
    def text(self) -> str:
        return self.entry.value.strip()

    def fill(self, text: str) -> None:
        with self.entry.prevent(Input.Changed):
            self.entry.value = text

    def _retype(self) -> None:
        self.entry.focus().select_all()

    def whole(self, least: int, most: int, default: int | None = None) -> int:
        if not self.text and default is not None:
            return default
        if not (self.text.isdecimal() and least <= int(self.text) <= most):
            self._retype()
            message = "{field}: type a whole number from {least} to {most}."
            raise Refusal("usage", "field_not_whole", message, field=self.question, least=least, most=most)
        return int(self.text)

    def probability(self) -> float:
        found = re.fullmatch(r"(\d*\.?\d+) *(%?)", self.text.replace(",", "."))
        if not found or (value := float(found[1]) / (100 if found[2] else 1)) > 1:
            self._retype()
            message = "“{text}” is not a probability, such as 0.35 or 35%."
            raise Refusal("usage", "field_not_probability", message, text=excerpt(self.text))
        return value


class Spinner(Words, can_focus=True):
    """Shows one answer at a time, out of titles by their value."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "key.change", show=False),
        Binding("right", "step(1)", "key.change", key_display="←→"),
    ]

    class Changed(Message):
        pass

    def __init__(self, answers: dict[str, str], value: str = "") -> None:
        super().__init__()
        self._answers = answers
        self.select(value)

    def select(self, value: str) -> None:
        self.value = value
        self.update(f"◄ {plain(self._answers.get(value, '…'))} ►")

    def action_step(self, step: int) -> None:
        values = list(self._answers)
        self.select(values[(values.index(self.value) + step) % len(values) if self.value in values else 0])
        self.post_message(self.Changed())


class RuleFields(InApp, VerticalGroup):
    """A rule by its name, its spelling or its thresholds. Changing one of them fills in the others."""

    def __init__(self, rule: str, named: dict[str, str]) -> None:
        super().__init__()
        t = self.t
        self._named = named
        self._name_field = Spinner({spelling: name for name, spelling in named.items()}, rule)
        self._spelling = Field(t("life.rule"), rule, t("life.terminal.hint.rule"), limit=100)
        self._x, self._y, self._z = (
            Field(t(f"life.{key}"), limit=1) for key in ("survive_from", "survive_to", "born_with")
        )
        self._fill_thresholds()

    def compose(self) -> ComposeResult:
        if self._named:
            yield Line(self.t("life.terminal.rule_name"), self._name_field)
        yield from (self._spelling, self._x, self._y, self._z)

    def rule(self) -> str:
        """Empty if the user has left it open."""
        if self._x.text or self._y.text:
            self._y.whole(self._x.whole(0, 8), 8)
        self._z.whole(0, 8, default=0)
        return self._spelling.text

    def on_spinner_changed(self) -> None:
        self._spelling.fill(self._name_field.value)
        self._fill_thresholds()

    def on_input_changed(self, event: Input.Changed) -> None:
        if not event.input.has_focus:
            return
        if event.input is self._spelling.entry:
            self._fill_thresholds()
        else:
            birth, survive = self._halves() or ("3", "23")
            x, y, z = self._x.text, self._y.text, self._z.text
            if x.isdecimal() and y.isdecimal():
                survive = _digits(range(int(x), int(y) + 1))
            self._spelling.fill(f"B{z or birth}/S{survive}")
        self._name_field.select(self._spelling.text.upper())

    def _halves(self) -> tuple[str, str] | None:
        found = SPELLING.fullmatch(self._spelling.text or CONWAY)
        return (found[1], found[2]) if found else None

    def _fill_thresholds(self) -> None:
        """A half of the rule that thresholds cannot express leaves them empty."""
        birth, survive = self._halves() or ("", "")
        in_a_row = survive in _digits(range(9))
        self._x.fill(survive[:1] if in_a_row else "")
        self._y.fill(survive[-1:] if in_a_row else "")
        self._z.fill(birth if len(birth) == 1 else "")


def _digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))
