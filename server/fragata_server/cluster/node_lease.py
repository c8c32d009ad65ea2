"""A node's lease, on which it holds all its rooms. One that has expired is never renewed."""

import os
import secrets
import socket
import time

from fragata_server.cluster.lease_store import LeaseStore
from fragata_server.rooms.clocks import PlayClock, TimeSource
from fragata_server.rooms.failures import RoomClosed, no_such_room, unavailable
from fragata_shared.refusal import Refusal


class Elsewhere(RoomClosed):
    """Another node owns the room. None if one is just taking it."""

    def __init__(self, node: str | None) -> None:
        self.node = node


class NodeLease:
    def __init__(self, store: LeaseStore, clock: TimeSource, seconds: float) -> None:
        self.node = secrets.token_hex(8)
        self.enrolled = False
        self._store, self._seconds = store, seconds
        self._until = 0.0
        self._database_up = self._redis_up = False
        #: The rooms' time runs only while their players could move.
        self.clock = PlayClock(clock, self._cut_off)
        self.now = self.clock.now
        self._released: set[int] = set()

    @property
    def over(self) -> bool:
        return self.enrolled and time.monotonic() >= self._until

    @property
    def ready(self) -> bool:
        return not (self._cut_off() or self.over)

    def check(self) -> None:
        if self.over:
            raise RoomClosed
        if self._cut_off():
            raise unavailable()

    def link(self, up: bool) -> None:
        """Note whether other nodes can reach this one."""
        self._note(self._database_up, up)

    async def renew(self, *, alone: bool) -> bool:
        """A node that cannot be reached lets its lease pass, so that others take its rooms."""
        if not self._redis_up:
            return False
        # Counted from before the request, so it passes here before it does by the database's clock.
        asked, held, first = time.monotonic(), False, not self.enrolled
        try:
            if first:
                name = f"{socket.gethostname()}:{os.getpid()}"
                held = await self._store.enrol(self.node, name, alone, self._seconds, self.now())
            else:
                held = await self._store.renew(self.node, self._seconds, self.now())
        except Refusal:
            self.enrolled = True  # the failed write may have been stored, so this id is not enrolled again
            raise
        else:
            # A late answer does not revive it: meanwhile its sockets have been told that it was over.
            self._until = asked + self._seconds if held and not self.over else 0.0
            self.enrolled = self.enrolled or held
            return held
        finally:
            self._note(held, self._redis_up)

    async def resign(self) -> None:
        self._until = 0.0
        # This stores the clock, so that the next owner resumes the rooms' time exactly.
        await self._store.renew(self.node, self._seconds, self.now())
        await self._store.reap(self.node)

    async def claim(self, code: str) -> "RoomLease":
        self.check()
        now = self.now()
        if (found := await self._store.claim(code, self.node, now)) is None:
            raise no_such_room(code)
        owner, epoch, room_time, inherited = found
        if owner != self.node:
            raise Elsewhere(owner)
        return RoomLease(self, code, epoch, room_time - now, inherited)

    async def offer(self, epoch: int, pool: bytes) -> None:
        await self._store.offer(epoch, pool)

    def release(self, epoch: int) -> None:
        self._released.add(epoch)

    async def store_releases(self) -> None:
        if epochs := set(self._released):
            await self._store.release(epochs, self.now())
            self._released -= epochs

    def _note(self, database_up: bool, redis_up: bool) -> None:
        self.now()  # so that the time until now counts as it was
        self._database_up, self._redis_up = database_up, redis_up

    def _cut_off(self) -> bool:
        return not (self._database_up and self._redis_up)


class RoomLease:
    __slots__ = ("_ahead", "_lease", "code", "epoch", "inherited")
    holds_clock = True

    def __init__(self, lease: NodeLease, code: str, epoch: int, ahead: float, inherited: bool) -> None:
        self.code, self.epoch, self.inherited = code, epoch, inherited
        self._lease, self._ahead = lease, ahead

    def now(self) -> float:
        return self._lease.now() + self._ahead

    def check(self) -> None:
        self._lease.check()

    async def offer(self, pool: bytes) -> None:
        await self._lease.offer(self.epoch, pool)

    def release(self) -> None:
        self._lease.release(self.epoch)
