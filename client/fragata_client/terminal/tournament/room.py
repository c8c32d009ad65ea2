"""A room of a tournament. It shows its result for a moment, and then leads on."""

import asyncio
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from fragata_client.terminal.game import Game
from fragata_client.terminal.room.screen import RoomScreen
from fragata_client.terminal.session import Stay
from fragata_client.terminal.tournament.follower import REST, Follower
from fragata_client.terminal.tournament.keys import may, pause
from fragata_client.terminal.tournament.wording import opponents, own_row, place, title, whats_next
from fragata_shared.text import plain

LAST_MINUTE = 60


class TournamentRoom(RoomScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "pause_shown", "tournament.key.pause"),
        Binding("ctrl+p", "pause"),
        Binding("ctrl+p", "come_back", "tournament.key.come_back"),
        Binding("escape", "dismiss", "tournament.key.back"),
    ]
    OWN_HELP = ("tournament.terminal.help.room",)

    def __init__(self, stay: Stay, game: Game, follower: Follower) -> None:
        super().__init__(stay, game, offer_other_player=False, hosted=False, chatting=False)
        self._follower, state = follower, stay.room.state
        own = state.you is not None and (state.status != "over" or state.code == follower.state.your_game)
        self._seen = follower.shows(state.code) if own else asyncio.Event()
        # A game that was over already has been opened to be looked at.
        self._leads_on = own or state.status != "over"

    def on_mount(self) -> None:
        self._follower.screens.append(self._draw)

    async def on_unmount(self) -> None:
        if self._draw in self._follower.screens:
            self._follower.screens.remove(self._draw)
        self._seen.set()

    def _draw(self) -> None:
        super()._draw()
        if self._leads_on and self._state.status == "over" and not self._leaving and self.board.settled:
            self._leads_on = False
            self.set_timer(self.timings.result, self._lead_on)

    def _lead_on(self) -> None:
        """Someone who has opened the review or the chat stays, until their next game."""
        self._seen.set()
        if self.is_active and not self._next_game():
            self.dismiss()

    def _next_game(self) -> bool:
        follower = self._follower
        return follower.state.your_game not in (None, follower.taken_to)

    def _expects_company(self) -> bool:
        return False

    def _heading(self) -> str:
        t, follower = self.t, self._follower
        own = own_row(follower.state)
        parts = (
            title(t, follower.state),
            place(t, follower.state),
            own and own.paused and t("tournament.paused"),
        )
        return plain(" · ".join(part for part in parts if part))

    def _afterwards(self) -> str:
        t, state = self.t, self._follower.state
        if state.your_game == self._state.code:
            return t("tournament.you.counting")
        if self._next_game():
            return t("tournament.you.next", names=opponents(t, state))
        return whats_next(t, state, self._follower.remaining)

    def _aside(self) -> str:
        if self._state.status == "over":
            return ""
        if self._follower.state.status == "over":
            return self.t("tournament.uncounted")
        if self.board.sidelined:
            return self.t("tournament.terminal.sidelined")
        left = self._follower.remaining
        return self.t("tournament.last_minute") if left and left <= LAST_MINUTE else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        can = partial(may, self._follower)
        idle = self.board.sidelined or (self._state.status == "over" and self.board.settled)
        answers = {
            "pause": can("withdraw"),
            "pause_shown": can("withdraw") and idle,
            "come_back": can("enter") and self._follower.state.you is not None,
            "link": False,
            "rename": False,
        }
        return answers[action] if action in answers else super().check_action(action, parameters)

    def action_pause(self) -> None:
        pause(self, self._follower)

    action_pause_shown = action_pause

    def action_come_back(self) -> None:
        self.attempt(partial(self._follower.client.enter_tournament, self._follower.code, REST))
