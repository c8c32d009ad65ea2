"""Holds a room's time for players whom a cluster's fault has cut off from it."""

from collections.abc import Callable, Collection

from fragata_server.rooms.clocks import RoomClock
from fragata_server.rooms.ports import Clock, Listener, Timer

#: Clients give up on a silent node within ten seconds, and then connect to another.
BACK_WITHIN = 15.0


class StrandedPlayers(Listener):
    __slots__ = ("_clock", "_players", "_room_clock", "_timer", "on_change")
    hears_moves = False

    def __init__(self, room_clock: RoomClock, clock: Clock, on_change: Callable[[], None]) -> None:
        self._room_clock, self._clock, self.on_change = room_clock, clock, on_change
        self._players: frozenset[str] = frozenset()
        self._timer: Timer | None = None

    def add(self, players: Collection[str], since: float) -> None:
        """They were cut off `since` seconds ago."""
        if self._players.issuperset(players):
            return
        self._players = self._players.union(players)
        self._cancel_timer()
        self._timer = self._clock.call_later(BACK_WITHIN, lambda: self.remove(self._players))
        self._room_clock.hold(back=since, seconds=BACK_WITHIN)
        self.on_change()

    def remove(self, players: Collection[str | None]) -> None:
        if not self._players:
            return
        self._players = self._players.difference(players)
        if not self._players:
            self._cancel_timer()
            self._room_clock.resume()
            self.on_change()

    def closed(self, *_: object) -> None:
        self._cancel_timer()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
