"""The host's routes, as `fragata admin` calls them."""

import asyncio
from typing import TypeVar
from urllib.parse import quote

from fragata_client import http
from fragata_client.address import is_nearby, server_url
from fragata_server.settings import Settings
from fragata_server.store.sqlite.folder import DataFolder
from fragata_shared.admin import (
    Audit,
    Bans,
    Done,
    FoundPlayers,
    Invitation,
    Lines,
    LiveRooms,
    NewLobbyTexts,
    NewNotice,
    NewSanction,
    Now,
    PlayerDetails,
    Reports,
    RoomInside,
    Sanctions,
    SignIn,
    Tournaments,
)
from fragata_shared.api import Naming, Player, RoomPage
from fragata_shared.club import LobbyTexts
from fragata_shared.codec import JSON
from fragata_shared.codes import LENGTH, normal_code
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

T = TypeVar("T")


class Admin:
    """Of the server at `server`, or else of the one that `running.json` in the data folder names."""

    def __init__(self, settings: Settings, server: str | None) -> None:
        self._folder = settings.data_path if server is None else None
        if server is not None:
            self._url, self._key = _elsewhere(server, settings.admin_token)
        elif running := DataFolder(settings.data_path).running():
            self._url, self._key = running.url, running.key
        else:
            raise self._no_server()

    def link(self) -> SignIn:
        return self._call("POST", "links", SignIn)

    def invitation(self) -> Invitation:
        return self._call("GET", "invitation", Invitation)

    def sign_out(self) -> None:
        self._call("DELETE", "session", Done)

    def now(self) -> Now:
        return self._call("GET", "now", Now)

    def lobby(self, name: str | None, welcome: str | None, announcement: str | None) -> LobbyTexts:
        typed = (text and "\n".join(map(plain, text.splitlines())) for text in (name, welcome, announcement))
        return self._call("PATCH", "lobby", LobbyTexts, NewLobbyTexts(*typed))

    def notice(self, text: str) -> int:
        return self._call("POST", "notice", Done, NewNotice(plain(text))).count

    def reports(self, after: str) -> Reports:
        return self._page("reports", Reports, after)

    def resolve(self, report: str) -> None:
        self._delete("reports", report)

    def audit(self, after: str) -> Audit:
        return self._page("audit", Audit, after)

    def rooms(self, after: str | None) -> LiveRooms:
        """All of them, unless a page is asked for."""
        if after is None:
            return self._call("GET", "rooms", LiveRooms)
        return self._page("rooms", LiveRooms, after)

    def room(self, code_or_link: str) -> RoomInside:
        return self._call("GET", f"rooms/{_escaped(_code(code_or_link))}", RoomInside)

    def close(self, code_or_link: str) -> str:
        return self._delete("rooms", _code(code_or_link))

    def tournaments(self, after: str) -> Tournaments:
        return self._page("tournaments", Tournaments, after)

    def end(self, code_or_link: str) -> str:
        return self._delete("tournaments", _code(code_or_link))

    def players(self, name: str, after: str) -> FoundPlayers:
        return self._call("GET", f"players?name={_escaped(name)}&after={_escaped(after)}", FoundPlayers)

    def player(self, player: str) -> PlayerDetails:
        return self._call("GET", f"players/{_escaped(player)}", PlayerDetails)

    def games(self, player: str, unfinished: bool, after: str) -> RoomPage:
        return self._page(
            f"players/{_escaped(player)}/{'rooms' if unfinished else 'history'}", RoomPage, after
        )

    def chat(self, player_or_room: str, after: str) -> Lines:
        code = _code(player_or_room)
        whose = f"rooms/{_escaped(code)}" if len(code) == LENGTH else f"players/{_escaped(player_or_room)}"
        return self._page(f"{whose}/chat", Lines, after)

    def rename(self, player: str, name: str) -> Player:
        return self._call("PATCH", f"players/{_escaped(player)}", Player, Naming(plain(name)))

    def erase(self, player: str) -> None:
        self._delete("players", player)

    def sanctions(self, after: str) -> Sanctions:
        return self._page("sanctions", Sanctions, after)

    def bans(self) -> Bans:
        return self._call("GET", "bans", Bans)

    def ban(self, who: str, reason: str, minutes: int | None) -> int:
        return self._call("POST", "bans", Done, NewSanction(plain(who), plain(reason), minutes)).count

    def unban(self, who: str) -> None:
        self._call("DELETE", "bans", Done, NewSanction(plain(who)))

    def mute(self, player: str, reason: str, minutes: int | None) -> None:
        self._call("POST", "mutes", Done, NewSanction(plain(player), plain(reason), minutes))

    def unmute(self, player: str) -> None:
        self._call("DELETE", "mutes", Done, NewSanction(plain(player)))

    def _delete(self, path: str, which: str) -> str:
        self._call("DELETE", f"{path}/{_escaped(which)}", Done)
        return which

    def _page(self, path: str, shape: type[T], after: str) -> T:
        return self._call("GET", f"{path}?after={_escaped(after)}", shape)

    def _call(self, method: str, path: str, shape: type[T], body: object = None) -> T:
        try:
            answer = asyncio.run(http.request(self._url, method, f"/api/admin/{path}", body, self._key))
        except Refusal as refusal:
            # `running.json` outlives a server that was killed, and by now another program may have the port.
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


def _escaped(typed: str) -> str:
    return quote(plain(typed), safe="")


def _code(code_or_link: str) -> str:
    return normal_code(plain(code_or_link).rstrip("/").rpartition("/")[2])


def _elsewhere(server: str, token: str | None) -> tuple[str, str]:
    url, token = server_url(server), (token or "").strip()
    if not (token and token.isascii() and token.isprintable()):
        message = "With --server, set FRAGATA_ADMIN_TOKEN to that server's admin token, in printable ASCII."
        raise Refusal("admin", "admin_no_token", message)
    if not (url.startswith("https://") or is_nearby(url)):
        message = "The admin token would cross the internet unencrypted to {url}: use an https:// address."
        raise Refusal("admin", "admin_plain_http", message, url=url)
    return url, token
