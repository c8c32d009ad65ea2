"""What finished games leave: a player's history, and the leaderboard."""

from functools import partial
from time import localtime, strftime
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content

from fragata_client import Client
from fragata_client.locales import Translator
from fragata_client.terminal.widgets.page import Page, Words
from fragata_client.terminal.widgets.report import ask_to_report_name
from fragata_client.terminal.widgets.room_list import RoomList
from fragata_client.terminal.wording import occupant_name
from fragata_shared.api import RoomSummary
from fragata_shared.text import plain


class HistoryScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "key.back")]

    def __init__(self, server: str | None, client: Client) -> None:
        super().__init__()
        self._server, self._client = server, client

    def body(self) -> ComposeResult:
        yield Words(self.t("history.title"), classes="bar")
        with Vertical(classes="sheet"):
            yield Words(id="empty")
            yield RoomList()

    def on_mount(self) -> None:
        self._more(None)

    def _more(self, after: str | None) -> None:
        self.attempt(partial(self._list, after), self.t("link.connecting"))

    async def _list(self, after: str | None) -> None:
        page, rooms = await self._client.history(after), self.query_one(RoomList)
        named = await self.fragata.session.translators(
            self.t.language, self._client, (r.game for r in page.rooms)
        )
        rows = ((self._label(named[room.game], room), partial(self._open, room.code)) for room in page.rooms)
        rooms.add_page(rows, partial(self._more, page.next) if page.next else None)
        self.query_one("#empty", Words).update("" if rooms.option_count else self.t("history.empty"))

    def _label(self, t: Translator, room: RoomSummary) -> Content:
        result = room.result
        names = ", ".join(occupant_name(t, who) for who in room.seats.values() if who)
        outcome = t("result.line", verdict="", reason=result.reason).strip() if result else ""
        if result and result.winner:
            outcome = f"{t('result.winner', name=occupant_name(t, room.seats.get(result.winner)))} {outcome}"
        return Content.assemble(
            f" {strftime('%Y-%m-%d', localtime(room.ended))}  ",
            (plain(t("history.game", game=room.game, names=names)), "bold"),
            "" if room.rating_change is None else f"  {room.rating_change:+}",
            f"\n{'':13}{plain(outcome)}",
        )

    def _open(self, code: str) -> None:
        enter = partial(self.fragata.enter, self._server, code, self.fragata.player)
        self.attempt(enter, self.t("link.connecting"))


class LeaderboardScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+f", "report", "report.key.name"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, title: str, game: str, client: Client) -> None:
        super().__init__()
        self._heading, self._game, self._client = title, game, client
        self._names: list[str] = []

    def body(self) -> ComposeResult:
        yield Words(self._heading, classes="bar")
        with VerticalScroll(classes="sheet"):
            yield Words(id="players")

    def on_mount(self) -> None:
        self.attempt(self._list, self.t("link.connecting"))

    async def _list(self) -> None:
        t, players = self.t, await self._client.leaderboard(self._game)
        self._names = [player.name for player in players]
        lines = [
            f"{place:>2}. {player.rating:>4} {plain(player.name)} · {t('rating.games', count=player.games)}"
            for place, player in enumerate(players, 1)
        ]
        self.query_one("#players", Words).update("\n".join(lines) or self.t("leaderboard.empty"))

    def action_report(self) -> None:
        ask_to_report_name(self, self._client, self._names)
