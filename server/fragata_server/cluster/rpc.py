"""Calls between nodes over a bus that loses messages: requests are repeated, and lost updates noticed."""

import asyncio
import logging
import math
import time
from collections import defaultdict
from collections.abc import Coroutine, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeVar

from msgspec import Raw

from fragata_server.cluster.bus import ECHO, Bus
from fragata_server.cluster.messages import Answer, Ask, Batch, Message, Request, Update
from fragata_server.rooms.failures import RoomClosed, Uncertain, internal
from fragata_server.timings import Timings
from fragata_shared.codec import MSGPACK
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

#: For a node that lives and does not answer. The request to a dead one ends when its lease does.
PATIENCE = 30.0


class Recipient(Protocol):
    @property
    def ready(self) -> bool: ...

    async def serve(self, sender: str, request: Request, waited: float) -> object: ...

    def receive(self, update: Update) -> None: ...

    def missed(self, sender: str) -> None:
        """Some updates from that node were lost."""

    def fell_silent(self, node: str) -> None: ...

    def heard_again(self, node: str) -> None: ...

    def lost(self, node: str) -> None: ...


class _Asked(NamedTuple):
    ask: Ask
    at: float
    patience: float
    answer: asyncio.Future[Answer]


@dataclass
class _Peer:
    sent: int = 0
    received: int = 0
    asks: int = 0
    waiting: dict[int, _Asked] = field(default_factory=dict)
    #: Answers, None until ready. A request is never done twice, or a refused move might then apply.
    served: dict[int, Answer | None] = field(default_factory=dict)
    #: It waits for no answer to a request below this number, so those answers can be forgotten.
    settled: int = 0
    #: Added up in ticks, so that a stall of this node is not taken for the other's.
    silence: float = 0.0


class Rpc:
    def __init__(self, node: str, bus: Bus, recipient: Recipient, timings: Timings) -> None:
        self.gaps = 0
        self._node, self._bus, self._recipient = node, bus, recipient
        self._timings = timings
        self.peers = defaultdict[str, _Peer](_Peer)
        self._outbox = defaultdict[str, list[Any]](list)
        self._due = asyncio.Event()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._sending = asyncio.create_task(self._send_all())
        self.start(bus.listen(self._receive))
        self.start(self._tick())

    def start(self, work: Coroutine[None, None, None]) -> None:
        """Run it until it ends, or until `close`."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def send(self, node: str, message: Message) -> None:
        if node in self.peers:
            # Encoded now, so that a game's view that cannot be fails in its own room, and not a whole batch.
            self._outbox[node].append(Raw(MSGPACK.encode(message)))
            self._due.set()

    async def call(self, node: str, request: Request, shape: type[T], *, patient: bool = False) -> T:
        """Raises the node's `Refusal`, or `RoomClosed` if nobody can say what became of the request."""
        if self._closed:
            raise RoomClosed
        peer, done = self.peers[node], asyncio.get_running_loop().create_future()
        ask, peer.asks = Ask(peer.asks, request), peer.asks + 1
        peer.waiting[ask.number] = _Asked(ask, time.monotonic(), math.inf if patient else PATIENCE, done)
        self.send(node, ask)
        try:
            answer: Answer = await done
        finally:
            del peer.waiting[ask.number]
        if answer.closed:
            raise RoomClosed
        if answer.error:
            raise Refusal.from_error(answer.error)
        return MSGPACK.decode(bytes(answer.value), shape)

    def forget(self, nodes: Iterable[str]) -> None:
        for node in nodes:
            if peer := self.peers.pop(node, None):
                self._outbox.pop(node, None)
                for asked in peer.waiting.values():
                    _settle(asked, Answer(asked.ask.number, closed=True))
                self._recipient.lost(node)

    async def close(self) -> None:
        """Send what is left, and tell the others not to wait for more."""
        self._closed = True
        farewell = self._pack(self.peers, last=True)
        self.forget(list(self.peers))
        self._due.set()
        await asyncio.wait([self._sending])
        await self._bus.publish(farewell)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._bus.close()

    def _pack(self, nodes: Iterable[str], last: bool = False) -> list[tuple[str, bytes]]:
        packed = []
        for node in list(nodes):
            messages = self._outbox.pop(node, [])
            if node == self._node:
                packed.append((node, ECHO))
            elif peer := self.peers.get(node):
                peer.sent += 1
                settled = next(iter(peer.waiting), peer.asks)
                batch = Batch(self._node, peer.sent, settled, messages, last, self._recipient.ready)
                packed.append((node, MSGPACK.encode(batch)))
        return packed

    async def _send_all(self) -> None:
        # Whatever queued up during one round trip shares the next.
        while not self._closed:
            await self._due.wait()
            self._due.clear()
            try:
                await self._bus.publish(self._pack(self._outbox))
            except Exception:  # as good as lost
                logger.exception("a message to another node cannot be sent")

    async def _tick(self) -> None:
        tick = self._timings.rpc_tick
        while True:
            await asyncio.sleep(tick)
            now = time.monotonic()
            self._outbox.setdefault(self._node, [])
            for node, peer in self.peers.items():
                messages = self._outbox[node]
                for asked in peer.waiting.values():
                    if now - asked.at > asked.patience:
                        _settle(asked, Answer(asked.ask.number, closed=True))
                    elif now - asked.at > tick:
                        messages.append(Ask(asked.ask.number, asked.ask.request, now - asked.at))
                before, peer.silence = peer.silence, peer.silence + tick
                if before < self._timings.node_silent <= peer.silence:
                    self._recipient.fell_silent(node)
            self._due.set()

    def _receive(self, data: bytes) -> None:
        try:
            if not self._closed:
                self._open(MSGPACK.decode(data, Batch))
        except Exception:  # as good as lost
            logger.exception("a message from another node cannot be read")

    def _open(self, batch: Batch) -> None:
        sender, peer = batch.sender, self.peers[batch.sender]
        if batch.number <= peer.received:
            return
        if batch.number != peer.received + 1:
            self.gaps += 1
            self._recipient.missed(sender)
        if batch.ready:
            silence, peer.silence = peer.silence, 0.0
            if silence >= self._timings.node_silent:
                self._recipient.heard_again(sender)
        if batch.settled > peer.settled:
            peer.settled = batch.settled
            peer.served = {number: answer for number, answer in peer.served.items() if number >= peer.settled}
        for message in batch.messages:
            if isinstance(message, Answer):
                if asked := peer.waiting.get(message.number):
                    _settle(asked, message)
            elif not isinstance(message, Ask):
                self._recipient.receive(message)
            elif answer := peer.served.get(message.number):
                self.send(sender, answer)
            elif message.number >= peer.settled and message.number not in peer.served:
                peer.served[message.number] = None
                self.start(self._serve(sender, peer, message))
        peer.received = batch.number
        if batch.last:
            self.forget([sender])

    async def _serve(self, sender: str, peer: _Peer, ask: Ask) -> None:
        answer = Answer(ask.number)
        try:
            answer.value = Raw(MSGPACK.encode(await self._recipient.serve(sender, ask.request, ask.waited)))
        except Refusal as refusal:
            answer.error = refusal.to_error()
        except (RoomClosed, Uncertain):
            answer.closed = True
        except Exception:
            logger.exception("another node's request failed")
            answer.error = internal().to_error()
        if ask.number in peer.served:
            peer.served[ask.number] = answer
            self.send(sender, answer)


def _settle(asked: _Asked, answer: Answer) -> None:
    if not asked.answer.done():
        asked.answer.set_result(answer)
