"""One room, whatever its game: the link, the seats, the wait and the result, around the game's board."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Container, HorizontalGroup, VerticalGroup
from textual.content import Content

from fragata_client import Link, Refusal, State
from fragata_client.terminal.dialogs import AskName, Confirm, HelpScreen
from fragata_client.terminal.game import Game
from fragata_client.terminal.invitation import QrCode
from fragata_client.terminal.lobby import Stay
from fragata_client.terminal.page import Page, Words
from fragata_client.terminal.room_list import occupant_name
from fragata_client.terminal.room_words import has_vacancy, is_party, result_line, seat_list
from fragata_shared.frames import Picture
from fragata_shared.text import plain

TAKE_OVER_EVERY = 1
#: Each has a letter, and a chord that also works where letters are moves. Terminals send Ctrl+I as Tab.
KEYS = (
    ("s", "ctrl+s", "sit", "key.sit"),
    ("t", "ctrl+t", "stand", "key.stand"),
    ("i", "ctrl+n", "invite", "key.invite"),
    ("i", "ctrl+n", "invite_watchers", ""),
    ("o", "ctrl+o", "hand_back", "key.hand_back"),
    ("r", "ctrl+r", "resign", "key.resign"),
    ("r", "ctrl+r", "call_off", "key.call_off"),
)
CHORDS = {chord for _, chord, _, _ in KEYS}


class RoomScreen(Page[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "key.start"),
        *(Binding(letter, f"by_letter('{action}')", label) for letter, _, action, label in KEYS),
        *(Binding(chord, action, label) for _, chord, action, label in KEYS),
        Binding("question_mark", "help", "key.help"),
        Binding("escape", "dismiss", "key.menu"),
    ]

    def __init__(self, stay: Stay, game: Game, offer_other_player: bool, hosted: bool) -> None:
        super().__init__()
        self.stay, self.room = stay, stay.room
        self.board = game.board(stay)
        self._game, self._hosted = game, hosted
        self._offer_other_player = offer_other_player
        # The state on show, which trails `room.state` during a burst.
        self._state = stay.room.state
        self._invitation = ""
        self._sharing = False
        self._ended = False

    def body(self) -> ComposeResult:
        with HorizontalGroup(classes="bar"):
            yield Words(id="title")
            yield Words(id="link")
        yield Words(id="seats")
        with Container(id="waiting", classes="middle"):
            with VerticalGroup(classes="card"):
                yield Words(id="waiting-title", classes="heading")
                yield Words(id="waiting-seats", classes="paragraph")
                yield Words(id="invitation")
            yield QrCode()
        yield self.board
        yield Words(id="news")

    def on_mount(self) -> None:
        self._draw()
        self.run_worker(self._follow())
        if self._offer_other_player and has_vacancy(self._state):
            question = AskName(self.t("other.title"), self.t("other.text", name=self.stay.name))
            self.app.push_screen(question, self._enter_as)

    async def on_unmount(self) -> None:
        await self.stay.close()

    async def _follow(self) -> None:
        try:
            async for update in self.room.updates():
                if isinstance(update, Picture):
                    self.board.show_picture(update)
                    continue
                if isinstance(update, State):
                    self._state = update
                    if update.status != "waiting":
                        self.board.show(update)
                    if not self._sharing and self._expects_company():
                        self._sharing = True
                        self.run_worker(self._share())
                elif update == Link(up=False) and self.stay.server is None:
                    self.run_worker(self._take_over(), group="take over", exclusive=True)
                self._draw()
        except Refusal as refusal:
            self._ended = True
            self.refuse(refusal)
            self._draw()

    def _expects_company(self) -> bool:
        """A game against the computer stays off the LAN until someone is invited."""
        state = self._state
        people = sum(1 for occupant in state.seats.values() if occupant and not occupant.computer)
        involved = state.owner or state.you is not None
        return involved and state.status != "over" and (self._hosted or has_vacancy(state) or people > 1)

    async def _share(self) -> None:
        try:
            self._invitation = plain(await self.fragata.lobby.invitation(self.stay))
        except Refusal as refusal:
            self._sharing = self._hosted = False
            self.refuse(refusal)
        self._draw()

    async def _take_over(self) -> None:
        """The process that ran this machine's server may have quit; then this one runs it."""
        while not self.room.connected and not self._ended:
            try:
                await self.fragata.lobby.local.start()
                if self._sharing:
                    await self._share()
            except Refusal as refusal:
                self.refuse(refusal)
            else:
                self.say()
            await asyncio.sleep(TAKE_OVER_EVERY)

    def on_board_settled(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if not self.is_attached or not self.board.is_attached:
            return
        t, state, presence = self.t, self._state, self.room.presence
        waiting = state.status == "waiting"
        link = "closed" if self._ended else "up" if self.room.connected else "down"
        watchers = t("room.watchers", count=presence.watchers) + " · " if presence.watchers else ""
        party = is_party(state)
        invitation = self._invitation if has_vacancy(state) else ""
        result = result_line(t, state, self._game.contest) if self.board.settled else ""
        invite_line = t("room.join_line" if party else "room.invite_line", url=invitation)
        news = result or ("" if waiting or not invitation else invite_line)
        if not (news or waiting or self._game.contest) and self._invitation:
            news = t("room.watch_line", url=self._invitation)
        with_qr = self.query_one(QrCode).show(invitation if waiting else "", self.size)
        if with_qr:  # the card is then too narrow for the command
            news = t("lan.invite_terminal", url=invitation)
        wait = "room.startable" if state.startable else "room.waiting_start" if party else "room.waiting"
        texts: dict[str, str | Content] = {
            "title": plain(t("room.title", game=state.game, code=state.code)),
            "link": watchers + ("● " if link == "up" else "○ ") + t(f"link.{link}"),
            "seats": "" if waiting else seat_list(t, state, presence, "   "),
            "waiting-title": t(wait),
            "waiting-seats": seat_list(t, state, presence, "\n"),
            "invitation": self._invitation_card(with_qr) if invitation else "",
            "news": news,
        }
        for name, text in texts.items():
            self.query_one(f"#{name}", Words).update(text)
        self.query_one("#seats").set_class(party, "party")
        self.query_one("#link").set_class(link != "up", "alarm")
        self.query_one("#news").set_class(bool(result), "result").display = bool(news)
        self.query_one("#waiting").set_class(with_qr, "with-qr").display = waiting
        self.board.display = not waiting
        self.refresh_bindings()

    def _invitation_card(self, with_qr: bool) -> Content:
        link = self._invitation if with_qr else f"fragata join {self._invitation}"
        return Content.assemble(
            self.t("lan.invite" if with_qr else "room.invite") + "\n\n",
            (f"  {link}\n\n", "bold $accent"),
            self.t("room.code") + " ",
            (plain(self._state.code), "bold $accent"),
        )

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
        waiting, party = state.status == "waiting", is_party(state)
        live = state.status != "over" and not self._ended
        computer = any(
            who and who.computer and seat not in state.offered for seat, who in state.seats.items()
        )
        kept = state.you is None and not party and None in state.seats.values()
        return {
            "sit": live and state.you is None and bool(state.open),
            "stand": live and state.you is not None and (waiting or party),
            "start": live and state.startable,
            "call_off": live and state.owner and waiting,
            "invite": live and state.owner and (computer or kept),
            "invite_watchers": live and not self._game.contest,
            "hand_back": live and state.owner and self._absentee() is not None,
            "resign": live and self._game.contest and state.you is not None and not (waiting or party),
        }.get(action, True)

    async def action_by_letter(self, action: str) -> None:
        await self.run_action(action)

    def action_start(self) -> None:
        self.attempt(lambda: self.room.command("start"))

    def action_call_off(self) -> None:
        self._confirm("terminal.call_off", self.room.resign)

    def action_sit(self) -> None:
        if self.stay.name is None:
            self._enter_as(self.fragata.player)
        else:
            self.attempt(self.room.sit)

    def _enter_as(self, name: str | None) -> None:
        async def enter() -> None:
            await self.fragata.show_room(
                await self.fragata.lobby.enter(self.stay.server, self._state.code, name)
            )

        if name and name != self.stay.name:
            self.attempt(enter, self.t("link.connecting"))

    def action_stand(self) -> None:
        if self._state.status == "waiting":
            self.attempt(self.room.stand)
        else:
            self._confirm("terminal.stand", self.room.stand)

    def action_invite(self) -> None:
        self._confirm("invite", self.room.open_seat)

    def action_invite_watchers(self) -> None:
        self._sharing = True
        self.run_worker(self._share())

    def action_hand_back(self) -> None:
        if seat := self._absentee():
            name = occupant_name(self.t, self._state.seats.get(seat))
            self._confirm("hand_back", lambda: self.room.open_seat(seat), name=name)

    def action_resign(self) -> None:
        self._confirm("resign", self.room.resign)

    def _confirm(self, topic: str, work: Callable[[], Awaitable[object]], **values: str) -> None:
        question = Confirm(self.t(f"{topic}.title"), self.t(f"{topic}.question", **values))
        self.app.push_screen(question, lambda yes: self.attempt(work) if yes else None)

    def action_help(self) -> None:
        keys = "help.room.chords" if self._game.takes_letters else "help.room"
        seats = (keys,) if self._game.contest else ()
        self.app.push_screen(HelpScreen((*self._game.help, *seats)))
