"""The questions about a rule."""

import re
from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Input

from fragata_client.terminal.kit import Field, Line, Spinner
from fragata_client.terminal.widgets.page import InApp

CONWAY = "B3/S23"
SPELLING = re.compile(r"B([0-8]*)/S([0-8]*)", re.IGNORECASE)


class RuleFields(InApp, VerticalGroup):
    """A rule by its name, its spelling or its thresholds. Changing one of them fills in the others."""

    def __init__(self, rule: str, named: dict[str, str]) -> None:
        super().__init__()
        t = self.t
        self._name_field = Spinner({})
        self._spelling = Field(t("life.rule"), rule, t("life.terminal.hint.rule"), limit=100)
        self._x, self._y, self._z = (
            Field(t(f"life.{key}"), limit=1) for key in ("survive_from", "survive_to", "born_with")
        )
        self._fill_thresholds()
        self.offer(named)

    def offer(self, named: dict[str, str]) -> None:
        self._name_field.offer({spelling: name for name, spelling in named.items()}, self._spelling.text)

    def compose(self) -> ComposeResult:
        yield Line(self.t("life.terminal.rule_name"), self._name_field)
        yield from (self._spelling, self._x, self._y, self._z)

    def rule(self) -> str:
        """Empty if the user has left it open."""
        # A threshold may be empty only where the spelling says what thresholds cannot.
        x, _, z = self._spelled_thresholds()
        if x or self._x.text or self._y.text:
            self._y.whole(self._x.whole(0, 8), 8)
        self._z.whole(0, 8, default=None if z else 0)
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

    def _spelled_thresholds(self) -> tuple[str, str, str]:
        """A half of the rule that thresholds cannot express leaves them empty."""
        birth, survive = self._halves() or ("", "")
        in_a_row = survive if survive in _digits(range(9)) else ""
        return in_a_row[:1], in_a_row[-1:], birth if len(birth) == 1 else ""

    def _fill_thresholds(self) -> None:
        for field, text in zip((self._x, self._y, self._z), self._spelled_thresholds(), strict=True):
            field.fill(text)


def _digits(numbers: Iterable[int]) -> str:
    return "".join(map(str, numbers))
