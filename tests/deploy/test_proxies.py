import asyncio
import contextlib
import json
import re
import socket
from urllib.parse import urljoin

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from fragata_client import Client
from fragata_client.browser import web_files
from fragata_server.app import serving
from tests.deploy.proxies import ADMIN_TOKEN, VARIANTS, balancer, behind, make_certificate
from tests.support.captain import fight
from tests.support.engines import hold_port, program
from tests.support.servers import local_settings
from tests.support.wire import IRONCLAD, RAIDER, Peer, Wire


@pytest.fixture
def trust(tmp_path, monkeypatch):
    context = make_certificate(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    return context


@contextlib.asynccontextmanager
async def visitor(front, trust, address="127.0.0.1", headers=None):
    """Like a browser on the site's own page, at that address."""
    wire, connector = Wire(front.url), aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0))
    headers = {"Origin": front.origin} | (headers or {})
    async with aiohttp.ClientSession(connector=connector, headers=headers) as wire.http:
        yield wire


async def check_duel(front):
    ana, ben = await Client.login(front.url, "Ana"), await Client.login(front.url, "Ben")
    link = await ana.create_room("frigates")
    assert link.url == f"{front.url}/r/{link.code}"
    async with ana.join(link.code) as west, ben.join(link.code) as east:
        await west.sit()
        await east.sit()
        first, second = await asyncio.gather(fight(west, RAIDER), fight(east, IRONCLAD))
    assert first.result == second.result
    assert first.result.reason == "sunk"
    return link.url


async def check_pages(front, wire, room_url):
    for address in (front.url, room_url):
        async with wire.http.get(address) as page:
            assert "max-age" in page.headers["Strict-Transport-Security"]
            script = urljoin(str(page.url), re.search(r'src="([^"]+\.js)"', await page.text())[1])
        async with wire.http.get(script) as answer:
            assert (answer.status, answer.content_type) == (200, "text/javascript")
    if front.plain_port:
        async with wire.http.get(f"http://127.0.0.1:{front.plain_port}/r/X", allow_redirects=False) as answer:
            assert answer.headers["Location"] == f"{front.origin}/r/X"


async def check_largest_body(wire):
    body = json.dumps({"game": "frigates"}).encode().ljust(4096 * 1024)
    token = await wire.player()
    assert (await wire.call("POST", "/api/rooms", token, data=aiohttp.BytesPayload(body)))[0] == 201


async def check_only_the_token_makes_a_host(wire):
    for path in ("/metrics", "/api/admin/rooms"):
        for token in (None, await wire.player()):
            assert (await wire.call("GET", path, token))[0] == 401
    assert "fragata_sockets" in await wire.get("/metrics", ADMIN_TOKEN)


async def check_forwarded_addresses(front, trust, host):
    async with visitor(front, trust, "127.0.0.7", {"X-Forwarded-For": "127.0.0.9"}) as guest:
        code = await guest.room(await guest.player())
        await guest.join(code)
        rooms = {room["code"]: room for room in (await host.get("/api/admin/rooms", ADMIN_TOKEN))["rooms"]}
        assert [person["address"] for person in rooms[code]["people"]] == ["127.0.0.7"]
        await host.call("POST", "/api/admin/bans", ADMIN_TOKEN, json={"who": "127.0.0.7"})
        assert [(await each.call("GET", "/api/rooms"))[0] for each in (guest, host)] == [403, 200]


@pytest.mark.filterwarnings("ignore:Sending a large body")
@pytest.mark.parametrize(("proxy", "place"), VARIANTS)
async def test_a_proxy_carries_a_duel_and_pages_and_keeps_the_servers_guards(proxy, place, trust, tmp_path):
    async with behind(proxy, place, tmp_path) as front, visitor(front, trust) as wire:
        await check_pages(front, wire, await check_duel(front))
        await check_largest_body(wire)
        await check_only_the_token_makes_a_host(wire)
        await check_forwarded_addresses(front, trust, wire)


@pytest.mark.filterwarnings("ignore:Sending a large body")
async def test_the_balancer_passes_over_a_dead_node_and_keeps_the_servers_guards(trust, tmp_path):
    with contextlib.ExitStack() as stack:
        dead, port = hold_port(stack), hold_port(stack)
        async with balancer([port, dead, port], tmp_path) as front, visitor(front, trust) as wire:
            own = {"trusted_proxies": "127.0.0.1", "admin_token": ADMIN_TOKEN, "public_url": front.url}
            async with serving(local_settings(port=port, **own), web_files()):
                await check_pages(front, wire, await check_duel(front))
                await check_largest_body(wire)
                await check_only_the_token_makes_a_host(wire)
                await check_forwarded_addresses(front, trust, wire)


async def not_ready(request):
    return web.Response(status=503, text=f"{request.method} {request.path} {await request.text()}")


async def test_the_balancer_sends_no_post_or_socket_to_a_frozen_or_unready_node(server, trust, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as frozen:  # the system accepts, and nobody answers
        async with RawTestServer(not_ready) as unready:
            ports = [frozen.getsockname()[1], unready.port, server.context.listener.port]
            async with balancer(ports, tmp_path) as front, visitor(front, trust) as wire:
                tokens = await asyncio.gather(*(wire.player() for _ in ports))
                code = await wire.room(tokens[0])
                peers = await asyncio.gather(*(wire.join(code) for _ in ports))
    assert [peer.state["code"] for peer in peers] == [code] * 3


async def test_with_no_node_ready_the_balancer_lets_one_answer_for_itself(trust, tmp_path):
    async with (
        RawTestServer(not_ready) as unready,
        balancer([unready.port] * 3, tmp_path) as front,
        visitor(front, trust) as wire,
    ):
        assert await wire.call("POST", "/api/players", data="Ana") == (503, "POST /api/players Ana")


async def test_a_socket_idle_past_the_heartbeat_plays_on_through_every_proxy(trust, tmp_path):
    async def idle(proxy, place):
        # With no public_url, the page's origin passes only if Host arrives with its port.
        async with behind(proxy, place, tmp_path, public_url=False) as front, visitor(front, trust) as wire:
            token = await wire.player()
            path = f"/api/rooms/{await wire.room(token)}/ws"
            peer = Peer(await wire.http.ws_connect(front.url + path, autoping=False))
            await peer.send(type="hello", token=token)
            await peer.next("state")
            while (message := await peer.ws.receive(60)).type is aiohttp.WSMsgType.TEXT:
                pass
            assert message.type is aiohttp.WSMsgType.PING
            await peer.ws.pong(message.data)
            return (await peer.do("sit"))["you"]

    for proxy, _ in VARIANTS:
        program(proxy, proxy)
    async with asyncio.TaskGroup() as group:  # all at once, so that the wait is paid once
        seats = [group.create_task(idle(*variant)) for variant in VARIANTS]
    assert [seat.result() for seat in seats] == ["west"] * len(VARIANTS)
