"""Who is asking, and whether they may ask at all: proxies, origins and bans."""

import contextlib
import ipaddress
import math
from collections.abc import Iterable
from urllib.parse import urlsplit

from aiohttp import web

from fragata_server.settings import Settings
from fragata_shared.admin import Ban
from fragata_shared.refusal import Refusal

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def _address(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _visitor(address: Address | None) -> str:
    """For IPv6 it is the /64, since one household has a whole one."""
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.ip_network((int(address), 64), strict=False)) if int(address) >> 64 else "::1"
    return str(address or "0.0.0.0")


def network_of(text: str) -> Network | None:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_network(text, strict=False)
    return None


def banned() -> Refusal:
    return Refusal("forbidden", "banned", "The host has banned you from this server.")


def span(seconds: int) -> str:
    """Rounded up, in units that both languages share."""
    minutes = max(1, math.ceil(seconds / 60))
    if minutes <= 120:
        return f"{minutes} min"
    return f"{math.ceil(minutes / 60)} h" if minutes <= 48 * 60 else f"{math.ceil(minutes / 1440)} d"


class Gate:
    def __init__(self, settings: Settings, bans: Iterable[Ban], mutes: dict[str, int | None]) -> None:
        self._proxies = [ipaddress.ip_network(text, strict=False) for text in settings.trusted_proxies]
        sites = [*settings.allowed_origins, *filter(None, [settings.public_url])]
        self._origins = {urlsplit(site).netloc.lower() for site in sites}
        #: When each player's ends, if it does.
        self.mutes = mutes
        self._bans: dict[str, Ban] = {}
        self.set_bans(bans)

    def set_bans(self, bans: Iterable[Ban]) -> bool:
        """Each is a player's id, an address or a network. Returns whether any is new."""
        before, self._bans = self._bans, {ban.who: ban for ban in bans}
        self._banned_networks = list(filter(None, map(network_of, self._bans)))
        return not self._bans.keys() <= before.keys()

    def ban_of(self, player: str | None, now: int) -> Refusal:
        if player in self._bans and (until := self._bans[player].until):
            message = "The host has banned you from this server. Time left: {left}."
            return Refusal("forbidden", "banned_for_now", message, left=span(until - now))
        return banned()

    def peer(self, remote: str) -> str | None:
        """The visitor at the other end of a connection, or None if that is a proxy."""
        address = _address(remote)
        return None if address and any(address in proxy for proxy in self._proxies) else _visitor(address)

    def address(self, request: web.Request) -> str:
        """The visitor's address."""
        address = _address(request.remote or "")
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        # Each proxy adds whom it heard from, so only the end of the list can be believed.
        while address and forwarded and any(address in proxy for proxy in self._proxies):
            address = _address(forwarded.pop()) or address
        return _visitor(address)

    def bars(self, player: str | None, address: str | None) -> bool:
        if player in self._bans:
            return True
        if not (address and self._banned_networks):
            return False
        network = ipaddress.ip_network(address)
        return any(ban.version == network.version and ban.overlaps(network) for ban in self._banned_networks)

    def check_origin(self, request: web.Request) -> None:
        """Another site's page must not use its visitors' browsers against a server on their network."""
        origin = request.headers.get("Origin")
        if origin is not None:
            site = origin.lower().partition("://")[2]
            if site != request.host.lower() and site not in self._origins:
                raise Refusal("forbidden", "bad_origin", "Pages from that site may not use this server.")
