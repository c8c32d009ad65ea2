"""How often, and how many."""

import math
from collections.abc import Awaitable, Callable

from fragata_server.rooms.asker import asker
from fragata_server.rooms.failures import over_limit
from fragata_server.rooms.ports import Clock
from fragata_server.settings import Settings

#: A large message counts as many.
BYTES_A_COMMAND = 16 * 2**10
#: A record, a QR code or a question about a long game counts as so many requests.
COSTLY = 30
#: How much of a limit on sockets is kept, on top, for players who come back to their games.
RESERVE = 0.1

#: Spends so many seconds from a bucket that all nodes share. Returns 0, or else how long to wait.
SharedBucket = Callable[[str, float], Awaitable[float]]


class Rate:
    """A token bucket that holds a period's worth for each key, kept as the time at which it is full again."""

    def __init__(
        self, setting: str, clock: Clock, allowed: float, period: int, shared: SharedBucket | None
    ) -> None:
        self._setting = setting
        self._clock, self._shared = clock, shared
        self._cost, self._period = period / allowed, period
        self._full_at: dict[object, float] = {}

    def check(self, key: object, count: float = 1) -> float:
        """Refuse if `key` cannot afford so many, without charging it."""
        now = self._clock.now()
        full_at = max(now, self._full_at.get(key, now)) + min(self._period, self._cost * count)
        if full_at - now > self._period + 1e-6:
            raise over_limit("rate_limited", self._setting, math.ceil(full_at - now - self._period))
        return full_at

    def spend(self, key: object, count: float = 1) -> None:
        if self._cost:
            self._full_at[key] = self.check(key, count)

    async def spend_on_all_nodes(self, key: str) -> None:
        if not self._shared:
            self.spend(key)
        elif self._cost and (wait := await self._shared(f"{self._setting} {key}", self._cost)):
            raise over_limit("rate_limited", self._setting, math.ceil(wait))

    def forget_idle(self) -> None:
        now = self._clock.now()
        self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}


def _spend_with_share(rate: Rate, address: str, player: str | None, count: float) -> None:
    """One player gets half of what their address does, so that nobody uses up a classmate's."""
    rate.check((address, player), 2 * count)
    rate.spend(address, count)
    rate.spend((address, player), 2 * count)


class Limits:
    def __init__(self, clock: Clock, settings: Settings, shared: SharedBucket | None) -> None:
        self.on = settings.rate_limits == "on"
        self._settings = settings
        self._rates: list[Rate] = []

        def rate(setting: str, period: int = 60) -> Rate:
            self._rates.append(
                Rate(setting, clock, getattr(settings, setting) if self.on else math.inf, period, shared)
            )
            return self._rates[-1]

        self.commands = rate("commands_per_minute")
        self.chat = rate("chat_per_minute")
        self.players = rate("players_per_minute")
        self.rooms = rate("rooms_per_minute")
        self.guesses = rate("guesses_per_minute")
        self.members_guesses = rate("members_guesses_per_hour", 3600)
        self.requests = rate("requests_per_minute")
        self._costly = rate("requests_per_minute")
        self._tournaments = rate("tournaments_per_hour", 3600)
        self._reports = rate("reports_per_hour", 3600)
        self._stored = rate("stored_per_hour", 3600)

    def spend_stored(self, size: int) -> None:
        """Of the present asker. What a room does by itself is never refused."""
        who = asker.get()
        if who.gone:
            _spend_with_share(self._stored, who.address, who.player, size / 2**20)

    def spend_tournament(self, address: str, player: str) -> None:
        _spend_with_share(self._tournaments, address, player, 1)

    def spend_report(self, address: str, player: str) -> None:
        """An address gets as many as ten players, or a new guest would be a way round the limit."""
        self._reports.check(player)
        self._reports.spend(address, 0.1)
        self._reports.spend(player)

    def spend_costly(self, address: str, player: str | None) -> None:
        """Apart from plain requests, which a classmate needs in order to play."""
        _spend_with_share(self._costly, address, player, COSTLY)

    def check_sockets(self, in_all: int, from_address: int, *, reserve: bool) -> None:
        """Refuse past either count of sockets. Only a player with a game may draw on the reserve."""
        for setting, count in (
            ("max_sockets", in_all),
            ("sockets_per_address", from_address if self.on else 0),
        ):
            limit = getattr(self._settings, setting)
            if count > limit + reserve * math.ceil(limit * RESERVE):
                raise over_limit("unavailable" if setting == "max_sockets" else "rate_limited", setting, 30)

    def forget_idle(self) -> None:
        for rate in self._rates:
            rate.forget_idle()
