"""The first screen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList

from fragata_client.locales import LANGUAGES, Translator, installed_texts
from fragata_client.terminal import preferences
from fragata_client.terminal.games.registry import own_boards
from fragata_client.terminal.lobby.join import JoinScreen
from fragata_client.terminal.lobby.new_game import ServerGamesScreen, Way, choose_way, ways_to_play
from fragata_client.terminal.lobby.profile import ProfileScreen
from fragata_client.terminal.lobby.resume import ResumeScreen
from fragata_client.terminal.widgets.dialogs import AskName
from fragata_client.terminal.widgets.page import Page, Picker, Words
from fragata_game.discovery import installed
from fragata_shared.refusal import Refusal

BANNER = r"""
      |\   |\       ┏━╸┏━┓┏━┓┏━╸┏━┓╺┳╸┏━┓
     /| \ /| \      ┣╸ ┣┳┛┣━┫┃╺┓┣━┫ ┃ ┣━┫
    /_|__\_|__\     ╹  ╹┗╸╹ ╹┗━┛╹ ╹ ╹ ╹ ╹
~~~\__o__o__o__/~~~~~~~~~~~~~~~~~~~~~~~~~~~~
""".strip("\n")


class _Entry(NamedTuple):
    label: str
    chosen: Callable[[], object]
    game: str = ""
    #: The key of its explanation, if that is not `<label>.note`.
    note: str = ""


def _card(name: str) -> str:
    """The game under which this one is listed, which is usually itself."""
    plugin = installed().get(name)
    return plugin.card if plugin and plugin.card and plugin.card in installed() else name


def _menu_order() -> list[str]:
    names = list(installed())
    return sorted(names, key=lambda name: (names.index(_card(name)), _card(name) != name))


class MenuScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "rename", "menu.key.name"),
        Binding("l", "next_language", "menu.key.language"),
        Binding("q", "app.quit", "key.quit"),
    ]

    def body(self) -> ComposeResult:
        push = self.app.push_screen
        self._translators: dict[tuple[str, str], Translator] = {}
        self._entries: list[_Entry] = [
            *(entry for name in _menu_order() for entry in self._game_entries(name)),
            _Entry("menu.tournaments", self.fragata.list_tournaments),
            _Entry("menu.server", lambda: push(ServerGamesScreen())),
            _Entry("menu.join", lambda: push(JoinScreen(watch=False))),
            _Entry("menu.watch", lambda: push(JoinScreen(watch=True))),
            _Entry("menu.resume", lambda: push(ResumeScreen())),
            _Entry("menu.profile", lambda: push(ProfileScreen())),
        ]
        with Container(classes="middle"), VerticalGroup(id="menu"):
            yield Words(BANNER, id="banner")
            yield Picker(*self._labels())
            yield Words(id="note")

    def _game_entries(self, name: str) -> Iterator[_Entry]:
        game = own_boards().get(name)
        if _card(name) != name or not (game and game.modes):
            label = "menu.game" if _card(name) == name else "menu.on_card"
            yield _Entry(label, partial(choose_way, self, None, name), name, f"{name}.about")
            return
        for label, way in ways_to_play(game, None):
            yield _Entry(label, partial(self._open, way), name)

    def _open(self, way: Way) -> None:
        if callable(way):
            self.app.push_screen(way())
        else:
            self.attempt(partial(self.fragata.play, way), self.t("link.connecting"))

    def _translator(self, entry: _Entry) -> Translator:
        key = self.t.language, entry.game
        if key not in self._translators:
            self._translators[key] = Translator(self.t.language, installed_texts().get(entry.game))
        return self._translators[key]

    def _labels(self) -> list[Content]:
        labels = (
            self._translator(each)(each.label, game=each.game, card=_card(each.game))
            for each in self._entries
        )
        return [Content(" " + label) for label in labels]

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._describe(event.option_index)

    def _describe(self, index: int) -> None:
        entry = self._entries[index]
        self.query_one("#note", Words).update(
            self._translator(entry).get(entry.note or f"{entry.label}.note")
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self.busy:
            self.say()
            self._entries[event.option_index].chosen()

    def on_screen_resume(self) -> None:
        if self.app.screen is self:  # not on the way from one room to the next
            self.fragata.use_texts(None)
        self._relabel()  # a recovery code may have changed the name

    def action_rename(self) -> None:
        def named(name: str | None) -> None:
            if name:
                self._keep(partial(self.fragata.rename, name))

        self.app.push_screen(
            AskName(self.t("name.title"), self.t("menu.name.note"), self.fragata.player), named
        )

    def action_next_language(self) -> None:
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
