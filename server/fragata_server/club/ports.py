"""The host's tables, as the routes use them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from fragata_shared.admin import AuditEntry, FoundPlayer, Line, PlayerDetails, Report, Sanction
from fragata_shared.api import Player
from fragata_shared.club import LobbyTexts
from fragata_shared.tournaments import TournamentSummary

#: Each row of a list comes with one. Pass the last as `after` or `before` to get the next page.
Cursor = str


class Keys(Protocol):
    """The secrets of the host's page: those of links, and those of sessions."""

    async def add(self, secret: str, expires: int, *, or_in_memory: bool) -> None:
        """With `or_in_memory`, one that cannot be written works on this node until it stops."""

    async def holds(self, secret: str, now: int) -> bool: ...

    async def take(self, secret: str, now: int) -> bool:
        """Uses it up. True for only one of those who try, on any node."""

    async def clear(self) -> None: ...


class AuditLog(Protocol):
    async def add(self, at: int, by: str, action: str, target: str, detail: str) -> None: ...

    async def entries(self, before: int, limit: int) -> list[tuple[Cursor, AuditEntry]]: ...

    async def latest(self, action: str, target: str) -> int | None:
        """When that was last done."""


class Lookup(Protocol):
    async def players(self, name: str, after: Cursor, limit: int) -> list[tuple[Cursor, FoundPlayer]]:
        """Those whose names start with that text, and then those whose names hold it."""

    async def player(self, player: str) -> PlayerDetails | None: ...

    async def called(self, name: str) -> Player | None:
        """Of those with exactly that name, the one whom others are likeliest to have seen."""

    async def said_by(self, player: str, before: int, limit: int) -> list[tuple[Cursor, Line]]: ...

    async def said_in(self, room: str, before: int, limit: int) -> list[tuple[Cursor, Line]]: ...

    async def tournaments(self, after: Cursor, limit: int) -> list[tuple[Cursor, TournamentSummary]]:
        """Those that are not over."""

    async def counts(self) -> tuple[int, int]:
        """Of the tournaments that are not over, and of the reports."""


class SanctionList(Protocol):
    async def page(self, after: Cursor, limit: int) -> list[tuple[Cursor, Sanction]]: ...

    async def mutes(self) -> dict[str, int | None]:
        """When each player's ends."""

    async def mute(self, player: str, reason: str, until: int | None) -> None: ...

    async def unmute(self, player: str) -> None: ...


class ReportQueue(Protocol):
    async def add(
        self, at: int, sender: str, reason: str, about: Player, room: str | None, line: int | None
    ) -> None:
        """Reports of the same name, or the same line, become one."""

    async def page(self, after: Cursor, limit: int) -> list[tuple[Cursor, Report]]:
        """The oldest first."""

    async def close(self, report: str) -> str | None:
        """The player whom it was about, or None if there is no such report."""


class Lobby(Protocol):
    async def texts(self) -> LobbyTexts: ...

    async def change(self, texts: Mapping[str, str]) -> None: ...


class Expiry(Protocol):
    async def delete_expired(self, now: int) -> None:
        """Keys, bans and mutes whose time has come, and reports that nobody has dealt with for long."""


@dataclass
class Club:
    keys: Keys
    audit: AuditLog
    lookup: Lookup
    sanctions: SanctionList
    reports: ReportQueue
    lobby: Lobby
    expiry: Expiry
    #: Seconds since 1970. Unlike a game's clock, a ban runs on while the server is down.
    now: Callable[[], int]
