"""The options of a new duel."""

import contextlib
from collections.abc import Sequence
from typing import Any, get_args

from textual.app import ComposeResult

from fragata_client import Refusal
from fragata_client.terminal import preferences
from fragata_client.terminal.kit import Form, Line, Spinner
from fragata_client.terminal.widgets.choice import Choice
from fragata_shared.frigates.sailing import Rules
from fragata_shared.frigates.wire import Opponent, Options, Start

CAPTAINS: list[str] = [name for name in get_args(Opponent) if name != "human"]
QUIET_TURNS = ("10", "30", "100")
#: Minutes, and seconds added after each turn.
CLOCKS = {"bullet": (1, 3), "short": (3, 2), "medium": (5, 5), "long": (10, 10)}


def last_captain() -> str:
    name = preferences.load().captain
    return name if name and name in CAPTAINS else CAPTAINS[0]


class RulesForm(Form):
    """All that a quick match asks."""

    def compose(self) -> ComposeResult:
        yield self._choice("start", "start", get_args(Start), "even")
        yield self._choice("rules", "rules", get_args(Rules), "single-shot")

    def _choice(self, option: str, prefix: str, values: Sequence[str], default: str) -> Choice:
        answers = {value: (self.t(f"{prefix}.{value}"), self.t(f"{prefix}.{value}.note")) for value in values}
        return Choice(self.t(f"frigates.option.{option}"), answers, default, id=option)

    def options(self) -> dict[str, Any]:
        return {str(choice.id): choice.value for choice in self.query(Choice)}


class TournamentForm(Form):
    """A line each, to fit under the tournament's own questions. Its games always have a clock."""

    def compose(self) -> ComposeResult:
        t = self.t
        self._start = Spinner({each: t(f"start.{each}") for each in get_args(Start)}, "even")
        self._rules = Spinner({each: t(f"rules.{each}") for each in get_args(Rules)}, "single-shot")
        clocks = {name: t("clock.preset", minutes=m, increment=s) for name, (m, s) in CLOCKS.items()}
        self._clock = Spinner(clocks, "medium")
        yield Line(t("frigates.option.start"), self._start)
        yield Line(t("frigates.option.rules"), self._rules)
        yield Line(t("clock.title"), self._clock)

    def options(self) -> dict[str, Any]:
        minutes, increment = CLOCKS[self._clock.value]
        clock = {"seconds": 60 * minutes, "increment": increment}
        return {"start": self._start.value, "rules": self._rules.value, "clock": clock}


class FrigatesForm(RulesForm):
    DEFAULT_CSS = """
    FrigatesForm Line { padding: 0 1 0 2; }
    FrigatesForm Line > .question { width: 40; }
    """

    def __init__(self, *, computer: bool) -> None:
        super().__init__()
        self._computer = computer

    def compose(self) -> ComposeResult:
        t = self.t
        if self._computer:
            yield self._choice("opponent", "captain", CAPTAINS, last_captain())
        else:
            yield self._choice("start", "start", get_args(Start), "even")
        yield self._choice("rules", "rules", get_args(Rules), "classic" if self._computer else "single-shot")
        clocks = {name: t("clock.preset", minutes=m, increment=s) for name, (m, s) in CLOCKS.items()}
        self._clock = Spinner({"none": t("clock.none"), **clocks}, "none")
        yield Line(t("clock.title"), self._clock)
        turns = {count: t("frigates.turns_each", count=count) for count in QUIET_TURNS}
        self._quiet = Spinner(turns, str(Options().quiet_turns))
        yield Line(t("frigates.option.quiet_turns"), self._quiet)
        if self._computer:  # a third row of cards would not fit 24 lines
            self._start = Spinner({each: t(f"start.{each}") for each in get_args(Start)}, "shipyard")
            yield Line(t("frigates.option.start"), self._start)
        else:
            self._threats = Spinner({each: t(f"frigates.threats.{each}") for each in ("on", "off")}, "on")
            yield Line(t("frigates.option.threats"), self._threats)

    def options(self) -> dict[str, Any]:
        options: dict[str, Any] = super().options() | {"quiet_turns": int(self._quiet.value)}
        if self._clock.value in CLOCKS:
            minutes, increment = CLOCKS[self._clock.value]
            options["clock"] = {"seconds": 60 * minutes, "increment": increment}
        if self._computer:
            options["start"] = self._start.value
            with contextlib.suppress(Refusal):  # a folder that cannot be written stops no game
                preferences.save(captain=options["opponent"])
        else:
            options["threats"] = self._threats.value == "on"
        return options
