"""The questions before a tournament is held."""

from itertools import cycle, islice

from fragata_client.terminal.game import Form, Game
from fragata_client.terminal.widgets.fields import Field, Line, Spinner
from fragata_client.terminal.widgets.form_screen import FormScreen
from fragata_client.terminal.widgets.page import Words
from fragata_shared.tournaments import LONGEST_NAME, MOST_COMPUTERS, MOST_GAMES, MOST_MINUTES, Playable

MINUTES = 20


class NewTournamentScreen(FormScreen):
    DEFAULT_CSS = """
    NewTournamentScreen #system-note { height: 2; margin-left: 30; color: $text-muted; }
    NewTournamentScreen #options { margin-top: 1; color: $text-muted; }
    """

    def __init__(self, server: str | None, game: Game, playable: Playable) -> None:
        self.fragata.use_texts(game.texts)
        t, self._server, self._playable = self.t, server, playable
        yes_no, systems = {"yes": t("form.yes"), "no": t("form.no")}, playable.systems
        levels = {name: t.get(f"computer.{name}", name) for name in playable.computers}
        self._system = Spinner({each: t(f"tournament.system.{each}") for each in systems}, systems[0])
        self._title = Field(t("tournament.name"), "", t("tournament.unnamed", game=game.name), LONGEST_NAME)
        self._minutes = Field(t("tournament.minutes"), hint=str(MINUTES))
        self._games = Field(t("tournament.games_each"), hint="1")
        self._computers = Field(t("tournament.computers"), hint="0")
        self._level = Spinner({"": t("tournament.terminal.mixed"), **levels}, "")
        self._rated, self._listed = Spinner(yes_no, "no"), Spinner(yes_no, "yes")
        self._form: Form | None = game.tournament() if game.tournament else None
        if self._form:
            self._form.server = server
        super().__init__(
            f"{t('tournament.hold')} · {t('menu.game', game=game.name)}",
            Line(t("tournament.system"), self._system),
            Words(id="system-note"),
            self._title,
            self._minutes,
            self._games,
            *((self._computers, Line(t("tournament.terminal.level"), self._level)) if levels else ()),
            Line(t("tournament.rated"), self._rated),
            Line(t("room.listed"), self._listed),
            *((Words(t("tournament.options"), id="options"), self._form) if self._form else ()),
        )

    def on_mount(self) -> None:
        self.on_spinner_changed()

    def on_spinner_changed(self) -> None:
        system = self._system.value
        self.query_one("#system-note", Words).update(self.t(f"tournament.system.{system}.note"))
        self._minutes.display = system == "arena"

    async def accept(self) -> None:
        app, system = self.fragata, self._system.value
        levels = [self._level.value] if self._level.value else self._playable.computers
        fields = {
            "name": self._title.text,
            "minutes": self._minutes.whole(1, MOST_MINUTES, MINUTES) if system == "arena" else None,
            "games": self._games.whole(1, MOST_GAMES, 1),
            "computers": list(islice(cycle(levels), self._computers.whole(0, MOST_COMPUTERS, 0))),
            "rated": self._rated.value == "yes",
            "listed": self._listed.value == "yes",
        }
        options, name = self._form.options() if self._form else {}, await app.introduce()
        client = await app.session.client(self._server, name)
        link = await client.create_tournament(self._playable.game, system, options, **fields)
        await app.show_tournament(self._server, link.code, name)
