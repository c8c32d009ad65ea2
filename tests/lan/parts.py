"""What the two machines of `network.py` do. Each part prints what the test should check."""

import asyncio
import socket
import sys

from fragata.play.embedded import Embedded
from fragata_client import Client
from fragata_client.discovery import Finder, locate
from fragata_server.configuration import load_settings
from tests.support.captain import fight
from tests.support.servers import eventually
from tests.support.wire import IRONCLAD, RAIDER


async def duel(client, code, build):
    async with client.join(code) as room:
        await room.sit()
        print((await fight(room, build)).result.reason)


async def host():
    client = await Client.login("http://localhost:8715", "Ana")
    link = await client.create_room("frigates", listed=True)
    print(link.url)
    await duel(client, link.code, RAIDER)


async def guest(code):
    local = Embedded(load_settings({}))
    async with local.finder() as finder:
        url = await locate(local, finder, code)
    print(url)
    await duel(await Client.login(url, "Ben"), code, IRONCLAD)


async def browse(link):
    from playwright.async_api import expect

    from tests.support.browser import button, visitors

    async with visitors() as visit:
        page = await visit(link)
        print("secure" if await page.evaluate("isSecureContext") else "insecure")
        await button(page, "Copy link").click()
        name = page.get_by_label("Your name")
        await name.fill("")
        await name.evaluate("input => input.removeAttribute('maxlength')")
        await name.press("Control+V")
        print(await name.input_value())
        await name.fill("Ben")
        await button(page, "Take the seat").click()
        await expect(button(page, "Launch the ship")).to_be_visible()


async def share():
    """The terminal client's own server: started, then shared, then stopped, a line of input apart."""
    local = Embedded(load_settings({}))
    print(await local.start())
    await asyncio.to_thread(input)
    print(await local.share())
    await asyncio.to_thread(input)
    local.stop()


async def squat():
    """Another program that keeps the mDNS port to itself."""
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("", 5353))
        print("taken")
        await asyncio.Event().wait()


async def follow():
    """The servers found, and again whenever they change."""
    async with Finder() as finder:
        await finder.survey()
        while True:
            urls = [found.url for found in finder.servers]
            print(*urls)
            await eventually(lambda urls=urls: [found.url for found in finder.servers] != urls, 60)


async def listen():
    """Announcements as any mDNS browser hears them, with no check that the server answers."""
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

    def heard(state_change, **_):
        if state_change.name != "Updated":
            print(state_change.name)

    async with (
        AsyncZeroconf() as mdns,
        AsyncServiceBrowser(mdns.zeroconf, "_fragata._tcp.local.", handlers=[heard]),
    ):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]](*sys.argv[2:]))
