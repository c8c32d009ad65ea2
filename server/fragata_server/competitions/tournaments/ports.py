"""What tournaments need of the store."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from fragata_server.competitions.tournaments.scoring import Finished
from fragata_server.competitions.tournaments.state import TournamentState
from fragata_server.rooms.ports import Write
from fragata_shared.tournaments import TournamentSummary


class TournamentStore(Protocol):
    async def create(self, state: TournamentState) -> None: ...

    async def version(self, code: str) -> int | None: ...

    async def read(self, code: str) -> tuple[int, TournamentState] | None:
        """With its version."""

    async def replace(
        self, version: int, state: TournamentState, members: Collection[str], rooms: Mapping[str, Write]
    ) -> bool:
        """Stores it and its new rooms, all or nothing. False if that version has been replaced already.

        `members` are the owner and the entrants of that version.
        """

    async def playing(self) -> list[str]: ...

    async def finished(self, rooms: Collection[str]) -> dict[str, Finished | None]:
        """Those of these rooms that are over, and None for each that has been deleted."""

    async def taken(self, codes: Collection[str]) -> set[str]:
        """Those of these codes that a room or a tournament has."""

    async def rooms(self, code: str, skip: int, limit: int) -> list[str]:
        """Its finished rooms, oldest first."""

    async def listed(self, limit: int) -> Sequence[TournamentSummary]:
        """The unfinished ones that anyone may find, newest first."""

    async def of_player(self, player: str, limit: int) -> Sequence[TournamentSummary]:
        """Those that they own or have entered: the unfinished first, and the newest."""
