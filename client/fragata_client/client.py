"""A server, as one player or watcher sees it."""

from collections.abc import Sequence
from typing import Any, Self, TypeVar
from urllib.parse import quote

from fragata_client import http
from fragata_client.address import server_url
from fragata_client.connection import Connection
from fragata_client.following import Following
from fragata_client.tokens import TokenFile, saved_tokens
from fragata_shared.api import (
    GameInfo,
    Guest,
    Leaderboard,
    Naming,
    NewPlayer,
    People,
    Person,
    Player,
    Profile,
    Rating,
    Recovery,
    RoomLink,
    RoomPage,
    RoomSummary,
    Search,
    Searches,
    ServerInfo,
)
from fragata_shared.club import LobbyTexts, NameReport, RoomReport
from fragata_shared.codec import JSON
from fragata_shared.codes import normal_code
from fragata_shared.invitations import members_code_in
from fragata_shared.live import Live
from fragata_shared.messages import Hello, State
from fragata_shared.puzzles import Answer, Attempt, Progress
from fragata_shared.refusal import Refusal
from fragata_shared.tournaments import Playable, Playables, Tournament, TournamentList, TournamentSummary

T = TypeVar("T")


def _puzzle_path(game: str, *rest: str) -> str:
    return "/api/games/" + "/".join(quote(part, safe="") for part in (game, "puzzles", *rest))


def _room_path(code: str) -> str:
    return "/api/rooms/" + quote(normal_code(code), safe="")


def _tournament_path(code: str, rest: str = "") -> str:
    return "/api/tournaments/" + quote(normal_code(code), safe="") + rest


class Client:
    """Without a token it can only watch; `Client.login` gets one."""

    def __init__(self, url: str, token: str | None = None) -> None:
        self.url = server_url(url)
        self.token = token
        #: Rooms' passwords, by code.
        self.passwords: dict[str, str] = {}

    @classmethod
    async def login(
        cls,
        url: str,
        name: str,
        *,
        remember: bool = True,
        bot: bool | str = False,
        members_code: str | None = None,
    ) -> Self:
        """The player of this name whose token is saved here, or else a new guest.

        With `bot` it is a bot, and never the person of that name. Each text given there is another bot.
        A new member needs the `members_code`, or an invitation link as the `url`.
        """
        client = cls(url)
        saved = TokenFile(client.url, await client._server_id(), name, str(bot) if bot else None)
        client.token = saved.read() if remember else None
        if client.token and await client._is_known():
            return client
        client.token, asked = None, NewPlayer(name, bool(bot), members_code or members_code_in(url))
        client.token = (await client._call("POST", "/api/players", Guest, asked)).token
        if remember:
            saved.write(client.token)
        return client

    @classmethod
    async def watcher(cls, url: str) -> Self:
        """For looking around: with no token, or on a members' server as any member who is saved here."""
        client = cls(url)
        try:
            await client.server()
        except Refusal as refusal:
            if refusal.cause != "members_only":
                raise
            for token in saved_tokens(client.url, str(refusal.details.get("server"))):
                if await (member := cls(url, token))._is_known():
                    return member
            raise
        return client

    @classmethod
    async def recover(cls, url: str, code: str) -> Self:
        """The player of a recovery code. From now on `login` with that player's name finds them."""
        client = cls(url)
        guest = await client._call("POST", "/api/players/recover", Guest, Recovery(code))
        client.token = guest.token
        TokenFile(client.url, (await client.server()).id, guest.name).write(guest.token)
        return client

    async def server(self) -> ServerInfo:
        return await self._call("GET", "/api/server", ServerInfo, timeout=http.CONNECT_TIMEOUT)

    async def create_room(
        self, game: str, options: dict[str, Any] | None = None, *, listed: bool = False
    ) -> RoomLink:
        return await self._call(
            "POST", "/api/rooms", RoomLink, {"game": game, "options": options or {}, "listed": listed}
        )

    async def rooms(self, after: str | None = None) -> RoomPage:
        """One page of the listed rooms, newest first."""
        return await self._call("GET", f"/api/rooms?after={quote(after or '')}", RoomPage)

    async def lobby_texts(self) -> LobbyTexts:
        """The server's name, welcome and announcement."""
        return await self._call("GET", "/api/lobby", LobbyTexts)

    async def report(
        self, code: str, *, line: int | None = None, seat: str | None = None, reason: str = ""
    ) -> None:
        """Tell the host of a room's chat line, by its number, or of the name in a seat."""
        await self._request("POST", _room_path(code) + "/reports", RoomReport(line, seat, reason))

    async def report_name(self, name: str, reason: str = "") -> None:
        await self._request("POST", "/api/reports", NameReport(name, reason))

    async def live_games(self) -> list[State]:
        """The best games to watch now, the best first."""
        return (await self._call("GET", "/api/live", Live)).games

    async def my_rooms(self) -> list[RoomSummary]:
        """The unfinished games that this player owns or sits in, newest first."""
        page = await self._call("GET", "/api/me/rooms", RoomPage)
        rooms = list(page.rooms)
        while page.next:
            page = await self._call("GET", f"/api/me/rooms?after={quote(page.next)}", RoomPage)
            rooms += page.rooms
        return rooms

    async def history(self, after: str | None = None) -> RoomPage:
        """One page of this player's finished games, newest first."""
        return await self._call("GET", f"/api/me/history?after={quote(after or '')}", RoomPage)

    async def quick_match(
        self, game: str, options: dict[str, Any] | None = None, *, room: str | None = None
    ) -> RoomLink:
        """A seat opposite whoever waits, or else one to wait in: then ask again now and then, with `room`."""
        return await self._call(
            "POST", "/api/quick", RoomLink, {"game": game, "options": options or {}, "room": room}
        )

    async def quick_searches(self) -> list[Search]:
        """Who waits for a quick match, and with which options."""
        return (await self._call("GET", "/api/quick", Searches)).waiting

    async def me(self) -> Profile:
        return await self._call("GET", "/api/me", Profile)

    async def rename(self, name: str) -> Player:
        """The same player under another name. If its token is saved, `login` finds it by the new name."""
        server, before = (await self.server()).id, (await self.me()).name
        old, new = TokenFile(self.url, server, before), TokenFile(self.url, server, name)
        saved = old.read() == self.token
        if saved and new.read() not in (None, self.token):
            message = "Another player on this computer is called {name}."
            raise Refusal("usage", "name_in_use", message, name=name)
        player = await self._call("PATCH", "/api/me", Player, Naming(name))
        if saved and self.token and not new.read():
            new.write(self.token)
            old.remove()
        return player

    async def leaderboard(self, game: str) -> list[Rating]:
        return (
            await self._call("GET", f"/api/games/{quote(game, safe='')}/leaderboard", Leaderboard)
        ).players

    async def new_recovery_code(self) -> str:
        return (await self._call("POST", "/api/me/recovery", Recovery)).code

    async def revoke_recovery_code(self) -> None:
        """This also signs out the player's other devices."""
        await self._call("DELETE", "/api/me/recovery", Profile)

    async def ask(self, code: str, question: str) -> dict[str, Any]:
        """Something that a room's game works out on request, such as `review` or `hint`."""
        return await self._call("GET", f"{_room_path(code)}/ask/{quote(question, safe='')}", dict[str, Any])

    async def state(self, code: str) -> State:
        """What a watcher would see now."""
        return await self._call("GET", _room_path(code), State)

    async def record(self, code: str, form: str | None = None) -> str:
        return (await self.download(code, form)).decode()

    async def download(self, code: str, form: str | None = None) -> bytes:
        """A record as it would be saved, which may be an image."""
        path = _room_path(code) + "/record" + (f"?format={quote(form)}" if form else "")
        return await self._request("GET", path)

    async def game(self, game: str) -> dict[str, Any]:
        """What a game offers on this server, such as a library of patterns."""
        return await self._call("GET", "/api/games/" + quote(game, safe=""), dict[str, Any])

    async def preview(self, game: str, options: dict[str, Any]) -> dict[str, Any]:
        """What a game says of a room with these options, such as the words of a list. No room is made."""
        return await self._call("POST", f"/api/games/{quote(game, safe='')}/preview", dict[str, Any], options)

    async def puzzles(self, game: str, today: str = "") -> Progress:
        """`today` is your own date, such as `2027-01-31`."""
        return await self._call("GET", f"{_puzzle_path(game)}?today={quote(today)}", Progress)

    async def try_puzzle(self, game: str, name: str, moves: Sequence[object] = ()) -> Answer[Any]:
        return await self._call("POST", _puzzle_path(game, name), Answer[Any], Attempt(list(moves)))

    async def puzzle_hint(self, game: str, name: str, moves: Sequence[object] = ()) -> Any:
        return await self._call("POST", _puzzle_path(game, name, "hint"), object, Attempt(list(moves)))

    async def about(self, game: str) -> GameInfo:
        """A game's texts and options, for offering it without having it installed."""
        path = f"/api/games/{quote(game, safe='')}/about"
        return await self._call("GET", path, GameInfo, timeout=http.CONNECT_TIMEOUT)

    async def people(self, code: str) -> list[Person]:
        """For a room's owner: who is in it."""
        return (await self._call("GET", _room_path(code) + "/people", People)).people

    async def removed(self, code: str) -> list[Person]:
        """For a room's owner: those who could be readmitted."""
        return (await self._call("GET", _room_path(code) + "/people", People)).removed

    def join(self, code: str, password: str | None = None) -> Connection:
        """Use as `async with client.join(code) as room`."""
        if password is not None:
            self.passwords[normal_code(code)] = password
        return Connection(
            self.url, _room_path(code) + "/ws", Hello(self.token, self.passwords.get(normal_code(code)))
        )

    async def create_tournament(
        self, game: str, system: str, options: dict[str, Any] | None = None, **fields: Any
    ) -> RoomLink:
        """`fields` are the route's others, such as `name`, `minutes`, `games` and `computers`."""
        body = {"game": game, "system": system, "options": options or {}, **fields}
        return await self._call("POST", "/api/tournaments", RoomLink, body)

    async def tournaments(self) -> list[TournamentSummary]:
        """This player's own, and then the listed ones."""
        return (await self._call("GET", "/api/tournaments", TournamentList)).tournaments

    async def tournament_games(self) -> list[Playable]:
        return (await self._call("GET", "/api/tournaments/games", Playables)).games

    async def tournament(self, code: str) -> Tournament:
        return await self._call("GET", _tournament_path(code), Tournament)

    async def enter_tournament(self, code: str, rest: int = 0) -> Tournament:
        """This also comes back from a pause. You get `rest` seconds between pairings."""
        return await self._call("POST", _tournament_path(code, f"/players?rest={rest}"), Tournament)

    async def leave_tournament(self, code: str) -> Tournament:
        """Withdraws before the start, and pauses after it."""
        return await self._call("DELETE", _tournament_path(code, "/players"), Tournament)

    async def start_tournament(self, code: str) -> Tournament:
        return await self._call("POST", _tournament_path(code, "/start"), Tournament)

    async def end_tournament(self, code: str) -> Tournament:
        return await self._call("POST", _tournament_path(code, "/end"), Tournament)

    async def remove_entrant(self, code: str, entrant: int) -> Tournament:
        return await self._call("DELETE", _tournament_path(code, f"/players/{entrant:d}"), Tournament)

    async def tournament_results(self, code: str) -> bytes:
        """A CSV file."""
        return await self._request("GET", _tournament_path(code, "/results.csv"))

    async def tournament_records(self, code: str, page: int = 1) -> bytes:
        """A ZIP file."""
        return await self._request("GET", _tournament_path(code, f"/records.zip?page={page:d}"))

    def follow(self, code: str) -> Following:
        """Use as `async with client.follow(code) as tournament`."""
        return Following(self.url, _tournament_path(code, "/ws"), Hello(self.token))

    async def _server_id(self) -> str:
        try:
            return (await self.server()).id
        except Refusal as refusal:
            if refusal.cause != "members_only":
                raise
            return str(refusal.details.get("server"))

    async def _is_known(self) -> bool:
        try:
            await self._call("GET", "/api/me", Player)
        except Refusal as refusal:
            if refusal.code != "unauthorized":
                raise
            return False
        return True

    async def _request(
        self, method: str, path: str, body: object = None, timeout: float = http.ANSWER_TIMEOUT
    ) -> bytes:
        password = next(
            (word for code, word in self.passwords.items() if path.startswith(_room_path(code))), None
        )
        return await http.request(self.url, method, path, body, self.token, timeout, password)

    async def _call(
        self,
        method: str,
        path: str,
        shape: type[T],
        body: object = None,
        timeout: float = http.ANSWER_TIMEOUT,
    ) -> T:
        answer = await self._request(method, path, body, timeout)
        try:
            return JSON.decode(answer, shape)
        except Refusal:
            raise http.not_fragata(self.url) from None
