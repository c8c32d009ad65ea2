"""What one can do in any room, and when."""

import contextlib
from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual.binding import ActiveBinding, Binding, BindingType

from fragata_client import Refusal
from fragata_client.terminal.game import Game
from fragata_client.terminal.room.access import AccessScreen
from fragata_client.terminal.session import Stay
from fragata_client.terminal.widgets.dialogs import AskName, Confirm, HelpScreen
from fragata_client.terminal.widgets.page import Page
from fragata_client.terminal.widgets.report import ask_to_report, in_room
from fragata_client.terminal.widgets.saving import save_record
from fragata_client.terminal.wording import claimable_seat, computers_seat, is_party, occupant_name

#: Each has a letter, and a chord that also works where letters are moves. Terminals send Ctrl+I as Tab.
KEYS = (
    ("s", "ctrl+s", "sit", "key.sit"),
    ("t", "ctrl+t", "stand", "key.stand"),
    ("i", "ctrl+n", "invite", "key.invite"),
    ("i", "ctrl+n", "withdraw", "key.withdraw"),
    ("o", "ctrl+o", "hand_back", "key.hand_back"),
    ("r", "ctrl+r", "resign", "key.resign"),
    ("r", "ctrl+r", "call_off", "key.call_off"),
    ("r", "ctrl+r", "rematch", "key.rematch"),
    ("r", "ctrl+r", "play_again", "key.play_again"),
    ("r", "ctrl+r", "take_back", "key.take_back"),
    ("r", "ctrl+r", "follow", "key.follow"),
    ("c", "ctrl+l", "claim", "key.claim"),
    ("w", "ctrl+w", "save", "key.save"),
)
CHORDS = {chord for _, chord, _, _ in KEYS}


class RoomKeys(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "key.start"),
        *(Binding(letter, f"by_letter('{action}')", label) for letter, _, action, label in KEYS),
        *(Binding(chord, action, label) for _, chord, action, label in KEYS),
        Binding("ctrl+d", "access_shown", "key.access"),
        Binding("ctrl+d", "access"),  # once the game starts, the footer is the board's
        Binding("ctrl+e", "rename"),
        Binding("ctrl+f", "report"),
        Binding("question_mark", "help", "key.help"),
        Binding("escape", "dismiss", "key.menu"),
    ]

    #: The help's topics that come before the game's.
    OWN_HELP: ClassVar[tuple[str, ...]] = ()

    def __init__(self, stay: Stay, game: Game) -> None:
        super().__init__()
        self.stay, self.room, self._game = stay, stay.room, game
        # The state on show, which trails `room.state` during a burst.
        self._state = stay.room.state
        self._ended = False

    def _absentee(self) -> str | None:
        state = self._state
        away = (seat for seat in self.room.presence.away if seat != state.you and seat not in state.offered)
        return next(away, None)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        hidden = () if self._game.takes_letters else CHORDS
        return {key: active for key, active in super().active_bindings.items() if key not in hidden}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "by_letter":
            return not self._game.takes_letters and self.check_action(str(parameters[0]), ())
        state = self._state
        waiting, can = state.status == "waiting", () if self._ended else state.can
        live = state.status != "over" and not self._ended
        computer = computers_seat(state) is not None
        kept = state.you is None and not is_party(state) and None in state.seats.values()
        asked = state.you in (state.rematch or ())
        rival = state.you is not None and state.kind in ("duel", "table")
        # Where nobody wins or loses, resigning only closes the room.
        closes = waiting or state.kind == "shared"
        again = "rematch" in can and not state.next
        return {
            "rematch": again and rival and not asked,
            "play_again": again and not rival and not asked,
            "take_back": again and asked,
            "follow": state.next is not None,
            "claim": live and claimable_seat(state, self.room.presence) is not None,
            "access": state.owner and not self._ended,
            "access_shown": live and state.owner and waiting,
            "sit": "sit" in can,
            "stand": "stand" in can,
            "start": "start" in can,
            "call_off": "resign" in can and closes,
            "resign": "resign" in can and not (closes or "stand" in can),  # in a party, one stands up
            "invite": live and state.owner and not state.offered and (computer or kept),
            "withdraw": live and state.owner and bool(state.offered),
            "rename": not self._ended,
            "save": state.status == "over",
            "hand_back": live and state.owner and self._absentee() is not None,
        }.get(action, True)

    async def action_by_letter(self, action: str) -> None:
        await self.run_action(action)

    def action_start(self) -> None:
        self.attempt(lambda: self.room.command("start"))

    def action_call_off(self) -> None:
        self._confirm("terminal.call_off", self.room.resign)

    def action_sit(self) -> None:
        async def sign_in() -> None:
            name = await self.fragata.introduce()
            await self.fragata.enter(self.stay.server, self._state.code, name, sit=True)

        self.attempt(self.room.sit if self.stay.name else sign_in)

    def action_stand(self) -> None:
        if self._state.status == "waiting":
            self.attempt(self.room.stand)
        else:
            self._confirm("terminal.stand", self.room.stand)

    def action_invite(self) -> None:
        self._confirm("invite", self.room.open_seat)

    def action_withdraw(self) -> None:
        self.attempt(lambda: self.room.command("close_seat"))

    def action_rename(self) -> None:
        app, before = self.fragata, self.stay.name

        async def rename(name: str) -> None:
            stay = await app.session.rename(self.stay, name)
            if before in (None, app.player):  # and not a second player at this machine
                with contextlib.suppress(Refusal):
                    app.rename(name)
            await app.show_room(stay)

        def answered(name: str | None) -> None:
            if name and name != before:
                self.attempt(lambda: rename(name))

        question = AskName(self.t("name.change"), self.t("name.change.note"), before or app.player)
        self.app.push_screen(question, answered)

    def action_hand_back(self) -> None:
        if seat := self._absentee():
            name = occupant_name(self.t, self._state.seats.get(seat))
            self._confirm("hand_back", lambda: self.room.open_seat(seat), name=name)

    def action_resign(self) -> None:
        self._confirm("terminal.give_up" if self._state.kind == "table" else "resign", self.room.resign)

    def action_rematch(self) -> None:
        self.attempt(lambda: self.room.command("rematch"))

    action_play_again = action_rematch

    def action_take_back(self) -> None:
        self.attempt(lambda: self.room.command("rematch", wanted=False))

    def action_follow(self) -> None:
        self.attempt(self._go_to_rematch, self.t("link.connecting"))

    async def _go_to_rematch(self) -> None:
        await self.fragata.show_room(await self.fragata.session.rematch(self.stay))

    def action_claim(self) -> None:
        self.attempt(lambda: self.room.command("claim"))

    def action_save(self) -> None:
        save_record(self, self.stay)

    def action_report(self) -> None:
        state = self._state
        others = [
            (occupant_name(self.t, occupant), in_room(state.code, seat=seat))
            for seat, occupant in state.seats.items()
            if occupant and not occupant.computer and seat != state.you
        ]
        ask_to_report(self, self.stay.client, "name", others)

    def action_access(self) -> None:
        self.app.push_screen(AccessScreen(self.stay))

    action_access_shown = action_access

    def _confirm(self, topic: str, work: Callable[[], Awaitable[object]], **values: str) -> None:
        question = Confirm(self.t(f"{topic}.title"), self.t(f"{topic}.question", **values))
        question.then(lambda: self.attempt(work))

    def action_help(self) -> None:
        keys = "help.room.chords" if self._game.takes_letters else "help.room"
        seats = (keys,) if self._state.kind != "shared" else ()
        self.app.push_screen(HelpScreen((*self.OWN_HELP, *self._game.help, *seats, "help.company")))
