"""The first screen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList

from fragata_client.locales import LANGUAGES, Translator
from fragata_client.terminal import preferences
from fragata_client.terminal.game import Game, Mode
from fragata_client.terminal.games.registry import GAMES
from fragata_client.terminal.lobby.join import JoinScreen
from fragata_client.terminal.lobby.new_game import NewGameScreen
from fragata_client.terminal.lobby.profile import ProfileScreen
from fragata_client.terminal.lobby.quick import QuickScreen
from fragata_client.terminal.lobby.resume import ResumeScreen
from fragata_client.terminal.widgets.dialogs import AskName
from fragata_client.terminal.widgets.page import Page, Picker, Words
from fragata_shared.refusal import Refusal

BANNER = r"""
      |\   |\
     /| \ /| \      ┏━╸┏━┓┏━┓┏━╸┏━┓╺┳╸┏━┓
    /_|__\_|__\     ┣╸ ┣┳┛┣━┫┃╺┓┣━┫ ┃ ┣━┫
   \__o__o__o__/    ╹  ╹┗╸╹ ╹┗━┛╹ ╹ ╹ ╹ ╹
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
""".strip("\n")


class MenuScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q", "app.quit", "key.quit"),
    ]

    def body(self) -> ComposeResult:
        self._entries: list[tuple[str, Callable[[], object]]] = [
            *(entry for game in GAMES.values() for entry in self._ways_to_play(game)),
            ("menu.join", lambda: self.app.push_screen(JoinScreen(watch=False))),
            ("menu.watch", lambda: self.app.push_screen(JoinScreen(watch=True))),
            ("menu.resume", lambda: self.app.push_screen(ResumeScreen())),
            ("menu.profile", lambda: self.app.push_screen(ProfileScreen())),
            ("menu.name", self._ask_name),
            ("menu.language", self._next_language),
        ]
        with Container(classes="middle"), VerticalGroup(id="menu"):
            yield Words(BANNER, id="banner")
            yield Picker(*self._labels())
            yield Words(id="note")

    def _ways_to_play(self, game: Game) -> Iterator[tuple[str, Callable[[], object]]]:
        for mode in game.modes:
            yield mode.label, partial(self._new, game, mode)
        if quick := game.quick:
            yield f"menu.quick.{game.name}", lambda: self.app.push_screen(QuickScreen(game.name, quick))

    def _labels(self) -> list[Content]:
        return [Content(" " + self.t(label, name=self.fragata.player)) for label, _ in self._entries]

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._describe(event.option_index)

    def _describe(self, index: int) -> None:
        self.query_one("#note", Words).update(self.t(self._entries[index][0] + ".note"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.busy:
            self.say()
            self._entries[event.option_index][1]()

    def _new(self, game: Game, mode: Mode) -> None:
        self.app.push_screen(NewGameScreen(game, mode))

    def on_screen_resume(self) -> None:
        self._relabel()  # a recovery code may have changed the name

    def _ask_name(self) -> None:
        def named(name: str | None) -> None:
            if name:
                self._keep(partial(self.fragata.rename, name))

        self.app.push_screen(
            AskName(self.t("name.title"), self.t("menu.name.note"), self.fragata.player), named
        )

    def _next_language(self) -> None:
        language = LANGUAGES[(LANGUAGES.index(self.t.language) + 1) % len(LANGUAGES)]
        self.fragata.t = Translator(language)
        self._keep(partial(preferences.save, language=language))

    def _relabel(self) -> None:
        options = self.query_one(OptionList)
        for index, label in enumerate(self._labels()):
            options.replace_option_prompt_at_index(index, label)
        self._describe(options.highlighted or 0)
        self.refresh_bindings()

    def _keep(self, save: Callable[[], None]) -> None:
        try:
            save()
        except Refusal as refusal:
            self.refuse(refusal)
        self._relabel()
