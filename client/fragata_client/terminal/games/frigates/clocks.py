"""The line of clocks over a timed duel."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from fragata_client import State
from fragata_client.terminal.kit import Countdown, Words
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.frigates.sailing import ENEMY, SEATS
from fragata_shared.frigates.wire import BattleView, View

#: A turn takes several keys, so the warning comes well before the countdown's own.
LOW_SECONDS = 20


class Dial(Countdown):
    """A countdown that can also stand still."""

    DEFAULT_CSS = """
    Dial { padding: 0 1; text-style: bold; }
    Dial.low { color: $error; text-style: bold reverse; }
    """

    _held: float | None = None

    def set(self, seconds: float | None, *, running: bool) -> None:
        self._held = None if running else seconds
        self.display = seconds is not None
        self.count_from(seconds)

    def _left(self) -> float | None:
        return super()._left() if self._held is None else self._held

    def _tick(self) -> None:
        super()._tick()
        left = self._left()
        self.set_class(left is not None and left <= LOW_SECONDS, "low")


class Clocks(InApp, HorizontalGroup):
    DEFAULT_CSS = """
    Clocks { display: none; align-horizontal: center; }
    Clocks > .whose { width: auto; margin-left: 3; color: $text-muted; }
    Clocks > .whose.running { color: $accent; text-style: bold; }
    """

    def compose(self) -> ComposeResult:
        self._faces = {name: (Words(classes="whose"), Dial()) for name in ("shipyard", *SEATS)}
        for face in self._faces.values():
            yield from face

    def show(self, state: State, view: View) -> None:
        battle = isinstance(view, BattleView)
        times = dict(view.clocks or {}) if isinstance(view, BattleView) else {}
        running = view.to_move if battle else "shipyard"
        if running and state.remaining is not None:
            times[running] = state.remaining
        if battle and state.result and state.result.reason == "timeout" and state.result.winner:
            times[ENEMY[state.result.winner]] = 0
        self.display = bool(times)
        for name, (label, dial) in self._faces.items():
            title = self.t(f"seat.{name}" if name in SEATS else "frigates.terminal.time_to_build")
            label.update(("► " if name == running else "  ") + title)
            label.set_class(name == running, "running").display = name in times
            dial.set(times.get(name), running=name == running)
