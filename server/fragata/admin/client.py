"""The host's routes, as `fragata admin` calls them."""

import asyncio
from typing import TypeVar
from urllib.parse import quote

from fragata_client import http
from fragata_client.address import is_nearby, server_url
from fragata_server.settings import Settings
from fragata_server.store.sqlite.folder import DataFolder
from fragata_shared.admin import Ban, Bans, Done, LiveRooms, NewNotice
from fragata_shared.codec import JSON
from fragata_shared.codes import normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

T = TypeVar("T")


class Admin:
    """Of the server at `server`, or else of the one that left its note in the data folder."""

    def __init__(self, settings: Settings, server: str | None) -> None:
        self._folder = settings.data_path if server is None else None
        if server is not None:
            self._url, self._key = _elsewhere(server, settings.admin_token)
        elif running := DataFolder(settings.data_path).running():
            self._url, self._key = running.url, running.key
        else:
            raise self._no_server()

    def rooms(self) -> LiveRooms:
        return self._call("GET", "rooms", LiveRooms)

    def close(self, code_or_link: str) -> str:
        code = normal_code(plain(code_or_link).rstrip("/").rpartition("/r/")[2])
        self._call("DELETE", f"rooms/{quote(code, safe='')}", Done)
        return code

    def bans(self) -> Bans:
        return self._call("GET", "bans", Bans)

    def ban(self, who: str, reason: str) -> int:
        return self._call("POST", "bans", Done, Ban(plain(who), plain(reason))).count

    def unban(self, who: str) -> None:
        self._call("DELETE", "bans", Done, Ban(plain(who)))

    def notice(self, text: str) -> int:
        return self._call("POST", "notice", Done, NewNotice(plain(text))).count

    def erase(self, player: str) -> None:
        self._call("DELETE", f"players/{quote(plain(player), safe='')}", Done)

    def _call(self, method: str, path: str, shape: type[T], body: object = None) -> T:
        try:
            answer = asyncio.run(http.request(self._url, method, f"/api/admin/{path}", body, self._key))
        except Refusal as refusal:
            # A note outlives its server, and by now another program may have the port.
            if self._folder and refusal.code in ("unreachable", "unauthorized"):
                raise self._no_server() from None
            raise
        try:
            return JSON.decode(answer, shape)
        except Refusal:
            raise http.not_fragata(self._url) from None

    def _no_server(self) -> Refusal:
        message = (
            "No server answers for the data folder {folder}: "
            "start it, run this as its user, or name it with --data, --config or --server."
        )
        return Refusal("admin", "admin_no_server", message, folder=str(self._folder))


def _elsewhere(server: str, token: str | None) -> tuple[str, str]:
    url, token = server_url(server), (token or "").strip()
    if not (token and token.isascii() and token.isprintable()):
        message = "With --server, set FRAGATA_ADMIN_TOKEN to that server's admin token, in printable ASCII."
        raise Refusal("admin", "admin_no_token", message)
    if not (url.startswith("https://") or is_nearby(url)):
        message = "The admin token would cross the internet unencrypted to {url}: use an https:// address."
        raise Refusal("admin", "admin_plain_http", message, url=url)
    return url, token
