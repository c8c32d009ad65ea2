"""The options of a new melee."""

from typing import Any, get_args

from textual.app import ComposeResult

from fragata_client.terminal.kit import Form, Line, Spinner
from fragata_client.terminal.widgets.choice import Choice
from fragata_shared.melee.wire import MOST_SHIPS, Captain

SECONDS = (15, 30, 60, 120)


class QuickForm(Form):
    def options(self) -> dict[str, Any]:
        return {}


class TournamentForm(Form):
    def compose(self) -> ComposeResult:
        t = self.t
        self._seconds = Spinner(
            {str(count): t("melee.terminal.seconds", count=count) for count in SECONDS}, "30"
        )
        self._islands = Spinner({"yes": t("form.yes"), "no": t("form.no")}, "yes")
        yield Line(t("melee.option.round_seconds"), self._seconds)
        yield Line(t("melee.option.islands"), self._islands)

    def options(self) -> dict[str, Any]:
        return {"round_seconds": int(self._seconds.value), "islands": self._islands.value == "yes"}


class MeleeForm(Form):
    DEFAULT_CSS = "MeleeForm Line { padding: 0 1 0 2; }"

    def __init__(self, *, hosted: bool) -> None:
        super().__init__()
        self._hosted = hosted

    def compose(self) -> ComposeResult:
        t, hosted = self.t, self._hosted
        self._ships = Spinner(_counts(2, MOST_SHIPS), "4")
        self._computers = Spinner(_counts(0, 3), "0")
        seconds = {str(count): t("melee.terminal.seconds", count=count) for count in SECONDS}
        self._seconds = Spinner({"": t("clock.none"), **seconds}, "30" if hosted else "")
        self._islands = Spinner({"yes": t("form.yes"), "no": t("form.no")}, "yes")
        self._seat = Spinner({"yes": t("form.yes"), "no": t("form.no")}, "yes")
        yield Line(t("melee.option.ships"), self._ships)
        if hosted:
            yield Line(t("melee.option.computers"), self._computers)
        captains = {
            name: (t(f"melee.level.{name}"), t(f"melee.level.{name}.note")) for name in get_args(Captain)
        }
        yield Choice(t("melee.option.level"), captains, "officer", id="level")
        yield Line(t("melee.option.round_seconds"), self._seconds)
        yield Line(t("melee.option.islands"), self._islands)
        if hosted:
            yield Line(t("melee.terminal.option.seat"), self._seat)

    def on_spinner_changed(self) -> None:
        most = int(self._ships.value) - 1
        self._computers.offer(_counts(0, most), str(min(most, int(self._computers.value))))

    @property
    def sits(self) -> bool:
        return self._seat.value == "yes"

    def options(self) -> dict[str, Any]:
        ships = int(self._ships.value)
        computers = int(self._computers.value) if self._hosted else ships - 1
        return {
            "ships": ships,
            "computers": [self.query_one(Choice).value] * computers,
            "round_seconds": int(self._seconds.value) if self._seconds.value else None,
            "islands": self._islands.value == "yes",
        }


def _counts(least: int, most: int) -> dict[str, str]:
    return {str(count): str(count) for count in range(least, most + 1)}
