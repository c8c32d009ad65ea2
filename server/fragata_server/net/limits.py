"""How large, and how often."""

import math

from fragata_server.rooms.ports import Clock
from fragata_shared.refusal import Refusal

# A pattern file or a dictionary has to fit.
MAX_MESSAGE = MAX_BODY = 4 * 2**20
#: A large message counts as many commands.
BYTES_A_COMMAND = 16 * 2**10


class Rate:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(self, name: str, clock: Clock, per_second: float, burst: int) -> None:
        self._name = name
        self._clock = clock
        self._cost = 1 / per_second
        self._allowance = burst * self._cost
        self._full_at: dict[object, float] = {}

    def spend(self, key: object, count: int = 1) -> None:
        now = self._clock.now()
        full_at = max(now, self._full_at.get(key, now)) + self._cost * count
        if full_at - now > self._allowance:
            raise Refusal(
                "rate_limited",
                "rate_limited",
                "Too many {limit}: try again in {retry_after} s.",
                limit=self._name,
                retry_after=math.ceil(full_at - now - self._allowance),
            )
        self._full_at[key] = full_at

    def forget_idle(self) -> None:
        now = self._clock.now()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}


class Limits:
    def __init__(self, clock: Clock, on: bool) -> None:
        def rate(name: str, per_second: float, burst: int) -> Rate:
            return Rate(name, clock, per_second if on else math.inf, burst)

        # A whole school may share one address.
        self.players = rate("players", 2, 500)
        self.rooms = rate("rooms", 2, 500)
        self.qr_codes = rate("QR codes", 2, 500)
        self.chat = rate("chat lines", 0.5, 10)
        self.commands = rate("commands", 100, 1000)

    def forget_idle(self) -> None:
        for rate in (self.players, self.rooms, self.qr_codes, self.chat, self.commands):
            rate.forget_idle()
