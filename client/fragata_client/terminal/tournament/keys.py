"""What one can do to a tournament, and when."""

import math
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from fragata_client import Tournament
from fragata_client.terminal.tournament import tables
from fragata_client.terminal.tournament.follower import REST, Follower
from fragata_client.terminal.tournament.wording import has_played_all, is_knocked_out, names
from fragata_client.terminal.widgets.dialogs import Confirm, HelpScreen, Pick
from fragata_client.terminal.widgets.page import Page
from fragata_client.terminal.widgets.report import ask_to_report_name
from fragata_client.terminal.widgets.saving import SaveAs
from fragata_shared.tournaments import TournamentGame

RECORDS_A_FILE = 2000
#: The columns of a line in a dialog.
DIALOG = 56


def may(follower: Follower, command: str) -> bool:
    """Pausing and coming back mean nothing to someone with no games left."""
    state = follower.state
    finished = command in ("enter", "withdraw") and (is_knocked_out(state) or has_played_all(state))
    return command in state.can and not (finished or follower.refusal)


def pause(page: Page[None], follower: Follower) -> None:
    """It asks first where a pause can cost games."""
    go_ahead = partial(page.attempt, partial(follower.client.leave_tournament, follower.code))
    if risk := page.t.get(f"tournament.pause.{follower.state.system}"):
        Confirm(page.t("tournament.pause.title"), risk).then(go_ahead)
    else:
        go_ahead()


class TournamentKeys(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play", "tournament.key.play"),
        Binding("enter", "enter", "tournament.key.enter"),
        Binding("enter", "come_back", "tournament.key.come_back"),
        Binding("p,ctrl+p", "pause", "tournament.key.pause"),
        Binding("p,ctrl+p", "withdraw", "tournament.key.withdraw"),
        Binding("s", "start", "key.start"),
        Binding("g", "games", "tournament.key.games"),
        *(Binding(str(at + 1), f"watch({at})") for at in range(tables.MOST_DIGITS)),
        Binding("ctrl+b", "best_game", "watch.terminal.key.best"),
        Binding("i", "link_shown", "key.invite"),
        Binding("i,ctrl+k", "link"),
        Binding("x", "remove", "tournament.key.remove"),
        Binding("r", "end", "tournament.key.end"),
        Binding("w", "save_shown", "key.save"),
        Binding("w,ctrl+w", "save"),
        Binding("ctrl+f", "report"),
        Binding("question_mark", "help", "key.help"),
        Binding("escape", "leave", "key.menu"),
    ]

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self.follower, self._client, self._code = follower, follower.client, follower.code

    @property
    def state(self) -> Tournament:
        return self.follower.state

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state, can = self.state, partial(may, self.follower)
        return {
            "play": state.your_game is not None,
            "enter": can("enter") and state.you is None,
            "come_back": can("enter") and state.you is not None and not state.your_game,
            "pause": can("withdraw") and state.status == "playing",
            "withdraw": can("withdraw") and state.status == "waiting",
            "start": can("start"),
            "best_game": self.follower.name is None and state.status != "over",
            "games": bool(state.games),
            "remove": can("remove") and bool(state.standings),
            "end": can("end"),
            "save": state.status != "waiting",
            "save_shown": state.status == "over",
        }.get(action, True)

    def action_play(self) -> None:
        if code := self.state.your_game:
            self._open(code)

    def action_enter(self) -> None:
        async def sign_in() -> None:
            server, name = self.follower.server, await self.fragata.introduce()
            await (await self.fragata.session.client(server, name)).enter_tournament(self._code, REST)
            await self.fragata.show_tournament(server, self._code, name)

        self.attempt(
            partial(self._client.enter_tournament, self._code, REST) if self.follower.name else sign_in
        )

    action_come_back = action_enter

    def action_pause(self) -> None:
        pause(self, self.follower)

    def action_withdraw(self) -> None:
        self.attempt(partial(self._client.leave_tournament, self._code))

    def action_start(self) -> None:
        entry = "open" if self.state.system == "arena" else "closed"
        question = self.t(f"tournament.start.{entry}", count=len(self.state.standings))
        self._confirm(self.t("tournament.start.title"), question, self._client.start_tournament)

    def action_end(self) -> None:
        t = self.t
        self._confirm(t("tournament.end.title"), t("tournament.end.question"), self._client.end_tournament)

    def action_remove(self) -> None:
        def ask(number: int, name: str) -> None:
            remove = partial(self._client.remove_entrant, entrant=number)
            self._confirm(t("tournament.remove.title", name=name), t("tournament.remove.question"), remove)

        t = self.t
        entrants = sorted(names(t, self.state).items(), key=lambda each: each[1].casefold())
        self._pick(t("tournament.remove"), [(name, partial(ask, number, name)) for number, name in entrants])

    def action_watch(self, at: int) -> None:
        live = [game for game in self.state.games if game.status != "over"]
        if at < len(live):
            self._open(live[at].code)

    def action_best_game(self) -> None:
        self.fragata.follow_best(self.follower.server, self._code)

    def action_games(self) -> None:
        def label(game: TournamentGame) -> str:
            return ("  " if game.status == "over" else "● ") + tables.pairing(t, named, game, DIALOG)

        t, named = self.t, names(self.t, self.state)
        choices = [(label(game), partial(self._open, game.code)) for game in self.state.games]
        self._pick(t("tournament.key.games"), choices)

    def action_save(self) -> None:
        def ask(topic: str, ending: str, fetch: Callable[[str], Awaitable[bytes]]) -> None:
            async def content(_: Path) -> bytes:
                return await fetch(self._code)

            name = "".join(filter(str.isalnum, self._code))
            SaveAs(topic, f"fragata-{name}{ending}", content).ask(self)

        t, results, records = self.t, "tournament.terminal.csv", "tournament.terminal.records"
        choices = [(t(results), partial(ask, results, ".csv", self._client.tournament_results))]
        pages = math.ceil(self.state.played / RECORDS_A_FILE)
        for page in range(1, pages + 1):
            part, ending = (f" ({page}/{pages})", f"-{page}.zip") if pages > 1 else ("", ".zip")
            fetch = partial(self._client.tournament_records, page=page)
            choices.append((t(records) + part, partial(ask, records, ending, fetch)))
        self._pick(t("key.save"), choices)

    action_save_shown = action_save

    def action_report(self) -> None:
        others = (
            each for each in self.state.standings if not each.computer and each.entrant != self.state.you
        )
        ask_to_report_name(self, self._client, (each.name for each in others))

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(("tournament.terminal.help", "tournament.terminal.help.owner")))

    def action_leave(self) -> None:
        if may(self.follower, "withdraw"):
            self.app.notify(self.t("tournament.terminal.still_in"), markup=False)
        self.dismiss()

    def _open(self, code: str) -> None:
        self.attempt(partial(self.follower.open, code), self.t("link.connecting"))

    def _confirm(self, heading: str, question: str, work: Callable[[str], Awaitable[object]]) -> None:
        Confirm(heading, question).then(lambda: self.attempt(partial(work, self._code)))

    def _pick(self, heading: str, choices: Sequence[tuple[str, Callable[[], None]]]) -> None:
        question = Pick(heading, "", [label for label, _ in choices])
        self.app.push_screen(question, lambda at: None if at is None else choices[at][1]())
