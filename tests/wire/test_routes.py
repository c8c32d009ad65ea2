import asyncio
import io

import pytest

from fragata_shared.codes import ALPHABET
from tests.support.wire import RAIDER


async def test_a_code_works_in_any_case_and_with_spaces(wire):
    status, link = await wire.call("POST", "/api/rooms", await wire.player(), json={"game": "frigates"})
    code = link["code"]
    assert (status, link["url"]) == (201, f"{wire.url}/r/{code}")
    assert set(code) <= set(ALPHABET)
    state = await wire.get(f"/api/rooms/{code[:3].lower()} - {code[3:]}")
    assert (state["type"], state["status"], state["you"], state["result"]) == ("state", "waiting", None, None)
    assert state["seats"] == {"west": None, "east": None}


async def test_the_lobby_pages_through_listed_unfinished_rooms_only(wire):
    token = await wire.player()
    await wire.room(token)
    _, quitter, _ = await wire.seated(listed=True)
    await quitter.do("resign")
    codes = [await wire.room(token, listed=True) for _ in range(53)]
    first = await wire.get("/api/rooms")
    second = await wire.get(f"/api/rooms?after={first['next']}")
    assert [room["code"] for room in first["rooms"] + second["rooms"]] == codes[::-1]
    assert second["next"] is None


async def test_a_player_finds_their_unfinished_games(wire):
    code, _, east = await wire.seated()
    [room] = (await wire.get("/api/me/rooms", east.token))["rooms"]
    assert (room["code"], room["you"], room["seats"]["west"]["name"]) == (code, "east", "Ana")
    await east.do("resign")
    assert (await wire.get("/api/me/rooms", east.token))["rooms"] == []


async def test_a_new_name_shows_at_once_without_escape_or_direction_characters(wire):
    _, west, east = await wire.seated()
    await wire.call("PATCH", "/api/me", east.token, json={"name": " Be\u202e\x1bni\u0301n\n<b> "})
    assert (await west.next("state"))["seats"]["east"] == {"name": "Benín <b>", "computer": False}


async def test_the_record_withholds_a_build_until_both_are_in(wire):
    code, west, east = await wire.seated()
    await west.do("move", move={"build": RAIDER})
    assert "6/1/4/4" not in await wire.get(f"/api/rooms/{code}/record")
    await east.do("move", move={"build": RAIDER})
    assert "West build: 6/1/4/4" in await wire.get(f"/api/rooms/{code}/record")


async def test_tokens_are_not_stored_in_clear(wire, tmp_path):
    _, west, _ = await wire.seated()
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())
    assert b"Ana" in stored
    assert west.token.encode() not in stored


@pytest.mark.parametrize(
    ("request_line", "token", "body", "status", "named"),
    [
        ("POST /api/players", None, b"{", 400, "malformed"),
        ("POST /api/players", None, b'{"name": "\xff"}', 400, "malformed"),
        ("POST /api/players", None, b'{"name": " \\u0007"}', 400, "1 to 40"),
        ("POST /api/players", None, b'{"name": "%s"}' % (b"a" * 41), 400, "1 to 40"),
        ("POST /api/players", None, b" " * 9_000_000, 413, "KiB"),
        ("POST /api/rooms", None, b'{"game": "frigates"}', 401, "token"),
        ("POST /api/rooms", "wrong", b'{"game": "frigates"}', 401, "token"),
        ("POST /api/rooms", "mine", b'{"game": "chess"}', 400, "chess"),
        (
            "POST /api/rooms",
            "mine",
            b'{"game": "frigates", "options": {"quiet_turns": 4}}',
            400,
            "quiet_turns",
        ),
        ("POST /api/rooms", "mine", b'{"game": "frigates", "options": {"rule": "classic"}}', 400, "rule"),
        ("POST /api/server/share", "mine", None, 401, "token"),
        ("GET /api/rooms/NOSUCH", None, None, 404, "NOSUCH"),
        ("GET /api/rooms/NOSUCH/record", None, None, 404, "NOSUCH"),
        ("GET /api/rooms?after=x", None, None, 400, "after"),
        ("GET /api/nothing", None, None, 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_request_gets_an_error_that_names_the_cause(
    wire, request_line, token, body, status, named
):
    token = await wire.player() if token == "mine" else token
    answer = await wire.call(*request_line.split(), token, data=body and io.BytesIO(body))
    assert answer[0] == status
    assert answer[1]["code"]
    assert named in answer[1]["message"]


async def test_a_broken_request_leaves_no_token_in_the_log(server, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.context.listener.port)
    writer.write(b"GET /api/me HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer SECRET\r\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
    assert "SECRET" not in caplog.text
