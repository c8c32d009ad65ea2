"""One room, whatever its game: the link, the seats, the wait and the result, around the game's board."""

import asyncio
import contextlib
from collections.abc import Awaitable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content

from fragata_client import Link, Presence, Refusal, State
from fragata_client.terminal.game import Game
from fragata_client.terminal.room.chat import ChatMark
from fragata_client.terminal.room.invitation import Invitation, InvitationScreen
from fragata_client.terminal.room.keys import RoomKeys
from fragata_client.terminal.session import ANSWERABLE, Stay
from fragata_client.terminal.widgets.countdown import Countdown
from fragata_client.terminal.widgets.dialogs import AskName
from fragata_client.terminal.widgets.page import Words
from fragata_client.terminal.wording import (
    claim_line,
    computers_seat,
    has_vacancy,
    is_party,
    ranks_line,
    rematch_line,
    result_line,
    seat_list,
    series,
)
from fragata_shared.frames import Picture, WindowPicture
from fragata_shared.messages import RETRYABLE, Notice
from fragata_shared.text import plain

#: The lines that the waiting card has for the seats.
SEAT_LINES = 5


class RoomScreen(RoomKeys):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "chat"), Binding("ctrl+k", "link")]

    def __init__(
        self, stay: Stay, game: Game, offer_other_player: bool, hosted: bool, chatting: bool
    ) -> None:
        super().__init__(stay, game)
        self.board = game.board(stay)
        self._chat = ChatMark(stay)
        self._offer_other_player, self._hosted, self._chatting = offer_other_player, hosted, chatting
        self._invitation = self._rating = ""
        self._sharing = self._rating_asked = False

    def body(self) -> ComposeResult:
        with HorizontalGroup(classes="bar"):
            yield Words(id="title")
            yield self._chat
            yield Words(id="link")
        yield Words(id="seats")
        yield Words(id="fault")
        yield Invitation(classes="middle")
        yield self.board
        yield Words(id="news")

    def on_mount(self) -> None:
        self._draw()
        self.run_worker(self._follow())
        if self._offer_other_player and has_vacancy(self._state):
            question = AskName(self.t("other.title"), self.t("other.text", name=self.stay.name))
            self.app.push_screen(question, self._enter_as)
        elif self._chatting:
            self.action_chat()

    def _enter_as(self, name: str | None) -> None:
        if name and name != self.stay.name:
            enter = partial(self.fragata.enter, self.stay.server, self._state.code, name, sit=True)
            self.attempt(enter, self.t("link.connecting"))

    async def on_unmount(self) -> None:
        await self.stay.close()

    @property
    def _leaving(self) -> bool:
        """Workers run on for a moment while the screen's widgets are being taken down."""
        return not (self.is_attached and self.app.is_running and self in self.app.screen_stack)

    async def _follow(self) -> None:
        try:
            async for update in self.room.updates():
                if self._leaving:
                    return
                if isinstance(update, Picture):
                    self.board.show_picture(update)
                    continue
                if isinstance(update, WindowPicture):
                    self.board.show_window(update)
                    continue
                if isinstance(update, State):
                    self._take(update)
                elif isinstance(update, Presence):
                    self.board.show_presence()
                elif isinstance(update, Notice):
                    text, title = plain(update.text), self.t("notice.title")
                    self.app.notify(text, title=title, timeout=self.timings.notice, markup=False)
                elif update == Link(up=False) and self.stay.server is None:
                    self.run_worker(self._take_over(), group="take over", exclusive=True)
                self._draw()
        except Refusal as refusal:
            if self._leaving:
                return
            self._ended = True
            self.refuse(refusal)
            self._draw()
            self.pop_until_active()  # so that nothing covers the reason
            if refusal.cause in ANSWERABLE:
                await self._or_refuse(self._come_back())
            elif refusal.cause == "game_not_installed":
                await self._come_back_once_installed()

    def _take(self, state: State) -> None:
        if state.next and not self._state.next:
            self.run_worker(self._or_refuse(self._follow_rematch()))
        self._state = state
        if state.status != "waiting":
            self.board.show(state)
        if not self._sharing and self._expects_company():
            self._sharing = True
            # A board has no waiting room, so its host is shown the link first.
            self.run_worker(self._show_link() if self._hosts_a_board else self._share())
        if state.rated and state.result and state.you and not self._rating_asked:
            self._rating_asked = True
            self.run_worker(self._fetch_rating())

    async def _follow_rematch(self) -> None:
        """A watcher first sees the rest of this game, and its result."""
        if self._state.you is None and not self.board.settled:
            while not self.board.settled:
                await asyncio.sleep(self.timings.retry)
            await asyncio.sleep(self.timings.result)
        await self._go_to_rematch()

    async def _or_refuse(self, work: Awaitable[None]) -> None:
        """For what the room brings about, which must not wait its turn like a key's `attempt`."""
        try:
            await work
        except Refusal as refusal:
            self.refuse(refusal)

    async def _come_back(self) -> None:
        await self.fragata.enter(self.stay.server, self._state.code, self.stay.name)

    async def _come_back_once_installed(self) -> None:
        while True:
            await asyncio.sleep(self.timings.look_for_plugin)
            try:
                return await self._come_back()
            except Refusal as refusal:
                self.refuse(refusal)
                if (
                    refusal.cause not in ("game_not_installed", "unreachable")
                    and refusal.code not in RETRYABLE
                ):
                    return None

    async def _fetch_rating(self) -> None:
        client, state = self.stay.client, self._state
        with contextlib.suppress(Refusal):  # the history has it too
            rated = [
                r
                for r in (await client.history()).rooms
                if r.game == state.game and r.rating_change is not None
            ]
            # After a later game, today's rating is not what this one left.
            if rated and rated[0].code == state.code and (now := (await client.me()).ratings.get(state.game)):
                self._rating = self.t(
                    "rating.change", rating=now.rating, change=f"{rated[0].rating_change:+}"
                )
                self._draw()

    def action_chat(self) -> None:
        self._chat.open()

    def action_link(self) -> None:
        self._sharing = True
        self.run_worker(self._show_link())

    async def _show_link(self) -> None:
        await self._share()
        if self._sharing and self.is_active:
            self.app.push_screen(
                InvitationScreen(self._invitation, self._state.code, self._invitation_note())
            )

    def _invitation_note(self) -> str:
        """What awaits whoever follows the link."""
        t, state = self.t, self._state
        if has_vacancy(state) or state.kind == "shared":
            return t("invitation.note")
        offer = state.owner and computers_seat(state)
        return t("invite.watch_only") + (" " + t("invitation.computer") if offer else "")

    @property
    def _hosts_a_board(self) -> bool:
        return self._hosted and self._state.kind == "shared"

    def _expects_company(self) -> bool:
        """A game against the computer stays off the LAN until someone is invited."""
        state = self._state
        people = sum(1 for occupant in state.seats.values() if occupant and not occupant.computer)
        involved = state.owner or state.you is not None
        return (
            involved and state.status != "over" and (self._hosts_a_board or has_vacancy(state) or people > 1)
        )

    async def _share(self) -> None:
        try:
            url = await self.fragata.session.shared_url(self.stay)
            self._invitation = plain(f"{url}/r/{self._state.code}")
        except Refusal as refusal:
            self._sharing = self._hosted = False
            self.refuse(refusal)
        self._draw()

    async def _take_over(self) -> None:
        """The process that ran this machine's server may have quit; then this one runs it."""
        while not self.room.connected and not self._ended:
            try:
                await self.fragata.session.local.start()
                if self._sharing:
                    await self._share()
            except Refusal as refusal:
                self.refuse(refusal)
            else:
                self.say()
            await asyncio.sleep(self.timings.retry)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # These keys in the footer would give away that the game has ended.
        if action in ("rematch", "play_again", "follow", "save") and not self.board.settled:
            return False
        if action == "resign" and self.board.sidelined:
            return False
        return super().check_action(action, parameters)

    def on_board_settled(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if self._leaving or not self.board.is_attached:
            return
        t, state, presence = self.t, self._state, self.room.presence
        waiting = state.status == "waiting"
        down = "down" if state.remaining is None else "down_timed"
        link = "closed" if self._ended else "up" if self.room.connected else down
        watchers = t("room.watchers", count=presence.watchers) + " · " if presence.watchers else ""
        invitation = self._invitation if has_vacancy(state) else ""
        result = result_line(t, state, self.board.seat_name) if self.board.settled else ""
        if waiting and self._draw_waiting(invitation):
            news = t("lan.invite_terminal", url=invitation)
        elif result:
            after = " · ".join(filter(None, (self._rating, self._afterwards())))
            ranks = "" if self.board.LISTS_SEATS or self.board.LISTS_RANKS else ranks_line(t, state)
            news = "\n".join(filter(None, (result, ranks, after)))
        else:
            news = "" if waiting else "\n".join(filter(None, (claim_line(t, state, presence), self._aside())))
        score = series(t, state) if self.board.settled else ""
        texts: dict[str, str | Content] = {
            "title": self._heading(),
            "link": watchers + ("● " if link == "up" else "○ ") + t(f"link.{link}"),
            "seats": "" if waiting else seat_list(t, state, presence, "   ") + (score and f"   {score}"),
            "news": news,
            "fault": t.get(f"fault.{state.fault}", t("fault.rules")),
        }
        for name, text in texts.items():
            self.query_one(f"#{name}", Words).update(text)
        self.query_one("#seats").set_class(is_party(state), "party").display = not self.board.LISTS_SEATS
        self.query_one("#fault").display = state.fault is not None
        self.query_one("#link").set_class(link != "up", "alarm")
        self.query_one("#news").set_class(bool(result), "result").display = bool(news)
        self.query_one(Invitation).display, self.board.display = waiting, not waiting
        for countdown in self.board.query(Countdown) if link != "up" else ():
            countdown.cut_off()
        self._chat.show()
        self.refresh_bindings()

    def _draw_waiting(self, link: str) -> bool:
        t, state = self.t, self._state
        wait = "startable" if state.startable else "waiting_start" if is_party(state) else "waiting"
        seats = seat_list(t, state, self.room.presence, "\n" if len(state.seats) <= SEAT_LINES else "   ")
        return self.query_one(Invitation).show(t(f"room.{wait}"), seats, link, state.code)

    def _heading(self) -> str:
        return plain(self.t("room.title", game=self._state.game, code=self._state.code))

    def _afterwards(self) -> str:
        """What follows the result."""
        return rematch_line(self.t, self._state, self.room.presence)

    def _aside(self) -> str:
        """The line under a game that is going on."""
        state, url = self._state, self._invitation
        if url and has_vacancy(state):
            return self.t("room.join_line" if is_party(state) else "room.invite_line", url=url)
        if not (state.you or state.owner or state.open) and computers_seat(state):
            return self.t("invite.watching")
        return self.t("room.watch_line", url=url) if url and state.kind == "shared" else ""
