"""The screen around a game's form."""

from fragata_client.terminal.game import Game, Mode
from fragata_client.terminal.session import Play
from fragata_client.terminal.widgets.choice import Choice
from fragata_client.terminal.widgets.form_screen import FormScreen


class NewGameScreen(FormScreen):
    def __init__(self, game: Game, mode: Mode) -> None:
        t, form = self.t, mode.form()
        answers = {key: (t(f"room.{key}"), t(f"room.{key}.note")) for key in ("listed", "unlisted")}
        visibility = Choice(t("room.visibility"), answers, "listed", id="visibility")
        super().__init__(t(mode.label), *((form, visibility) if mode.hosted else (form,)))
        self._game, self._hosted, self._form, self._visibility = game, mode.hosted, form, visibility

    async def accept(self) -> None:
        form, hosted = self._form, self._hosted
        listed = hosted and self._visibility.value == "listed"
        play = Play(self._game.name, form.options(), listed=listed, hosted=hosted, sit=form.sits)
        await self.fragata.play(play)
