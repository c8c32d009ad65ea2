"""A room that another node owns, as this node's sockets meet it."""

import contextlib
import itertools
from typing import TypeVar

from msgspec import Raw

from fragata_game.game import AnyGame
from fragata_server.cluster import messages
from fragata_server.cluster.frame_relay import FrameRelay
from fragata_server.cluster.messages import Disconnected, Snapshot, Update, Welcome
from fragata_server.cluster.node_lease import NodeLease
from fragata_server.cluster.rpc import Rpc
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.model.seat_rules import Absences
from fragata_server.rooms.model.seating import Seating
from fragata_server.rooms.ports import Close, Packet, Subscriber
from fragata_server.rooms.services import Services
from fragata_shared.api import Person, Player
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Command, Frame, Look, State, Status
from fragata_shared.refusal import Refusal

T = TypeVar("T")

_member_numbers = itertools.count()


class RemoteRoom:
    def __init__(
        self, owner: str, snapshot: Snapshot, game: AnyGame, lease: NodeLease, rpc: Rpc, services: Services
    ) -> None:
        self.owner, self.snapshot, self.game = owner, snapshot, game
        self.code, self.epoch = snapshot.state.code, snapshot.epoch
        self.closed = False
        self.sockets: dict[Subscriber, int] = {}
        self._lease, self._rpc, self._services = lease, rpc, services
        self._joining: dict[int, Subscriber] = {}
        #: For those who are joining, the last of each type of message that came meanwhile, with its number.
        self._missed: dict[Subscriber, dict[type, tuple[int, Packet]]] = {}
        self._frames: FrameRelay | None = None
        #: What each socket that has a window last asked for, and the sockets that take frames.
        self._looks: dict[Subscriber, Look] = {}
        self._framed: set[Subscriber] = set()

    @property
    def seating(self) -> Seating:
        return self.snapshot.seating

    @property
    def status(self) -> Status:
        return self.snapshot.state.status

    def absences(self) -> Absences:
        return self.snapshot.absences

    def departed(self) -> list[str]:
        return self.snapshot.departed

    def public_state(self) -> State:
        return self.snapshot.state

    async def people(self) -> list[Person]:
        return await self._call(messages.ListPeople(self.code, self.epoch), list[Person])

    async def submit(self, player: Player | None, command: Command) -> int:
        return await self._call(
            messages.Submit(self.code, self.epoch, player, Raw(MSGPACK.encode(command))), int
        )

    say = submit

    async def abandon(self, *, even_under_way: bool) -> None:
        self.snapshot = await self._call(messages.Abandon(self.code, self.epoch, even_under_way), Snapshot)

    async def shut(self) -> None:
        await self._call(messages.Shut(self.code, self.epoch), object)

    async def join(self, socket: Subscriber, visitor: Visitor) -> None:
        number, gaps = next(_member_numbers), self._rpc.gaps
        self._joining[number] = socket
        missed = self._missed[socket] = {}
        try:
            join = messages.Join(
                self.code, self.epoch, number, visitor, socket.who, socket.name, bool(self._frames)
            )
            welcome = await self._call(join, Welcome)
            if self.closed:
                raise RoomClosed
        except BaseException:
            self._rpc.start(self._leave(number))
            raise
        finally:
            del self._joining[number], self._missed[socket]
        first = {type(message): Packet(message) for message in welcome.messages}
        for kind, (shown, packet) in missed.items():
            if shown > welcome.number:
                first[kind] = packet
        for packet in first.values():
            socket.show(packet)
        self.sockets[socket] = number
        self._framed.add(socket)
        if self._frames:
            self._frames.wake()
        if self._rpc.gaps != gaps:  # what was lost may have been for this socket
            self.resync()

    async def look(self, socket: Subscriber, look: Look) -> None:
        if socket not in self.sockets or not self.game.streaming:
            return
        if look.window or look.follow:
            self._looks[socket] = look
            self._framed.discard(socket)
        else:
            self._looks.pop(socket, None)
            self._framed.add(socket)
            if self._frames:
                self._frames.wake()
        await self._call(messages.SetWindow(self.code, self.epoch, self.sockets[socket], look), object)

    def leave(self, socket: Subscriber) -> None:
        self._looks.pop(socket, None)
        self._framed.discard(socket)
        if (number := self.sockets.pop(socket, None)) is not None:
            self._rpc.start(self._leave(number))
        if not (self.sockets or self._joining):
            self._frames = None  # its picture would be stale for the next comer

    def receive(self, update: Update) -> None:
        if isinstance(update, Disconnected):
            self._disconnect(update)
        elif isinstance(update, messages.WindowShown):
            packet, members = Packet(update.frame), set(update.members)
            for socket in self._looks:
                if self.sockets.get(socket) in members:
                    socket.show(packet)
        elif isinstance(message := update.messages.get(""), Frame):
            if self.sockets or self._joining:
                self._frames = self._frames or FrameRelay(self._framed, self._services)
                self._frames.add(message)
        else:
            packets = {player: Packet(each) for player, each in update.messages.items()}
            own, usual = dict.fromkeys(update.unchanged) | packets, packets.get("")
            for socket in self.sockets:
                if news := own.get(socket.player or "", usual):
                    socket.show(news)
            for socket, missed in self._missed.items():
                if news := own.get(socket.player or "", usual):
                    missed[type(news.message)] = update.number, news

    def resync(self) -> None:
        if self.sockets:
            self._rpc.start(self._resync())

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.closed = True
        for socket in self.sockets:
            socket.close(code, why)
        self.sockets.clear()

    def owner_left(self) -> None:
        self.closed = True
        for socket in self.sockets:
            socket.room_moved()
        self.sockets.clear()
        self._framed.clear()

    def _disconnect(self, update: Disconnected) -> None:
        code, why = Close(update.close), Refusal.from_error(update.why) if update.why else None
        if code is Close.RESTART:  # the owner is stopping
            self.owner_left()
            return
        if update.member is None:
            self.close(code, why)
        for socket, number in (*self.sockets.items(), *((s, n) for n, s in self._joining.items())):
            if number == update.member:
                socket.close(code, why)

    async def _call(self, request: messages.RoomRequest, shape: type[T]) -> T:
        if self.closed:
            raise RoomClosed
        self._lease.check()
        return await self._rpc.call(self.owner, request, shape)

    async def _leave(self, number: int) -> None:
        if not self.closed:
            with contextlib.suppress(RoomClosed, Refusal):
                await self._rpc.call(
                    self.owner, messages.Leave(self.code, self.epoch, number), object, patient=True
                )

    async def _resync(self) -> None:
        try:
            resync = messages.Resync(self.code, self.epoch, list(self.sockets.values()))
            gone = set(await self._rpc.call(self.owner, resync, list[int], patient=True))
            for socket in list(self._looks):  # a window may have been lost too
                await self.look(socket, self._looks.get(socket, Look()))
        except (RoomClosed, Refusal):
            gone = set(self.sockets.values())
        for socket, number in self.sockets.items():
            if number in gone:  # when it comes back, it is told why
                socket.close(Close.RELOAD)
