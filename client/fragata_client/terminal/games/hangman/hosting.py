"""The keys of a party's host."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from fragata_client.terminal.kit import Board
from fragata_client.terminal.widgets.dialogs import Confirm
from fragata_client.terminal.widgets.saving import SaveFile


class HostKeys(Board):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "skip", "hangman.key.skip"),
        Binding("ctrl+g", "end", "hangman.key.end"),
        Binding("ctrl+g", "play_missed", "hangman.key.missed"),
        Binding("ctrl+b", "save_scores", "hangman.key.csv"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.room.state
        replayable = bool(state.view.get("missed")) and state.view["party"] != "setter"
        return {
            "skip": "skip" in state.can,
            "end": "end" in state.can,
            "play_missed": replayable and "rematch" in state.can and not state.next,
            "save_scores": state.owner and state.kind == "party" and state.result is not None,
        }.get(action, True)

    def action_skip(self) -> None:
        self.page.attempt(lambda: self.room.command("skip"))

    def action_end(self) -> None:
        question = Confirm(self.t("hangman.end.title"), self.t("hangman.end.question"))
        question.then(lambda: self.page.attempt(lambda: self.room.command("end")))

    def action_play_missed(self) -> None:
        self.page.attempt(lambda: self.room.command("rematch", variant="missed"))

    def action_save_scores(self) -> None:
        code = "".join(filter(str.isalnum, self.room.state.code))
        form = "csv-es" if self.t.language == "es" else "csv"
        SaveFile(self.stay, "hangman.terminal.csv", f"hangman-{code}.csv", lambda _: form).ask(self.page)
