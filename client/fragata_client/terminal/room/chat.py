"""A room's chat: a mark in the bar, and a panel that opens over the board."""

import contextlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from fragata_client import Refusal
from fragata_client.terminal import preferences
from fragata_client.terminal.session import Stay
from fragata_client.terminal.widgets.dialogs import Pick
from fragata_client.terminal.widgets.page import Entry, InApp, Page, Words
from fragata_client.terminal.widgets.report import ask_to_report, in_room
from fragata_shared.messages import ChatLine, numbered
from fragata_shared.text import excerpt, plain

LINE_LIMIT = 300


def _speaker(line: ChatLine) -> str:
    return numbered(plain(line.name), line.namesake)


class ChatMark(InApp, Words):
    """Counts the unread lines, and keeps what must outlast the panel."""

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self.stay = stay
        self.me: str | None = None
        self.switchable = False
        self.draft = ""
        self.muted = preferences.load().muted
        self.panel: ChatPanel | None = None
        # Not just the last number: watchers' lines turn up among older ones when a duel ends.
        self._read: set[int] = set()

    def on_mount(self) -> None:
        self.run_worker(self._introduce())

    async def _introduce(self) -> None:
        client = self.stay.client
        with contextlib.suppress(Refusal):
            self.switchable = self.stay.room.state.owner and (await client.server()).chat
            self.me = (await client.me()).id if client.token else None
        self.show()

    @property
    def lines(self) -> list[ChatLine]:
        chat = self.stay.room.chat
        return [line for line in chat.lines if line.player not in self.muted] if chat else []

    @property
    def by_others(self) -> list[ChatLine]:
        """The newest first. Muted lines are among them, since people mute first and report afterwards."""
        chat = self.stay.room.chat
        return [line for line in reversed(chat.lines) if line.player != self.me] if chat else []

    def show(self) -> None:
        if self.panel:
            self._read = {line.number for line in self.lines}
            self.panel.show()
        unread = sum(line.number not in self._read and line.player != self.me for line in self.lines)
        self.update(self.t("chat.unread" if unread else "chat.mark", count=unread))
        self.set_class(bool(unread), "unread").display = self.stay.room.state.chat

    def open(self) -> None:
        if self.stay.room.state.chat or self.switchable:
            self.app.push_screen(ChatPanel(self))


class ChatPanel(Page[None], ModalScreen[None]):
    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_lines(-1)", "key.scroll", key_display="↑↓"),
        Binding("down", "scroll_lines(1)"),
        Binding("ctrl+o", "options", "key.options"),
        Binding("escape,tab", "dismiss", "key.back"),
    ]
    keeps_draft = True

    def __init__(self, mark: ChatMark) -> None:
        super().__init__()
        self._mark, self._stay = mark, mark.stay

    def body(self) -> ComposeResult:
        hint = self.t("chat.say" if self._stay.name else "chat.say_as", name=self.fragata.player)
        with Vertical(id="chat") as panel:
            panel.border_title = self.t("chat.title")
            with VerticalScroll(can_focus=False):
                yield Words(id="lines")
            yield Words(id="chat-note")
            yield Entry(self._mark.draft, hint, max_length=LINE_LIMIT, select_on_focus=False)

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).anchor()
        self._mark.panel = self
        self._mark.show()

    def on_unmount(self) -> None:
        self._mark.panel = None

    def show(self) -> None:
        t, state = self.t, self._stay.room.state
        lines = (
            Content.assemble(
                (
                    (_speaker(line) if line.seat else t("chat.watcher", name=_speaker(line))) + ": ",
                    "bold $accent",
                ),
                plain(line.text),
            )
            for line in self._mark.lines
        )
        note = ""
        if not state.chat:
            note = t("chat.off_for_owner" if self._mark.switchable else "error.chat_off")
        elif state.status == "playing" and state.kind in ("duel", "table"):
            note = t("chat.hidden")
        for name, text in (("#lines", Content("\n").join(lines)), ("#chat-note", Content(note))):
            for words in self.query(name).results(Words):  # none, while the panel is closing
                words.update(text)

    def action_scroll_lines(self, step: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=step, animate=False)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._mark.draft = event.value

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip():
            if not self.busy:
                event.input.clear()
            self.attempt(partial(self._send, event.value))

    async def _send(self, text: str) -> None:
        stay, app = self._stay, self.fragata
        try:
            if stay.name is None:  # a watcher has had no need of a name until now
                stay = await app.session.enter(
                    stay.server, stay.room.state.code, await app.introduce(), sit=False
                )
            await stay.room.command("chat", text=text)
        except BaseException:
            for entry in self.query(Entry):
                entry.insert(text, 0)
            if stay is not self._stay:
                await stay.close()
            raise
        if stay is not self._stay:
            await app.show_room(stay, chatting=True)

    def action_options(self) -> None:
        t, mark, room = self.t, self._mark, self._stay.room
        options: list[tuple[str, Callable[[], Awaitable[object]]]] = []
        speakers = {line.player: _speaker(line) for line in mark.by_others if line.player not in mark.muted}
        if mark.by_others:  # first, or a class of speakers would push it out of sight
            options.append((t("report.line"), self._report))
        for player, name in speakers.items():
            options.append((t("chat.mute", name=name), partial(self._mute, player)))
        if mark.muted:
            options.append((t("chat.unmute"), partial(self._mute, None)))
        if mark.switchable:
            switch = partial(room.command, "configure", chat=not room.state.chat)
            options.append((t("chat.turn_off" if room.state.chat else "chat.turn_on"), switch))
        if not options:
            self.say(t("chat.no_options"))
            return
        question = Pick(t("chat.title"), t("chat.options"), [label for label, _ in options])
        self.app.push_screen(question, lambda at: None if at is None else self.attempt(options[at][1]))

    async def _report(self) -> None:
        code, mark = self._stay.room.state.code, self._mark
        lines = [
            (f"{_speaker(line)}: {excerpt(line.text, 80)}", in_room(code, line=line.number))
            for line in mark.by_others
        ]
        ask_to_report(self, self._stay.client, "line", lines)

    async def _mute(self, player: str | None) -> None:
        """None unmutes everyone. It holds here even if it cannot be saved."""
        self._mark.muted = (player, *self._mark.muted) if player else ()
        self._mark.show()
        if player:
            preferences.mute(player)
        else:
            preferences.save(muted=())
