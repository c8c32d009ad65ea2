import time

from fragata_server.housekeeping import tidy
from fragata_server.store.upkeep import Upkeep


class Host:
    """Calls the host's routes on the first of these servers, whose date moves only when a test says so."""

    def __init__(self, wire, *servers):
        self.wire, self.servers, self.key = wire, servers, servers[0].context.local_key
        self.time = int(time.time())
        for server in servers:
            server.context.club.now = lambda: self.time

    async def call(self, method, path, key=None, **body):
        return await self.wire.call(method, f"/api/admin/{path}", key or self.key, json=body or None)

    async def __call__(self, method, path, key=None, **body):
        status, answer = await self.call(method, path, key, **body)
        assert status in (200, 201), answer
        return answer

    async def refused(self, method, path, key=None, **body):
        return (await self.call(method, path, key, **body))[1]["cause"]

    async def id_of(self, name):
        return (await self("GET", f"players?name={name}"))["players"][0]["id"]

    async def pages(self, path, key):
        pages, after = [], ""
        while after is not None:
            answer = await self("GET", f"{path}{'&' if '?' in path else '?'}after={after}")
            pages.append(answer[key])
            after = answer["next"]
        return pages

    async def actions(self):
        entries = (await self("GET", "audit"))["entries"]
        return [
            (each["action"], each["name"] or each["target"], each["detail"]) for each in reversed(entries)
        ]

    async def wait(self, seconds):
        self.time += seconds
        for server in self.servers:
            await tidy(server.context, Upkeep(server.db, server.context.settings))
