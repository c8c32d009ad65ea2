"""Shows tournaments to the sockets that follow them on this server."""

import asyncio
from dataclasses import dataclass, field

from fragata_server.competitions.tournaments.repository import Repository
from fragata_server.competitions.tournaments.snapshot import TournamentSnapshot
from fragata_server.rooms.ports import Close, Packet, Screen
from fragata_server.rooms.services import Services
from fragata_shared.refusal import Refusal

#: The rows of standings and games that one tournament may send. A large one with a crowd updates less often.
LINES_A_SECOND = 100_000
SHORTEST_PAUSE, LONGEST_PAUSE = 0.02, 5.0
#: Sockets that are served before a move gets its turn.
SCREENS_AT_ONCE = 25


@dataclass
class _Followers:
    #: What each was last shown.
    screens: dict[Screen, TournamentSnapshot] = field(default_factory=dict)
    next_for_all: float = 0.0


class TournamentBroadcast:
    def __init__(self, repository: Repository, services: Services) -> None:
        self._repository, self._clock = repository, services.play_clock
        self._followers: dict[str, _Followers] = {}

    def add(self, snapshot: TournamentSnapshot, screen: Screen) -> None:
        self._followers.setdefault(snapshot.state.code, _Followers()).screens[screen] = snapshot
        screen.show(Packet(snapshot.seen_by(screen.player, self._clock.now())))

    def remove(self, code: str, screen: Screen) -> None:
        del self._followers[code].screens[screen]
        if not self._followers[code].screens:
            del self._followers[code]

    def of_unfinished(self) -> dict[str, int]:
        """How many sockets follow each tournament that is not over."""
        return {
            code: sum(snapshot.shared.status != "over" for snapshot in followers.screens.values())
            for code, followers in self._followers.items()
        }

    async def refresh_all(self) -> None:
        self._repository.forget_old_snapshots()
        for code in list(self._followers):
            await self.refresh(code)

    async def refresh(self, code: str) -> None:
        """Whoever's own game has changed is told at once."""
        if not (followers := self._followers.get(code)):
            return
        try:
            snapshot = await self._repository.snapshot(code)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            for screen in list(followers.screens):
                screen.close(Close.NO_ROOM, refusal)
            return
        now, shared = self._clock.now(), snapshot.shared
        if for_all := now >= followers.next_for_all:
            lines = len(followers.screens) * (len(shared.standings) + len(shared.games))
            pause = min(LONGEST_PAUSE, lines / LINES_A_SECOND)
            followers.next_for_all = now + pause if pause > SHORTEST_PAUSE else now
        outdated = {old for old in set(followers.screens.values()) if _differs(old, snapshot)}
        packets: dict[str | None, Packet] = {}
        for count, screen in enumerate(list(followers.screens), 1):
            if (old := followers.screens.get(screen)) and old in outdated:
                own_game = old.game_of(screen.player) != snapshot.game_of(screen.player)
                if for_all or own_game or old.shared.status != shared.status:
                    viewer = snapshot.viewer(screen.player)
                    packets[viewer] = packets.get(viewer) or Packet(
                        snapshot.seen_by(viewer, self._clock.now())
                    )
                    followers.screens[screen] = snapshot
                    screen.show(packets[viewer])
            if count % SCREENS_AT_ONCE == 0:
                await asyncio.sleep(0)


def _differs(old: TournamentSnapshot, new: TournamentSnapshot) -> bool:
    """An arena is also resent now and then: clients count its time down, but it may have stood still."""
    stale = new.state.remaining is not None and new.made_at > old.made_at + LONGEST_PAUSE
    return old.version <= new.version and (stale or old.shared != new.shared)
