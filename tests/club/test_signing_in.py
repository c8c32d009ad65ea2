import asyncio
import sqlite3

from tests.club.hosting import Host

TOKEN = "the-hosts-own-secret"


async def link(host):
    page, _, secret = (await host("POST", "links"))["url"].partition("#")
    assert page == f"{host.wire.url}/admin" and host.key not in secret
    return secret


async def test_a_link_signs_in_once_on_any_node_and_opens_nothing_else(club):
    host, wire = club
    secret = await link(host)
    assert await host.refused("GET", "now", secret) == "not_admin"
    tries = [each.call("POST", "/api/admin/session", secret) for each in (wire, host.wire) * 3]
    answers = sorted(await asyncio.gather(*tries), key=lambda answer: answer[0])
    assert [status for status, _ in answers] == [201] + [401] * 5
    session = answers[0][1]["token"]
    await wire.get("/api/admin/now", session)
    # Or whoever took a session could keep it for good.
    assert [await host.refused("POST", path, session) for path in ("links", "session")] == ["not_admin"] * 2
    await host("DELETE", "session", session)
    assert (await wire.call("GET", "/api/admin/now", session))[1]["cause"] == "session_over"
    entries = (await host("GET", "audit"))["entries"]
    assert [(each["action"], each["by"]) for each in entries] == [
        ("sign_out", "page"),
        ("sign_in", "link"),
        ("link", "folder"),
    ]


async def test_links_and_sessions_expire_or_are_all_ended_at_once(still):
    host = Host(still[1], still[0])
    secret, session = await link(host), (await host("POST", "session"))["token"]
    host.time += 5 * 60
    assert await host.refused("POST", "session", secret) == "link_spent"
    await host("GET", "now", session)
    host.time += 12 * 3600 - 5 * 60
    assert await host.refused("GET", "now", session) == "session_over"
    secret, session = await link(host), (await host("POST", "session"))["token"]
    await host("DELETE", "session")
    assert await host.refused("POST", "session", secret) == "link_spent"
    assert await host.refused("GET", "now", session) == "session_over"


async def test_the_host_signs_in_to_read_the_warning_when_nothing_can_be_written(still):
    server, wire = still
    host = Host(wire, server)
    server.db._writer.set_authorizer(lambda *_: sqlite3.SQLITE_DENY)
    assert (await wire.call("POST", "/api/players", json={"name": "Ana"}))[0] == 503
    secret = await link(host)
    session, other = [(await host("POST", "session", key))["token"] for key in (secret, None)]
    assert await host.refused("POST", "session", secret) == "link_spent"
    assert "store_failing" in [each["kind"] for each in (await host("GET", "now", session))["warnings"]]
    await host("DELETE", "session", session)
    assert await host.refused("GET", "now", session) == "session_over"
    late = await link(host)
    host.time += 5 * 60
    assert await host.refused("POST", "session", late) == "link_spent"
    await host.call("DELETE", "session")
    assert await host.refused("GET", "now", other) == "session_over"


async def test_a_session_outlasts_a_restart_but_not_a_new_admin_token(start_still):
    async with start_still(admin_token=TOKEN) as (server, wire):
        session = (await Host(wire, server)("POST", "session", TOKEN))["token"]
        assert session.encode() not in b"".join(
            row[0] for row in await server.db.read("SELECT * FROM host_keys")
        )
    for token, status in ((TOKEN, 200), (TOKEN.upper(), 401)):
        async with start_still(admin_token=token) as (_, wire):
            assert (await wire.call("GET", "/api/admin/now", session))[0] == status
