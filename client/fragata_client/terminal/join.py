"""Going to someone's room: by its link, by its code, or from a server's list."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input

from fragata_client.terminal.lobby import Visit
from fragata_client.terminal.page import Entry, Page, Words
from fragata_client.terminal.room_list import RoomList
from fragata_shared.api import RoomPage

ADDRESS_LIMIT = 300


class JoinScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "key.move"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, watch: bool, server: str | None = None, page: RoomPage | None = None) -> None:
        super().__init__()
        self._watching, self._server, self._first_page = watch, server, page

    def body(self) -> ComposeResult:
        yield Words(self.t("menu.watch" if self._watching else "menu.join"), classes="bar")
        with Vertical(classes="sheet"):
            yield Words(self.t("join.prompt"))
            yield Entry(placeholder="http://192.168.1.20:8715/r/FH3JM7", max_length=ADDRESS_LIMIT)
            if self._first_page:
                key = "join.rooms" if self._first_page.rooms else "join.no_rooms"
                yield Words(self.t(key, server=self._server), classes="strong")
            yield RoomList()

    def on_mount(self) -> None:
        if self._first_page:
            self._list(self._first_page)

    def _list(self, page: RoomPage) -> None:
        rooms = self.query_one(RoomList)
        for room in page.rooms:
            rooms.add_room(room, partial(self._visit, room.code))
        if page.next:
            rooms.add(
                Content(" " + self.t("join.more")), lambda: self.attempt(partial(self._more, page.next))
            )

    async def _more(self, after: str | None) -> None:
        page = await (await self.fragata.lobby.client(self._server, None)).rooms(after)
        self.query_one(RoomList).drop_last()
        self._list(page)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if address := event.value.strip():
            self._visit(address)
        else:
            self.say(self.t("join.empty"), error=True)

    def _visit(self, address: str) -> None:
        visit = Visit(address, self._watching, self._server)
        self.attempt(lambda: self.fragata.visit(visit), self.t("link.connecting"))
