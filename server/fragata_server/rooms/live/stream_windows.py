"""For a stream with no edges: sends each watcher the window that they look through, and nothing else."""

import asyncio
import math
import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from fragata_server.rooms.live.frame_encoder import RETRY_EVERY
from fragata_server.rooms.live.stream_runner import wait_for
from fragata_server.rooms.live.stream_stepper import TICK, StreamStepper
from fragata_server.rooms.ports import Commit, Listener, Packet, RoomPort, Screen, Timer
from fragata_server.rooms.services import Services
from fragata_shared.frames import window_frame
from fragata_shared.messages import Look, Window

#: What followers see while nobody leads: everything.
OVERVIEW = Window(rows=384, cols=512)
#: Seconds for which followers keep the window of a leader who has gone, and may only be reloading.
LEAD_KEPT_FOR = 30.0


@dataclass
class _Watcher:
    #: None follows the lead.
    window: Window | None
    #: The state and the window of its last frame.
    state: Any = None
    shown: Window | None = None
    not_before: float = 0.0


class StreamWindows(Listener):
    """The leader's window has a task to itself. All others take turns in another, on their own thread."""

    def __init__(self, port: RoomPort, stepper: StreamStepper, services: Services) -> None:
        self._port, self._stepper, self._services = port, stepper, services
        #: Whoever moved their window last is last.
        self.watchers: dict[Screen, _Watcher] = {}
        self._state: Any = None
        self._leaders: Collection[str] = ()
        #: What followers see while no leader has a window, and the timer that puts the overview back.
        self._fallback = OVERVIEW
        self._fallback_timer: Timer | None = None
        #: For the task that serves the leader's window, and for the other.
        self._woken = {True: asyncio.Event(), False: asyncio.Event()}

    def committed(self, commit: Commit) -> None:
        self._state, seating = commit.match.state, commit.match.seating
        self._leaders = set(seating.players()) or {seating.owner}
        self._wake()

    def closed(self, *_: object) -> None:
        self.watchers.clear()
        self._fall_back_on(OVERVIEW)

    def look(self, screen: Screen, look: Look) -> None:
        # The watcher keeps its place in the queue, so asking often gains nothing.
        watcher = self.watchers.pop(screen, None) or _Watcher(None)
        if look.window or look.follow:
            watcher.window, watcher.shown = look.window, None
            self.watchers[screen] = watcher
        elif watcher.window and screen.player in self._leaders:
            self._fall_back_on(watcher.window)
        self._wake()

    def _fall_back_on(self, window: Window) -> None:
        if self._fallback_timer:
            self._fallback_timer.cancel()
        self._fallback, self._fallback_timer = window, None
        if window is not OVERVIEW:
            clock = self._services.clock
            self._fallback_timer = clock.call_later(LEAD_KEPT_FOR, lambda: self._fall_back_on(OVERVIEW))
        self._wake()

    def _wake(self) -> None:
        for woken in self._woken.values():
            woken.set()
        if self.watchers:
            self._port.start_task("stream", self._serve_lead)
            self._port.start_task("stream", self._serve_others)

    async def _serve_lead(self) -> None:
        await self._serve(led=True)

    async def _serve_others(self) -> None:
        await self._serve(led=False)

    def _owed(self, led: bool) -> dict[Window, list[tuple[Screen, _Watcher]]]:
        """Those whose picture is out of date, by the window that they share."""
        leading = (each.window for screen, each in self.watchers.items() if screen.player in self._leaders)
        lead = [self._fallback, *filter(None, leading)][-1]
        owed: dict[Window, list[tuple[Screen, _Watcher]]] = {}
        for screen, watcher in self.watchers.items():
            window = watcher.window or lead
            if (window == lead) == led and (watcher.state is not self._state or watcher.shown != window):
                owed.setdefault(window, []).append((screen, watcher))
        return owed

    async def _serve(self, led: bool) -> None:
        services, woken = self._services, self._woken[led]
        clock, threads = services.clock, services.frame_threads if led else services.window_threads
        last: tuple[Any, Window, tuple[Packet | None, int, float]] | None = None
        while self.watchers:
            woken.clear()
            now, state, owed = clock.now(), self._state, self._owed(led)
            due = {
                window: min(
                    each.not_before if screen.ready() else now + RETRY_EVERY for screen, each in group
                )
                for window, group in owed.items()
            }
            window = min(due, key=due.__getitem__, default=OVERVIEW)
            if (wait := due.get(window, math.inf) - now) > 0:
                await wait_for(woken, wait, clock)
                continue
            if not last or last[0] is not state or last[1] != window:
                last = state, window, await threads.run(self._encode, state, window)
            packet, size, seconds = last[2]
            not_before = now + max(TICK, size / services.frame_budget, 2 * seconds)
            # Asked again, since some may have turned to another window while this one was encoded.
            for screen, watcher in self._owed(led).get(window, ()):
                if screen.ready():
                    watcher.state, watcher.shown, watcher.not_before = state, window, not_before
                    if packet:
                        screen.show(packet)
            if not led:  # a quarter of the time at most, however many windows there are
                await asyncio.sleep(3 * seconds)

    def _encode(self, state: Any, window: Window) -> tuple[Packet | None, int, float]:
        began = time.thread_time()
        if (picture := self._stepper.window(state, window)) is None:
            return None, 0, 0
        frame = window_frame(picture)
        return Packet(frame), len(frame.cells), time.thread_time() - began
