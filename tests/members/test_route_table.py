"""Every route, as each kind of caller. A new route is closed here until someone lists it as open."""

import re

import pytest

from fragata_server.net.application import application
from tests.support.wire import Peer

CODE, ADMIN, SCRAPER = "open sesame", "admin-token-0123456789", "metrics-token-0123456789"
#: They hold nothing but the client's own files.
PAGES = {
    "/",
    "/admin{slash}",
    "/watch",
    "/r/{code}{slash}",
    "/t/{code}{slash}",
    "/puzzles/{game}",
    "/static/{version}/{name}",
}
HEALTH = {"/healthz", "/readyz"}
SIGNING_IN = {"/api/players", "/api/players/recover"}


def is_the_hosts(path):
    return path in ("/metrics", "/api/server/share") or path.startswith("/api/admin/")


@pytest.fixture
async def club(start_still):
    flags = {"members_code": CODE, "admin_token": ADMIN, "metrics_token": SCRAPER, "rate_limits": "off"}
    async with start_still(**flags) as (server, wire):
        _, ana = await wire.call("POST", "/api/players", json={"name": "Ana", "members_code": CODE})
        wire.member, wire.server = ana["token"], server
        wire.code = await wire.room(wire.member, listed=True)
        body = {"game": "frigates", "system": "arena"}
        wire.tournament = (await wire.call("POST", "/api/tournaments", wire.member, json=body))[1]["code"]
        yield wire


def routes(club):
    """Each one's method, its pattern, and a path that leads to something real."""
    for route in application(club.server.context).router.routes():
        pattern = route.resource.canonical
        real = {
            "code": club.tournament if pattern.startswith(("/t/", "/api/tournaments")) else club.code,
            "game": "frigates",
            "version": club.server.context.pages.version,
            "name": "main.js",
            "which": "rooms",
            "slash": "",
        }
        path = re.sub(r"\{(\w+)\}", lambda part, real=real: real.get(part[1], "1"), pattern)
        if not (route.method == "HEAD" and pattern.endswith("/ws")):
            yield route.method, pattern, path


async def first_message(club, path, token):
    peer = Peer(await club.http.ws_connect(club.url + path))
    await peer.send(type="hello", token=token)
    message = await peer.receive()
    await peer.ws.close()
    return message


@pytest.mark.parametrize("token", [None, "made-up", CODE, SCRAPER])
async def test_a_stranger_and_a_scraper_get_nothing_from_any_route(club, token):
    opened = set()
    for method, pattern, path in routes(club):
        if pattern.endswith("/ws"):
            assert (await first_message(club, path, token)).get("cause") == "members_only", pattern
            continue
        body = {"name": "Eve", "code": "1"} if method not in ("GET", "HEAD") else None
        status, answer = await club.call(method, path, token, json=body)
        assert not re.search(rf"\bAna\b|{club.code}|sesame", str(answer)), pattern
        if status != 401:
            assert status == 200, (method, pattern)
            opened.add(pattern)
    assert opened == PAGES | HEALTH | ({"/metrics"} if token == SCRAPER else set())


async def test_a_member_gets_past_the_door_of_every_route_but_the_hosts(club):
    for method, pattern, path in routes(club):
        if pattern.endswith("/ws"):
            assert (await first_message(club, path, club.member))["type"] != "error", pattern
        elif pattern not in SIGNING_IN:
            status, answer = await club.call(method, path, club.member, json={} if method == "POST" else None)
            assert (status == 401) == is_the_hosts(pattern), (method, pattern, answer)
            assert status < 500 and "sesame" not in str(answer), (method, pattern, answer)


async def test_the_hosts_routes_are_closed_on_an_open_server_too(start_still):
    async with start_still(metrics_token=SCRAPER, rate_limits="off") as (server, wire):
        wire.server, wire.code, wire.tournament = server, "FHJMPQ", "FHJMPQ"
        for token in (None, await wire.player(), SCRAPER):
            for method, pattern, path in routes(wire):
                if is_the_hosts(pattern) and pattern not in SIGNING_IN:
                    wanted = 200 if (token, pattern) == (SCRAPER, "/metrics") else 401
                    assert (await wire.call(method, path, token))[0] == wanted, (method, pattern)


async def test_a_page_does_not_tell_a_stranger_whether_its_room_exists(club):
    for real, made_up in ((f"/r/{club.code}", "/r/FFFFFF"), (f"/t/{club.tournament}", "/t/FFFFFF")):
        assert await club.call("GET", real) == await club.call("GET", made_up)
