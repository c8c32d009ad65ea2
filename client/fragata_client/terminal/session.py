"""Finding, making and entering rooms. Nothing here draws."""

import contextlib
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from fragata_client import Client, Connection, Refusal
from fragata_client.address import is_loopback
from fragata_client.local import LocalServer
from fragata_client.locales import Translator
from fragata_client.terminal import preferences
from fragata_client.terminal.preferences import Identity
from fragata_client.terminal.sign_in import Ask, SignIn
from fragata_client.terminal.wording import translators
from fragata_shared.api import GameInfo
from fragata_shared.codes import normal_code

#: The causes of a refusal to enter a room that the visitor can do something about.
ANSWERABLE = ("password_needed", "wrong_password", "name_needed")


@dataclass(frozen=True)
class Play:
    """Make a room, on this machine's server unless another is named, and sit in it."""

    game: str
    options: dict[str, Any]
    server: str | None = None
    listed: bool = False
    #: Whether to invite other people at once.
    hosted: bool = False
    sit: bool = True


@dataclass(frozen=True)
class Visit:
    """Go to a room's link or code, or to a server's list of rooms. No address opens the join screen."""

    address: str | None
    watch: bool
    server: str | None = None


@dataclass(frozen=True)
class Stay:
    """An open room. Whoever holds it closes it."""

    #: None for this machine's own server.
    server: str | None
    #: None for a watcher who has not logged in.
    name: str | None
    client: Client
    room: Connection
    #: Whether the player held a seat here before entering.
    returning: bool
    #: Whether a watcher is to be shown the game from its first turn.
    from_start: bool = False

    async def close(self) -> None:
        await self.room.__aexit__()


class Session:
    def __init__(
        self, local: LocalServer, boards: Collection[str], ask: Ask, own_name: Callable[[], Awaitable[str]]
    ) -> None:
        """`boards` are the games that have a terminal board of their own.

        `ask` gets the code, password or name that a server or a room wants, or None if the user gives up.
        """
        self.local, self._boards, self._ask = local, boards, ask
        self.sign_in = SignIn(ask, own_name)
        self._about: dict[tuple[str, str], GameInfo] = {}
        #: By server, then by room. They are never saved.
        self._passwords: defaultdict[str, dict[str, str]] = defaultdict(dict)

    async def client(self, server: str | None, name: str | None) -> Client:
        url = server or await self.local.start()
        self.sign_in.note_invitation(url)
        client = await (self.sign_in.watcher(url) if name is None else self.sign_in.player(url, name))
        client.passwords = self._passwords[client.url]
        return client

    async def about(self, client: Client, game: str) -> GameInfo:
        if (client.url, game) not in self._about:
            self._about[client.url, game] = await client.about(game)
        return self._about[client.url, game]

    async def translators(self, language: str, client: Client, games: Iterable[str]) -> dict[str, Translator]:
        return await translators(language, partial(self.about, client), games)

    async def _can_show(self, client: Client, game: str) -> bool:
        return game in self._boards or (await self.about(client, game)).plain_board

    async def create(self, play: Play, name: str) -> Stay:
        client = await self.client(play.server, name)
        link = await client.create_room(play.game, play.options, listed=play.listed)
        return await self.enter(play.server, link.code, name, sit=play.sit)

    async def enter(self, server: str | None, code: str, name: str | None, *, sit: bool = True) -> Stay:
        """Open a room and, given a name, take a seat if one is to be had."""
        if server and await self.local.serves(server):
            server = None
        client = await self.client(server, name)
        while True:
            try:
                room = await client.join(code).__aenter__()
                break
            except Refusal as refusal:
                if refusal.cause not in ANSWERABLE or not (answer := await self._ask(refusal)):
                    raise
                if refusal.cause == "name_needed":
                    return await self.enter(server, code, answer, sit=False)
                client.passwords[normal_code(code)] = answer
        room.waits_out_limits = False
        stay = Stay(server and client.url, name, client, room, returning=room.state.you is not None)
        if name is None:
            return stay
        try:
            # Neither a lost race for the seat nor a list that cannot be saved keeps anyone from watching.
            with contextlib.suppress(Refusal):
                preferences.remember(Identity(stay.server, name))
            with contextlib.suppress(Refusal):
                if sit and "sit" in room.state.can and await self._can_show(client, room.state.game):
                    await room.sit()
        except BaseException:
            await stay.close()
            raise
        return stay

    async def watch(self, server: str | None, code: str, name: str | None) -> Stay:
        """Under the user's name, so that the room knows them, unless it would show their seat's secrets."""
        if name is not None:
            stay = await self.enter(server, code, name, sit=False)
            if not stay.returning:
                return stay
            await stay.close()
        return await self.enter(server, code, None)

    async def rename(self, stay: Stay, name: str) -> Stay:
        """The room again, for the same player under a new name."""
        if stay.name is not None:
            await stay.client.rename(name)
            with contextlib.suppress(Refusal):
                preferences.forget(Identity(stay.server, stay.name))
        return await self.enter(stay.server, stay.room.state.code, name, sit=False)

    async def rematch(self, stay: Stay) -> Stay:
        """The room that follows a finished one, which has the same seats, lock and password."""
        state, passwords = stay.room.state, stay.client.passwords
        code = state.next or state.code
        if state.code in passwords:
            passwords.setdefault(code, passwords[state.code])
        return await self.enter(stay.server, code, stay.name, sit=False)

    async def shared_url(self, stay: Stay) -> str:
        return await self.friends_url(stay.server, stay.client)

    async def friends_url(self, server: str | None, client: Client) -> str:
        """A server's address for a friend. This opens the local server to the LAN."""
        if server is None:
            return await self.local.share()
        return (await client.server()).url if is_loopback(server) else server

    async def is_tournament(self, server: str | None, code: str) -> bool:
        """A bare code may be a room's or a tournament's."""
        try:
            await (await self.client(server, None)).tournament(code)
        except Refusal as refusal:
            if refusal.code == "unauthorized":  # the user has just declined to sign in
                raise
            return False
        return True

    async def dependants(self, stay: Stay | None) -> int:
        """How many other people would lose their connection if this process ended."""
        if not self.local.embedded:
            return 0
        sockets = dict(await self.local.rooms_in_use())
        if stay and stay.room.connected and stay.room.state.code in sockets:
            sockets[stay.room.state.code] -= 1
        return sum(max(0, count) for count in sockets.values())
