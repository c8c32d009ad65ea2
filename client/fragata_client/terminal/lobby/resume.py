"""The user's unfinished games, here and on the servers used lately."""

import asyncio
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from fragata_client.terminal import preferences
from fragata_client.terminal.preferences import Identity
from fragata_client.terminal.widgets.page import Page, Words
from fragata_client.terminal.widgets.room_list import RoomList, room_label
from fragata_shared.refusal import Refusal


class ResumeScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "key.back"),
    ]

    def body(self) -> ComposeResult:
        yield Words(self.t("menu.resume"), classes="bar")
        with Vertical(classes="sheet"):
            yield Words(self.t("resume.looking"), id="found")
            yield RoomList()

    def on_mount(self) -> None:
        self.run_worker(self._look())

    async def _look(self) -> None:
        identities = dict.fromkeys((*preferences.load().recent, Identity(None, self.fragata.player)))
        # Together, so that a server that is gone does not hold up the others.
        found = sum(await asyncio.gather(*map(self._look_at, identities)))
        self.query_one("#found", Words).update(
            self.t("resume.found" if found else "resume.none", count=found)
        )

    async def _look_at(self, identity: Identity) -> int:
        try:
            client = await self.fragata.session.client(identity.server, identity.name)
            rooms = [room for room in await client.my_rooms() if not room.searching]
        except Refusal as refusal:
            if identity.server:
                self.say(self.t("resume.silent", server=identity.server))
            else:
                self.refuse(refusal)
            return 0
        where = self.t("resume.where", name=identity.name, server=identity.server or self.t("resume.here"))
        named = await self.fragata.session.translators(self.t.language, client, (room.game for room in rooms))
        for room in rooms:
            self.query_one(RoomList).add(
                room_label(named[room.game], room, where), partial(self._resume, identity, room.code)
            )
        return len(rooms)

    def _resume(self, identity: Identity, code: str) -> None:
        enter = partial(self.fragata.enter, identity.server, code, identity.name)
        self.attempt(enter, self.t("link.connecting"))
