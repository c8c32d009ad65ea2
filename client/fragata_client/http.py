"""One HTTP request, with every failure as a `Refusal`."""

import asyncio
import ssl
import urllib.request
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import quote, urlsplit

from fragata_client.address import is_nearby
from fragata_shared.codec import JSON
from fragata_shared.messages import Error
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

CONNECT_TIMEOUT = 6
ANSWER_TIMEOUT = 60
MAX_ANSWER = 64 * 2**20


def unreachable(url: str, error: BaseException) -> Refusal:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        message = "The certificate of {url} cannot be trusted ({reason}): check the address or tell its host."
        return Refusal(
            "unreachable", "bad_certificate", message, url=url, reason=excerpt(cause.verify_message, 120)
        )
    reason = getattr(cause, "strerror", None) or str(cause) or "timed out"
    return Refusal(
        "unreachable",
        "unreachable",
        "Cannot reach {url} ({reason}): check the address, that the server is running, that its "
        "firewall lets the port through, and that neither of you is on a guest Wi-Fi.",
        url=url,
        reason=excerpt(reason, 120),
    )


def socks_proxy(url: str) -> Refusal:
    message = (
        "A SOCKS proxy is set, and Fragata cannot use one: set an HTTP proxy, or add {host} to no_proxy."
    )
    return Refusal("unreachable", "socks_proxy", message, host=urlsplit(url).hostname or url)


def not_fragata(url: str) -> Refusal:
    return Refusal("unreachable", "not_fragata", "{url} does not answer like a Fragata server.", url=url)


async def request(
    url: str,
    method: str,
    path: str,
    body: object,
    token: str | None,
    timeout: float = ANSWER_TIMEOUT,
    password: str | None = None,
) -> bytes:
    asked = urllib.request.Request(url + path, None if body is None else JSON.encode(body), method=method)
    asked.add_header("Content-Type", "application/json")
    if token:
        # Unredirected: the token goes to this server only.
        asked.add_unredirected_header("Authorization", f"Bearer {token}")
    if password:
        asked.add_unredirected_header("X-Room-Password", quote(password))
    return await asyncio.to_thread(_send, url, asked, timeout)


def _send(url: str, asked: urllib.request.Request, timeout: float) -> bytes:
    proxies = {} if is_nearby(url) else urllib.request.getproxies()
    if proxies.get(asked.type, "").startswith("socks") and not urllib.request.proxy_bypass(asked.host):
        raise socks_proxy(url)  # urllib would speak HTTP to it
    opener = urllib.request.build_opener(urllib.request.ProxyHandler(proxies))
    try:
        with opener.open(asked, timeout=timeout) as answer:
            return bytes(answer.read(MAX_ANSWER))
    except HTTPError as failure:
        with failure:
            try:
                error = JSON.decode(failure.read(MAX_ANSWER), Error)
            except Refusal:
                raise (unreachable(url, failure) if failure.code >= 500 else not_fragata(url)) from None
        raise Refusal.from_error(error) from None
    except (OSError, HTTPException, UnicodeError) as failure:
        raise unreachable(url, failure) from None
