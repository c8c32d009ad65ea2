"""A held key or a double press acts once, on every screen.

A terminal reports no release. A held key is one press, a pause, and then presses in quick succession, so the
second of them looks like any other until the third has come.
"""

import math
from collections.abc import Awaitable, Callable
from typing import Any

from textual.app import App
from textual.events import Key, MouseDown
from textual.timer import Timer
from textual.widgets import Input

#: In seconds. The same key again within `REPEAT_DELAY` may be a held key's first repeat, so it waits
#: `REPEAT_GAP` to see whether another follows. Within `BURST` it was pasted, as no finger is that quick.
DOUBLE, REPEAT_DELAY, REPEAT_GAP, BURST = 0.35, 0.8, 0.12, 0.005
MOVING = {"up", "down", "left", "right", "pageup", "pagedown", "tab", "backspace", "delete"}


class Repeats:
    def __init__(self, app: App[Any], deliver: Callable[[Key], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        #: A press that may be a held key's first repeat, and the timer that delivers it if it is not.
        self.waiting: tuple[Key, Timer] | None = None
        self.forget()

    def forget(self) -> None:
        """The next press is a first one."""
        self._last: object = None
        self._pressed_at = self._requested_at = -math.inf
        self._held = self._began_repeatable = False

    def clicked(self, event: MouseDown) -> None:
        if event.screen_offset != self._last:
            self.forget()
        self._last, self._pressed_at = event.screen_offset, event.time

    async def pressed(self, event: Key) -> None:
        if event.key != self._last:
            await self._release()
            self.forget()
        gap, self._last, self._pressed_at = event.time - self._pressed_at, event.key, event.time
        if gap >= REPEAT_DELAY:  # a key that opened or closed a screen does not go on in the next
            self._began_repeatable = self._may_repeat(event.key)
        if gap >= REPEAT_DELAY or (self._began_repeatable and self._may_repeat(event.key)):
            self._held = False
            await self._release()
            await self._deliver(event)
        elif gap < REPEAT_GAP and (self._held or self.waiting):
            self._held = True
            self._stop_waiting()
        elif gap < BURST:
            await self._deliver(event)
        else:
            self._held = False
            await self._release()
            self.waiting = event, self._app.set_timer(REPEAT_GAP, self._release)

    def may_request(self) -> bool:
        """False if this is the second half of a double press or click, whose first half made a request."""
        since, self._requested_at = self._pressed_at - self._requested_at, self._pressed_at
        return not 0 < since < DOUBLE

    def _may_repeat(self, key: str) -> bool:
        focused = self._app.focused
        if key.removeprefix("shift+") in MOVING or (
            isinstance(focused, Input) and key not in ("enter", "escape")
        ):
            return True
        nodes = (focused or self._app.screen).ancestors_with_self
        return any(key in getattr(node, "REPEATING", ()) for node in nodes)

    def _stop_waiting(self) -> Key | None:
        if not self.waiting:
            return None
        (event, timer), self.waiting = self.waiting, None
        timer.stop()
        return event

    async def _release(self) -> None:
        if event := self._stop_waiting():
            await self._deliver(event)
