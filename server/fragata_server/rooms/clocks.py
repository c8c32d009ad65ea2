"""The time that games run on. It follows the server's uptime, less whatever players could not use."""

from collections.abc import Callable
from typing import Protocol


class TimeSource(Protocol):
    def now(self) -> float: ...

    def stood_still(self) -> float: ...


class PlayClock:
    """Stands still while `halted`. It notices only when it is read, which the heartbeat does every second."""

    def __init__(self, source: TimeSource, halted: Callable[[], bool]) -> None:
        self._source, self._halted = source, halted
        self._read_at, self._lag = source.now(), 0.0

    def now(self) -> float:
        now = self._source.now()
        if self._halted():
            self._lag += now - self._read_at
        self._read_at = now
        return now - self._lag

    def stood_still(self) -> float:
        self.now()
        return self._source.stood_still() + self._lag


class RoomClock:
    """One room's time: its lease's, less a lag, and never before the last entry in its log.

    The lag is stored in each entry. A change between two entries is stored as the amount by which the room's
    time to wake is later than its game's deadline.
    """

    __slots__ = ("_floor", "_lease_now", "lag")

    def __init__(
        self,
        lease_now: Callable[[], float],
        last_entry_at: float,
        last_lag: float,
        deadline: float | None,
        wake_at: float | None,
    ) -> None:
        self._lease_now, self._floor = lease_now, last_entry_at
        if deadline is None:
            self.lag = 0.0
        elif wake_at is None:  # it was set aside, so nobody could play: the turn starts again
            self.lag = max(0.0, lease_now() - last_entry_at)
        else:
            self.lag = max(last_lag, wake_at - deadline)

    def now(self) -> float:
        return self.at(self._lease_now())

    def at(self, lease_time: float) -> float:
        return max(self._floor, lease_time - self.lag)

    def entered(self, at: float, deadline: float | None) -> None:
        """The log has a new entry. With no deadline, the lag protects nobody and has nowhere to be stored."""
        self._floor = max(self._floor, at)
        if self.lag and deadline is None and self.now() > self._floor:
            self.lag = 0.0

    def hold(self, *, back: float, seconds: float) -> None:
        """Go `back`, though not past the last entry, and stand still for `seconds` or until `resume`."""
        self._floor = max(self._floor, self.now() - back)
        self.lag = max(self.lag, self._lease_now() + seconds - self._floor)

    def resume(self) -> None:
        self.lag = max(0.0, min(self.lag, self._lease_now() - self._floor))


class WakeTime:
    """When a room that has left memory is to be loaded: never later than its deadline plus its lag."""

    __slots__ = ("_clock", "logged_lag", "stored")

    def __init__(self, clock: RoomClock) -> None:
        self._clock = clock
        #: The time in the room's row, and the lag in its last entry.
        self.stored: float | None = None
        self.logged_lag = 0.0

    def wanted(self, deadline: float | None) -> float | None:
        return None if deadline is None else deadline + self._clock.lag

    def will_do(self, wanted: float | None, logged_lag: float, lease_time: float) -> bool:
        """Whether the stored time can stay. Waking early is harmless, and saves a write with most turns."""
        # A lag that is not in the log can be worked out only from the exact time.
        if self.stored is None or wanted is None or logged_lag != self._clock.lag:
            return self.stored == wanted
        return lease_time < self.stored <= wanted
