"""From a game's name to a room of it: a server's games, the ways to play one, and the screen of its form."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from fragata_client.terminal import preferences
from fragata_client.terminal.game import Form, Game, Mode
from fragata_client.terminal.games.registry import find_game
from fragata_client.terminal.lobby.quick import QuickScreen
from fragata_client.terminal.session import Play
from fragata_client.terminal.widgets.choice import Choice
from fragata_client.terminal.widgets.dialogs import Pick
from fragata_client.terminal.widgets.fields import ServerField
from fragata_client.terminal.widgets.form_screen import FormScreen
from fragata_client.terminal.widgets.host_texts import HostTexts
from fragata_client.terminal.widgets.page import Page, Words
from fragata_client.terminal.widgets.room_list import RoomList
from fragata_shared.text import plain


class NewGameScreen(FormScreen):
    def __init__(self, game: Game, mode: Mode, make_form: Callable[[], Form], server: str | None) -> None:
        self.fragata.use_texts(game.texts)
        t, form = self.t, make_form()
        answers = {key: (t(f"room.{key}"), t(f"room.{key}.note")) for key in ("listed", "unlisted")}
        visibility = Choice(t("room.visibility"), answers, "listed", id="visibility")
        super().__init__(t(mode.label, game=game.name), *((form, visibility) if mode.hosted else (form,)))
        self._game, self._hosted, self._form, self._visibility = game, mode.hosted, form, visibility
        form.server = server

    async def accept(self) -> None:
        form, hosted = self._form, self._hosted
        listed = hosted and self._visibility.value == "listed"
        if (options := await form.confirmed(form.options())) is not None:
            await self.fragata.play(Play(self._game.name, options, form.server, listed, hosted, form.sits))


#: A room to make at once, or what makes the screen that asks about it.
Way = Play | Callable[[], Page[None]]


def ways_to_play(game: Game, server: str | None) -> Iterator[tuple[str, Way]]:
    """Each with the key of its label."""
    for mode in game.modes:
        if callable(mode.form):
            yield mode.label, partial(NewGameScreen, game, mode, mode.form, server)
        else:
            yield mode.label, Play(game.name, mode.form, server, hosted=mode.hosted)
    if game.quick:
        yield "menu.quick", partial(QuickScreen, game, game.quick, server)
    if game.puzzles:
        yield f"{game.name}.terminal.puzzles", partial(game.puzzles, server)


def choose_way(page: Page[None], server: str | None, name: str) -> None:
    async def choose() -> None:
        app = page.fragata
        game = await find_game(app.session, await app.session.client(server, None), name)
        app.use_texts(game.texts)
        t, ways = app.t, list(ways_to_play(game, server))
        labels = [plain(t(label, game=name)) for label, _ in ways]
        question = Pick(t("menu.game", game=name), t.get(f"{name}.about"), labels)
        at = await page.app.push_screen_wait(question) if len(ways) > 1 else 0
        if at is None:
            return
        if isinstance(way := ways[at][1], Play):
            await app.play(way)
        else:
            page.app.push_screen(way())

    page.attempt(choose, page.t("link.connecting"))


class ServerGamesScreen(Page[None]):
    """A server may have games that are not installed here."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "key.move"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, server: str | None = None) -> None:
        super().__init__()
        self._server = server or preferences.last_server()

    def body(self) -> ComposeResult:
        yield Words(self.t("menu.server"), classes="bar")
        with Vertical(classes="sheet"):
            yield ServerField(self.t, self._server)
            yield HostTexts()
            yield Words(self.t("menu.server.prompt"), id="prompt")
            yield RoomList()

    def on_mount(self) -> None:
        if self.query_one(ServerField).text:
            self.on_input_submitted()

    def on_input_submitted(self) -> None:
        self.attempt(self._list, self.t("link.connecting"))

    async def _list(self) -> None:
        session, server, games = (
            self.fragata.session,
            self.query_one(ServerField).server,
            self.query_one(RoomList),
        )
        games.replace({})
        self.query_one(HostTexts).follow(None)
        client = await session.client(server, None)
        self.query_one(HostTexts).follow(client)
        translators = await session.translators(self.t.language, client, (await client.server()).games)
        games.offer(
            [
                (plain(t("menu.game", game=name)), partial(choose_way, self, server, name))
                for name, t in translators.items()
            ]
        )
