"""Going to someone's room: by its link, by its code, or from a server's list or the LAN's."""

import asyncio
import contextlib
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input

from fragata_client import Client
from fragata_client.address import room_address
from fragata_client.discovery import Found, locate
from fragata_client.terminal.lobby.new_game import ServerGamesScreen
from fragata_client.terminal.session import Visit
from fragata_client.terminal.widgets.fields import ADDRESS_LIMIT
from fragata_client.terminal.widgets.host_texts import HostTexts, lobby_texts
from fragata_client.terminal.widgets.page import Entry, Page, Words
from fragata_client.terminal.widgets.room_list import RoomList, Row, room_label
from fragata_shared.api import RoomPage
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt, plain

REDRAW_EVERY = 0.1


class JoinScreen(Page[None]):
    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "key.move"),
        Binding("down", "app.focus_next", show=False),
        Binding("ctrl+n", "new_game", "key.new_game"),
        Binding("ctrl+b", "best_game", "watch.terminal.key.best"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, watch: bool, server: str | None = None, page: RoomPage | None = None) -> None:
        super().__init__()
        self._watching, self.server, self._first_page = watch, server, page
        self._finder = self.fragata.session.local.finder()

    def body(self) -> ComposeResult:
        yield Words(self.t("menu.watch" if self._watching else "menu.join"), classes="bar")
        with Vertical(classes="sheet"):
            yield HostTexts()
            yield Words(self.t("join.prompt"))
            yield Entry(placeholder="http://192.168.1.20:8715/r/FH3JM7", max_length=ADDRESS_LIMIT)
            if self._first_page:
                key = "join.rooms" if self._first_page.rooms else "join.no_rooms"
                yield Words(self.t(key, server=self.server), classes="strong")
            else:
                yield Words(id="search")
            yield RoomList()

    def on_mount(self) -> None:
        if self._first_page:
            self.run_worker(self._list(self._first_page))
        else:
            self.run_worker(self._search())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("new_game", "best_game") or self.server is not None

    def action_new_game(self) -> None:
        self.app.push_screen(ServerGamesScreen(self.server))

    def action_best_game(self) -> None:
        self.fragata.follow_best(self.server)

    async def _search(self) -> None:
        status, shown = self.query_one("#search", Words), None
        rooms, entry = self.query_one(RoomList), self.query_one(Entry)
        async with self._finder as finder:
            while True:
                servers, settled = finder.servers, finder.settled
                if (servers, settled) != shown:
                    shown = servers, settled
                    if not servers and rooms.has_focus:
                        entry.focus()
                    lists = await asyncio.gather(*map(self._rows, servers))
                    rooms.replace({key: row for rows in lists for key, row in rows.items()})
                    if any(found.server for found in servers):
                        status.update(self.t("lan.found"))
                    else:
                        status.update(finder.advice(self.t) if settled else self.t("lan.looking"))
                await asyncio.sleep(REDRAW_EVERY)

    async def _labels(self, client: Client, page: RoomPage) -> list[tuple[Content, str]]:
        """Each room's line and code."""
        session, games = self.fragata.session, (room.game for room in page.rooms)
        named = await session.translators(self.t.language, client, games)
        return [(room_label(named[room.game], room), room.code) for room in page.rooms]

    async def _rows(self, found: Found) -> dict[str, Row]:
        client = Client(found.url, found.token)
        tournaments = await self._tournaments(client)
        note = "" if found.page.rooms or tournaments else " · " + self.t("lan.no_rooms")
        texts = await lobby_texts(client)
        title = Content.assemble(
            (texts.name and f"{plain(texts.name)} · ", "bold"),
            (found.title(self.t), "bold"),
            note,
            texts.announcement and f"\n {excerpt(texts.announcement, 140)}",
        )
        rows: dict[str, Row] = {found.url: (title, partial(self._visit, found.url))} | tournaments
        for label, code in await self._labels(client, found.page):
            enter = partial(self._enter, found.server, code)
            rows[f"{found.url}/r/{code}"] = (label, partial(self.attempt, enter, self.t("link.connecting")))
        return rows

    async def _tournaments(self, client: Client) -> dict[str, Row]:
        session, rows = self.fragata.session, dict[str, Row]()
        with contextlib.suppress(Refusal):  # an older server has none
            listed = await client.tournaments()
            named = await session.translators(self.t.language, client, (each.game for each in listed))
            for each in listed:
                t, link = named[each.game], f"{client.url}/t/{each.code}"
                parts = (t("tournament.unnamed", game=each.game), each.name)
                about = plain(" · ".join(filter(None, parts)))
                label = Content.assemble((f" {plain(each.code)}  ", "bold"), about)
                rows[link] = label, partial(self._visit, link)
        return rows

    async def _enter(self, server: str | None, code: str) -> None:
        await self.fragata.visit(Visit(code, self._watching, server))

    async def _list(self, page: RoomPage) -> None:
        client = await self.fragata.session.client(self.server, None)
        self.query_one(HostTexts).follow(client)
        rows: list[Row] = [
            (label, partial(self._visit, code)) for label, code in await self._labels(client, page)
        ]
        if page is self._first_page:
            rows[:0] = (await self._tournaments(client)).values()
        more = partial(self.attempt, partial(self._more, page.next)) if page.next else None
        self.query_one(RoomList).add_page(rows, more)

    async def _more(self, after: str | None) -> None:
        await self._list(await (await self.fragata.session.client(self.server, None)).rooms(after))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if address := event.value.strip():
            self._visit(address)
        elif (rooms := self.query_one(RoomList)).display:
            rooms.focus()
            if self._first_page:  # the network's list may change under the finger, but a server's does not
                rooms.action_select()
        else:
            self.say(self.t("join.empty"), error=True)

    def _visit(self, address: str) -> None:
        async def go() -> None:
            server, code = room_address(address)
            if code and not (server or self.server):
                await self._enter(await locate(self.fragata.session.local, self._finder, code), code)
            else:
                await self.fragata.visit(Visit(address, self._watching, self.server))

        self.attempt(go, self.t("link.connecting"))
