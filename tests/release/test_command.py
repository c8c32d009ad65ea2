"""A release's subcommands, flags and settings are still accepted. Never change these tests; add to them."""

import contextlib
import json
import os
import shutil

import pytest

from tests.release.reading import ADMIN_TOKEN, RELEASES
from tests.support.engines import hold_port
from tests.support.forked import ForkedServer, fragata
from tests.support.wire import Wire

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)

#: Every setting of 0.1.0 but `database` and `redis`, with a value that it took.
SETTINGS = {
    "host": "127.0.0.1",
    "port": 0,
    "data": "kept",
    "public_url": "https://example.org/games",
    "mdns": "off",
    "chat": "off",
    "words": "words",
    "trusted_proxies": ["192.0.2.0/24"],
    "allowed_origins": ["https://example.org"],
    "admin_token": ADMIN_TOKEN,
    "log_format": "json",
    "rate_limits": "on",
    "max_message": 1000,
    "max_body": 1000,
    "max_nesting": 20,
    "hello_timeout": 60,
    "commands_per_minute": 1000,
    "chat_per_minute": 10,
    "players_per_minute": 100,
    "rooms_per_minute": 100,
    "guesses_per_minute": 100,
    "requests_per_minute": 1000,
    "sockets_per_address": 100,
    "max_sockets": 100,
    "rooms_per_player": 10,
    "life_max_side": 123,
    "life_cells": 10,
    "life_room_cpu": 0.5,
    "life_cpu": 0.5,
    "frame_budget": 100,
    "solver_queue": 10,
    "keep_unplayed": 1.5,
    "keep_unfinished": 10,
    "keep_finished": 10,
    "keep_guests": 10,
}
#: Any text will do for these, so the server that starts with them is what shows that they are read.
FREE_TEXT = {"host", "data", "words"}


@pytest.fixture
def held():
    with contextlib.ExitStack() as stack:
        yield stack


def as_text(value):
    return ",".join(value) if isinstance(value, list) else str(value)


@each_release
def test_every_subcommand_takes_its_flags(release):
    for command, flags in json.loads((release / "commands.json").read_bytes()).items():
        given = [f"{flag}=1" if takes_value else flag for flag, takes_value in flags.items()]
        # An unknown flag is refused before `--help` is looked at, and a value is checked after.
        done = fragata(*command.split(), "--help", *given)
        assert (done.returncode, done.stderr) == (0, ""), command
        assert done.stdout.startswith(f"Usage: fragata {command}")


@pytest.mark.parametrize("way", ["flags", "variables", "keys"])
async def test_every_setting_is_taken(way, tmp_path, monkeypatch, held):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FRAGATA_DATA")
    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "planets.txt").write_text("marte\nvenus\n")
    port = hold_port(held)  # the server announces its public address, where the test must find it
    settings, flags = SETTINGS | {"public_url": f"http://127.0.0.1:{port}/games"}, []
    if way == "flags":
        flags = [f"--{key.replace('_', '-')}={as_text(value)}" for key, value in settings.items()]
    elif way == "variables":
        for key, value in settings.items():
            monkeypatch.setenv(f"FRAGATA_{key.upper()}", as_text(value))
    else:
        lines = [f"{key} = {json.dumps(value)}\n" for key, value in settings.items()]
        (tmp_path / "fragata.toml").write_text("".join(lines))
        flags = ["--config", "fragata.toml"]
    server = ForkedServer(*flags)
    server.port = port
    with server:
        async with Wire(server.url) as wire:
            about = await wire.get("/api/server")
            assert (about["url"], about["chat"]) == (settings["public_url"], False)
            assert {"frigates", "life", "hangman"} <= set(about["games"])
            assert (await wire.get("/api/games/life"))["max_side"] == 123
            assert "planets" in (await wire.get("/api/games/hangman"))["categories"]["es"]
            assert (await wire.get("/api/admin/bans", ADMIN_TOKEN))["bans"] == []
    assert (tmp_path / "kept" / "fragata.db").exists()


def test_every_variable_is_read(monkeypatch):
    for key in [*(SETTINGS.keys() - FREE_TEXT - {"port"}), "database", "redis"]:
        with monkeypatch.context() as patch:
            patch.setenv(variable := f"FRAGATA_{key.upper()}", "?")
            done = fragata("serve")
        assert done.returncode != 0 and (variable in done.stderr or "“?”" in done.stderr), done.stderr


@pytest.mark.parametrize(("key", "scheme"), [("database", "postgresql://"), ("redis", "redis://")])
def test_the_keys_of_a_cluster_are_read(key, scheme, tmp_path, monkeypatch):
    (tmp_path / "fragata.toml").write_text(f'{key} = "?"')
    monkeypatch.setenv("FRAGATA_CONFIG", str(tmp_path / "fragata.toml"))
    assert scheme in fragata("serve").stderr


@each_release
def test_the_terminal_s_settings_are_read(release):
    """The file says Spanish and the system English. With no terminal, the command only says so."""
    shutil.copytree(release / "config", os.environ["FRAGATA_CONFIG_DIR"])
    assert fragata().stderr == fragata("--lang", "es").stderr != fragata("--lang", "en").stderr
