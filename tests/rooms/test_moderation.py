import json
import logging

import pytest

from fragata.serve.logs import Structured
from fragata_client import Client
from fragata_server.housekeeping import tidy
from fragata_server.rooms.ports import Close
from fragata_server.store.upkeep import Upkeep
from tests.support.servers import local_settings

ADMIN = "a-secret-of-some-length"


@pytest.fixture
async def hosted(start_still):
    async with start_still(admin_token=ADMIN) as started:
        yield started


async def people(wire, code, owner):
    return (await wire.get(f"/api/rooms/{code}/people", owner.token))["people"]


async def test_a_password_guards_the_state_the_record_and_the_socket_alike(wire):
    code, owner, player = await wire.seated(listed=True)
    assert await player.refused("guard", password="x") == ("unauthorized", "not_owner")
    await owner.do("guard", password="señor ")
    for path in ("", "/record", "/ask/review"):
        assert (await wire.call("GET", f"/api/rooms/{code}{path}"))[0] == 401
    assert await wire.turned_away(code) == ("password_needed", 4401)
    assert await wire.turned_away(code, password="senor") == ("wrong_password", 4401)
    assert (await wire.get("/api/rooms"))["rooms"] == []
    await wire.join(code, player.token)
    client = Client(wire.url)
    async with client.join(code, "señor"):
        assert "Ana" in await client.record(code)


async def test_a_locked_room_lets_back_only_those_who_were_inside(wire):
    code, owner, _ = await wire.seated()
    watcher = await wire.join(code, await wire.player())
    assert (await owner.do("guard", locked=True))["locked"]
    assert await wire.turned_away(code, await wire.player()) == ("room_locked", 4403)
    await wire.join(code, watcher.token)
    await owner.do("guard", locked=False)
    await wire.join(code)


async def test_the_owner_removes_a_player_and_one_anonymous_watcher(wire):
    code, owner, player = await wire.seated("hangman", party="together")
    pest, classmate = await wire.join(code), await wire.join(code)
    assert (await wire.call("GET", f"/api/rooms/{code}/people", player.token))[0] == 401
    ben, anonymous, _ = await people(wire, code, owner)
    for person, peer in [(ben, player), (anonymous, pest)]:
        state = await owner.do("remove", who=person["who"])
        assert ((await peer.next("error"))["cause"], (await peer.next("close"))["code"]) == ("removed", 4403)
    assert state["seats"]["2"] is None
    await classmate.until(lambda seen: seen["seq"] == state["seq"])
    assert await wire.turned_away(code, player.token) == ("removed", 4403)
    assert await wire.turned_away(code) == ("name_needed", 4401)


async def test_removing_an_opponent_offers_the_seat_and_wins_nothing(wire):
    code, owner, _ = await wire.seated()
    state = await owner.do("remove", who=(await people(wire, code, owner))[0]["who"])
    assert (state["result"], state["offered"]) == (None, ["east"])


async def test_metrics_and_admin_routes_need_the_hosts_token_even_from_this_machine(hosted):
    _, wire = hosted
    _, west, _ = await wire.seated()
    await west.refused("stand")
    for path in ("/metrics", "/api/admin/rooms", "/api/admin/bans"):
        assert [(await wire.call("GET", path, token))[0] for token in (None, west.token, ADMIN)] == [
            401,
            401,
            200,
        ]
    lines = (await wire.get("/metrics", ADMIN)).splitlines()
    assert {
        "fragata_sockets 2.0",
        "fragata_rooms 1.0",
        'fragata_commands_total{game="frigates"} 2.0',
        'fragata_refusals_total{cause="already_started",code="illegal_move"} 1.0',
    } <= set(lines)
    assert "fragata_commit_seconds_count 0.0" not in lines


async def test_the_host_sends_a_notice_and_closes_a_room_for_good(hosted):
    _, wire = hosted
    code, west, _ = await wire.seated()
    await wire.call("POST", "/api/admin/notice", ADMIN, json={"text": "back\x07 soon"})
    assert (await west.next("notice"))["text"] == "back soon"
    await wire.call("DELETE", f"/api/admin/rooms/{code}", ADMIN)
    assert (await west.next("close"))["code"] == Close.REMOVED
    assert await wire.turned_away(code, west.token) == ("room_shut", 4403)


@pytest.mark.parametrize("by", ["player", "address"])
async def test_a_ban_throws_out_at_once_outlives_a_restart_and_can_be_lifted(start_still, by):
    async with start_still(admin_token=ADMIN) as (_, wire):
        code, _, east = await wire.seated()
        [room] = (await wire.get("/api/admin/rooms", ADMIN))["rooms"]
        ban = {"who": room["people"][1][by]}
        await wire.call("POST", "/api/admin/bans", ADMIN, json=ban)
        assert (await east.next("close"))["code"] == Close.REMOVED
    async with start_still(admin_token=ADMIN) as (_, wire):
        assert await wire.turned_away(code, east.token) == ("banned", 4403)
        assert (await wire.call("GET", f"/api/rooms/{code}/record", east.token))[0] == 403
        await wire.call("DELETE", "/api/admin/bans", ADMIN, json=ban)
        await wire.join(code, east.token)


async def test_an_erased_players_name_and_words_are_gone_from_rooms_and_from_the_disk(hosted, tmp_path):
    _, wire = hosted
    code, _, east = await wire.seated()
    _, player = await wire.call("PATCH", "/api/me", east.token, json={"name": "Erasmus"})
    await east.do("chat", text="my street is Erasmus Road")
    await wire.call("DELETE", f"/api/admin/players/{player['id']}", ADMIN)
    assert (await wire.get(f"/api/rooms/{code}"))["seats"]["east"]["name"] == "?"
    assert await wire.turned_away(code, east.token) == ("wrong_token", 4401)
    assert not any(b"Erasmus" in file.read_bytes() for file in (tmp_path / "data").iterdir())


async def test_old_games_and_unused_guests_go_when_the_host_says_and_leave_nothing(start_still):
    async with start_still() as (_, wire):
        token = await wire.player()
        peer = await wire.join(await wire.room(token, "hangman", words=["a"]), token)
        await peer.do("sit")
        await peer.do("move", move={"guess": "a"})
    async with start_still() as (server, wire):
        tables = ("rooms", "events", "arrivals", "members", "blobs", "room_blobs", "players", "tokens")
        for settings, left in [
            ({"keep_guests": 1e-9}, True),
            ({"keep_guests": 1e-9, "keep_finished": 1e-9}, False),
        ]:
            await tidy(server.context, Upkeep(server.db, local_settings(**settings)))
            assert [bool(await server.db.read(f"SELECT 1 FROM {table}")) for table in tables] == [left] * len(
                tables
            )


@pytest.mark.parametrize("as_json", [True, False])
def test_nobodys_text_can_forge_a_log_line(as_json):
    line = Structured(as_json).format(
        logging.makeLogRecord({"msg": "banned", "levelname": "INFO", "who": "a\nlevel=\x1b"})
    )
    assert line.isprintable()
    assert json.loads(line)["who"] == "a\nlevel=\x1b" if as_json else 'message="banned"' in line
