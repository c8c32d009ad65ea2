"""Who the user is on a server: ratings, the way to their games, and recovery codes."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content

from fragata_client import Client, Refusal
from fragata_client.terminal import preferences
from fragata_client.terminal.games.registry import find_game
from fragata_client.terminal.lobby.records import HistoryScreen, LeaderboardScreen
from fragata_client.terminal.preferences import Identity
from fragata_client.terminal.widgets.dialogs import Ask, Confirm
from fragata_client.terminal.widgets.fields import ServerField
from fragata_client.terminal.widgets.page import Page, Words
from fragata_client.terminal.widgets.room_list import RoomList
from fragata_shared.text import plain


class ProfileScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "key.move"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def body(self) -> ComposeResult:
        yield Words(self.t("menu.profile"), classes="bar")
        with Vertical(classes="sheet"):
            yield ServerField(self.t, preferences.last_server())
            yield Words(id="standing")
            yield RoomList()
            yield Words(id="code")

    def on_mount(self) -> None:
        self.on_input_submitted()

    def on_input_submitted(self) -> None:
        self.attempt(self._connect, self.t("link.connecting"))

    async def _connect(self) -> None:
        server = self.query_one(ServerField).server
        self._server, self._client = server, await self.fragata.session.client(server, self.fragata.player)
        await self._show()

    async def _show(self, note: str | Content = "") -> None:
        self.query_one("#code", Words).update(note)  # first, as a new code cannot be fetched again
        t, client, push = self.t, self._client, self.app.push_screen
        me, games = await client.me(), (await client.server()).games
        named = await self.fragata.session.translators(t.language, client, [*games, *me.ratings])
        ranked = [game for game in games if await self._is_ranked(game)]
        ratings = [
            plain(
                named[game](
                    "profile.rating", game=game, rating=own.rating, games=t("rating.games", count=own.games)
                )
            )
            for game, own in me.ratings.items()
        ]
        self.query_one("#standing", Words).update(
            Content.assemble(
                (plain(me.name) + "\n", "bold $accent"), "\n".join(ratings) or t("profile.unrated")
            )
        )
        make = partial(self.attempt, self._make)
        if me.has_recovery_code:
            make = partial(self._confirm, "recovery.make", "profile.replace", self._make)
        actions: list[tuple[str, Callable[[], object]]] = [
            (t("history.title"), lambda: push(HistoryScreen(self._server, client))),
            *(
                self._leaderboard(plain(named[game]("profile.leaderboard", game=game)), game)
                for game in ranked
            ),
            (t("profile.make"), make),
            (t("recovery.enter"), lambda: self.attempt(self._recover)),
        ]
        if me.has_recovery_code:
            revoke = partial(self._confirm, "profile.revoke", "profile.revoke.question", self._revoke)
            actions.append((t("profile.revoke"), revoke))
        self.query_one(RoomList).offer(actions)

    async def _is_ranked(self, game: str) -> bool:
        try:
            return (await find_game(self.fragata.session, self._client, game)).quick is not None
        except Refusal:
            return False

    def _leaderboard(self, title: str, game: str) -> tuple[str, Callable[[], object]]:
        return title, lambda: self.app.push_screen(LeaderboardScreen(title, game, self._client))

    def _confirm(self, title: str, text: str, work: Callable[[], Awaitable[None]]) -> None:
        Confirm(self.t(title), self.t(text)).then(lambda: self.attempt(work))

    async def _make(self) -> None:
        code = plain(await self._client.new_recovery_code())
        notes = f"\n\n{self.t('recovery.shown_once')}\n{self.t('recovery.note')}"
        await self._show(Content.assemble((code, "bold $accent"), notes))

    async def _revoke(self) -> None:
        await self._client.revoke_recovery_code()
        await self._show(self.t("recovery.revoked"))

    async def _recover(self) -> None:
        if code := await self.app.push_screen_wait(Ask(self.t("recovery.enter"), self.t("recovery.note"))):
            self._client = await Client.recover(self._client.url, code)
            name = plain((await self._client.me()).name)
            await self._show()
            self.fragata.rename(name)
            preferences.remember(Identity(self._server, name))
