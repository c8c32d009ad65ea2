"""Finding servers and their rooms, on this machine and on the LAN."""

import asyncio
import contextlib
import importlib
import ipaddress
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol, Self

import ifaddr

from fragata_client.client import Client
from fragata_client.locales import Translator
from fragata_shared.api import SERVICE, RoomPage
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

#: Seconds: to wait for answers before saying that there are none, between looks, and for one address.
PATIENCE, REFRESH, CONNECT = 3.0, 2.0, 1.0
MOST_SERVERS, MOST_ADDRESSES = 32, 8
#: The causes of a refusal that comes from a room, and so shows that it exists.
AT_THE_DOOR = ("password_needed", "room_locked", "name_needed", "room_shut")


@dataclass(frozen=True)
class Found:
    id: str
    url: str
    #: The machine's name, fit to show. None for this user's own server.
    name: str | None
    page: RoomPage
    #: A member's, if the server needs one.
    token: str | None = field(default=None, repr=False)

    @property
    def server(self) -> str | None:
        """As the terminal's lobby names a server."""
        return None if self.name is None else self.url

    def title(self, t: Translator) -> str:
        return f"{t('lan.here') if self.name is None else self.name} · {self.url}"


class Finder:
    """Inside `async with`, `servers` holds those that answer now. With `lan=False` it sends no mDNS."""

    def __init__(self, *, lan: bool = True, own: Callable[[], str | None] = lambda: None) -> None:
        self.lan = lan
        self._own = own
        self._found: dict[str, Found] = {}
        self._announced: dict[str, asyncio.Task[None]] = {}
        self._own_asked = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._tasks = [asyncio.create_task(self._follow_own())]
        if self.lan:
            self._tasks.append(asyncio.create_task(self._follow_networks()))
        self._patience_ends = asyncio.get_running_loop().time() + (PATIENCE if self.lan else 0)
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [*self._tasks, *self._announced.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    @property
    def servers(self) -> list[Found]:
        """This user's own first, and only once although it is announced too."""
        ordered = sorted(self._found.values(), key=lambda found: (found.name or "", found.url))
        own = {found.id for found in ordered if found.name is None}
        return list({f.url: f for f in ordered if f.name is None or f.id not in own}.values())

    @property
    def settled(self) -> bool:
        """Whether every server has had time to answer."""
        return self._own_asked.is_set() and asyncio.get_running_loop().time() >= self._patience_ends

    async def survey(self) -> list[Found]:
        while not self.settled:
            await asyncio.sleep(0.05)
        return self.servers

    async def holder(self, code: str) -> Found | None:
        """The first server found that has this room, listed or not."""
        await self._own_asked.wait()
        asked = set()
        while True:
            found = next((found for found in self.servers if found.url not in asked), None)
            if found:
                asked.add(found.url)
                if await _has_room(found.url, code):
                    return found
            elif self.settled:
                return None
            else:
                await asyncio.sleep(0.05)

    def advice(self, t: Translator) -> str:
        """Why a friend's server may be missing."""
        return t("lan.none" if self.lan else "lan.off")

    async def _follow_own(self) -> None:
        while True:
            with contextlib.suppress(Refusal):
                if url := self._own():
                    client = await Client.watcher(url)
                    await self._follow_rooms("", client, (await client.server()).id, None)
            self._own_asked.set()
            await asyncio.sleep(REFRESH)

    async def _follow_rooms(self, key: str, client: Client, server_id: str, name: str | None) -> None:
        try:
            while True:
                self._found[key] = Found(server_id, client.url, name, await client.rooms(), client.token)
                if name is None:
                    self._own_asked.set()
                await asyncio.sleep(REFRESH)
        finally:
            self._found.pop(key, None)

    async def _follow_networks(self) -> None:
        """Start again whenever this machine's addresses change, as they do on joining the right Wi-Fi."""
        await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")
        from zeroconf import Error
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        while True:
            # With no network, or none that allows mDNS, nothing is found and `advice` applies.
            with contextlib.suppress(OSError, RuntimeError, Error):
                if addresses := own_addresses():
                    async with (
                        AsyncZeroconf(interfaces=addresses) as mdns,
                        AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[self._heard]),
                    ):
                        while own_addresses() == addresses:
                            await asyncio.sleep(REFRESH)
            for name in list(self._announced):
                self._announced.pop(name).cancel()
            await asyncio.sleep(CONNECT)

    def _heard(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        if state_change.name == "Removed":
            if task := self._announced.pop(name, None):
                task.cancel()
        elif name not in self._announced:
            # Servers that crashed never withdrew, and must not crowd out new ones.
            if len(self._announced) >= MOST_SERVERS:
                silent = next((old for old in self._announced if old not in self._found), None)
                if silent is None:
                    return
                self._announced.pop(silent).cancel()
            self._announced[name] = asyncio.create_task(self._follow_announced(zeroconf, name))

    async def _follow_announced(self, zeroconf: "Zeroconf", name: str) -> None:
        """Asks anew each time: records may come late or apart, and zeroconf says “Added” only once."""
        from zeroconf import Error, IPVersion
        from zeroconf.asyncio import AsyncServiceInfo

        with contextlib.suppress(Error):  # a name that is no service's
            while True:
                service = AsyncServiceInfo(SERVICE, name)
                if await service.async_request(zeroconf, PATIENCE * 1000):
                    hosts = service.parsed_addresses(IPVersion.V4Only)
                    await self._try_hosts(name, hosts, service.port or 0, service.decoded_properties)
                await asyncio.sleep(REFRESH)

    async def _try_hosts(self, name: str, hosts: list[str], port: int, said: dict[str, str | None]) -> None:
        hosts = sorted(filter(_is_outward, hosts), key=lambda host: (host != said.get("best"), host))
        for url in await _reachable(hosts[:MOST_ADDRESSES], port):
            with contextlib.suppress(Refusal):
                client = await Client.watcher(url)  # a members' server is listed only for its members
                # Another machine's bridge address may lead to another server, on this one.
                if (server_id := (await client.server()).id) == said.get("id"):
                    await self._follow_rooms(name, client, server_id, excerpt(said.get("name") or "") or "?")


class Startable(Protocol):
    async def start(self) -> str:
        """The URL of this user's own server, started if need be."""


async def locate(local: Startable, finder: Finder, code: str) -> str | None:
    """The server that has a room: its URL, or None for this user's own, which need not be running."""
    if found := await finder.holder(code):
        return found.server
    with contextlib.suppress(Refusal):
        if await _has_room(await local.start(), code):
            return None
    if finder.lan:
        message = (
            "No server here or on this network has room {room}. Check the code, the host's firewall and "
            "that nobody is on a guest Wi-Fi, or type the room's whole link."
        )
        raise Refusal("not_found", "not_on_lan", message, room=code)
    message = "This machine has no room {room}, and searching the network is off. Type the room's whole link."
    raise Refusal("not_found", "not_here", message, room=code)


async def _has_room(url: str, code: str) -> bool:
    """Or a tournament, whose code looks the same."""
    try:
        async with asyncio.timeout(PATIENCE):
            client = await Client.watcher(url)
            try:
                await client.state(code)
            except Refusal as refusal:
                if refusal.cause != "no_such_room":
                    raise
                await client.tournament(code)
    except Refusal as refusal:
        return refusal.cause in AT_THE_DOOR
    except TimeoutError:
        return False
    return True


async def _reachable(hosts: list[str], port: int) -> Iterator[str]:
    """Tried all at once and without threads, since a bridge's or a VPN's address may never answer."""

    async def knock(host: str) -> str | None:
        try:
            _, writer = await asyncio.wait_for(asyncio.open_connection(host, port), CONNECT)
        except OSError:
            return None
        writer.close()
        return f"http://{host}:{port}"

    return filter(None, await asyncio.gather(*map(knock, hosts)))


def _is_outward(host: str) -> bool:
    address = ipaddress.ip_address(host)
    return not (address.is_loopback or address.is_unspecified)


def own_addresses() -> list[str]:
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return sorted({host for host in found if isinstance(host, str) and _is_outward(host)})
