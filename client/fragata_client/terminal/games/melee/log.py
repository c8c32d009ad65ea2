"""The log of what has been shown."""

from collections.abc import Iterator

from rich.text import Text
from textual.widgets import RichLog

from fragata_client import State
from fragata_client.terminal.games.melee.commentary import as_in, log_lines, resignations
from fragata_client.terminal.games.melee.scenes import Scene
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.melee.wire import Replay


class MeleeLog(InApp, RichLog, can_focus=False):
    def __init__(self) -> None:
        super().__init__(min_width=20, wrap=True)
        self._written: list[tuple[str, str]] = []
        self._past = Replay(0, (), {}, [])

    def learn(self, past: Replay) -> None:
        self._past = past

    def show(self, state: State, seen: list[Scene], up_to_date: bool) -> None:
        lines = list(self._entries(state, seen, up_to_date))
        if lines[: len(self._written)] != self._written:  # more is known of earlier rounds
            self._written = []
            self.clear()
        for line, style in lines[len(self._written) :]:
            self.write(Text(line, style))
        self._written = lines

    def _entries(self, state: State, seen: list[Scene], up_to_date: bool) -> Iterator[tuple[str, str]]:
        t, past = self.t, self._past
        for scene in seen:
            if not scene.beat:
                yield from ((line, "") for line in resignations(t, state, past, scene.round))
                yield f"── {t('melee.round', round=scene.round)}", "dim"
            for line, own in log_lines(t, as_in(state, past, scene.round), scene):
                yield line, "bold" if own else ""
        if up_to_date:
            yield from (
                (line, "") for line in resignations(t, state, past, seen[-1].round + 1 if seen else 1)
            )
