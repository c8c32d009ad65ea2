"""Real nginx and Caddy on loopback, from the files in deploy/, before a server with the unit's settings."""

import asyncio
import contextlib
import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from fragata_client.browser import web_files
from fragata_server.app import serving
from tests.support.servers import eventually, local_settings

DEPLOY = Path(__file__).parents[2] / "deploy"
ADMIN_TOKEN = "the-hosts-own-secret"
VARIANTS = [(proxy, place) for proxy in ("nginx", "caddy") for place in ("root", "subpath")]

#: Stands for Debian's nginx.conf. With no master process it stays the user who can read this folder.
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include site.conf;
}
"""
#: Keeps Caddy on loopback, and away from certificate authorities and the system's trust store.
CADDY = "admin off\nauto_https off\nocsp_stapling off\nskip_install_trust\ndefault_bind 127.0.0.1\n"


class Front(NamedTuple):
    origin: str
    url: str
    #: The port that only redirects to HTTPS, where the file itself sets one up.
    plain_port: int | None


def program(name, package):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"needs Debian's package {package}")


def substituted(file, changes):
    text = (DEPLOY / file).read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in text, f"{file} no longer has {old}"
        text = text.replace(old, str(new))
    return text


def make_certificate(folder):
    """Signs itself, for 127.0.0.1. Returns the context that trusts it alone."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    command = [program("openssl", "openssl"), *request.split(), *files.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def _nginx(place, folder, keys, upstream, port, plain_port):
    changes = {
        "127.0.0.1:8715": upstream,
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "[::]:80": f"127.0.0.2:{plain_port}",  # not every machine has IPv6
        "[::]:443": f"127.0.0.2:{port}",
        "/etc/letsencrypt/live/games.example.org": keys,
        "https://games.example.org": f"https://127.0.0.1:{port}",
        "games.example.org": "127.0.0.1",
    }
    site = substituted(f"nginx/{place}.conf", changes)
    assert all(address.startswith("127.") for address in re.findall(r"(?m)^\s*listen (\S+)", site))
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(NGINX)
    return ["-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]


def _caddy(place, folder, keys, upstream, port, _):
    changes = {
        "\n{\n": "\n{\n" + CADDY,
        "127.0.0.1:8715": upstream,
        "# tls ": "tls ",
        "/etc/caddy": keys,
        "games.example.org": f"https://127.0.0.1:{port}",
    }
    (folder / "Caddyfile").write_text(substituted(f"caddy/{place}.Caddyfile", changes))
    return ["run", "--config", folder / "Caddyfile"]


def _hold_port(stack):
    """Bound but not listening: the system gives it to nobody else, yet the proxy can listen on it."""
    held = stack.enter_context(socket.socket())
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    held.bind(("127.0.0.1", 0))
    return held.getsockname()[1]


@contextlib.asynccontextmanager
async def behind(proxy, place, keys, *, public_url=True):
    binary, folder = program(proxy, proxy), keys / f"{proxy}-{place}"
    folder.mkdir()
    unit = dict(re.findall(r"(?m)^Environment=FRAGATA_(\w+)=(.*)", (DEPLOY / "fragata.service").read_text()))
    async with contextlib.AsyncExitStack() as stack:
        port, plain_port = _hold_port(stack), _hold_port(stack)
        origin = f"https://127.0.0.1:{port}"
        url = origin + ("/fragata" if place == "subpath" else "")
        own = {
            "data": str(folder / "data"),
            "admin_token": ADMIN_TOKEN,
            "public_url": url if public_url else None,
        }
        settings = local_settings(**{name.lower(): value for name, value in unit.items()} | own)
        assert settings.host == "127.0.0.1"
        server = await stack.enter_async_context(serving(settings, web_files()))
        configure = _nginx if proxy == "nginx" else _caddy
        arguments = configure(place, folder, keys, server.url.removeprefix("http://"), port, plain_port)
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        running = subprocess.Popen([binary, *arguments], env=home, cwd=folder)
        stack.push_async_callback(asyncio.to_thread, running.wait)
        stack.callback(running.kill)

        def listening():
            assert running.poll() is None, f"{proxy} refused its configuration"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        await eventually(listening, 60)
        yield Front(origin, url, plain_port if proxy == "nginx" else None)
