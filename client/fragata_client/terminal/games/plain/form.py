"""A form made from a game's description of its options."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from textual.app import ComposeResult

from fragata_client import Refusal
from fragata_client.terminal.kit import Field, Form, Line, Spinner, Words
from fragata_shared.api import OptionField
from fragata_shared.text import plain

TEXT_LIMIT, NUMBER_LIMIT = 1000, 18


class OptionsForm(Form):
    """An answer that is left empty is not sent, and so takes the game's default, or what is `given`."""

    def __init__(self, game: str, fields: Sequence[OptionField], given: dict[str, Any] | None = None) -> None:
        super().__init__()
        self._game, self._given = game, given or {}
        self._fields = [replace(each, default=self._given.get(each.name, each.default)) for each in fields]
        self._answers: dict[str, Callable[[], object]] = {}

    def compose(self) -> ComposeResult:
        if about := self.t.get(f"{self._game}.about"):
            yield Words(about, classes="paragraph")
        for option in self._fields:
            key = f"{self._game}.option.{option.name}"
            question = plain(self.t.get(key, option.name))
            if option.type in ("switch", "choice"):
                yield Line(question, self._spinner(option, key))
            elif option.type in ("integer", "number", "text"):
                yield self._field(option, question)
        if self._fields:
            yield Words()

    def _spinner(self, option: OptionField, key: str) -> Spinner:
        t = self.t
        titles: dict[object, str] = {True: t("form.yes"), False: t("form.no")}
        if option.type == "choice":
            titles = {value: t.get(f"{key}.{value}", str(value)) for value in option.choices}
        if option.default not in titles:
            titles = {None: t("form.default"), **titles}
        values = list(titles)
        chosen = values.index(option.default) if option.default in titles else 0
        spinner = Spinner({str(at): title for at, title in enumerate(titles.values())}, str(chosen))
        self._answers[option.name] = lambda: values[int(spinner.value)]
        return spinner

    def _field(self, option: OptionField, question: str) -> Field:
        hint = self.t("form.default") if option.default is None else plain(str(option.default))
        if option.type == "text":
            field = Field(question, hint=hint, limit=int(option.max or TEXT_LIMIT))
            self._answers[option.name] = lambda: field.text or None
            return field
        if option.min is not None and option.max is not None:
            hint += f"  ({option.min}…{option.max})"
        field = Field(question, hint=hint, limit=NUMBER_LIMIT)
        self._answers[option.name] = partial(_number, field, option)
        return field

    def options(self) -> dict[str, Any]:
        answers = {name: value for name, answer in self._answers.items() if (value := answer()) is not None}
        return self._given | answers


def _number(field: Field, option: OptionField) -> float | None:
    if not field.text:
        return None
    text, whole = field.text.replace(",", "."), option.type == "integer"
    if whole and not re.fullmatch(r"-?\d+", text):
        refusal = Refusal("usage", "field_not_integer", "{field}: type a whole number.", field=field.question)
    elif not re.fullmatch(r"-?\d*\.?\d+", text):
        refusal = Refusal("usage", "field_not_number", "{field}: type a number.", field=field.question)
    elif option.min is not None and float(text) < option.min:
        message = "{field}: the least is {least}."
        refusal = Refusal("usage", "field_too_small", message, field=field.question, least=option.min)
    elif option.max is not None and float(text) > option.max:
        message = "{field}: the most is {most}."
        refusal = Refusal("usage", "field_too_large", message, field=field.question, most=option.max)
    else:
        return int(text) if whole else float(text)
    field.retype()
    raise refusal
