"""Writing to WebSockets without ever waiting for one."""

import asyncio
import random
import struct
from collections import Counter
from collections.abc import Callable, Collection

from aiohttp import WSMsgType

from fragata_server.net.connections import Connection
from fragata_server.rooms.ports import Clock, Close, Packet
from fragata_server.rooms.slices import in_slices
from fragata_server.timings import Timings
from fragata_shared.codec import Codec
from fragata_shared.frames import as_binary
from fragata_shared.messages import Frame, Message
from fragata_shared.refusal import Refusal

#: With more bytes than this unsent, a socket is behind and skips to the newest state.
BEHIND = 32 * 2**10
#: Answers are never skipped, so a client that asks without reading is cut off here.
MAX_UNSENT = 8 * 2**20
#: More sockets than one person has tabs.
MANY = 20
PING_AFTER = 15.0
CATCH_UP_EVERY = 0.05
CLOSE_TIMEOUT = 1.0


def frame(kind: WSMsgType, payload: bytes) -> bytes:
    first, size = 0x80 | kind, len(payload)
    if size < 126:
        return struct.pack("!BB", first, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", first, 126, size) + payload
    return struct.pack("!BBQ", first, 127, size) + payload


class Socket:
    """Frames go straight to the transport: aiohttp's own `send` frames anew for each socket and waits."""

    __slots__ = (
        "_connection",
        "_corked",
        "_held",
        "_number",
        "_sockets",
        "_transport",
        "_unhandled",
        "address",
        "closing",
        "codec",
        "heard_at",
        "in_room",
        "large_write",
        "name",
        "on_room_moved",
        "player",
    )

    def __init__(self, sockets: "Sockets", connection: Connection, codec: Codec) -> None:
        self.player: str | None = None
        self.name: str | None = None
        self.address = connection.address
        self.codec = codec
        self.heard_at = sockets.clock.now()
        self._sockets, self._connection, self._transport = sockets, connection, connection.transport
        #: The last large message, while it is going out. All its watchers share the one copy.
        self.large_write = b""
        self._unhandled = 0
        self._number = random.getrandbits(48)
        self._held: dict[type, Packet] = {}
        self._corked: bytes | None = None
        self.in_room = self.closing = False
        self.on_room_moved: Callable[[], None] | None = None

    @property
    def who(self) -> str:
        return self.player or f"watcher-{self._number:x}"

    def ready(self) -> bool:
        if self.closing or self._transport.is_closing():
            return False
        if self._held or self._transport.get_write_buffer_size() > BEHIND:
            self._sockets.fell_behind(self)
            return False
        return True

    def show(self, packet: Packet) -> None:
        if not self.ready():
            self._held[type(packet.message)] = packet
            return
        data = packet.encoded.get(self.codec)
        if data is None:
            data = packet.encoded[self.codec] = self._frame(packet.message)
        if len(data) > BEHIND:
            self.write(b"")  # whatever was corked goes first
            self._transport.write(data)
            self.large_write = data
            self._sockets.fell_behind(self)
        elif self._corked is None:
            self._transport.write(data)
        else:
            self._corked += data

    def cork(self) -> None:
        """Keep what is shown for the next answer, so that a command's state and its `ok` are one write."""
        self._corked = b""

    def answer(self, message: Message) -> None:
        self.write(self._frame(message))

    def write(self, data: bytes) -> None:
        corked, self._corked = self._corked, None
        if self.closing or self._transport.is_closing():
            return
        if (unsent := self._transport.get_write_buffer_size()) > BEHIND:
            self._sockets.fell_behind(self)
        if unsent > MAX_UNSENT:
            self.abort()
        else:
            self._transport.write(corked + data if corked else data)

    def count_unsent(self, sharers: int) -> None:
        large, unsent = len(self.large_write), self._transport.get_write_buffer_size()
        self._connection.unsent = large // sharers + max(0, unsent - large) if unsent > BEHIND else 0
        self._connection.count()

    def catch_up(self) -> bool:
        """Send what was held back if there is room now, and say whether there was."""
        if not self._transport.is_closing() and self._transport.get_write_buffer_size() > BEHIND:
            return False
        held, self._held, self.large_write = self._held, {}, b""
        self._connection.moved()
        try:
            for packet in held.values():
                self.show(packet)
        except Exception:  # a game's view cannot be encoded, and other rooms' sockets are waiting their turn
            self.close(Close.RELOAD)
        return True

    def silent_for(self, now: float) -> float:
        """Bytes that have not been handled count too: behind a long command, or part of a slow upload."""
        before, self._unhandled = self._unhandled, self._connection.unhandled
        if 0 < self._unhandled != before:
            self.heard_at = now
        return now - self.heard_at

    def close(self, code: Close, why: Refusal | None = None) -> None:
        """Ask the peer to close. Cutting the link at once could cost it the code, and the reason."""
        if why:
            self.answer(why.to_error())
        if not self.closing:
            self.write(frame(WSMsgType.CLOSE, struct.pack("!H", code)))
            self.closing = True
            asyncio.get_running_loop().call_later(CLOSE_TIMEOUT, self.abort)

    def room_moved(self) -> None:
        if self.on_room_moved:
            self.on_room_moved()

    def hang_up(self) -> None:
        """The peer has closed, or answered our close."""
        self.close(Close.NORMAL)
        self._transport.close()

    def abort(self) -> None:
        # The only thing that frees a socket whose peer does not read.
        self._transport.abort()

    def _frame(self, message: Message) -> bytes:
        if isinstance(message, Frame) and not self.codec.binary:
            return frame(WSMsgType.BINARY, as_binary(message))
        return frame(WSMsgType.BINARY if self.codec.binary else WSMsgType.TEXT, self.codec.encode(message))


class Sockets:
    """Every open socket, looked after together so that none needs a timer of its own."""

    def __init__(self, clock: Clock, timings: Timings) -> None:
        self.clock, self._timings = clock, timings
        self.open: set[Socket] = set()
        self.by_address: dict[str, dict[Socket, None]] = {}
        self._behind_since: dict[Socket, float] = {}
        self._watching = False

    def add(self, socket: Socket) -> None:
        self.open.add(socket)
        self.by_address.setdefault(socket.address, {})[socket] = None

    def remove(self, socket: Socket) -> None:
        self.open.remove(socket)
        del self.by_address[socket.address][socket]
        if not self.by_address[socket.address]:
            del self.by_address[socket.address]

    def count_at(self, address: str) -> int:
        return len(self.by_address.get(address, ()))

    def make_way(self, address: str, why: Refusal, spared: Collection[str | None] = ()) -> bool:
        """Close the newest socket of a player who has most of those of an address, if there is one."""
        sockets = [socket for socket in self.by_address.get(address, ()) if not socket.closing]
        for player, count in Counter(socket.player for socket in sockets).most_common(1):
            if count > max(len(sockets) // 2, MANY) and player not in spared:
                newest = next(socket for socket in reversed(sockets) if socket.player == player)
                newest.close(Close.TRY_LATER, why)
                newest.hang_up()
                return True
        return False

    def fell_behind(self, socket: Socket) -> None:
        self._behind_since.setdefault(socket, self.clock.now())
        if not self._watching:
            self._watching = True
            self.clock.call_later(CATCH_UP_EVERY, self._catch_up)

    def close_those_of(self, player: str, code: Close) -> None:
        for socket in self.open:
            if socket.player == player:
                socket.close(code)

    async def sweep(self) -> None:
        """Ping the quiet sockets and drop the dead ones."""
        now, ping = self.clock.now(), frame(WSMsgType.PING, b"")

        def check(socket: Socket) -> None:
            if (silence := socket.silent_for(now)) > self._timings.socket_dead:
                socket.abort()
            elif silence > PING_AFTER:
                socket.write(ping)

        await in_slices(self.open, check)

    def _catch_up(self) -> None:
        behind, self._behind_since, self._watching = self._behind_since, {}, False
        sharers = Counter(id(socket.large_write) for socket in behind)
        for socket, count in [(socket, sharers[id(socket.large_write)]) for socket in behind]:
            socket.count_unsent(count)
        for socket, since in behind.items():
            if socket.catch_up():
                continue
            if self.clock.now() - since > self._timings.socket_stuck:
                socket.abort()
            else:
                self._behind_since[socket] = since
                self.fell_behind(socket)
