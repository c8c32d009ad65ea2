import io
import re
import sys

import pytest
import segno

from fragata.serve.banner import show_banner
from fragata_client import Client
from fragata_client.locales import Translator
from fragata_server.configuration import load_settings
from tests.support.forked import fragata

URL = "http://192.168.1.20:8715"
CODE = [list(row) for row in segno.make(URL, error="l", micro=False).matrix_iter(border=2)]


@pytest.fixture
def banner(monkeypatch):
    def printed(urls, *, encoding="utf-8", terminal=False, language="en", host="0.0.0.0", **flags):
        for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "TTY_COMPATIBLE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("TERM", "xterm-256color")
        output = io.TextIOWrapper(io.BytesIO(), encoding)
        output.isatty = lambda: terminal
        monkeypatch.setattr(sys, "stdout", output)
        show_banner(Translator(language), urls, load_settings({"host": host, **flags}))
        return output.buffer.getvalue().decode(encoding)

    return printed


def test_the_banner_leads_with_the_address_and_fits_a_small_terminal(banner, tmp_path):
    text = banner([URL, "http://172.17.0.1:8715"], language="es")
    assert text.startswith(f"Fragata está en marcha en {URL}\n")
    for part in ("http://172.17.0.1:8715", str(tmp_path / "data"), "Ctrl-C", "TCP 8715", "█"):
        assert part in text
    assert "\x1b" not in text
    assert text.count("\n") < 24


def test_the_qr_code_sets_both_its_colours_so_that_the_theme_does_not_matter(banner):
    lines = re.findall(r"\x1b\[38;5;231;48;5;16m(.*?)\x1b\[0m", banner([URL], terminal=True))
    dark = [[char not in light for char in line] for line in lines for light in ("█▀", "█▄")]
    assert dark[:-1] == CODE


def test_a_code_page_without_blocks_gets_the_qr_code_in_coloured_spaces(banner):
    text = banner([URL], encoding="cp1252", terminal=True)
    rows = [re.findall(r"48;5;(\d+)m  ", line) for line in text.splitlines() if "\x1b" in line]
    assert [[colour == "16" for colour in row] for row in rows] == CODE
    assert "Ctrl-C" in banner([URL], encoding="cp1252")


@pytest.mark.parametrize(("host", "reason"), [("127.0.0.1", "--host 0.0.0.0"), ("0.0.0.0", "No network")])
def test_an_address_that_no_phone_can_reach_gets_a_reason_and_no_qr_code(banner, host, reason):
    text = banner(["http://127.0.0.1:8715"], host=host)
    assert reason in text
    assert "█" not in text


@pytest.mark.parametrize("flags", [{"public_url": "https://localhost"}, {"trusted_proxies": "127.0.0.1"}])
def test_a_server_behind_a_proxy_is_never_advised_to_expose_plain_http(banner, flags):
    text = banner([flags.get("public_url", "http://127.0.0.1:8715")], host="127.0.0.1", **flags)
    assert "--public-url" in text
    assert "0.0.0.0" not in text


async def test_with_no_terminal_join_prints_this_machines_rooms_and_says_that_searching_is_off(process):
    client = await Client.login(process.url, "Ana")
    listed, unlisted = [await client.create_room("frigates", listed=flag) for flag in (True, False)]
    done = fragata("join")
    assert f"  {listed.url}  Frigates · waiting" in done.stdout
    assert unlisted.code not in done.stdout
    assert "Searching the network is off" in done.stderr
