"""A room that another node owns, as this node's sockets meet it."""

import contextlib
import itertools
from typing import TypeVar

from msgspec import Raw

from fragata_game.game import AnyGame
from fragata_server.cluster import messages as letters
from fragata_server.cluster.frame_relay import Rerun
from fragata_server.cluster.messages import Dismissed, Glance, News, Welcome
from fragata_server.cluster.node_lease import Term
from fragata_server.cluster.rpc import Post
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.model.seat_rules import Absences
from fragata_server.rooms.model.seating import Table
from fragata_server.rooms.ports import Close, Packet, Subscriber
from fragata_server.rooms.services import Services
from fragata_shared.api import Person, Player
from fragata_shared.codec import MSGPACK
from fragata_shared.messages import Command, Frame, State, Status
from fragata_shared.refusal import Refusal

T = TypeVar("T")

_guest_numbers = itertools.count()


class Mirror:
    def __init__(
        self, owner: str, glance: Glance, game: AnyGame, term: Term, post: Post, services: Services
    ) -> None:
        self.owner, self.glance, self.game = owner, glance, game
        self.code, self.epoch = glance.state.code, glance.epoch
        self.closed = False
        self.sockets: dict[Subscriber, int] = {}
        self._term, self._post, self._services = term, post, services
        self._joining: dict[int, Subscriber] = {}
        #: The last of each type of message, with its number: someone who is joining may not be shown it yet.
        self._latest: dict[type, tuple[int, dict[str, Packet]]] = {}
        self._rerun: Rerun | None = None

    @property
    def table(self) -> Table:
        return self.glance.table

    @property
    def status(self) -> Status:
        return self.glance.state.status

    def absences(self) -> Absences:
        return self.glance.absences

    def public_state(self) -> State:
        return self.glance.state

    async def people(self) -> list[Person]:
        return await self._call(letters.ListPeople(self.code, self.epoch), list[Person])

    async def submit(self, player: Player | None, command: Command) -> int:
        return await self._call(
            letters.Submit(self.code, self.epoch, player, Raw(MSGPACK.encode(command))), int
        )

    async def abandon(self, *, even_under_way: bool) -> None:
        self.glance = await self._call(letters.Abandon(self.code, self.epoch, even_under_way), Glance)

    async def shut(self) -> None:
        await self._call(letters.Shut(self.code, self.epoch), object)

    async def join(self, socket: Subscriber, visitor: Visitor) -> None:
        number, gaps = next(_guest_numbers), self._post.gaps
        self._joining[number] = socket
        try:
            join = letters.Join(
                self.code, self.epoch, number, visitor, socket.who, socket.name, bool(self._rerun)
            )
            welcome = await self._call(join, Welcome)
            if self.closed:
                raise RoomClosed
        except BaseException:
            self._post.start(self._leave(number))
            raise
        finally:
            del self._joining[number]
        first = {type(message): Packet(message) for message in welcome.messages}
        for kind, (shown, packets) in self._latest.items():
            if shown > welcome.number:
                first[kind] = packets.get(socket.player or "") or packets[""]
        for packet in first.values():
            socket.show(packet)
        self.sockets[socket] = number
        if self._rerun:
            self._rerun.wake()
        if self._post.gaps != gaps:  # what was lost may have been for this socket
            self.mend()

    def leave(self, socket: Subscriber) -> None:
        if (number := self.sockets.pop(socket, None)) is not None:
            self._post.start(self._leave(number))
        if not (self.sockets or self._joining):
            self._rerun = None  # its picture would be stale for the next comer

    def hear(self, news: News) -> None:
        if isinstance(news, Dismissed):
            self._dismiss(news)
        elif isinstance(message := news.messages[""], Frame):
            if self.sockets or self._joining:
                self._rerun = self._rerun or Rerun(self.sockets, self._services)
                self._rerun.add(message)
        else:
            packets = {player: Packet(each) for player, each in news.messages.items()}
            self._latest[type(message)], usual = (news.number, packets), packets[""]
            for socket in self.sockets:
                socket.show(packets.get(socket.player or "", usual))

    def mend(self) -> None:
        if self.sockets:
            self._post.start(self._mend())

    def close(self, code: Close, why: Refusal | None = None) -> None:
        self.closed = True
        for socket in self.sockets:
            socket.close(code, why)
        self.sockets.clear()

    def _dismiss(self, news: Dismissed) -> None:
        code, why = Close(news.close), Refusal.from_error(news.why) if news.why else None
        if news.guest is None:
            self.close(code, why)
        for socket, number in (*self.sockets.items(), *((s, n) for n, s in self._joining.items())):
            if number == news.guest:
                socket.close(code, why)

    async def _call(self, request: letters.RoomRequest, shape: type[T]) -> T:
        if self.closed:
            raise RoomClosed
        self._term.check()
        return await self._post.call(self.owner, request, shape)

    async def _leave(self, number: int) -> None:
        if not self.closed:
            with contextlib.suppress(RoomClosed, Refusal):
                await self._post.call(
                    self.owner, letters.Leave(self.code, self.epoch, number), object, patient=True
                )

    async def _mend(self) -> None:
        try:
            mend = letters.Mend(self.code, self.epoch, list(self.sockets.values()))
            gone = set(await self._post.call(self.owner, mend, list[int], patient=True))
        except (RoomClosed, Refusal):
            gone = set(self.sockets.values())
        for socket, number in self.sockets.items():
            if number in gone:  # when it comes back, it is told why
                socket.close(Close.RELOAD)
