"""A node's dealings with the others, for as long as one term lasts."""

import asyncio
from collections.abc import Iterable
from weakref import WeakValueDictionary

from fragata_server.cluster.bus import Bus
from fragata_server.cluster.messages import Errand, Glance, Look, News, Request
from fragata_server.cluster.node_lease import Term
from fragata_server.cluster.remote_members import Outposts
from fragata_server.cluster.remote_room import Mirror
from fragata_server.cluster.rpc import Post
from fragata_server.rooms.directory import Runner
from fragata_server.rooms.failures import RoomClosed
from fragata_server.rooms.ports import Close
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services


class Relay:
    def __init__(
        self, term: Term, bus: Bus, registry: Registry, services: Services, run_errand: Runner
    ) -> None:
        self._term, self._registry, self._services, self._run_errand = term, registry, services, run_errand
        self.post = Post(term.node, bus, self)
        self._outposts = Outposts(registry, self.post.send)
        #: Each lasts as long as a socket or a request holds it.
        self.mirrors = WeakValueDictionary[str, Mirror]()

    def owner_of(self, code: str) -> str | None:
        mirror = self.mirrors.get(code)
        return mirror.owner if mirror and mirror.sockets else None

    async def look(self, owner: str, code: str) -> Mirror:
        glance = await self.post.call(owner, Look(code), Glance)
        mirror = self.mirrors.get(code)
        if mirror and mirror.epoch > glance.epoch:
            raise RoomClosed
        if not mirror or mirror.closed or mirror.epoch < glance.epoch:
            if mirror:
                mirror.close(Close.RELOAD)
            game = self._registry.game(glance.state.game)
            mirror = self.mirrors[code] = Mirror(owner, glance, game, self._term, self.post, self._services)
        mirror.glance = glance
        return mirror

    async def ask_all(self, nodes: Iterable[str], errand: bytes) -> list[bytes]:
        """A node that does not answer has lost its lease, and with it its sockets and its rooms."""
        calls = (self.post.call(node, Errand(errand), bytes) for node in nodes if node != self._term.node)
        answers = await asyncio.gather(*calls, return_exceptions=True)
        for answer in answers:
            if isinstance(answer, BaseException) and not isinstance(answer, RoomClosed):
                raise answer
        return [answer for answer in answers if isinstance(answer, bytes)]

    async def close(self, code: Close) -> None:
        for mirror in list(self.mirrors.values()):
            mirror.close(code)
        await self.post.close()

    async def serve(self, sender: str, request: Request) -> object:
        if self._term.over or sender not in self.post.peers:
            raise RoomClosed
        if isinstance(request, Errand):
            return await self._run_errand(request.errand)
        return await self._outposts.serve(sender, request)

    def hear(self, news: News) -> None:
        # A former owner's news carries an epoch that no socket here is following.
        if (mirror := self.mirrors.get(news.code)) and mirror.epoch == news.epoch:
            mirror.hear(news)

    def missed(self, sender: str) -> None:
        for mirror in self._owned_by(sender):
            mirror.mend()

    def lost(self, node: str) -> None:
        self._outposts.lost(node)
        for mirror in self._owned_by(node):
            mirror.close(Close.RELOAD)

    def _owned_by(self, node: str) -> list[Mirror]:
        return [mirror for mirror in self.mirrors.values() if mirror.owner == node]
