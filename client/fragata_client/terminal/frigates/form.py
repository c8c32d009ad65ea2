"""The options of a new duel."""

from collections.abc import Sequence
from typing import Any, get_args

from textual.app import ComposeResult

from fragata_client.terminal.choice import Choice
from fragata_client.terminal.game import Form
from fragata_shared.frigates.sailing import Rules
from fragata_shared.frigates.wire import Opponent, Options

CAPTAINS = [name for name in get_args(Opponent) if name != "human"]
QUIET_TURNS = ("10", "30", "100")


class FrigatesForm(Form):
    def __init__(self, *, computer: bool) -> None:
        super().__init__()
        self._computer = computer

    def compose(self) -> ComposeResult:
        yield self._choice("rules", "rules", get_args(Rules), "classic" if self._computer else "single-shot")
        if self._computer:
            yield self._choice("opponent", "captain", CAPTAINS, CAPTAINS[0])
        turns = {count: (self.t("frigates.turns_each", count=count), "") for count in QUIET_TURNS}
        yield Choice(
            self.t("frigates.option.quiet_turns"), turns, str(Options().quiet_turns), id="quiet_turns"
        )

    def _choice(self, option: str, prefix: str, values: Sequence[str], default: str) -> Choice:
        answers = {value: (self.t(f"{prefix}.{value}"), self.t(f"{prefix}.{value}.note")) for value in values}
        return Choice(self.t(f"frigates.option.{option}"), answers, default, id=option)

    def options(self) -> dict[str, Any]:
        chosen = {str(choice.id): choice.value for choice in self.query(Choice)}
        return {**chosen, "quiet_turns": int(chosen["quiet_turns"])}
