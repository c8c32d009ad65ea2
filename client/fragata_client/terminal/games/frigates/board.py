"""The shipyard, then the battle, with what surrounds them: clocks, draws, hints and the way to the review."""

from typing import ClassVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from fragata_client import State
from fragata_client.terminal.games.frigates.battle import Battle
from fragata_client.terminal.games.frigates.clocks import Clocks
from fragata_client.terminal.games.frigates.commentary import names, outlook
from fragata_client.terminal.games.frigates.review import ReviewScreen
from fragata_client.terminal.games.frigates.shipyard import Shipyard
from fragata_client.terminal.kit import Board, Words
from fragata_shared.codec import convert
from fragata_shared.frigates.analysis import Hint
from fragata_shared.frigates.wire import BattleView, View


class FrigatesBoard(Board):
    DEFAULT_CSS = """
    FrigatesBoard > Shipyard, FrigatesBoard > Battle { height: 1fr; }
    FrigatesBoard > #offer { display: none; padding: 0 1; color: $accent; text-style: bold reverse; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("equals_sign", "draw", "frigates.terminal.key.draw"),
        Binding("x", "no_draw"),
        Binding("g", "hint", "frigates.terminal.key.hint"),
        Binding("v", "review", "frigates.terminal.key.review"),
    ]

    _state: State | None = None

    def compose(self) -> ComposeResult:
        self.shipyard, self.battle = Shipyard(self), Battle(self)
        self.shipyard.display = self.battle.display = False
        yield Clocks()
        yield self.shipyard
        yield self.battle
        yield Words(id="offer")

    @property
    def settled(self) -> bool:
        return not self.battle.behind

    def show(self, state: State) -> None:
        view = convert(state.view, cast(type[View], View))
        self._state = state
        self.query_one(Clocks).show(state, view)
        if isinstance(view, BattleView):
            self.battle.show(state, view)
            self._show_offer(state, view)
        else:
            self.shipyard.show(state, view)
            self.battle.from_start = True
        part = self.battle if isinstance(view, BattleView) else self.shipyard
        if not part.display:
            self.shipyard.display, part.display = False, True
            self.screen.set_focus(part, scroll_visible=False)

    def _show_offer(self, state: State, view: BattleView) -> None:
        t, line = self.t, self.query_one("#offer", Words)
        seat, declined = view.draw_offer, view.draw_declined not in (None, state.you)
        line.display = seat is not None or declined
        if seat and seat == state.you:
            line.update(f"{t('draw.waiting')} {t('frigates.terminal.draw.take_back')}")
        elif seat:
            keys = t("frigates.terminal.draw.answer") if state.you else ""
            line.update(f"{t('draw.offered', name=names(t, state)[seat])} {keys}")
        elif view.draw_declined:
            line.update(t("draw.declined", name=names(t, state)[view.draw_declined]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self._state
        if state is None or not self.battle.display:
            return False
        fighting = state.status == "playing" and state.you is not None
        computer = any(who and who.computer for who in state.seats.values())
        offer = self.battle.view.draw_offer
        return {
            "draw": fighting and not computer and offer != state.you,
            "no_draw": fighting and offer is not None,
            "hint": computer and self.battle.my_turn and not state.tournament,
            "review": state.status == "over" and (state.you is not None or self.settled),
        }.get(action, True)

    def action_draw(self) -> None:
        self.send({"draw": True})

    def action_no_draw(self) -> None:
        self.send({"draw": False})

    def action_hint(self) -> None:
        async def ask() -> None:
            hint = convert(await self.stay.client.ask(self.room.state.code, "hint"), Hint)
            if self.battle.my_turn and hint.turn == self.battle.view.turn:
                self.battle.suggest(
                    hint.orders, outlook(self.t, hint.verdict, names(self.t, self.room.state))
                )

        self.page.attempt(ask, self.t("review.working"))

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.stay))
