"""The sockets in a room, and who counts as present."""

from collections import Counter
from collections.abc import Callable

from fragata_server.rooms.model.seat_rules import AWAY_AFTER, GONE_AFTER, absent_for
from fragata_server.rooms.model.seating import Seating
from fragata_server.rooms.ports import Clock, Close, Crowd, Member, Packet, Screen, Timer
from fragata_shared.messages import Presence, State
from fragata_shared.refusal import Refusal

PRESENCE_EVERY = 1.0
#: A state says how long is left, so a newcomer is not given an older one than this.
FRESH_FOR = 0.1


class Audience:
    def __init__(
        self,
        clock: Clock,
        seating: Seating,
        state_for: Callable[[str | None], State],
        on_presence: Callable[[], None],
    ) -> None:
        self.members: dict[Member, None] = {}
        self.screens: dict[Screen, None] = {}
        self.emptied_at = self._opened_at = clock.now()
        self._clock = clock
        self._table = seating
        self._state_for = state_for
        self._on_presence = on_presence
        self._packed_at = clock.now()
        #: The present state for each player with a view of their own, and under None for the rest.
        self._packets: dict[str | None, Packet] = {}
        self.insiders = {seating.owner, *seating.players()}
        self._sockets = Counter[str | None]()
        self._left_at: dict[str, float] = {}
        self._presence_timer: Timer | None = None
        self._presence_at = -PRESENCE_EVERY
        self._away_timer: Timer | None = None

    def add(self, member: Member) -> None:
        self.members[member] = None
        self._sockets[member.player] += 1
        self._presence_changed()

    def remove(self, member: Member) -> None:
        if member not in self.members:
            return
        del self.members[member]
        self.emptied_at = self._clock.now()
        self._sockets[member.player] -= 1
        if not self._sockets[member.player]:
            del self._sockets[member.player]
            if member.player and member.player in self.insiders:
                self._left_at[member.player] = self._clock.now()
        self._presence_changed()

    def first_packet(self, player: str | None) -> Packet:
        if self._clock.now() > self._packed_at + FRESH_FOR:
            self.forget()
        return self.packet_for(player)

    def packet_for(self, player: str | None) -> Packet:
        viewer = player if player in self.insiders else None
        if viewer not in self._packets:
            self._packets[viewer] = Packet(self._state_for(viewer))
        return self._packets[viewer]

    def publish(self, seating: Seating) -> None:
        """Show everyone the room's new state."""
        if seating is not self._table:
            self._table = seating
            self.insiders = {seating.owner, *seating.players()}
            self._presence_changed()
        self.forget()
        packets = self._packets
        for screen in self.screens:
            screen.show(packets.get(screen.player) or self.packet_for(screen.player))

    def forget(self) -> None:
        """The state has moved on, and whoever comes next should see the new one."""
        self._packets, self._packed_at = {}, self._clock.now()

    def dismiss(self, code: Close, why: Refusal | None) -> None:
        screens, self.screens, self.members = self.screens, {}, {}
        for screen in screens:
            screen.close(code, why)

    def hosted(self) -> bool:
        """Whether the owner is here without a seat, as a teacher is."""
        return self._table.owner in self._sockets and not self._table.seat_of(self._table.owner)

    def crowd(self) -> Crowd:
        return Crowd(len(self.members), self.watchers() if self.members else 0)

    def presence(self) -> Presence:
        absences = self.absences()
        return Presence(self.watchers(), absent_for(AWAY_AFTER, absences), absent_for(GONE_AFTER, absences))

    def watchers(self) -> int:
        return len(self.members) - sum(self._sockets[player] for player in self._table.players())

    def absences(self) -> dict[str, float]:
        now = self._clock.now()
        return {
            seat: now - self._left_at.get(holder.player, self._opened_at)
            for seat, holder in self._table.holders.items()
            if holder.player and holder.player not in self._sockets
        }

    def _presence_changed(self) -> None:
        if self._presence_timer is None:
            wait = max(0.0, self._presence_at + PRESENCE_EVERY - self._clock.now())
            self._presence_timer = self._clock.call_later(wait, self._send_presence)

    def _send_presence(self) -> None:
        self._presence_timer = None
        self._presence_at = self._clock.now()
        packet = Packet(self.presence())
        for screen in self.screens:
            screen.show(packet)
        if self._away_timer:
            self._away_timer.cancel()
        waits = [
            mark - seconds
            for seconds in self.absences().values()
            for mark in (AWAY_AFTER, GONE_AFTER)
            if seconds < mark
        ]
        if waits and self.members:
            self._away_timer = self._clock.call_later(min(waits), self._presence_changed)
        self._on_presence()
