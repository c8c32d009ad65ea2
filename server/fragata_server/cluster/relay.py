"""Joins a node to the others for one lease: it serves their sockets in its rooms, and its own in theirs."""

import asyncio
from collections.abc import Iterable
from weakref import WeakValueDictionary

from fragata_server.cluster.bus import Bus
from fragata_server.cluster.messages import Inspect, NodeCommand, Request, Snapshot, Update
from fragata_server.cluster.node_lease import NodeLease
from fragata_server.cluster.remote_members import RemoteMembers
from fragata_server.cluster.remote_room import RemoteRoom
from fragata_server.cluster.rpc import Rpc
from fragata_server.rooms.directory import NodeCommandRunner
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.ports import Close
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services


class Relay:
    def __init__(
        self,
        lease: NodeLease,
        bus: Bus,
        registry: Registry,
        services: Services,
        run_node_command: NodeCommandRunner,
    ) -> None:
        self._lease, self._registry, self._services = lease, registry, services
        self._run_node_command = run_node_command
        self.rpc = Rpc(lease.node, bus, self, services.timings)
        self._remote_members = RemoteMembers(registry, services, self.rpc.send)
        #: Each lasts as long as a socket or a request holds it.
        self.remote_rooms = WeakValueDictionary[str, RemoteRoom]()

    @property
    def ready(self) -> bool:
        return self._lease.ready

    def owner_of(self, code: str) -> str | None:
        room = self.remote_rooms.get(code)
        return room.owner if room and room.sockets else None

    async def inspect(self, owner: str, code: str) -> RemoteRoom:
        snapshot = await self.rpc.call(owner, Inspect(code), Snapshot)
        room = self.remote_rooms.get(code)
        if room and room.epoch > snapshot.epoch:
            raise RoomClosed
        if not room or room.closed or room.epoch < snapshot.epoch:
            if room:
                room.owner_left()
            game = self._registry.game_of(snapshot.state.game)
            room = self.remote_rooms[code] = RemoteRoom(
                owner, snapshot, game, self._lease, self.rpc, self._services
            )
        room.snapshot = snapshot
        return room

    async def ask_all(self, nodes: Iterable[str], command: bytes) -> list[bytes]:
        """A node that does not answer has lost its lease, and with it its sockets and its rooms."""
        calls = (
            self.rpc.call(node, NodeCommand(command), bytes) for node in nodes if node != self._lease.node
        )
        answers = await asyncio.gather(*calls, return_exceptions=True)
        for answer in answers:
            if isinstance(answer, BaseException) and not isinstance(answer, RoomClosed):
                raise answer
        return [answer for answer in answers if isinstance(answer, bytes)]

    async def close(self, code: Close) -> None:
        for room in list(self.remote_rooms.values()):
            room.close(code)
        await self.rpc.close()

    async def serve(self, sender: str, request: Request, waited: float) -> object:
        if self._lease.over or sender not in self.rpc.peers:
            raise RoomClosed
        if isinstance(request, NodeCommand):
            return await self._run_node_command(request.command)
        return await self._remote_members.serve(sender, request, waited)

    def receive(self, update: Update) -> None:
        # A former owner's update carries an epoch that no socket here is following.
        if (room := self.remote_rooms.get(update.code)) and room.epoch == update.epoch:
            room.receive(update)

    def missed(self, sender: str) -> None:
        for room in self._owned_by(sender):
            room.resync()

    def fell_silent(self, node: str) -> None:
        self._remote_members.fell_silent(node)

    def heard_again(self, node: str) -> None:
        self._remote_members.heard_again(node)

    def lost(self, node: str) -> None:
        self._remote_members.lost(node)
        for room in self._owned_by(node):
            room.owner_left()

    def _owned_by(self, node: str) -> list[RemoteRoom]:
        return [room for room in self.remote_rooms.values() if room.owner == node]
