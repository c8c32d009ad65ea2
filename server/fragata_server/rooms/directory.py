"""Finding a room, wherever it runs. A server on its own runs them all."""

import contextlib
from collections.abc import Awaitable, Callable, Iterable
from typing import Protocol

from fragata_game.game import AnyGame
from fragata_server.rooms.clocks import PlayClock
from fragata_server.rooms.failures import Uncertain
from fragata_server.rooms.model.access import Visitor
from fragata_server.rooms.model.seat_rules import Absences
from fragata_server.rooms.model.seating import Seating
from fragata_server.rooms.ports import Crowd, Subscriber
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services
from fragata_shared.api import Person, Player
from fragata_shared.messages import Command, Look, Say, State, Status
from fragata_shared.refusal import Refusal

#: Runs an encoded command of `net.node_commands` on this server, and returns its encoded answer.
NodeCommandRunner = Callable[[bytes], Awaitable[bytes]]


class RoomHandle(Protocol):
    """A room on this server or on another node.

    Properties are a snapshot from when the room was opened; await a method for the present value.
    """

    code: str

    @property
    def game(self) -> AnyGame: ...

    @property
    def seating(self) -> Seating: ...

    @property
    def status(self) -> Status: ...

    def absences(self) -> Absences: ...

    def departed(self) -> list[str]:
        """The absent seats whose players have been here, and so are not just still on their way."""

    def public_state(self) -> State: ...

    async def people(self) -> list[Person]: ...

    async def join(self, socket: Subscriber, visitor: Visitor) -> None: ...

    def leave(self, socket: Subscriber) -> None: ...

    async def look(self, socket: Subscriber, look: Look, /) -> None: ...

    @property
    def submit(self) -> Callable[[Player | None, Command], Awaitable[int]]:
        """`Room.submit`."""

    async def say(self, player: Player | None, command: Say) -> int: ...

    async def abandon(self, *, even_under_way: bool) -> None: ...

    async def shut(self) -> None: ...


class Directory(Protocol):
    registry: Registry
    run_node_command: NodeCommandRunner

    @property
    def ready(self) -> bool: ...

    async def start(self) -> None: ...

    async def open(self, typed: str) -> RoomHandle: ...

    async def crowds(self, codes: Iterable[str]) -> dict[str, Crowd]:
        """Of those of these rooms that are in memory."""

    async def waiting(self, pool: bytes | None) -> list[str]:
        """The quick matches in memory that have not begun: of one pool, or of all."""

    async def everywhere(self, command: bytes) -> list[bytes]:
        """Each server's answer, this one's included."""

    async def keep_time(self) -> None:
        """See that every room's deadline will be met, in memory or not."""

    async def drain(self) -> None: ...


class Heartbeat(Protocol):
    async def beat(self, now: float) -> None:
        """Store the clock if a deadline depends on it."""

    async def due(self, now: float) -> list[str]:
        """The rooms whose time to wake has come."""


class _LocalLease:
    """With no other server, a room is held for good and its time is the server's."""

    __slots__ = ("code", "now")
    epoch = 0
    holds_clock = inherited = False

    def __init__(self, code: str, clock: PlayClock) -> None:
        self.code, self.now = code, clock.now

    def check(self) -> None:
        pass

    async def offer(self, pool: bytes) -> None:
        pass

    def release(self) -> None:
        pass


class LocalDirectory:
    ready = True
    run_node_command: NodeCommandRunner

    def __init__(self, games: Iterable[AnyGame], services: Services, heartbeat: Heartbeat) -> None:
        self.registry = Registry(games, services, self._claim)
        self._clock, self._heartbeat = services.play_clock, heartbeat

    async def start(self) -> None:
        pass

    async def open(self, typed: str) -> RoomHandle:
        return await self.registry.room(typed)

    async def crowds(self, codes: Iterable[str]) -> dict[str, Crowd]:
        loaded = self.registry.loaded
        return {code: loaded[code].presence.crowd() for code in codes if code in loaded}

    async def waiting(self, pool: bytes | None) -> list[str]:
        rooms = (
            room for room in self.registry.loaded.values() if room.status == "waiting" and room.seating.pool
        )
        return [room.code for room in rooms if pool in (None, room.seating.pool)]

    async def everywhere(self, command: bytes) -> list[bytes]:
        return [await self.run_node_command(command)]

    async def keep_time(self) -> None:
        await self.registry.correct_countdowns(self._clock.stood_still())
        await self._heartbeat.beat(self._clock.now())
        for room in await self.registry.load_all(await self._heartbeat.due(self._clock.now())):
            room.wake()

    async def drain(self) -> None:
        await self.registry.drain()
        with contextlib.suppress(Refusal, Uncertain):  # at worst the clocks resume a second earlier
            await self._heartbeat.beat(self._clock.now())

    async def _claim(self, code: str) -> _LocalLease:
        return _LocalLease(code, self._clock)
