"""One of several equal servers: it keeps its lease, and finds each room here or at its owner."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterable

from fragata_game.game import AnyGame
from fragata_server.cluster.bus import Bus
from fragata_server.cluster.lease_store import LeaseStore
from fragata_server.cluster.node_lease import Elsewhere, NodeLease
from fragata_server.cluster.relay import Relay
from fragata_server.rooms.directory import NodeCommandRunner, RoomHandle
from fragata_server.rooms.failures import RoomClosed, unavailable
from fragata_server.rooms.ports import Close, Crowd, Lease
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services
from fragata_shared.codes import normal_code
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

RENEW_EVERY = 1.0
RETRY_AFTER = 0.1
ADOPTED_A_ROUND = 200

#: Makes a node's bus, which tells the callback whether it is up.
Connect = Callable[[str, Callable[[bool], None]], Bus]


class Node:
    run_node_command: NodeCommandRunner

    def __init__(
        self, games: Iterable[AnyGame], services: Services, store: LeaseStore, connect: Connect | None
    ) -> None:
        self.registry = Registry(games, services, self._claim)
        self._services, self._store, self._connect = services, store, connect
        self._renewing: asyncio.Task[None] | None = None
        self._begin_lease()

    @property
    def ready(self) -> bool:
        return self.lease.ready and not self.registry.draining

    def relayed_sockets(self) -> int:
        return sum(len(room.sockets) for room in self.relay.remote_rooms.values()) if self.relay else 0

    async def start(self) -> None:
        # The server that ran here a moment ago may have died with its lease still running.
        deadline = time.monotonic() + self._services.timings.takeover
        while not await self._renew():
            if time.monotonic() > deadline:
                message = "Another server is using this database: to run several, give each the same --redis."
                raise Refusal("settings", "database_in_use", message)
            await asyncio.sleep(RETRY_AFTER)
        self._renewing = asyncio.create_task(self._keep_renewing())

    async def open(self, typed: str) -> RoomHandle:
        code, deadline = normal_code(typed), time.monotonic() + self._services.timings.takeover
        owner = self.relay and self.relay.owner_of(code)
        while self.ready and time.monotonic() < deadline:
            try:
                return await (self.relay.inspect(owner, code) if owner and self.relay else self._own(code))
            except Elsewhere as elsewhere:
                if (owner := elsewhere.node) and self.relay:
                    continue
            except RoomClosed:
                pass
            except Refusal as refusal:
                if not (owner and refusal.cause == "unavailable"):  # else it is handing the room over
                    raise
            owner = None
            await asyncio.sleep(RETRY_AFTER)
        raise unavailable()

    async def crowds(self, codes: Iterable[str]) -> dict[str, Crowd]:
        return await self._store.crowds(list(codes))

    async def waiting(self, pool: bytes | None) -> list[str]:
        return await self._store.waiting(pool)

    async def everywhere(self, command: bytes) -> list[bytes]:
        lease, relay, answers = self.lease, self.relay, [await self.run_node_command(command)]
        if relay:
            answers += await relay.ask_all(await self._store.nodes(), command)
        lease.check()  # or else it was this node that the others did not hear
        return answers

    async def keep_time(self) -> None:
        await self.registry.correct_countdowns(self.lease.clock.stood_still())
        if self.ready:
            await self._count_crowds()
            await self.lease.store_releases()
            await self.registry.load_all(await self._store.orphans(ADOPTED_A_ROUND))

    async def drain(self) -> None:
        await self.registry.drain()
        if self._renewing:
            self._renewing.cancel()
            await asyncio.wait([self._renewing])
        with contextlib.suppress(Refusal):  # the lease will pass by itself
            await self.lease.resign()
        if self.relay:
            await self.relay.close(Close.RESTART)

    async def _claim(self, code: str) -> Lease:
        return await self.lease.claim(code)

    async def _run_node_command(self, command: bytes) -> bytes:
        return await self.run_node_command(command)  # which is set after the first lease has begun

    async def _own(self, code: str) -> RoomHandle:
        room = await self.registry.room(code)
        room.lease.check()
        return room

    def _begin_lease(self) -> None:
        self.lease = lease = NodeLease(self._store, self._services.play_clock, self._services.timings.lease)
        self.relay: Relay | None = None
        self._counted: dict[int, Crowd] = {}
        if self._connect:
            bus = self._connect(lease.node, lease.link)
            self.relay = Relay(lease, bus, self.registry, self._services, self._run_node_command)
        else:
            lease.link(True)

    async def _keep_renewing(self) -> None:
        was_ready = True
        while True:
            await asyncio.sleep(RENEW_EVERY if was_ready else 2 * RETRY_AFTER)
            try:
                ready = await self._renew()
            except Exception:
                logger.exception("the node's lease could not be kept")
                ready = False
            if ready != was_ready:
                logger.warning("ready" if ready else "not ready: PostgreSQL or Redis is out of reach")
            was_ready = ready

    async def _renew(self) -> bool:
        """Renew the lease, or take a new one, and free dead nodes' rooms. Returns whether it is ready."""
        if self.lease.over:  # other nodes may own these rooms by now
            self.registry.let_go(Close.TRY_LATER)
            if self.relay:
                await self.relay.close(Close.TRY_LATER)
            self._begin_lease()
        with contextlib.suppress(Refusal):
            if await self.lease.renew(alone=self.relay is None):
                # A node that is first heard of while the database answers may be newer than the answer.
                known = set(self.relay.rpc.peers) if self.relay else set()
                living = await self._store.reap()
                if self.relay:
                    self.relay.rpc.forget(known - living)
        return self.lease.ready

    async def _count_crowds(self) -> None:
        counted, rooms = self._counted, self.registry.loaded.values()
        now = {room.lease.epoch: room.presence.crowd() for room in rooms}
        if changed := {epoch: crowd for epoch, crowd in now.items() if crowd != counted.get(epoch)}:
            await self._store.count(changed)
        self._counted = now
