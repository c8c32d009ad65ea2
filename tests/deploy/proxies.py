"""Real nginx and Caddy on loopback, from the files in deploy/, before a server with the unit's settings."""

import asyncio
import contextlib
import re
import socket
import ssl
import subprocess
from pathlib import Path
from typing import NamedTuple

from fragata_client.browser import web_files
from fragata_server.app import serving
from tests.support.engines import hold_port, program
from tests.support.servers import eventually, local_settings

DEPLOY = Path(__file__).parents[2] / "deploy"
ADMIN_TOKEN = "the-hosts-own-secret"
VARIANTS = [(proxy, place) for proxy in ("nginx", "caddy") for place in ("root", "subpath")]

#: With no master process, nginx stays the user who can read its folder.
ALONE = "daemon off; master_process off; pid nginx.pid; error_log stderr;"
OWN_FOLDERS = "".join(
    f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)
#: Stands for Debian's nginx.conf.
NGINX = f"{ALONE} events {{}} http {{ access_log off; {OWN_FOLDERS} include site.conf; }}"
#: Keeps Caddy on loopback, and away from certificate authorities and the system's trust store.
CADDY = "admin off\nauto_https off\nocsp_stapling off\nskip_install_trust\ndefault_bind 127.0.0.1\n"


class Front(NamedTuple):
    origin: str
    url: str
    #: The port that only redirects to HTTPS, where the file itself sets one up.
    plain_port: int | None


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


@contextlib.asynccontextmanager
async def _running(proxy, arguments, folder, port):
    def listening():
        assert running.poll() is None, f"{proxy} refused its configuration"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    running = subprocess.Popen([program(proxy, proxy), *arguments], env=home, cwd=folder)
    try:
        await eventually(listening, 60)
        yield
    finally:
        running.kill()
        await asyncio.to_thread(running.wait)


@contextlib.asynccontextmanager
async def behind(proxy, place, keys, *, public_url=True):
    folder = keys / f"{proxy}-{place}"
    folder.mkdir()
    unit = dict(re.findall(r"(?m)^Environment=FRAGATA_(\w+)=(.*)", (DEPLOY / "fragata.service").read_text()))
    async with contextlib.AsyncExitStack() as stack:
        port, plain_port = hold_port(stack), hold_port(stack)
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
        await stack.enter_async_context(_running(proxy, arguments, folder, port))
        yield Front(origin, url, plain_port if proxy == "nginx" else None)


@contextlib.asynccontextmanager
async def balancer(node_ports, keys):
    """The cluster's nginx, before three ports of loopback. It adds X-Node, so that a test sees its choice."""
    folder = keys / "balancer"
    folder.mkdir()
    with contextlib.ExitStack() as stack:
        port, plain_port = hold_port(stack), hold_port(stack)
        changes = {f"172.29.88.1{n}:8715": f"127.0.0.1:{each}" for n, each in enumerate(node_ports, 1)} | {
            "worker_processes auto;": ALONE,
            "http {": f"http {{ {OWN_FOLDERS}",
            "listen 80;": f"listen 127.0.0.1:{plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{port} ",
            "/etc/letsencrypt/live/fragata": keys,
            "https://$host": f"https://$host:{port}",
            "add_header ": "add_header X-Node $upstream_addr always; add_header ",
        }
        text = substituted("cluster/nginx.conf", changes)
        addresses = re.findall(r"(?m)^\s*(?:listen|server) ([^\s{]+)", text)
        assert all(address.startswith("127.") for address in addresses)
        (folder / "nginx.conf").write_text(text)
        async with _running("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], folder, port):
            yield Front(origin := f"https://127.0.0.1:{port}", origin, plain_port)
