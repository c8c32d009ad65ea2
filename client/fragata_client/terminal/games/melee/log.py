"""The log of what has been shown."""

from rich.text import Text
from textual.widgets import RichLog

from fragata_client import State
from fragata_client.terminal.games.melee.commentary import log_lines
from fragata_client.terminal.games.melee.scenes import Scene
from fragata_client.terminal.widgets.page import InApp


class MeleeLog(InApp, RichLog, can_focus=False):
    def __init__(self) -> None:
        super().__init__(min_width=20, wrap=True)
        self._written: list[Scene] = []

    def show(self, state: State, seen: list[Scene]) -> None:
        if seen[: len(self._written)] != self._written:  # earlier rounds have come
            self._written = []
            self.clear()
        for scene in seen[len(self._written) :]:
            if not scene.beat:
                self.write(Text(f"── {self.t('melee.round', round=scene.round)}", "dim"))
            for line, own in log_lines(self.t, state, scene):
                self.write(Text(line, "bold" if own else ""))
        self._written = seen
