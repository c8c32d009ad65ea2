"""The application: who the user is, the way between screens, and quitting."""

import contextlib
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.events import Event, Key, MouseDown
from textual.theme import Theme

from fragata_client.address import room_address, tournament_address
from fragata_client.local import LocalServer
from fragata_client.locales import Texts, Translator
from fragata_client.terminal import preferences
from fragata_client.terminal.games.registry import find_game, games_at_fault, own_boards
from fragata_client.terminal.lobby.join import JoinScreen
from fragata_client.terminal.lobby.menu import MenuScreen
from fragata_client.terminal.lobby.quick import SearchScreen
from fragata_client.terminal.repeats import Repeats
from fragata_client.terminal.room.best_game import BestGames
from fragata_client.terminal.room.screen import RoomScreen
from fragata_client.terminal.session import Play, Session, Stay, Visit
from fragata_client.terminal.shell import Shell
from fragata_client.terminal.textual_private import ForgivingApp
from fragata_client.terminal.timings import Timings
from fragata_client.terminal.tournament.follower import Follower, Followers
from fragata_client.terminal.tournament.lobby import TournamentsScreen
from fragata_client.terminal.tournament.room import TournamentRoom
from fragata_client.terminal.tournament.screen import TournamentScreen
from fragata_client.terminal.widgets.dialogs import Ask, AskName, Confirm
from fragata_client.terminal.widgets.page import Page
from fragata_shared.refusal import Refusal
from fragata_shared.text import plain

THEME = Theme(
    name="fragata",
    primary="#6cb6e8",
    secondary="#3d6a8c",
    accent="#f2c14e",
    warning="#f2c14e",
    error="#ff8f80",
    success="#7fd6a4",
    foreground="#e6edf3",
    background="#0b1a28",
    surface="#10263a",
    panel="#193650",
)


class FragataApp(ForgivingApp[Refusal]):
    CSS_PATH = "app.tcss"
    TITLE = "Fragata"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q,ctrl+c", "quit", priority=True)]

    def __init__(
        self,
        local: LocalServer,
        *,
        language: str | None,
        name: str | None = None,
        start: Play | Visit | None = None,
        timings: Timings | None = None,
    ) -> None:
        super().__init__()
        self.timings = timings or Timings()
        self.t = Translator(preferences.language(language))
        name = name or preferences.load().name
        self.player = name or preferences.system_name() or self.t("name.default")
        self._named = bool(name)
        self.session = Session(local, own_boards(), self._ask_for_access, self.introduce)
        self._followers = Followers(self)
        self.repeats = Repeats(self, super().on_event)
        self._start = start
        self._asking_to_quit = False
        self.register_theme(THEME)
        self.theme = THEME.name

    async def on_mount(self) -> None:
        self._menu = MenuScreen()
        await self.push_screen(self._menu)
        if self._start:
            self._menu.attempt(self._begin, self.t("link.connecting"))
        else:
            self.run_worker(self._return_to_tournament())

    async def on_event(self, event: Event) -> None:
        if isinstance(event, Key) and not event.is_forwarded:
            await self.repeats.pressed(event)
            return
        if isinstance(event, MouseDown) and not event.is_forwarded:
            self.repeats.clicked(event)
        await super().on_event(event)

    async def _begin(self) -> None:
        try:
            if isinstance(self._start, Play):
                await self.play(self._start)
            elif self._start:
                await self.visit(self._start)
                if self._start.watch and self._start.address:
                    await self._follow_from_the_start()
        except Refusal as refusal:
            self.exit(refusal)

    async def _follow_from_the_start(self) -> None:
        """A server with no game between rivals, or one too old to say, is left showing its rooms."""
        screen = self.screen
        if isinstance(screen, TournamentScreen):
            self.follow_best(screen.follower.server, screen.follower.code)
        elif isinstance(screen, JoinScreen):
            with contextlib.suppress(Refusal):
                games = await (await self.session.client(screen.server, None)).live_games()
                if any(game.kind in ("duel", "table") for game in games):
                    self.follow_best(screen.server)

    def follow_best(self, server: str | None, tournament: str | None = None) -> None:
        if isinstance(page := self.screen, Page):
            games, name = BestGames(page, server, tournament), self.player if self._named else None
            page.run_worker(games.follow(name), "_wait", "best game", exclusive=True)

    def get_key_display(self, binding: Binding) -> str:
        return self.t("key.space") if binding.key == "space" else super().get_key_display(binding)

    def use_texts(self, game: Texts | None) -> None:
        self.t = Translator(self.t.language, game)

    def rename(self, name: str) -> None:
        self.player, self._named = name, True
        preferences.save(name=name)

    async def introduce(self) -> str:
        if not self._named:
            question = AskName(self.t("name.title"), self.t("name.first"), self.player)
            with contextlib.suppress(Refusal):
                self.rename(await self.push_screen_wait(question) or self.player)
        return self.player

    async def play(self, play: Play) -> None:
        game = await find_game(self.session, await self.session.client(play.server, None), play.game)
        self.use_texts(game.texts)
        play = replace(play, options=game.defaults(self.t.language) | play.options)
        name = await self.introduce() if play.hosted else self.player
        await self.show_room(await self.session.create(play, name), hosted=play.hosted)

    async def visit(self, visit: Visit) -> None:
        self.session.sign_in.note_invitation(visit.address or "")
        link = tournament_address(visit.address) if visit.address else None
        server, code = link or (room_address(visit.address) if visit.address else (None, None))
        bare, server = server is None, server or visit.server
        if code and (link or (bare and await self.session.is_tournament(server, code))):
            await self.show_tournament(server, code, None if visit.watch else await self.introduce())
            return
        if code is None:
            page = await (await self.session.client(server, None)).rooms() if server else None
            self._show(JoinScreen(visit.watch, server, page))
            return
        if visit.watch:
            await self.show_room(await self.session.watch(server, code, self.player if self._named else None))
        else:
            await self.enter(server, code, await self.introduce(), sit=True)

    async def enter(self, server: str | None, code: str, name: str | None, *, sit: bool = False) -> None:
        stay = await self.session.enter(server, code, name, sit=sit)
        await self.show_room(stay, offer_other_player=sit and stay.returning)

    def list_tournaments(self) -> None:
        self.push_screen(TournamentsScreen())

    async def show_tournament(self, server: str | None, code: str, name: str | None) -> None:
        client = await self.session.client(server, None)
        game = await find_game(self.session, client, (await client.tournament(code)).game)
        follower = await self._followers.follow(server, code, name)
        self.use_texts(game.texts)
        self._show_tournament(follower)

    async def _return_to_tournament(self) -> None:
        """Someone who quit in the middle of one has little time before they lose a game."""
        if not (last := preferences.load().tournament) or last.name != self.player:
            return
        with contextlib.suppress(Refusal):
            client = await self.session.client(last.server, None)
            await client.server()  # one that is down may be back next time
            preferences.save(tournament=None)  # following it notes it again, if it goes on
            if (await client.tournament(last.code)).status != "over" and self.screen is self._menu:
                await self.show_tournament(last.server, last.code, last.name)

    async def _tournament_of(self, stay: Stay) -> Follower | None:
        """That of a game which the user is playing, or has opened from its tournament's screen."""
        state = stay.room.state
        for screen in self.screen_stack:
            if isinstance(screen, TournamentScreen) and screen.follower.client is stay.client:
                return screen.follower
        if state.tournament and state.you and state.status != "over":
            with contextlib.suppress(Refusal):
                return await self._followers.follow(stay.server, state.tournament, stay.name)
        return None

    def _show_tournament(self, follower: Follower) -> None:
        stack = self.screen_stack
        shown = next((s for s in stack if isinstance(s, TournamentScreen) and s.follower is follower), None)
        if shown is None:
            self._show(TournamentScreen(follower))
        while shown and self.screen is not shown:
            self.pop_screen()

    async def _ask_for_access(self, refusal: Refusal) -> str | None:
        reason = self.t.explain(refusal)
        if refusal.cause in ("name_needed", "name_taken"):
            return await self.push_screen_wait(AskName(self.t("name.title"), reason))
        if refusal.cause in ("members_only", "wrong_members_code", "wrong_recovery"):
            text = f"{reason}\n\n{self.t('members.terminal.ask')}"
            return await self.push_screen_wait(Ask(self.t("members.title"), text))
        return await self.push_screen_wait(Ask(self.t("access.password"), reason, hidden=True))

    async def show_room(
        self, stay: Stay, *, offer_other_player: bool = False, hosted: bool = False, chatting: bool = False
    ) -> None:
        try:
            game = await find_game(self.session, stay.client, stay.room.state.game)
            follower = await self._tournament_of(stay)
        except BaseException:
            await stay.close()
            raise
        self.use_texts(game.texts)
        try:
            screen = (
                TournamentRoom(stay, game, follower)
                if follower
                else RoomScreen(stay, game, offer_other_player, hosted, chatting)
            )
        except Exception as error:
            if not self._set_boards_aside(error):
                raise
            await self.show_room(stay, hosted=hosted)
        else:
            if follower:
                self._show_tournament(follower)
                self.push_screen(screen)
            else:
                self._show(screen)

    def _set_boards_aside(self, error: BaseException) -> bool:
        """Whether any board was to blame, and still in use."""
        if dropped := [name for name in games_at_fault(error) if own_boards().pop(name, None)]:
            text = self.t("plain.board_failed", error=plain(f"{error!r:.200}"))
            self.notify(text, severity="error", timeout=self.timings.notice, markup=False)
        return bool(dropped)

    def survives(self, error: BaseException) -> bool:
        """An error in a plug-in's board only sets that board aside."""
        if self._set_boards_aside(error):
            rooms = [screen for screen in self.screen_stack if isinstance(screen, RoomScreen)]
            self.call_later(lambda: self.run_worker(self._reopen(rooms)))
        return bool(games_at_fault(error))

    async def _reopen(self, rooms: list[RoomScreen]) -> None:
        self._back_to_menu()
        for room in rooms:
            room.board.query("*").remove()  # a widget that failed to mount does not close its children
        try:
            for stay in (room.stay for room in rooms):
                await self.enter(stay.server, stay.room.state.code, stay.name)
        except Refusal as refusal:
            self._menu.refuse(refusal)

    def _show(self, screen: RoomScreen | JoinScreen | TournamentScreen) -> None:
        """Put a screen directly over the menu, so that leaving it leads there."""
        self._back_to_menu()
        self.push_screen(screen)

    def _back_to_menu(self) -> None:
        while self.screen is not self._menu:
            self.pop_screen()

    async def action_quit(self) -> None:
        stay = next(
            (screen.stay for screen in self.screen_stack if isinstance(screen, RoomScreen | SearchScreen)),
            None,
        )
        others = followers = 0
        with contextlib.suppress(Refusal):
            others = await self.session.dependants(stay)
            followers = await self._followers.dependants()
        # A second Ctrl-C means it.
        if not (others or followers) or self._asking_to_quit:
            self.exit()
            return

        def answered(yes: bool | None) -> None:
            self._asking_to_quit = False
            if yes:
                self.exit()

        self._asking_to_quit = True
        warning = self.t(
            "tournament.terminal.quit" if followers else "quit.warning", count=followers or others
        )
        self.push_screen(Confirm(self.t("quit.title"), warning), answered)


if TYPE_CHECKING:
    # Textual's metaclass keeps the application from deriving from the protocol, so mypy checks it here.
    _shell: type[Shell] = FragataApp
