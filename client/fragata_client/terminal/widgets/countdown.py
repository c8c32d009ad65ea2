"""A deadline that ticks by itself between states."""

import math
from time import monotonic

from fragata_client.terminal.widgets.page import Words

URGENT_SECONDS = 5


class Countdown(Words):
    DEFAULT_CSS = """
    Countdown { width: auto; }
    Countdown.urgent { color: $error; text-style: bold reverse; }
    """

    _deadline: float | None = None
    _cut_off = False

    def on_mount(self) -> None:
        self.set_interval(0.25, self._tick)

    def count_from(self, remaining: float | None) -> None:
        """Give it `State.remaining` as the state arrives. None shows nothing."""
        self._deadline = None if remaining is None else monotonic() + remaining
        self._cut_off = False
        self._tick()

    def cut_off(self) -> None:
        """Without a link the time left is unknown: it runs unless the server is down too."""
        self._cut_off = True
        self._tick()

    def _left(self) -> float | None:
        return None if self._deadline is None or self._cut_off else self._deadline - monotonic()

    def _tick(self) -> None:
        text = "" if self._deadline is None else "?:??"
        if (left := self._left()) is not None:
            seconds = max(0, math.ceil(left))
            text = f"{seconds // 60}:{seconds % 60:02}"
            self.set_class(seconds <= URGENT_SECONDS, "urgent")
        if text != self.content:
            self.update(text)
