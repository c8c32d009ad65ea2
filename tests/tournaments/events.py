"""A tournament, as its owner and entrants reach it over the wire."""

import asyncio

from tests.support.servers import eventually
from tests.support.wire import Peer


class Event:
    def __init__(self, wire, code, owner):
        self.wire, self.code, self.owner, self.tokens = wire, code, owner, {}
        self.path = f"/api/tournaments/{code}"

    @classmethod
    async def create(cls, wire, system, names=(), game="noughts", **asked):
        owner = await wire.player("Profe")
        body = {"game": game, "system": system, **asked}
        status, link = await wire.call("POST", "/api/tournaments", owner, json=body)
        assert status == 201, link
        event = cls(wire, link["code"], owner)
        for name in names:
            await event.enter(name)
        return event

    async def do(self, method, path, token):
        status, answer = await self.wire.call(method, self.path + path, token)
        assert status == 200, answer
        return answer

    async def enter(self, name):
        self.tokens[name] = self.tokens.get(name) or await self.wire.player(name)
        return await self.do("POST", "/players", self.tokens[name])

    async def start(self):
        return await self.do("POST", "/start", self.owner)

    async def seen(self, name=None):
        return await self.wire.get(self.path, self.tokens.get(name))

    async def until(self, wanted, name=None):
        async with asyncio.timeout(30):
            while not wanted(seen := await self.seen(name)):
                await asyncio.sleep(0.05)
        return seen

    async def points(self):
        return {each["name"]: each["points"] for each in (await self.seen())["standings"]}

    async def room_of(self, name):
        return await self.wire.join((await self.seen(name))["your_game"], self.tokens[name])

    async def follow(self, name=None):
        peer = Peer(await self.wire.http.ws_connect(f"{self.wire.url}{self.path}/ws"))
        await peer.send(type="hello", token=self.tokens.get(name))
        return peer


async def pass_time(server, seconds=0.0):
    """Moves the clock, lets the rooms act, and takes a step of every tournament."""
    context = server.context
    server.services.clock.advance(seconds)
    await eventually(lambda: not any(room._tasks.busy for room in context.registry.loaded.values()))
    for _ in range(2):  # one may have begun before the rooms had acted
        await asyncio.gather(*await context.tournaments.director.keep_time())
    await context.tournaments.broadcast.refresh_all()
