import asyncio
import contextlib
import re
import socket
import sqlite3
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.main import get_command

from fragata.main import app
from fragata.play.embedded import Embedded
from fragata_client import Client, Refusal
from fragata_server.configuration import load_settings, misspelt_variables
from fragata_server.settings import Settings
from tests.support.forked import fragata


def sentence(*args):
    done = fragata(*args)
    assert done.returncode != 0
    assert (done.stdout, done.stderr.count("\n")) == ("", 1), done.stderr
    return done.stderr


def test_the_command_tells_its_version():
    done = fragata("--version")
    assert (done.returncode, done.stdout) == (0, f"fragata {version('fragata')}\n")


def test_a_port_in_use_gets_one_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in sentence("serve", "--port", port)


def test_a_locked_folder_gets_one_sentence(process):
    assert "Another Fragata server" in sentence("serve")


def test_an_unwritable_folder_gets_one_sentence_in_the_users_language(tmp_path):
    (tmp_path / "file").touch()
    assert "No se puede escribir" in sentence("--lang", "es", "serve", "--data", tmp_path / "file" / "data")


def test_newer_or_damaged_data_gets_one_sentence_and_is_left_alone(process, tmp_path):
    process.kill()
    file = tmp_path / "data" / "fragata.db"
    with contextlib.closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 999")
    for content, named in [(file.read_bytes(), "newer version"), (b"not a database" * 99, "cannot be read")]:
        file.write_bytes(content)
        assert named in sentence("serve")
        assert file.read_bytes() == content


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--prot 1", "--prot. The nearest is --port"),
        ("9000", "No such option: 9000"),
        ("--chat off --port", "--port needs a value"),
        ("--workers=65", "--workers is not valid"),
        (
            "--admin-token -secret=that-starts-with-a-dash --metrics-token=-secret=that-starts-with-a-dash",
            "differ",
        ),
    ],
)
def test_a_wrong_flag_gets_one_sentence(flags, named):
    assert named in sentence("serve", *flags.split())


def test_help_imports_neither_the_server_nor_the_clients():
    command = [sys.executable, "-X", "importtime", "-m", "fragata", "--help"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert "typer" in packages
    assert not packages & {"fragata_server", "fragata_client", "asyncio", "numpy"}


def test_every_command_shows_an_example():
    commands = [get_command(app)]
    for command in commands:
        assert "Example: fragata" in command.help, command.name
        commands.extend(getattr(command, "commands", {}).values())


def test_a_flag_beats_a_variable_which_beats_the_file(tmp_path, monkeypatch):
    file = tmp_path / "fragata.toml"
    file.write_text('\ufeffport = 1\r\nhost = "file"\r\nrate-limits = false\r\n', encoding="utf-8")
    monkeypatch.setenv("FRAGATA_PORT", "2")
    settings = load_settings({"host": "flag"}, file)
    assert (settings.host, settings.port, settings.rate_limits) == ("flag", 2, "off")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("prot = 1", "prot"),
        ("max_body = 'x'", "must be a whole number[.]"),
        ("max_body = 0", "a whole number from 1"),
        ("admin_token = 'x'", "16 characters or more"),
        ("keep_finished = 'x'", "must be a number[.]"),
        ("public_url = 'x'", "http://"),
        ("keep_guests = 0", "a number above 0"),
        ("workers = 65", "a whole number up to 64"),
        ("backups = 3", "must be text"),
        ("redis = 'x'", "starts with redis://"),
        ("allowed_origins = 3", "must be a list"),
        ("allowed_origins = ['https://club.example', 'x']", "starts with http://"),
        ("=", "line 1"),
        (r'data = "C:\temp\fragata"', "“data”.*single quotes"),
        (r'data = "C:\Users\ana"', "line 1.*single quotes"),
        (r'data = "D:\games"', "line 1.*single quotes"),
        ("log_format = 'XML'", "'XML' is not one of its choices"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(tmp_path, text, named):
    (tmp_path / "fragata.toml").write_text(text)
    with pytest.raises(Refusal, match=named):
        load_settings({}, tmp_path / "fragata.toml")


def test_a_settings_file_is_utf_8_and_may_hold_a_windows_path_and_capitals(tmp_path):
    file, text = tmp_path / "fragata.toml", "data = 'C:\\temp\\año'\rlog_format = 'JSON'"
    file.write_text(text, encoding="utf-8")
    settings = load_settings({}, file)
    assert settings.log_format == "json"
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("FRAGATA_DATA")
        assert load_settings({}, file).data == "C:\\temp\\año"
    for encoding in ("utf-16", "cp1252"):
        file.write_text(text, encoding=encoding)
        with pytest.raises(Refusal, match="saved as UTF-8"):
            load_settings({}, file)


def test_a_misspelt_variable_is_noticed_and_a_clients_is_not(monkeypatch):
    for name in ("KEEP_FINSHED", "KEEP_GUESTS", "LANG", "NAME", "SERVER", "DOMAIN", "DEBUG", "CONFIG"):
        monkeypatch.setenv(f"FRAGATA_{name}", "3")
    assert misspelt_variables() == {"FRAGATA_KEEP_FINSHED": "FRAGATA_KEEP_FINISHED"}


async def test_a_second_fragata_uses_the_running_server_and_takes_over_when_it_quits():
    first, second = Embedded(load_settings({})), Embedded(load_settings({}))
    try:
        url = await first.start()
        assert (await second.start(), await second.share(), second.embedded) == (url, url, False)
        client = await Client.login(url, "Ana")
        code = (await client.create_room("frigates")).code
        async with client.join(code) as room:
            assert await first.rooms_in_use() == {code: 1}
            await asyncio.to_thread(first.stop)
            assert (await second.start(), second.embedded) == (url, True)
            assert (await room.sit()).you == "west"
    finally:
        first.stop()
        second.stop()


def test_every_setting_is_a_flag_and_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
    flags = [
        flag.replace("-", "_") for flag in re.findall(r"(?m)^  --(\S+)", fragata("serve", "--help").stdout)
    ]
    assert [
        name for name in Settings.__struct_fields__ if name not in flags or f"`{name}`" not in manual
    ] == []
