"""The shipyard, then the battle; the way to the replay; and offering a computer's ship."""

from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from fragata_client import State
from fragata_client.terminal.games.melee.battle import MeleeBattle
from fragata_client.terminal.games.melee.commentary import ship_name
from fragata_client.terminal.games.melee.replay import ReplayScreen
from fragata_client.terminal.games.melee.shipyard import MeleeShipyard
from fragata_client.terminal.kit import Board
from fragata_client.terminal.widgets.dialogs import Pick
from fragata_shared.codec import convert
from fragata_shared.melee.wire import BattleView, Replay, View


class MeleeBoard(Board):
    DEFAULT_CSS = "MeleeBoard > * { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "replay_game", "melee.terminal.key.game"),
        Binding("i", "offer", "key.invite"),
        Binding("ctrl+n", "offer"),
    ]
    LISTS_SEATS = True

    def compose(self) -> ComposeResult:
        self.shipyard, self.battle = MeleeShipyard(self), MeleeBattle(self)
        self.shipyard.display = self.battle.display = False
        yield self.shipyard
        yield self.battle

    @property
    def settled(self) -> bool:
        return self.battle.playback.spoils_nothing

    @property
    def sidelined(self) -> bool:
        if not (self.is_mounted and self.battle.display and self.settled):
            return False
        ship = self.battle.view.ships.get(self.battle.state.you or "")
        return ship is not None and ship.armour <= 0

    def show(self, state: State) -> None:
        view = convert(state.view, cast(type[View], View))
        if isinstance(view, BattleView):
            self.battle.show(state, view)
        else:
            self.shipyard.show_sea(state, view)
            self.battle.from_start = True
        part = self.battle if isinstance(view, BattleView) else self.shipyard
        if not part.display:
            self.shipyard.display, part.display = False, True
            self.screen.set_focus(part, scroll_visible=False)

    def seat_name(self, state: State, seat: str) -> str:
        return ship_name(self.t, state, seat)

    def show_presence(self) -> None:
        if self.battle.display:
            self.battle.draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.battle.display:
            return False
        state = self.battle.state
        if action == "offer":
            return state.owner and state.status == "playing" and not state.offered and bool(self._computers())
        return state.status == "over" and self.settled and self.battle.playback.latest > 0

    def _computers(self) -> list[str]:
        """Those afloat. The room's own key would offer the first, sunk or not."""
        seats, ships = self.battle.state.seats, self.battle.view.ships
        return [seat for seat, who in seats.items() if who and who.computer and ships[seat].armour]

    def action_offer(self) -> None:
        t, seats = self.t, self._computers()

        def chosen(at: int | None) -> None:
            if at is not None:
                self.page.attempt(lambda: self.room.open_seat(seats[at]))

        names = [ship_name(t, self.battle.state, seat) for seat in seats]
        self.app.push_screen(Pick(t("invite.title"), t("invite.question"), names), chosen)

    def action_replay_game(self) -> None:
        async def fetch() -> None:
            state, view = self.battle.state, self.battle.view
            replay = convert(await self.stay.client.ask(state.code, "replay"), Replay)
            self.app.push_screen(ReplayScreen(state, view, replay))

        self.page.attempt(fetch, self.t("form.working"))
