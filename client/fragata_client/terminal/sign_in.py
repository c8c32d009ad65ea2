"""Signing in, and asking for what a server may want first: its members' code, or a name that is free."""

import asyncio
from collections.abc import Awaitable, Callable

from fragata_client import Client, Refusal
from fragata_client.address import server_in, server_url
from fragata_client.tokens import TokenFile
from fragata_shared.codes import is_recovery_code
from fragata_shared.invitations import members_code_in

Ask = Callable[[Refusal], Awaitable[str | None]]

ANSWERABLE = ("members_only", "wrong_members_code", "name_taken", "wrong_recovery")


class SignIn:
    def __init__(self, ask: Ask, own_name: Callable[[], Awaitable[str]]) -> None:
        self._ask, self._own_name = ask, own_name
        #: By server. They are never saved: a member needs only their token.
        self._members_codes: dict[str, str] = {}
        self._members_only: dict[str, bool] = {}
        self._asking = asyncio.Lock()

    def note_invitation(self, link: str) -> None:
        """Any link to a server, which may carry its members' code."""
        if code := members_code_in(link):
            self._members_codes[server_in(link)] = code

    async def watcher(self, url: str) -> Client:
        """Nameless, where the server allows that."""
        client = Client(url)
        if client.url not in self._members_only:
            try:
                self._members_only[client.url] = (await client.server()).members_only
            except Refusal as refusal:
                if refusal.cause != "members_only":
                    raise
                self._members_only[client.url] = True
        return await self.player(url, await self._own_name()) if self._members_only[client.url] else client

    async def player(self, url: str, name: str) -> Client:
        url = server_url(url)
        try:
            return await self._login(url, name)
        except Refusal as refusal:
            if refusal.cause not in ANSWERABLE:
                raise
        async with self._asking:  # whoever waited here then finds the token saved
            return await self._ask_until_in(url, name)

    async def _login(self, url: str, name: str) -> Client:
        return await Client.login(url, name, members_code=self._members_codes.get(url))

    async def _ask_until_in(self, url: str, name: str) -> Client:
        wanted, recovery, wants_name = name, None, False
        while True:
            try:
                client = await (Client.recover(url, recovery) if recovery else self._login(url, wanted))
                break
            except Refusal as refusal:
                if refusal.cause not in ANSWERABLE or not (answer := await self._ask(refusal)):
                    raise
                wants_name = wants_name if recovery else refusal.cause == "name_taken"
                recovery = answer if is_recovery_code(answer) else None
                if wants_name and not recovery:
                    wanted = answer
                elif not recovery:
                    self._members_codes[url] = members_code_in(answer) or answer
        if client.token and (recovery or wanted != name):  # so that the user's usual name finds this player
            TokenFile(url, (await client.server()).id, name).write(client.token)
        return client
