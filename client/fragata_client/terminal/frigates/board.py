"""The shipyard, then the battle."""

from typing import cast

from textual.app import ComposeResult

from fragata_client import State
from fragata_client.terminal.frigates.battle import Battle
from fragata_client.terminal.frigates.shipyard import Shipyard
from fragata_client.terminal.game import Board
from fragata_shared.codec import convert
from fragata_shared.frigates.wire import BattleView, View


class FrigatesBoard(Board):
    def compose(self) -> ComposeResult:
        self.shipyard, self.battle = Shipyard(self), Battle(self)
        self.shipyard.display = self.battle.display = False
        yield self.shipyard
        yield self.battle

    @property
    def settled(self) -> bool:
        return not self.battle.frames

    def show(self, state: State) -> None:
        view = convert(state.view, cast(type[View], View))
        if isinstance(view, BattleView):
            self.battle.show(state, view)
        else:
            self.shipyard.show(state, view)
        part = self.battle if isinstance(view, BattleView) else self.shipyard
        if not part.display:
            self.shipyard.display, part.display = False, True
            self.screen.set_focus(part, scroll_visible=False)
