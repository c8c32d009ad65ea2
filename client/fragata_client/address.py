"""What people type or paste to name a server or a room."""

import ipaddress
import re
from urllib.parse import unquote, urlsplit

from fragata_shared.api import DEFAULT_PORT
from fragata_shared.codes import LENGTH, normal_code
from fragata_shared.hosts import is_this_machine
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

#: Endings of names that routers give out, and that nobody can have a public certificate for.
PRIVATE_NAMES = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")


def server_url(typed: str) -> str:
    """`192.168.1.7`, `host:9000`, `games.example.org` or a whole URL, as a base URL without a final slash."""
    text = typed.strip()
    bare = "://" not in text
    try:
        parts = urlsplit(f"http://{text}" if bare else text)
        port = f":{DEFAULT_PORT}" if parts.port is None and bare else ""
        usable = parts.scheme in ("http", "https") and parts.hostname and text.isprintable()
    except ValueError:
        usable = False
    if not usable or " " in text:
        message = "“{text}” is not a server's address, a room's link or a room's code."
        raise Refusal("bad_address", "bad_address", message, text=excerpt(text, 80))
    scheme, host = parts.scheme, parts.netloc.lower()
    if port and re.search(r"\.[a-z][^.]*$", host) and not host.endswith(PRIVATE_NAMES):
        scheme, port = "https", ""  # a public name alone is a server behind a proxy
    return f"{scheme}://{host}{port}{parts.path.rstrip('/')}"


def room_address(typed: str) -> tuple[str | None, str | None]:
    """The server and the code in a room's link, a bare code or a server's address."""
    code = normal_code(typed)
    if re.fullmatch(f"[A-Z0-9]{{{LENGTH}}}", code):
        return None, code
    url = server_url(typed)
    room = re.fullmatch(r"(.+://.+)/r/([^/]+)", url)
    return (room[1], normal_code(unquote(room[2]))) if room else (url, None)


def tournament_address(typed: str) -> tuple[str, str] | None:
    """The server and the code, if this is a tournament's link."""
    link = re.fullmatch(r"(.+://.+)/t/([^/]+)", room_address(typed)[0] or "")
    return (link[1], normal_code(unquote(link[2]))) if link else None


def server_in(link: str) -> str:
    """The server of a room's or a tournament's link, or of its own address."""
    return (tournament_address(link) or room_address(link))[0] or server_url(link)


def is_loopback(url: str) -> bool:
    return is_this_machine(urlsplit(url).hostname or "")


def is_nearby(url: str) -> bool:
    """Whether the server is on this machine or its network, where no proxy could reach it."""
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(PRIVATE_NAMES)
