import asyncio
import unicodedata
from itertools import product

import aiohttp
import pytest

from fragata_server.games.hangman.lists import Picks, pick_words, read_text
from fragata_shared.hangman.letters import spelled
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain
from tests.support.servers import eventually

PLAYER = {"json": {"name": "Ana"}}


async def limit_of(wire, *request, **options):
    status, error = await wire.call(*request, **options)
    return status, error.get("details", {}).get("setting")


async def test_the_defaults_admit_200_pupils_from_one_address_at_once(still):
    _, wire = still
    code = await wire.room(await wire.player(), "life")

    async def pupil():
        await wire.call("GET", "/api/rooms/TYPO22")
        return (await wire.join(code, await wire.player())).state["code"]

    assert await asyncio.gather(*(pupil() for _ in range(200))) == [code] * 200


async def test_a_question_about_a_short_game_neither_waits_for_slow_jobs_nor_counts_as_one(
    start_still, monkeypatch
):
    async with start_still(requests_per_minute=60) as (server, wire):
        code, mover, _ = await wire.battle()
        path = f"/api/rooms/{code}/ask/log"
        async with server.services.workers.turn():  # the one worker that takes slow jobs
            for _ in range(3):
                assert await asyncio.wait_for(wire.get(path), 20) == await wire.get(path, mover.token)
        monkeypatch.setattr("fragata_server.net.http.rooms.SHORT_LOG", 1)
        await wire.get(path, mover.token)
        assert await limit_of(wire, "GET", path, mover.token) == (429, "requests_per_minute")
        await mover.do("resign")  # so that the watchers' answer has to be made again
        await wire.call("GET", path)
        await mover.do("rematch")
        assert await limit_of(wire, "GET", path) == (429, "requests_per_minute")


@pytest.mark.parametrize(("limits", "status", "retry"), [("on", 429, "30"), ("off", 201, None)])
async def test_a_rate_is_refused_by_name_with_when_to_retry_unless_limits_are_off(
    start_still, limits, status, retry
):
    async with start_still(rate_limits=limits, players_per_minute=2) as (server, wire):
        await wire.player(), await wire.player()
        async with wire.http.post(wire.url + "/api/players", **PLAYER) as answer:
            assert (answer.status, answer.headers.get("Retry-After")) == (status, retry)
            assert ("players_per_minute" in await answer.text()) == (status == 429)
        server.services.clock.advance(30)
        await wire.player()


async def test_commands_chat_and_rooms_each_have_a_limit(start_still):
    async with start_still(chat_per_minute=1, commands_per_minute=4, rooms_per_player=1) as (_, wire):
        _, west, _ = await wire.seated()
        await west.do("chat", text="hi")
        assert (await west.ask("chat", text="hi"))["details"]["setting"] == "chat_per_minute"
        assert (await west.ask("stand"))["code"] == "illegal_move"
        assert (await west.ask("stand"))["details"]["setting"] == "commands_per_minute"
        assert await limit_of(wire, "POST", "/api/rooms", west.token, json={"game": "life"}) == (
            429,
            "rooms_per_player",
        )


@pytest.mark.parametrize(
    ("setting", "request_", "statuses"),
    [
        ("rooms_per_minute", ("POST", "/api/rooms"), [201, 201, 429]),
        ("requests_per_minute", ("GET", "/api/rooms"), [200, 429, 429]),
        ("guesses_per_minute", ("GET", "/metrics"), [401, 401, 429]),
    ],
)
async def test_rooms_requests_and_wrong_admin_tokens_are_counted(start_still, setting, request_, statuses):
    async with start_still(**{setting: 2}) as (_, wire):
        token = await wire.player()
        answers = [await limit_of(wire, *request_, token, json={"game": "frigates"}) for _ in statuses]
        assert ([status for status, _ in answers], answers[-1][1]) == (statuses, setting)


async def test_rooms_asked_for_at_once_keep_to_the_limit_and_spare_the_rate_of_the_address(start_still):
    async with start_still(rooms_per_player=5, rooms_per_minute=6) as (_, wire):
        asked = ("POST", "/api/rooms", await wire.player())
        answers = await asyncio.gather(
            *(limit_of(wire, *asked, json={"game": "frigates"}) for _ in range(20))
        )
        assert sorted(answers) == [(201, None)] * 5 + [(429, "rooms_per_player")] * 15
        await wire.room(await wire.player())


async def test_one_players_records_use_up_neither_a_classmates_nor_plain_requests(start_still):
    async with start_still(requests_per_minute=120) as (_, wire):
        greedy, other = await wire.player(), await wire.player()
        path = f"/api/rooms/{await wire.room(greedy, 'life')}/record"
        statuses = [(await wire.call("GET", path, token))[0] for token in [greedy] * 4 + [other] * 2]
        assert statuses == [200, 200, 429, 429, 200, 200]
        await wire.room(other)


def test_a_long_run_of_accents_is_never_normalised_whole(monkeypatch):
    normalize, sizes = unicodedata.normalize, []
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: sizes.append(len(text)) or normalize(form, text)
    )
    accents = "a" + "\u0301\u0316" * 5000
    assert plain(accents)[0] == spelled(accents)[0] == "á"
    assert plain("n\u0303u " * 1000) == " ".join(["ñu"] * 1000)
    with pytest.raises(Refusal, match="longer than 60"):
        pick_words(read_text(accents), Picks()).check()
    assert max(sizes) <= 500


async def test_a_large_message_counts_as_many(start_still):
    async with start_still(commands_per_minute=10) as (_, wire):
        _, west, _ = await wire.seated()
        assert (await west.ask("stand", padding="a" * 10 * 2**14))["details"][
            "setting"
        ] == "commands_per_minute"


async def test_a_room_refuses_past_its_queue_and_its_length_but_a_player_can_still_resign(wire, monkeypatch):
    code, mover, other = await wire.battle()
    with monkeypatch.context() as patch:
        patch.setattr("fragata_server.rooms.room.MAX_QUEUE", 0)
        assert (await (await wire.join(code)).refused("resign"))[0] == "unavailable"
        for offer in (True, False):  # a player has a place of their own
            await mover.do("move", move={"draw": offer})
    monkeypatch.setattr("fragata_server.rooms.room.MAX_ENTRIES", mover.state["seq"] + 1)
    assert (await mover.refused("rematch"))[1] == "room_spent"
    await mover.do("move", move={"turn": 1, "orders": []})
    assert (await other.refused("move", move={"turn": 2, "orders": []}))[1] == "room_spent"
    await other.do("resign")


async def test_a_socket_that_is_owed_too_much_is_cut_off(wire, monkeypatch):
    _, west, _ = await wire.seated()
    monkeypatch.setattr("fragata_server.net.sockets.MAX_UNSENT", -1)
    assert await west.ask("stand") == {"type": "close", "code": 1006}


async def test_a_guesser_learns_nothing_more_but_players_still_reach_their_game(start_still):
    async with start_still(guesses_per_minute=2) as (_, wire):
        code, west, _ = await wire.seated()
        statuses = [
            (await wire.call("GET", f"/api/rooms/{guess}"))[0]
            for guess in ("AAAAAA", "BBBBBB", "CCCCCC", code)
        ]
        assert statuses == [404, 404, 429, 429]
        assert (await wire.join(code, west.token)).state["you"] == "west"


@pytest.mark.parametrize(("setting", "ready"), [("max_sockets", 503), ("sockets_per_address", 200)])
async def test_a_full_server_turns_newcomers_away_and_lets_a_player_back(start_still, setting, ready):
    async with start_still(**{setting: 2}) as (server, wire):
        code, west, _ = await wire.seated()
        assert await wire.turned_away(code) == (setting, 1013)
        assert [(await wire.call("GET", path))[0] for path in ("/healthz", "/readyz")] == [200, ready]
        await eventually(lambda: len(server.context.sockets.open) == 2)
        await (await wire.join(code, west.token)).do("resign")
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await wire.open(code)


async def test_whoever_has_most_of_an_addresss_sockets_makes_way_for_a_classmate(start_still, monkeypatch):
    monkeypatch.setattr("fragata_server.net.sockets.MANY", 2)
    async with start_still(sockets_per_address=4) as (_, wire):
        code = await wire.room(await wire.player())
        greedy = [await wire.join(code) for _ in range(4)]
        await wire.join(code, await wire.player())
        assert (await greedy[-1].next("error"))["details"]["setting"] == "sockets_per_address"
        assert (await wire.turned_away(code))[0] == "sockets_per_address"


def word_list(first):
    """Of 300 kB."""
    return "\n".join(
        first + "".join(letters) + "a" * 43 for letters in product("abcdefghijklmnopqr", repeat=3)
    )


async def test_one_player_stores_half_of_what_an_address_may_and_can_still_play(start_still):
    async with start_still(stored_per_hour=1) as (server, wire):
        token, room = await wire.player(), {"game": "hangman", "options": {"words": word_list("a")}}
        answers = [await limit_of(wire, "POST", "/api/rooms", token, json=room) for _ in range(2)]
        assert answers == [(201, None), (429, "stored_per_hour")]
        await (await wire.join(await wire.room(token), token)).do("sit")
        await wire.room(await wire.player(), "hangman", **room["options"])
        server.services.clock.advance(3600)
        await wire.room(token, "hangman", **room["options"])


async def test_long_lists_in_memory_share_a_limit_in_which_the_same_list_counts_once(start_still):
    async with start_still(rooms_memory=1) as (_, wire):
        greedy, other = await wire.player(), await wire.player()
        codes = [await wire.room(greedy, "hangman", words=word_list(first)) for first in "aabcd"]
        peers = [await wire.join(code, greedy) for code in codes[:4]]
        assert await wire.turned_away(codes[4], greedy) == ("rooms_memory", 1013)
        await wire.join(await wire.room(other, "hangman", words=word_list("e")), other)
        assert (await peers[3].next("close"))["code"] == 1013


async def test_sizes_and_nesting_stay_limited_with_rate_limits_off(start_still):
    async with start_still(rate_limits="off", max_body=1, max_message=1, max_nesting=8) as (_, wire):
        assert (await wire.call("POST", "/api/players", json={"name": "a" * 2000}))[0] == 413
        _, west, east = await wire.seated()
        for peer in (west, east):
            assert "nested" in (await peer.ask("resign", extra=[[[[[[[[1]]]]]]]]))["message"]
            await peer.do("chat", text="[[[[[[[[[[", extra=[[[[[[[1]]]]]]])
        assert await west.ask("chat", text="a" * 2000) == {"type": "close", "code": 1009}


async def test_a_connection_that_never_sends_a_request_is_dropped(still):
    server, _ = still
    reader, writer = await asyncio.open_connection("127.0.0.1", server.context.listener.port)
    writer.write(b"GET / HT")
    closed = asyncio.create_task(reader.read())
    await eventually(lambda: server.services.clock.advance(5) or closed.done())
    assert await closed == b""
    writer.close()


@pytest.mark.parametrize(
    ("proxies", "statuses"), [(None, [201, 429, 429]), ("10.9.0.0/16, 127.0.0.1", [201, 201, 429])]
)
async def test_a_forwarded_address_counts_only_from_a_named_proxy(start_still, proxies, statuses):
    async with start_still(trusted_proxies=proxies, players_per_minute=1) as (_, wire):
        chains = ["192.0.2.1", "2001:db8::1", "192.0.2.99, 2001:db8::2, 10.9.0.1"]
        answers = [
            await wire.call("POST", "/api/players", headers={"X-Forwarded-For": chain}, **PLAYER)
            for chain in chains
        ]
        assert [status for status, _ in answers] == statuses


async def test_another_sites_page_is_refused(start_still):
    async with start_still(public_url="https://games.example/fragata") as (_, wire):
        for origin, status in [
            (wire.url, 201),
            ("https://games.example", 201),
            ("https://other.example", 403),
            ("null", 403),
        ]:
            assert (await wire.call("POST", "/api/players", headers={"Origin": origin}, **PLAYER))[
                0
            ] == status
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await wire.http.ws_connect(wire.url + "/api/rooms/ABCDEF/ws", origin="https://other.example")
