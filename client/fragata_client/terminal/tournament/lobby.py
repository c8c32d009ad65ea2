"""The tournaments that the user can go to, and the way to hold one."""

import asyncio
import contextlib
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content

from fragata_client import Refusal
from fragata_client.terminal import preferences
from fragata_client.terminal.games.registry import find_game
from fragata_client.terminal.preferences import Identity
from fragata_client.terminal.session import Visit
from fragata_client.terminal.tournament.form import NewTournamentScreen
from fragata_client.terminal.tournament.wording import title
from fragata_client.terminal.widgets.dialogs import Pick
from fragata_client.terminal.widgets.fields import ServerField
from fragata_client.terminal.widgets.page import Page, Words
from fragata_client.terminal.widgets.room_list import RoomList, Row
from fragata_shared.text import plain


class TournamentsScreen(Page[None]):
    AUTO_FOCUS = "RoomList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "key.move"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def body(self) -> ComposeResult:
        yield Words(self.t("menu.tournaments"), classes="bar")
        with Vertical(classes="sheet"):
            yield Words(self.t("tournament.hold.note"), classes="paragraph")
            yield ServerField(self.t, None)
            yield RoomList()

    def on_mount(self) -> None:
        #: By code: whether it is the user's, and its row.
        self._found: dict[str, tuple[bool, Row]] = {}
        self._list()
        self.query_one(RoomList).focus()
        self.run_worker(self._search())

    def on_input_submitted(self) -> None:
        async def look() -> None:
            await self._look_at(self.query_one(ServerField).server, self.fragata.player)
            self.query_one(RoomList).focus()

        self.attempt(look, self.t("link.connecting"))

    async def _search(self) -> None:
        """Here, on the servers used lately and on the network. One that is gone holds up no other."""

        async def look(server: str | None, name: str | None) -> None:
            with contextlib.suppress(Refusal):
                await self._look_at(server, name)

        async def nearby() -> None:
            async with self.fragata.session.local.finder() as finder:
                servers = await finder.survey()
            await asyncio.gather(*(look(found.server, None) for found in servers if found.server))

        identities = dict.fromkeys((Identity(None, self.fragata.player), *preferences.load().recent))
        await asyncio.gather(nearby(), *(look(each.server, each.name) for each in identities))

    async def _look_at(self, server: str | None, name: str | None) -> None:
        app = self.fragata
        client = await app.session.client(server, name)
        summaries = await client.tournaments()
        named = await app.session.translators(self.t.language, client, (each.game for each in summaries))
        for each in summaries:
            t = named[each.game]
            if each.code in self._found and (self._found[each.code][0] or not each.yours):
                continue
            about = t("tournament.terminal.summary", game=each.game, system=each.system, status=each.status)
            where = server or t("resume.here")
            notes = (
                t("tournament.entrants", count=each.entrants),
                t("resume.where", name=name, server=where) if each.yours else where,
            )
            label = Content.assemble(
                (f" {plain(each.code)}  {title(t, each)}", "bold"),
                f" · {plain(about)}\n{'':9}{plain(' · '.join(notes))}",
            )
            go = (
                partial(app.show_tournament, server, each.code, name)
                if each.yours
                else partial(app.visit, Visit(f"{client.url}/t/{each.code}", watch=False))
            )
            self._found[each.code] = each.yours, (label, partial(self.attempt, go, t("link.connecting")))
        self._list()

    def _list(self) -> None:
        rooms, hold = self.query_one(RoomList), partial(self.attempt, self._hold, self.t("link.connecting"))
        first, found = not rooms.option_count, sorted(self._found.items(), key=lambda each: not each[1][0])
        rows: dict[str, Row] = {"": (Content(" " + self.t("tournament.hold")), hold)}
        rooms.replace(rows | {code: row for code, (_, row) in found})
        if first:
            rooms.highlighted = 0

    async def _hold(self) -> None:
        session, server = self.fragata.session, self.query_one(ServerField).server
        client = await session.client(server, None)
        if not (games := await client.tournament_games()):
            raise Refusal("bad_message", "no_tournaments", "No game here has tournaments.")
        named = await session.translators(self.t.language, client, (each.game for each in games))
        labels = [plain(t("menu.game", game=name)) for name, t in named.items()]
        at = await self.app.push_screen_wait(
            Pick(self.t("tournament.hold"), self.t("tournament.game"), labels)
        )
        if at is not None:
            game = await find_game(session, client, games[at].game)
            self.app.push_screen(NewTournamentScreen(server, game, games[at]))
