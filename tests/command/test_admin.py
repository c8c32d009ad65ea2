import asyncio
import json
import socket
import sys

import pytest
from msgspec.structs import replace

from fragata.admin.client import Admin
from fragata.main import main
from fragata_client import Client
from fragata_server.store.sqlite.folder import DataFolder
from fragata_shared.admin import LiveRoom, LiveRooms, Visit
from fragata_shared.refusal import Refusal
from tests.support.forked import fragata
from tests.support.servers import local_settings

TOKEN = "the-hosts-own-secret"


@pytest.fixture
def admin(monkeypatch, capsys):
    """Runs the command in a thread, and returns what it printed: the answer, or else its one sentence."""

    def run(*args, fails=False):
        monkeypatch.setattr(sys, "argv", ["fragata", "admin", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert bool(ended.value.code) == fails, err
        assert not fails or (out, err.count("\n")) == ("", 1)
        return err if fails else out

    return lambda *args, **options: asyncio.to_thread(run, *args, **options)


async def test_the_host_lists_warns_and_closes_a_room_with_no_token(wire, admin):
    assert await admin("rooms") == "No room is in use.\n"
    code, west, _ = await wire.seated()
    await wire.join(code)
    ana = (await wire.get("/api/me", west.token))["id"]
    title, *people = (await admin("rooms")).splitlines()
    assert title == f"{code}  Frigates · playing · unlisted · owner {ana}"
    assert f"  {ana}  127.0.0.1  West  Ana" in people
    (room,) = json.loads((await asyncio.to_thread(fragata, "admin", "rooms", "--json")).stdout)["rooms"]
    assert {person["name"] for person in room["people"]} == {"Ana", "Ben", None}

    assert "reached: 3" in await admin("notice", "Back in a minute")
    assert (await west.next("notice"))["text"] == "Back in a minute"
    assert code in await admin("close", f"{wire.url}/r/{code.lower()}")
    assert await wire.turned_away(code) == ("room_shut", 4403)


async def test_a_ban_holds_until_it_is_lifted_and_an_erased_player_is_unknown(wire, admin):
    _, west, _ = await wire.seated()
    ana = (await wire.get("/api/me", west.token))["id"]
    assert "closed: 1" in await admin("ban", ana, "--reason", "spam")
    assert await admin("bans") == f"{ana}  spam\n"
    assert json.loads(await admin("bans", "--json")) == {"bans": [{"who": ana, "reason": "spam"}]}
    assert (await wire.call("GET", "/api/me", west.token))[0] == 403
    await admin("unban", ana)
    assert await admin("bans") == "Nobody is banned.\n"
    assert (await wire.call("GET", "/api/me", west.token))[0] == 200
    await admin("erase", ana)
    assert (await wire.call("GET", "/api/me", west.token))[0] == 401


async def test_a_mistake_gets_one_sentence_that_names_it(server, admin):
    for args, named in [
        (["close", "FFFFFF"], "no room with the code FFFFFF"),
        (["ban", "Ana"], "No player has the id"),
        (["erase", "a/b?\udcff"], "No player has the id"),
        (["unban", "192.0.2.1"], "is not banned"),
        (["notice", "x" * 501], "500 characters"),
        (["ban"], "WHO"),
    ]:
        assert named in await admin(*args, fails=True)


async def test_whatever_a_server_calls_someone_stays_text(server, admin, monkeypatch):
    visit = Visit("1", "[red]{id}\x1b[2J\nFFFFFF\u202e", None, "::1")
    rooms = LiveRooms([LiveRoom("HHHHHH", "life", "playing", True, None, [visit])])
    monkeypatch.setattr(Admin, "rooms", lambda *_: rooms)
    assert (await admin("rooms")).splitlines()[1:] == ["  1  ::1  watching  [red]{id}[2J FFFFFF"]


async def test_the_server_is_found_by_flag_or_file_and_a_stale_note_is_no_server(
    server, admin, tmp_path, monkeypatch
):
    monkeypatch.delenv("FRAGATA_DATA")
    (tmp_path / "fragata.toml").write_text(f"data = '{tmp_path / 'data'}'")
    assert "Nobody" in await admin("bans", "--config", tmp_path / "fragata.toml")
    assert "Nobody" in await admin("bans", "--data", tmp_path / "data")
    assert "No server answers" in await admin("bans", "--data", tmp_path, fails=True)
    note = DataFolder(tmp_path / "data").running()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for stale in (
            replace(note, key="old"),
            replace(note, url=f"http://127.0.0.1:{deaf.getsockname()[1]}"),
        ):
            DataFolder(tmp_path).announce(stale)
            assert "No server answers" in await admin("bans", "--data", tmp_path, fails=True)


async def test_a_server_elsewhere_needs_its_admin_token(start_still, admin, monkeypatch):
    async with start_still(admin_token=TOKEN) as (server, _):
        assert "FRAGATA_ADMIN_TOKEN" in await admin("bans", "--server", server.url, fails=True)
        monkeypatch.setenv("FRAGATA_ADMIN_TOKEN", TOKEN.upper())
        assert "needs the server's admin token" in await admin("bans", "--server", server.url, fails=True)
        monkeypatch.setenv("FRAGATA_ADMIN_TOKEN", TOKEN)
        assert "Nobody" in await admin("bans", "--server", server.url)


def test_the_token_is_not_for_plain_http_across_the_internet():
    with pytest.raises(Refusal, match="https://"):  # making an Admin connects to nothing
        Admin(local_settings(admin_token=TOKEN), "http://games.example.org")


async def test_a_rude_player_who_has_left_is_reported_found_and_dealt_with(wire, admin):
    code, west, east = await wire.seated()
    await west.ask("chat", text="you are slow")
    await wire.call("POST", f"/api/rooms/{code}/reports", east.token, json={"line": 1, "reason": "rude"})
    await west.ws.close()
    ana, _ = (await admin("players", "AN")).split(maxsplit=1)
    title, line, reporter = (await admin("reports")).splitlines()
    assert (
        title.endswith(f"{ana}  Ana") and line == "  > Ana: you are slow" and reporter.endswith("Ben: rude")
    )
    assert await admin("chat", ana) == await admin("chat", code) == f"{code}  {ana}  Ana: you are slow\n"
    assert await admin("games", ana, "--unfinished") == f"{code}  Frigates · playing · Ana, Ben\n"
    assert f"  {ana}  West  Ana" in await admin("room", code)
    await admin("rename", ana, "Sailor")
    await admin("mute", ana, "--for", "2d", "--reason", "insults")
    await admin("ban", ana)
    assert "Muted until 20" in await admin("player", ana)
    assert (await admin("sanctions")).startswith(f"{ana}  Banned for good · -  Sailor\n{ana}  Muted until")
    await admin("unmute", ana)
    await admin("resolve", title.split()[0])
    assert await admin("reports") == "No reports are waiting.\n"
    assert f"Muted {ana} (Sailor) · from the server's machine  48 h · insults" in await admin("audit")
    for time in ("soon", "0m", "9999d"):
        assert "such as 30m" in await admin("ban", ana, "--for", time, fails=True)


async def test_the_host_opens_the_page_writes_the_lobby_and_pages_through_a_list(wire, admin, monkeypatch):
    (link,) = (await admin("open")).splitlines()
    session = (await wire.call("POST", "/api/admin/session", link.partition("#")[2]))[1]["token"]
    await wire.get("/api/admin/now", session)
    await admin("sign-out")
    assert (await wire.call("GET", "/api/admin/now", session))[0] == 401
    await admin("lobby", "--name", "Club", "--welcome", "One\nTwo", "--announcement", "Cup")
    texts = json.loads(await admin("lobby", "--announcement", "", "--json"))
    assert texts == {"name": "Club", "welcome": "One\nTwo", "announcement": ""}
    body = {"game": "frigates", "system": "arena", "name": "Cup"}
    url = (await wire.call("POST", "/api/tournaments", await wire.player("Ana"), json=body))[1]["url"]
    assert "Tournaments: 1" in await admin("now") and (await admin("tournaments")).endswith("Cup\n")
    await admin("end", url)
    assert await admin("tournaments") == "No tournament is on.\n"
    monkeypatch.setattr("fragata_server.net.http.paging.PAGE", 1)
    await wire.player("Ben")
    first, more = (await admin("players")).splitlines()
    assert first.endswith("Ana") and (await admin("players", *more.split()[-2:])).endswith("Ben\n")


async def test_invite_prints_a_link_that_makes_a_member(start_still, admin):
    async with start_still(members_code="open sesame"):
        link = await admin("invite")
        assert (await (await Client.login(link, "Ana")).me()).name == "Ana"
        assert json.loads(await admin("invite", "--json")) == {"url": link.strip(), "members_only": True}
