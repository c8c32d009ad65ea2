"""Reading and changing tournaments, from any server."""

from collections.abc import Awaitable, Callable, Mapping

from fragata_server.competitions.tournaments.ports import TournamentStore
from fragata_server.competitions.tournaments.snapshot import TournamentSnapshot
from fragata_server.competitions.tournaments.state import TournamentState
from fragata_server.rooms.asker import Queues
from fragata_server.rooms.failures import Conflict, unavailable
from fragata_server.rooms.ports import Write
from fragata_server.rooms.services import Services
from fragata_shared.codes import ALPHABET, LENGTH, normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

#: Each failed try means that another server's change got in, so this many are seldom needed.
TRIES = 50
#: Names change apart from a tournament, so a snapshot is made again after this many seconds.
FRESH_FOR = 2.0

#: Changes the tournament in place. It returns the rooms to store with it, or None to store nothing.
Change = Callable[[TournamentState], Awaitable[Mapping[str, Write] | None]]


def no_such_tournament(code: str) -> Refusal:
    message = "There is no tournament with the code {code}."
    return Refusal("not_found", "no_such_tournament", message, code=excerpt(code))


class Repository:
    def __init__(self, store: TournamentStore, services: Services) -> None:
        self.store, self._services = store, services
        self._changing, self._reading = Queues(1), Queues(1)
        self._snapshots: dict[str, TournamentSnapshot] = {}

    async def change(self, typed: str, change: Change) -> TournamentState:
        code = normal_code(typed)
        async with self._changing[code]:
            for _ in range(TRIES):
                version, state = await self._read(code)
                members = [state.owner, *state.players()]
                rooms = await change(state)
                try:
                    if rooms is None or await self.store.replace(version, state, members, rooms):
                        return state
                except Conflict:  # a new room's code was taken meanwhile
                    continue
        raise unavailable()

    async def snapshot(self, typed: str) -> TournamentSnapshot:
        """Never older than the last change, on any server."""
        code = normal_code(typed)
        version = await self.store.version(code)
        async with self._reading[code]:
            snapshot, now = self._snapshots.get(code), self._services.play_clock.now()
            if (
                not snapshot
                or version is None
                or snapshot.version < version
                or now > snapshot.made_at + FRESH_FOR
            ):
                version, state = await self._read(code)
                names = await self._services.log.names(state.players())
                snapshot = self._snapshots[code] = TournamentSnapshot(state, version, names, now)
            return snapshot

    def forget_old_snapshots(self) -> None:
        cutoff = self._services.play_clock.now() - FRESH_FOR
        self._snapshots = {
            code: snapshot for code, snapshot in self._snapshots.items() if snapshot.made_at >= cutoff
        }

    async def new_codes(self, count: int) -> list[str]:
        codes = set[str]()
        while missing := count - len(codes):
            drawn = {"".join(self._services.chance.choices(ALPHABET, k=LENGTH)) for _ in range(missing)}
            codes |= drawn - await self.store.taken(drawn)
        return list(codes)

    async def _read(self, code: str) -> tuple[int, TournamentState]:
        if found := await self.store.read(code):
            return found
        raise no_such_tournament(code)
