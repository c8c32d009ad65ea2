"""Shows a room on its screens. Each message is made and encoded once for all who may see the same."""

from collections.abc import Callable, Collection

from fragata_server.rooms.faults import Faults
from fragata_server.rooms.live.chat import chat_is_on
from fragata_server.rooms.live.state_message import with_view, without_view
from fragata_server.rooms.model.permissions import may_start
from fragata_server.rooms.ports import Close, Commit, Listener, Packet, RoomPort, Screen
from fragata_server.rooms.services import Services
from fragata_shared.messages import State
from fragata_shared.refusal import Refusal

#: A state says how much time is left, so a newcomer is not given an older one than this.
FRESH_FOR = 0.1
#: How often a running stream's state is sent. Its frames go apart, and far more often.
STREAM_STATE_EVERY = 1.0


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
        self._packets: dict[str | None, Packet] = {}
        self._packed_at = self._sent_at = services.clock.now()

    def add(self, screen: Screen) -> None:
        self._screens[screen] = None

    def remove(self, screen: Screen) -> None:
        self._screens.pop(screen, None)

    def screens(self) -> Collection[Screen]:
        return self._screens.keys()

    def committed(self, commit: Commit) -> None:
        self._commit = commit
        if commit.relisted:
            seating = commit.match.seating
            self.insiders, self._without_view = {seating.owner, *seating.players()}, {}
            if commit.player:
                self.names.setdefault(commit.player.id, commit.player.name)
        if commit.running and self._services.clock.now() < self._sent_at + STREAM_STATE_EVERY:
            self._packets = {}
        else:
            self.send_state()

    def closed(self, code: Close, why: Refusal | None) -> None:
        screens = list(self._screens)
        self._screens.clear()
        for screen in screens:
            screen.close(code, why)

    def rename(self, player: str, name: str) -> None:
        self.names[player], self._without_view = name, {}

    def send_state(self) -> None:
        packets = self._packets = {}
        self._packed_at = self._sent_at = self._services.clock.now()
        for screen in self._screens:
            screen.show(packets.get(screen.player) or self.packet_for(screen.player))

    def send(self, packet_for: Callable[[str | None], Packet]) -> None:
        """Any other message, by the player that it is for."""
        for screen in self._screens:
            screen.show(packet_for(screen.player))

    def first_packet(self, player: str | None) -> Packet:
        if (now := self._services.clock.now()) > self._packed_at + FRESH_FOR:
            self._packets, self._packed_at = {}, now
        return self.packet_for(player)

    def packet_for(self, player: str | None) -> Packet:
        viewer = player if player in self.insiders else None
        if viewer not in self._packets:
            self._packets[viewer] = Packet(self.state_for(viewer))
        return self._packets[viewer]

    def state_for(self, player: str | None) -> State:
        match, port = self._commit.match, self._port
        if player not in self._without_view:
            chat = chat_is_on(match, self._services)
            self._without_view[player] = without_view(match, player, port.code, self.names, chat)
        startable = match.summary.startable and may_start(match, player, port.attendance.hosted())
        fault = self._faults.parts[0] if self._faults.parts else None
        return with_view(self._without_view[player], match, self._commit.seq, port.now(), startable, fault)
