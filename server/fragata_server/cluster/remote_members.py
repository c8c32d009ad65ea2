"""The owner's side of the relay: another node's sockets are members of a room, and share one screen."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from fragata_server.cluster import messages as letters
from fragata_server.cluster.messages import Dismissed, Glance, Join, News, RoomRequest, Shown, Welcome
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.ports import Close, Packet
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.room import Room
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Chat, Frame, Hello, Ping, Presence, State
from fragata_shared.refusal import Refusal


@dataclass(eq=False, slots=True)
class _Guest:
    player: str | None
    name: str | None
    address: str
    who: str
    number: int
    outpost: "_Outpost"

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.outpost.dismiss(code, why, self.number)


@dataclass(eq=False, slots=True)
class _Screen:
    """Apart from its outpost, because a new screen is what gets a whole frame."""

    outpost: "_Outpost"
    player: str | None = None

    def show(self, packet: Packet) -> None:
        self.outpost.show(packet)

    def ready(self) -> bool:
        return True

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.outpost.dismiss(code, why)


@dataclass(eq=False)
class _Outpost:
    """One node's people in one room."""

    outposts: "Outposts"
    node: str
    room: Room
    guests: dict[int, _Guest] = field(default_factory=dict)
    players: Counter[str | None] = field(default_factory=Counter)
    screen: _Screen | None = None

    def add(self, join: Join) -> None:
        player, address, _ = join.visitor
        guest = self.guests[join.guest] = _Guest(player, join.name, address, join.who, join.guest, self)
        self.players[player] += 1
        if not (self.screen and join.has_picture):
            self._set_screen(_Screen(self))
        self.room.admit(guest)

    def remove(self, number: int) -> None:
        if guest := self.guests.pop(number, None):
            self.players[guest.player] -= 1
            if not self.players[guest.player]:
                del self.players[guest.player]
            self.room.see_off(guest)
        if not self.guests:
            self._set_screen(None)
            self.outposts.discard(self)

    def show_again(self) -> None:
        self._set_screen(_Screen(self))
        for packet in (*self.room.first_packets(None), Packet(self.room.audience.presence())):
            self.show(packet)
        self.room.project()

    def dismiss(self, code: Close, why: Refusal | None = None, guest: int | None = None) -> None:
        room = self.room
        self.outposts.send(
            self.node, Dismissed(room.code, room.lease.epoch, code, why.to_error() if why else None, guest)
        )
        if guest is None:
            self.outposts.discard(self)

    def _set_screen(self, screen: _Screen | None) -> None:
        screens = self.room.audience.screens
        if self.screen:
            screens.pop(self.screen, None)
        if screen:
            screens[screen] = None
        self.screen = screen

    def show(self, packet: Packet) -> None:
        room, packets = self.room, {"": packet}
        if isinstance(packet.message, State | Chat):  # a seat's secrets go only to a node where its player is
            source = room.audience if isinstance(packet.message, State) else room.chat
            packets |= {who: source.packet_for(who) for who in room.audience.insiders if who in self.players}
        messages = {
            who: each.message
            for who, each in packets.items()
            if isinstance(each.message, State | Chat | Presence | Frame)
        }
        self.outposts.shown += 1
        self.outposts.send(self.node, Shown(room.code, room.lease.epoch, self.outposts.shown, messages))


class Outposts:
    def __init__(self, registry: Registry, send: Callable[[str, News], None]) -> None:
        self.send = send
        self.shown = 0
        self._registry = registry
        self._all: dict[tuple[str, int], _Outpost] = {}

    async def serve(self, node: str, request: RoomRequest) -> object:
        if isinstance(request, letters.Look):
            return _glance(await self._registry.room(request.code))
        room = self._registry.loaded.get(request.code)
        if not room or room.closed or room.lease.epoch != request.epoch:
            raise RoomClosed
        outpost = self._all.get((node, request.epoch))
        match request:
            case letters.Submit():
                command = MSGPACK.from_client(bytes(request.command), room.game.move_type)
                assert not isinstance(command, Hello | Ping)
                return await room.submit(request.player, command)
            case Join():
                return self._join(node, room, request)
            case letters.Leave() if outpost:
                outpost.remove(request.guest)
            case letters.Mend():
                if not outpost:
                    return request.guests
                outpost.show_again()
                return [
                    each for each in request.guests if outpost.guests.get(each) not in room.audience.members
                ]
            case letters.ListPeople():
                return await room.people()
            case letters.Abandon():
                await room.abandon(even_under_way=request.even_under_way)
                return _glance(room)
            case letters.Shut():
                await room.shut()
        return None

    def discard(self, outpost: _Outpost) -> None:
        self._all.pop((outpost.node, outpost.room.lease.epoch), None)

    def lost(self, node: str) -> None:
        for outpost in [each for each in self._all.values() if each.node == node]:
            for number in list(outpost.guests):
                outpost.remove(number)

    def _join(self, node: str, room: Room, join: Join) -> Welcome:
        room.lease.check()
        if not room.table.belongs(join.visitor.player):  # the door may have changed since that node looked
            room.table.door.check(join.visitor)
        first = [packet.message for packet in room.first_packets(join.visitor.player)]
        self._all.setdefault((node, join.epoch), _Outpost(self, node, room)).add(join)
        return Welcome(self.shown, [message for message in first if isinstance(message, State | Chat)])


def _glance(room: Room) -> Glance:
    room.lease.check()
    return Glance(room.lease.epoch, room.table, dict(room.absences()), room.public_state())
