"""Quick match: its form, and the wait for an opponent."""

import asyncio
import contextlib
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalGroup

from fragata_client import Refusal, State
from fragata_client.locales import Translator
from fragata_client.terminal import preferences
from fragata_client.terminal.game import Form, Game, Quick
from fragata_client.terminal.games.registry import find_game
from fragata_client.terminal.session import Play, Stay
from fragata_client.terminal.widgets.fields import ServerField
from fragata_client.terminal.widgets.form_screen import FormScreen
from fragata_client.terminal.widgets.page import Page, Words
from fragata_shared.api import Search
from fragata_shared.messages import RETRYABLE
from fragata_shared.text import plain

ASK_EVERY = 3.0
MOST_OTHERS = 6


def paired(state: State) -> bool:
    return all(state.seats.values())


def pool_name(t: Translator, game: str, options: dict[str, Any]) -> str:
    name, key = t.get(f"game.{game}", game), f"{game}.pool"
    kind = t(key, **options)
    return plain(name if kind in (key, "") else f"{name} · {kind}")


class QuickScreen(FormScreen):
    def __init__(self, game: Game, quick: Quick, server: str | None) -> None:
        """Without a server, it starts at the one where the user last played."""
        self.fragata.use_texts(game.texts)
        t = self.t
        where = ServerField(t, server or preferences.last_server())
        super().__init__(t("quick.title"), quick.form(), where, note=t("quick.note"))
        self._game, self._quick = game.name, quick

    async def accept(self) -> None:
        app, server = self.fragata, self.query_one(ServerField).server
        options, name = self.query_one(Form).options(), await app.introduce()
        link = await (await app.session.client(server, name)).quick_match(self._game, options)
        stay = await app.session.enter(server, link.code, name, sit=False)
        self.app.push_screen(SearchScreen(stay, options, self._quick))


class SearchScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "computer", "key.computer"),
        *(Binding(str(place + 1), f"join({place})") for place in range(MOST_OTHERS)),
        Binding("escape", "stop", "key.stop_looking"),
    ]

    def __init__(self, stay: Stay, options: dict[str, Any], quick: Quick | None) -> None:
        super().__init__()
        self.stay, self._options = stay, options
        game = stay.room.state.game
        self._computer = (
            Play(game, quick.computer(options), stay.server) if quick and quick.computer else None
        )
        self._others: list[Search] = []
        self._offered = self._handed_over = False

    def body(self) -> ComposeResult:
        with Container(classes="middle"), VerticalGroup(classes="card"):
            yield Words(self.t("quick.waiting"), classes="heading")
            yield Words(pool_name(self.t, self.stay.room.state.game, self._options))
            yield Words(id="where")
            yield Words(id="others")
            yield Words(id="offer", classes="strong")

    def on_mount(self) -> None:
        self._search = self.run_worker(self._wait())
        self.run_worker(self._say_where())
        if self._computer:
            self.set_timer(self.timings.offer_computer, self._offer_computer)

    async def on_unmount(self) -> None:
        if not self._handed_over:
            if self.stay.room.connected and self.stay.room.state.you:  # the user has quit
                await self._leave()
            await self.stay.close()

    async def _say_where(self) -> None:
        try:
            url = await self.fragata.session.shared_url(self.stay)
            self.query_one("#where", Words).update(self.t("quick.where", url=plain(url)))
        except Refusal as refusal:
            self.refuse(refusal)

    def _offer_computer(self) -> None:
        self._offered = True
        self.query_one("#offer", Words).update(
            f"\n{self.t('quick.nobody')}\n[{self.t('key.enter')}] {self.t('quick.computer')}"
        )
        self.refresh_bindings()

    async def _wait(self) -> None:
        try:
            while not paired(self.stay.room.state):
                await self._show_others()
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(ASK_EVERY):
                        await self.stay.room.until(paired)
                        break
                await self._ask_again()
            self._handed_over = True
            await self.fragata.show_room(self.stay)
        except Refusal as refusal:
            self.refuse(refusal)

    async def _show_others(self) -> None:
        client, t = self.stay.client, self.t
        try:
            others = [search for search in await client.quick_searches() if not search.yours][:MOST_OTHERS]
        except Refusal:  # a server of the first release has no such list
            others = []
        texts = await self.fragata.session.translators(t.language, client, [search.game for search in others])
        lines = [
            f"[{at}] {plain(', '.join(each.names))} · {pool_name(texts[each.game], each.game, each.options)}"
            for at, each in enumerate(others, 1)
        ]
        self._others = others
        self.query_one("#others", Words).update(
            "\n".join(["", t("quick.others") + ":", *lines]) if lines else ""
        )

    async def _ask_again(self) -> None:
        """Two people who came at once may be waiting in two rooms."""
        old, state = self.stay, self.stay.room.state
        room = state.code if state.status == "waiting" and state.you else None  # it may have expired
        try:
            link = await old.client.quick_match(state.game, self._options, room=room)
        except Refusal as refusal:
            if refusal.code not in RETRYABLE and old.room.connected:
                raise
            self.refuse(refusal)
            return
        self.say()
        if link.code != state.code:
            self.stay = await self.fragata.session.enter(old.server, link.code, old.name, sit=False)
            await old.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._offered if action == "computer" else True

    async def _leave(self) -> None:
        self._search.cancel()
        # A server that does not answer must not keep anyone here.
        with contextlib.suppress(Refusal, TimeoutError):
            async with asyncio.timeout(ASK_EVERY):
                await self.stay.room.stand()

    def action_stop(self) -> None:
        async def stop() -> None:
            await self._leave()
            self.dismiss()

        self.attempt(stop)

    def action_join(self, place: int) -> None:
        async def join(search: Search) -> None:
            app, old = self.fragata, self.stay
            game = await find_game(app.session, old.client, search.game)
            await old.room.stand()  # refused if a game has just begun here
            self._search.cancel()
            try:
                link = await old.client.quick_match(search.game, search.options)
                stay = await app.session.enter(old.server, link.code, old.name, sit=False)
            except Refusal:
                self._search = self.run_worker(self._wait())
                raise
            app.use_texts(game.texts)
            self.app.switch_screen(SearchScreen(stay, search.options, game.quick))

        if place < len(self._others):
            self.attempt(partial(join, self._others[place]), self.t("link.connecting"))

    def action_computer(self) -> None:
        async def play() -> None:
            assert self._computer
            await self._leave()
            await self.fragata.play(self._computer)

        self.attempt(play, self.t("link.connecting"))
