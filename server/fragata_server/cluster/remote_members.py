"""The owner's side of the relay: another node's sockets are members of a room, and share one screen."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial

from fragata_server.cluster import messages
from fragata_server.cluster.messages import Disconnected, Join, RoomRequest, Shown, Snapshot, Update, Welcome
from fragata_server.rooms.asker import Asker, asker
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.live.broadcast import SharedScreen
from fragata_server.rooms.local_room import LocalRoom
from fragata_server.rooms.ports import Close, Packet
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Chat, Frame, Hello, Look, Ping, Presence, Say, State, WindowFrame
from fragata_shared.refusal import Refusal

#: Long enough for a lost request to be repeated, and for a node's silence to be noticed.
RELAY_DELAY = 2.0


@dataclass(eq=False, slots=True)
class _RemoteMember:
    player: str | None
    name: str | None
    address: str
    who: str
    number: int
    group: "_NodeMembers"

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.group.disconnect(code, why, self.number)

    # It gets only its own window of a stream. All else goes to the `_Screen` that its node shares.

    def show(self, packet: Packet) -> None:
        self.group.show_window(packet, self.number)

    def ready(self) -> bool:
        return True


@dataclass(eq=False, slots=True)
class _Screen(SharedScreen):
    """Not part of its group, so that it can be replaced: only a new screen is sent a whole frame."""

    group: "_NodeMembers"
    player: str | None = None

    def show(self, packet: Packet) -> None:
        self.group.show(packet)

    def show_to(self, viewers: Collection[str | None]) -> None:
        self.group.show_to(viewers)

    def ready(self) -> bool:
        return True

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.group.disconnect(code, why)


@dataclass(eq=False)
class _NodeMembers:
    """One node's people in one room."""

    owner: "RemoteMembers"
    node: str
    room: LocalRoom
    members: dict[int, _RemoteMember] = field(default_factory=dict)
    players: Counter[str | None] = field(default_factory=Counter)
    screen: _Screen | None = None
    #: Who is to be shown each window, gathered so that the node is sent one copy.
    windows: dict[Packet, list[int]] = field(default_factory=dict)

    def add(self, join: Join) -> None:
        player, address, _ = join.visitor
        member = self.members[join.member] = _RemoteMember(
            player, join.name, address, join.who, join.member, self
        )
        self.players[player] += 1
        self.room.room.relay_delay = partial(_relay_delay, self.room)
        if not (self.screen and join.has_picture):
            self._set_screen(_Screen(self))
        self.room.add_member(member)

    def remove(self, number: int) -> None:
        if member := self.members.pop(number, None):
            self.players[member.player] -= 1
            if not self.players[member.player]:
                del self.players[member.player]
            self.room.set_window(member, Look())
            self.room.remove_member(member)
        if not self.members:
            self._set_screen(None)
            self.owner.discard(self)

    def show_again(self) -> None:
        self._set_screen(_Screen(self))
        for packet in (*self.room.first_packets(None), Packet(self.room.presence.message())):
            self.show(packet)

    def show_window(self, packet: Packet, member: int) -> None:
        if not self.windows:
            asyncio.get_running_loop().call_soon(self._send_windows)
        self.windows.setdefault(packet, []).append(member)

    def _send_windows(self) -> None:
        room, windows, self.windows = self.room, self.windows, {}
        for packet, members in windows.items():
            assert isinstance(packet.message, WindowFrame)
            self.owner.send(
                self.node, messages.WindowShown(room.code, room.lease.epoch, members, packet.message)
            )

    def disconnect(self, code: Close, why: Refusal | None = None, member: int | None = None) -> None:
        room = self.room
        self.owner.send(
            self.node,
            Disconnected(room.code, room.lease.epoch, code, why.to_error() if why else None, member),
        )
        if member is None:
            self.owner.discard(self)

    def _set_screen(self, screen: _Screen | None) -> None:
        if screen:
            self.room.add_screen(screen)
        if self.screen:
            self.room.remove_screen(self.screen)
        self.screen = screen

    def show(self, packet: Packet) -> None:
        room, packets = self.room, {"": packet}
        if isinstance(packet.message, State | Chat):  # a seat's secrets go only to a node where its player is
            source = room.broadcast if isinstance(packet.message, State) else room.chat
            packets |= {who: source.packet_for(who) for who in room.broadcast.insiders if who in self.players}
        self._send(packets, [])

    def show_to(self, viewers: Collection[str | None]) -> None:
        source = self.room.broadcast
        packets = {who or "": source.packet_for(who) for who in viewers if who is None or who in self.players}
        if "" in packets:
            self._send(
                packets, [who for who in source.insiders if who in self.players and who not in packets]
            )
        elif packets:
            self._send(packets, [])

    def _send(self, packets: dict[str, Packet], unchanged: list[str]) -> None:
        room = self.room
        messages = {
            who: each.message
            for who, each in packets.items()
            if isinstance(each.message, State | Chat | Presence | Frame)
        }
        self.owner.shown += 1
        self.owner.send(self.node, Shown(room.code, room.lease.epoch, self.owner.shown, messages, unchanged))


class RemoteMembers:
    def __init__(self, registry: Registry, services: Services, send: Callable[[str, Update], None]) -> None:
        self.send = send
        self.shown = 0
        self._registry, self._services = registry, services
        self._all: dict[tuple[str, int], _NodeMembers] = {}

    async def serve(self, node: str, request: RoomRequest, waited: float) -> object:
        if isinstance(request, messages.Inspect):
            return _snapshot(await self._registry.room(request.code))
        room = self._registry.loaded.get(request.code)
        if not room or room.closed or room.lease.epoch != request.epoch:
            raise RoomClosed
        group = self._all.get((node, request.epoch))
        match request:
            case messages.Submit():
                asker.set(Asker(node, request.player.id if request.player else None))
                command = MSGPACK.from_client(bytes(request.command), room.game.move_type)
                assert not isinstance(command, Hello | Ping | Look)
                if isinstance(command, Say):
                    return await room.say(request.player, command)
                return await room.submit(request.player, command, waited)
            case Join():
                return self._join(node, room, request)
            case messages.Leave() if group:
                group.remove(request.member)
            case messages.SetWindow() if group and request.member in group.members:
                room.set_window(group.members[request.member], request.look)
            case messages.Resync():
                if not group:
                    return request.members
                group.show_again()
                return [
                    each
                    for each in request.members
                    if group.members.get(each) not in room.presence.attendees()
                ]
            case messages.ListPeople():
                return await room.people()
            case messages.Abandon():
                await room.abandon(even_under_way=request.even_under_way)
                return _snapshot(room)
            case messages.Shut():
                await room.shut()
        return None

    def discard(self, group: _NodeMembers) -> None:
        self._all.pop((group.node, group.room.lease.epoch), None)

    def fell_silent(self, node: str) -> None:
        for group in self._on(node):
            group.room.wait_for(group.players, since=self._services.timings.node_silent)

    def heard_again(self, node: str) -> None:
        for group in self._on(node):
            group.room.stranded.remove(group.players)

    def lost(self, node: str) -> None:
        for group in self._on(node):
            players = set(group.players)
            for number in list(group.members):
                group.remove(number)
            group.room.wait_for(players.difference(each.player for each in group.room.presence.attendees()))

    def _on(self, node: str) -> list[_NodeMembers]:
        return [group for group in self._all.values() if group.node == node]

    def _join(self, node: str, room: LocalRoom, join: Join) -> Welcome:
        room.lease.check()
        if not room.seating.belongs(join.visitor.player):  # that node's copy may be out of date
            access, services = room.seating.access, self._services
            # None means that the password was not set here lately, so that node's check of it still holds.
            right = access.password and services.passwords.matches(
                access.password, join.visitor.password or ""
            )
            access.check(join.visitor, right is not False, services.address_key.value)
        first = [packet.message for packet in room.first_packets(join.visitor.player)]
        self._all.setdefault((node, join.epoch), _NodeMembers(self, node, room)).add(join)
        return Welcome(self.shown, [message for message in first if isinstance(message, State | Chat)])


def _relay_delay(room: LocalRoom) -> float:
    relayed = (each.player for each in room.presence.attendees() if isinstance(each, _RemoteMember))
    return RELAY_DELAY if any(map(room.seating.seat_of, relayed)) else 0.0


def _snapshot(room: LocalRoom) -> Snapshot:
    room.lease.check()
    return Snapshot(
        room.lease.epoch, room.seating, dict(room.absences()), room.public_state(), room.departed()
    )
