"""The screen around a game's form."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from fragata_client.terminal.choice import Choice
from fragata_client.terminal.game import Form, Game, Mode
from fragata_client.terminal.lobby import Play
from fragata_client.terminal.page import Page, Words


class NewGameScreen(Page[None]):
    AUTO_FOCUS = "Form *"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "key.start"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, game: Game, mode: Mode) -> None:
        super().__init__()
        self._game, self._mode = game, mode

    def body(self) -> ComposeResult:
        t = self.t
        yield Words(t(self._mode.label), classes="bar")
        with VerticalScroll(classes="sheet", can_focus=False):
            yield self._mode.form()
            if self._mode.hosted:
                answers = {key: (t(f"room.{key}"), t(f"room.{key}.note")) for key in ("listed", "unlisted")}
                yield Choice(t("room.visibility"), answers, "listed", id="visibility")

    def on_input_submitted(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        self.attempt(self._start, self.t("link.connecting"))

    async def _start(self) -> None:
        listed = self._mode.hosted and self.query_one("#visibility", Choice).value == "listed"
        form = self.query_one(Form)
        play = Play(self._game.name, form.options(), listed=listed, hosted=self._mode.hosted, sit=form.sits)
        await self.fragata.play(play)
