"""Shows a room on its screens. Each message is made and encoded once for all who may see the same."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable

from fragata_server.rooms.faults import Faults
from fragata_server.rooms.live.chat import chat_is_on
from fragata_server.rooms.live.state_message import Seated, seats_shown, with_view, without_view
from fragata_server.rooms.model.permissions import looks_hosted, pacing
from fragata_server.rooms.ports import Close, Commit, Listener, Packet, RoomPort, Screen, Timer
from fragata_server.rooms.services import Services
from fragata_shared.messages import Sit, State
from fragata_shared.refusal import Refusal

#: A state says how much time is left, so a newcomer is not given an older one than this.
FRESH_FOR = 0.1
#: How often a running stream's state is sent. Its frames go apart, and far more often.
STREAM_STATE_EVERY = 1.0
#: How long a game's quiet changes take to reach the watchers; and the players, before the game begins.
WATCHERS_WAIT, PLAYERS_WAIT = 0.25, 2.0


class SharedScreen(ABC):
    """One screen for many viewers, such as those at another node."""

    @abstractmethod
    def show_to(self, viewers: Collection[str | None]) -> None:
        """Send the state to these alone. None stands for all who are not insiders."""


class Broadcast(Listener):
    def __init__(
        self, port: RoomPort, commit: Commit, names: dict[str, str], faults: Faults, services: Services
    ) -> None:
        #: Of the owner and the players, by id.
        self.names = names
        #: The owner and the players, who each have a state of their own. Everyone else shares None's.
        self.insiders: set[str] = set()
        self._port, self._commit, self._faults, self._services = port, commit, faults, services
        self._screens: dict[Screen, None] = {}
        self._without_view: dict[str | None, State] = {}
        self._seats: Seated = {}
        self._packets: dict[str | None, Packet] = {}
        self._watchers_timer: Timer | None = None
        self._players_timer: Timer | None = None
        #: As of the last state, if that depended on it.
        self._was_hosted: bool | None = self._hosted()
        self._packed_at = self._sent_at = services.clock.now()
        #: The room's time when the packets were made.
        self._room_time = port.now()

    def add(self, screen: Screen) -> None:
        self._screens[screen] = None

    def remove(self, screen: Screen) -> None:
        self._screens.pop(screen, None)

    def screens(self) -> Collection[Screen]:
        return self._screens.keys()

    def committed(self, commit: Commit) -> None:
        before, self._commit = self._commit, commit
        if commit.relisted:
            seating = commit.match.seating
            self.insiders, self._without_view = {seating.owner, *seating.players()}, {}
            if commit.player:
                self.names.setdefault(commit.player.id, commit.player.name)
        if commit.running and self._services.clock.now() < self._sent_at + STREAM_STATE_EVERY:
            self._packets = {}
        elif _is_quiet(before, commit):
            self._send_quietly(commit)
        else:
            self.send_state()

    def host_changed(self) -> bool:
        """Whether the owner has come or gone since the last state, and a player's `can` depends on it."""
        match = self._commit.match
        summary, party = match.summary, match.summary.seats.kind == "party"
        going_on = party or match.started or match.seating.wins is not None
        matters = (summary.startable and going_on) or (summary.can_rematch and party)
        return matters and self._hosted() != self._was_hosted

    def closed(self, code: Close, why: Refusal | None) -> None:
        self._cancel_timers()
        screens = list(self._screens)
        self._screens.clear()
        for screen in screens:
            screen.close(code, why)

    def rename(self, player: str, name: str) -> None:
        self.names[player], self._without_view = name, {}

    def send_state(self) -> None:
        if self._watchers_timer or self._players_timer:
            self._cancel_timers()
        summary = self._commit.match.summary
        self._was_hosted = self._hosted() if summary.startable or summary.can_rematch else None
        packets = self._packets = {}
        self._packed_at = self._sent_at = self._services.clock.now()
        self._room_time = self._port.now()
        for screen in self._screens:
            screen.show(packets.get(screen.player) or self.packet_for(screen.player))
        # Kept, each player's would be in memory until the next move. Only the watchers' is worth that.
        self._packets = {None: packets[None]} if None in packets else {}

    def send(self, packet_for: Callable[[str | None], Packet]) -> None:
        """Any other message, by the player that it is for."""
        for screen in self._screens:
            screen.show(packet_for(screen.player))

    def first_packet(self, player: str | None) -> Packet:
        if (now := self._services.clock.now()) > self._packed_at + FRESH_FOR:
            self._packets, self._packed_at, self._room_time = {}, now, self._port.now()
        return self.packet_for(player)

    def packet_for(self, player: str | None) -> Packet:
        viewer = player if player in self.insiders else None
        if viewer not in self._packets:
            self._packets[viewer] = Packet(self.state_for(viewer, self._room_time))
        return self._packets[viewer]

    def state_for(self, player: str | None, now: float) -> State:
        match, port = self._commit.match, self._port
        if not self._without_view:
            self._seats = seats_shown(match, self.names)
        if player not in self._without_view:
            chat = chat_is_on(match, self._services)
            self._without_view[player] = without_view(match, player, port.code, self._seats, chat)
        summary = match.summary
        paced = summary.startable or summary.can_rematch or match.game.hosting
        can = pacing(match, player, self._hosted()) if paced else []
        fault = self._faults.parts[0] if self._faults.parts else None
        return with_view(self._without_view[player], match, self._commit.seq, now, can, fault)

    def _hosted(self) -> bool:
        return looks_hosted(self._commit.match, self._port.attendance.owner_absence())

    def _send_quietly(self, commit: Commit) -> None:
        if commit.player:
            self._send_to([commit.player.id if commit.player.id in self.insiders else None])
        else:
            self._packets = {}
        later = self._services.clock.call_later
        self._watchers_timer = self._watchers_timer or later(
            WATCHERS_WAIT, self._catch_up(self._send_to_watchers)
        )
        if commit.match.summary.status == "waiting":
            self._players_timer = self._players_timer or later(PLAYERS_WAIT, self._catch_up(self.send_state))

    def _catch_up(self, send: Callable[[], None]) -> Callable[[], None]:
        return lambda: self._port.between_commits(send)

    def _send_to_watchers(self) -> None:
        seating, self._watchers_timer = self._commit.match.seating, None
        self._send_to([None] if seating.seat_of(seating.owner) else [None, seating.owner])

    def _send_to(self, viewers: Collection[str | None]) -> None:
        self._packets, self._packed_at, self._room_time = {}, self._services.clock.now(), self._port.now()
        screens: Iterable[Screen] = self._screens
        if None not in viewers:  # the usual case, which a crowd must not make slow
            screens = [screen for screen in screens if screen.player is None or screen.player in viewers]
        for screen in screens:
            if screen.player is None and isinstance(screen, SharedScreen):
                screen.show_to(viewers)
            elif (screen.player if screen.player in self.insiders else None) in viewers:
                screen.show(self.packet_for(screen.player))

    def _cancel_timers(self) -> None:
        for timer in (self._watchers_timer, self._players_timer):
            if timer:
                timer.cancel()
        self._watchers_timer = self._players_timer = None


def _is_quiet(before: Commit, after: Commit) -> bool:
    """Only the game's own changes can be, with a `sit` among them."""
    quiet, old, new = after.match.game.quiet_changes, before.match, after.match
    if not quiet or old.state is new.state or old.summary.status != new.summary.status:
        return False
    return (old.seating is new.seating or isinstance(after.command, Sit)) and quiet.when(old.state, new.state)
