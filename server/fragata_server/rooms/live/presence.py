"""Who is in a room, and which of its players are away."""

from collections import Counter
from collections.abc import Callable, Collection

from fragata_server.rooms.model import access
from fragata_server.rooms.model.seat_rules import AWAY_AFTER, GONE_AFTER, absent_for
from fragata_server.rooms.model.seating import Seating
from fragata_server.rooms.ports import Clock, Close, Commit, Crowd, Listener, Member, Timer
from fragata_shared.api import Player
from fragata_shared.messages import Presence

ANNOUNCE_EVERY = 1.0


class PresenceTracker(Listener):
    """Absences are counted in `play_time`, which leaves out the server's own outages."""

    hears_moves = False

    def __init__(
        self,
        seating: Seating,
        clock: Clock,
        play_time: Callable[[], float],
        announce: Callable[[Presence], None],
    ) -> None:
        self.last_left_at, self._opened_at, self._play_time = clock.now(), play_time(), play_time
        self._seating, self._clock, self.announce = seating, clock, announce
        self._members: dict[Member, None] = {}
        self._sockets = Counter[str | None]()
        self._left_at: dict[str, float] = {}
        self._announced_at = -ANNOUNCE_EVERY
        self._announce_timer: Timer | None = None
        self._away_timer: Timer | None = None
        self._awaits_owner = False

    def add(self, member: Member) -> None:
        self._members[member] = None
        self._sockets[member.player] += 1
        self._changed()

    def remove(self, member: Member) -> None:
        if member not in self._members:
            return
        del self._members[member]
        self.last_left_at = self._clock.now()
        self._sockets[member.player] -= 1
        if not self._sockets[member.player]:
            del self._sockets[member.player]
            if member.player and (
                member.player == self._seating.owner or self._seating.seat_of(member.player)
            ):
                self._left_at[member.player] = self._play_time()
        self._changed()

    def rename(self, player: Player) -> None:
        if player.id in self._sockets:
            for member in self._members:
                if member.player == player.id:
                    member.name = player.name
            self._changed()  # so that the owner's list of people is asked for again

    def excuse(self, players: Collection[str], seconds: float) -> None:
        """Their absence begins only after that long."""
        self._left_at |= dict.fromkeys(players, self._play_time() + seconds)

    def committed(self, commit: Commit) -> None:
        self._awaits_owner = commit.match.summary.seats.kind == "party"
        before, self._seating = self._seating, commit.match.seating
        if self._seating is before:
            return
        if barred := self._seating.access.barred - before.access.barred:
            for member in [member for member in self._members if member.who in barred]:
                member.close(Close.REMOVED, access.removed())
                self.remove(member)
        self._changed()

    def closed(self, *_: object) -> None:
        self._members = {}
        for timer in (self._announce_timer, self._away_timer):
            if timer:
                timer.cancel()

    def attendees(self) -> Collection[Member]:
        return self._members.keys()

    def absences(self) -> dict[str, float]:
        return {
            seat: self._play_time() - self._left_at.get(holder.player, self._opened_at)
            for seat, holder in self._seating.holders.items()
            if holder.player and holder.player not in self._sockets
        }

    def departed(self) -> list[str]:
        return [seat for seat in self.absences() if self._seating.holders[seat].player in self._left_at]

    def owner_absence(self) -> float | None:
        owner = self._seating.owner
        return (
            None if owner in self._sockets else self._play_time() - self._left_at.get(owner, self._opened_at)
        )

    def crowd(self) -> Crowd:
        seated = sum(self._sockets[player] for player in self._seating.players()) if self._members else 0
        return Crowd(len(self._members), len(self._members) - seated)

    def message(self) -> Presence:
        absences = self.absences()
        return Presence(
            self.crowd().watchers, absent_for(AWAY_AFTER, absences), absent_for(GONE_AFTER, absences)
        )

    def _changed(self) -> None:
        if self._announce_timer is None:
            wait = max(0.0, self._announced_at + ANNOUNCE_EVERY - self._clock.now())
            self._announce_timer = self._clock.call_later(wait, self._send)

    def _send(self) -> None:
        self._announce_timer, self._announced_at = None, self._clock.now()
        if self._away_timer:
            self._away_timer.cancel()
        waits = [
            mark - seconds
            for seconds in self.absences().values()
            for mark in (AWAY_AFTER, GONE_AFTER)
            if seconds < mark
        ]
        if self._awaits_owner and (absence := self.owner_absence()) is not None and absence < AWAY_AFTER:
            waits.append(AWAY_AFTER - absence)
        if waits and self._members:
            self._away_timer = self._clock.call_later(min(waits), self._changed)
        self.announce(self.message())
