"""A deadline that ticks by itself between states."""

import math
from time import monotonic

from fragata_client.terminal.widgets.page import Words

URGENT_SECONDS = 5


class Countdown(Words):
    DEFAULT_CSS = """
    Countdown { width: auto; }
    Countdown.stopped { text-style: dim italic; }
    Countdown.urgent { color: $error; text-style: bold reverse; }
    """

    _deadline: float | None = None
    _stopped_at: float | None = None

    def on_mount(self) -> None:
        self.set_interval(0.25, self._tick)

    def count_from(self, remaining: float | None) -> None:
        """Give it `State.remaining` as the state arrives. None shows nothing."""
        self._deadline = None if remaining is None else monotonic() + remaining
        self._stopped_at = None
        self.remove_class("stopped")
        self._tick()

    def stop(self) -> None:
        """Until the next `count_from`. The room's screen does this while the link is down."""
        self._stopped_at = self._stopped_at or monotonic()
        self.add_class("stopped")

    def _left(self) -> float | None:
        return None if self._deadline is None else self._deadline - (self._stopped_at or monotonic())

    def _tick(self) -> None:
        text = ""
        if (left := self._left()) is not None:
            seconds = max(0, math.ceil(left))
            text = f"{seconds // 60}:{seconds % 60:02}"
            self.set_class(seconds <= URGENT_SECONDS, "urgent")
        if text != self.content:
            self.update(text)
