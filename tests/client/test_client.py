import asyncio
import os
import re
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

import fragata_client
from fragata_client import Client, Connection, Following, Refusal, Window
from fragata_client.address import room_address, tournament_address
from fragata_client.reconnecting import Reconnecting, back_off
from fragata_client.tokens import TokenFile, saved_tokens
from tests.deploy.proxies import make_certificate

MANUAL = Path(__file__).parents[2] / "docs" / "python-client.md"


async def test_a_name_keeps_its_token_and_another_name_is_another_player(server):
    tokens = [(await Client.login(server.url, name)).token for name in ("Ana", "Ben", "Ana")]
    assert tokens[0] == tokens[2] != tokens[1]


def test_a_token_is_not_offered_to_another_address_that_claims_the_servers_id():
    TokenFile("https://club.example", "the-id", "Ana").write("ana's")
    assert saved_tokens("https://club.example", "the-id") == ["ana's"]
    assert saved_tokens("https://other.example", "the-id") == []
    assert TokenFile("https://other.example", "the-id", "Ana").read() is None


async def test_a_window_is_asked_for_again_after_a_lost_link(server):
    client = await Client.login(server.url, "Ana")
    code = (await client.create_room("life", {"edges": "none", "rows": 8, "cols": 8})).code
    async with client.join(code) as room:
        await room.look(Window(4, 4, "0", "0"))
        await room.until(lambda _: room.window)
        room._socket.transport.abort()
        await room.move({"step": 1})
        async with asyncio.timeout(30):
            await room.until(lambda _: room.window.generation == 1)


async def test_my_rooms_goes_past_the_first_page(server):
    client = await Client.login(server.url, "Ana")
    codes = [(await client.create_room("frigates")).code for _ in range(51)]
    assert sorted(room.code for room in await client.my_rooms()) == sorted(codes)


async def test_an_untrusted_certificate_is_named_as_the_cause(tmp_path):
    make_certificate(tmp_path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
    async with await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0, ssl=context) as front:
        client = Client(f"https://127.0.0.1:{front.sockets[0].getsockname()[1]}")
        for attempt in (client.server, client.join("ABCDEF").__aenter__):
            with pytest.raises(Refusal, match=r"certificate .* cannot be trusted"):
                await attempt()


async def test_refusals_reach_the_caller_with_their_cause(server):
    client = await Client.login(server.url, "Ana")
    with pytest.raises(Refusal, match="no room with the code NOSUCH"):
        await client.join("nosuch").__aenter__()
    async with client.join((await client.create_room("frigates", {"opponent": "cadet"})).code) as room:
        await room.sit()
        with pytest.raises(Refusal, match="spends 24 points"):
            await room.move({"build": {"actions": 6, "armour": 8, "power": 4, "range": 6}})
        with pytest.raises(Refusal, match="too large"):
            await room.move({"turn": 1, "orders": ["x" * 9_000_000]})
        assert (await room.resign()).result.reason == "resigned"


async def test_an_unreachable_server_is_named_with_what_to_try():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        client = Client(f"127.0.0.1:{closed.getsockname()[1]}")
        for attempt in (client.server, client.join("ABCDEF").__aenter__):
            with pytest.raises(Refusal, match=f"Cannot reach {client.url}.*firewall"):
                await attempt()


async def test_a_proxy_is_not_used_for_this_machine(server, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        client = await Client.login(server.url, "Ana")
        async with client.join((await client.create_room("frigates")).code) as room:
            assert room.connected


def test_back_off_grows_is_capped_and_is_jittered():
    assert 0.1 <= back_off(0) < back_off(2) < back_off(9999) <= 4
    assert len({back_off(3) for _ in range(5)}) > 1


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" mx4-7rj ", (None, "MX47RJ")),
        ("192.168.1.7", ("http://192.168.1.7:8715", None)),
        ("laptop.lan", ("http://laptop.lan:8715", None)),
        ("games.example.org/fragata/r/mx47rj", ("https://games.example.org/fragata", "MX47RJ")),
        ("games.example.org:8715", ("http://games.example.org:8715", None)),
        ("laptop:9000/r/mx47rj", ("http://laptop:9000", "MX47RJ")),
        ("https://Example.org/games/r/MX47RJ/?a=1#b", ("https://example.org/games", "MX47RJ")),
    ],
)
def test_addresses_are_read_as_people_type_them(typed, meant):
    assert room_address(typed) == meant


def test_a_tournaments_link_is_told_from_a_rooms():
    assert tournament_address("laptop:9000/games/t/mx47rj/") == ("http://laptop:9000/games", "MX47RJ")
    assert tournament_address("laptop:9000/r/MX47RJ") is tournament_address("MX47RJ") is None


def test_the_manual_names_all_that_is_public():
    promised = MANUAL.read_text(encoding="utf-8").partition("## What is public")[2]
    methods = [
        name
        for kind in (Client, Connection, Following, Reconnecting)
        for name in vars(kind)
        if not name.startswith("_")
    ]
    assert [name for name in methods if not re.search(rf"\b{name}\(", promised)] == []
    assert [name for name in fragata_client.__all__ if f"`{name}`" not in promised] == []


def test_the_documented_bot_plays_a_duel_in_25_lines(process):
    page = MANUAL.read_text(encoding="utf-8")
    bot = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    assert len(bot.splitlines()) <= 25
    done = subprocess.run(
        [sys.executable, "-c", bot, process.url], capture_output=True, text=True, check=True
    )
    assert "Result: " in done.stdout


@pytest.mark.parametrize("start", ["shipyard", "even"])
async def test_the_documented_bot_waits_for_a_classmate_and_plays_them(server, start):
    bot = re.search(r"```python\n(.*?)\nasyncio.run", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    exec(bot, names := {})
    ana = await Client.login(server.url, "Ana")
    code = (await ana.create_room("frigates", {"start": start, "quiet_turns": 5})).code
    async with ana.join(code) as room:
        await room.open_seat()
        first = asyncio.create_task(names["main"](server.url, code))
        await room.until(lambda state: any(state.seats.values()))
        await asyncio.gather(first, names["main"](server.url, code))
    assert (await ana.state(code)).result.reason in ("sunk", "stalemate", "disabled")


@pytest.mark.parametrize("variable", ["http_proxy", "socks_proxy"])
async def test_a_socks_proxy_is_named_and_no_proxy_goes_round_it(server, monkeypatch, variable):
    code = (await (await Client.login(server.url, "Ana")).create_room("frigates")).code

    async def join():
        async with (await Client.login(server.url, "Ana")).join(code) as room:
            return room.state.status

    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for module in ("http", "reconnecting"):
        monkeypatch.setattr(f"fragata_client.{module}.is_nearby", lambda _: False)
    with socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        monkeypatch.setenv(variable, f"socks5h://127.0.0.1:{proxy.getsockname()[1]}")
        with pytest.raises(Refusal, match=r"SOCKS proxy.*add 127\.0\.0\.1 to no_proxy"):
            await join()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert await join() == "waiting"
