"""A tournament: its table, its games, and what comes next for the user."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content

from fragata_client import Refusal
from fragata_client.terminal.room.invitation import InvitationScreen, QrCode
from fragata_client.terminal.tournament import tables
from fragata_client.terminal.tournament.follower import Follower
from fragata_client.terminal.tournament.keys import TournamentKeys
from fragata_client.terminal.tournament.wording import summary, title, whats_next
from fragata_client.terminal.widgets.countdown import Countdown
from fragata_client.terminal.widgets.page import Words
from fragata_shared.text import plain

#: The bar, the summary, two lines on what comes next, the notice and the footer.
OTHER_LINES = 6
SIDE_SHARE = 0.38
LINES = Content("\n")


class TournamentScreen(TournamentKeys):
    DEFAULT_CSS = """
    TournamentScreen Countdown { margin-right: 2; }
    TournamentScreen #summary { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    TournamentScreen Horizontal { height: 1fr; padding: 0 1; }
    TournamentScreen #ways { height: 5; padding-top: 1; }
    TournamentScreen #table, TournamentScreen #side { text-wrap: nowrap; text-overflow: clip; }
    TournamentScreen #next { min-height: 2; padding: 0 1; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "switch", "tournament.key.switch"),
        Binding("m", "find_me"),
        Binding("up", "rows(-1)"),
        Binding("down", "rows(1)"),
        Binding("pageup", "pages(-1)"),
        Binding("pagedown", "pages(1)"),
        Binding("home", "rows(-1000)"),
        Binding("end", "rows(1000)"),
        Binding("left", "rounds(-1)"),
        Binding("right", "rounds(1)"),
    ]

    def __init__(self, follower: Follower) -> None:
        super().__init__(follower)
        self._link, self._top, self._as_bracket = "", 0, True
        #: The bracket's first round on show, if the user has chosen one.
        self._round: int | None = None
        self._lines: list[Content] = []
        self._height, self._status = 0, self.state.status
        follower.screens.append(self._draw)

    def body(self) -> ComposeResult:
        with HorizontalGroup(classes="bar"):
            yield Words(id="title")
            yield Countdown()
            yield Words(id="link")
        yield Words(id="summary")
        with Horizontal():
            with Vertical():
                yield Words(id="ways")
                yield Words(id="table")
            yield Words(id="side")
            yield QrCode()
        yield Words(id="next")

    def on_mount(self) -> None:
        state = self.state
        if state.status != "over" and (state.owner or state.you or self.follower.server):
            self.run_worker(self._share())

    def on_unmount(self) -> None:
        self.follower.screens.remove(self._draw)
        if not self.follower.screens and self.app.is_running:
            self.follower.stop_unless_playing()

    def on_screen_resume(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    async def _share(self) -> None:
        try:
            self._link = await self.follower.link()
        except Refusal as refusal:
            self.refuse(refusal)
        self._draw()

    def action_link(self) -> None:
        async def show() -> None:
            self._link = await self.follower.link()
            note = title(self.t, self.state)
            self.app.push_screen(TournamentInvitation(self._link, self._code, note, "tournament.code"))

        self.attempt(show)

    action_link_shown = action_link

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "link_shown":
            return self.state.status == "waiting"
        if action in ("switch", "rounds"):
            return bool(self.state.bracket)
        return super().check_action(action, parameters)

    def action_switch(self) -> None:
        self._as_bracket, self._top = not self._as_bracket, 0
        self._draw()

    def action_rows(self, count: int) -> None:
        self._top += count
        self._draw()

    def action_pages(self, count: int) -> None:
        self.action_rows(count * (self._height - 3))

    def action_find_me(self) -> None:
        if (own := tables.own_line(self._lines)) is not None:
            self.action_rows(own - self._height // 2 + 1 - self._top)

    def action_rounds(self, count: int) -> None:
        self._round, self._top = max(0, min(len(self.state.bracket) - 1, self._first_round() + count)), 0
        self._draw()

    def _first_round(self) -> int:
        """Unless chosen, the earliest that is still being played, or the last three."""
        rounds = self.state.bracket
        going = (at for at, ties in enumerate(rounds) if not all(tie.over for tie in ties))
        usual = max(0, min(next(going, len(rounds)), len(rounds) - 3))
        return usual if self._round is None else self._round

    def _draw(self) -> None:
        if not (self.is_mounted and self.app.is_running and self.is_current and self.size):
            return
        t, state, follower = self.t, self.state, self.follower
        if state.status != self._status:
            self._status, self._top = state.status, 0
        link = "closed" if follower.refusal else "up" if follower.live.connected else "down"
        texts: dict[str, str | Content] = {
            "title": f"{title(t, state)} · {plain(state.code)}",
            "link": ("● " if link == "up" else "○ ") + t(f"link.{link}"),
            "summary": summary(t, state),
            "next": self._whats_next(),
            **self._panes(),
        }
        for name, text in texts.items():
            self.query_one(f"#{name}", Words).update(text)
        self.query_one("#link").set_class(link != "up", "alarm")
        self.query_one(Countdown).count_from(follower.remaining)
        if link != "up":
            self.query_one(Countdown).cut_off()
        self.refresh_bindings()

    def _panes(self) -> dict[str, Content]:
        t, state, size = self.t, self.state, self.size
        waiting, height = state.status == "waiting", size.height - OTHER_LINES
        height -= max(0, self._whats_next().get_height({}, size.width - 2) - 2)
        side_width = int(size.width * SIDE_SHARE)
        width = size.width - side_width - 4
        self.query_one(QrCode).show(self._link if waiting else "", size)
        self.query_one("#ways").display = waiting
        pane = self.query_one("#side")
        pane.display, pane.styles.width = not waiting, side_width
        if waiting:
            self._lines, side, height = tables.entrants(t, state, width - 4), [], height - 5
        else:
            side = (tables.podium if state.status == "over" else tables.games)(t, state, side_width, height)
            if state.bracket and self._as_bracket:
                self._lines = tables.bracket(t, state, self._first_round(), width)
            else:
                self._lines = tables.standings(t, state, width)
        self._height = height = max(4, height)
        self._top = max(0, min(self._top, len(self._lines) - height + 2))
        ways = Content.assemble(
            t("tournament.terminal.invite") + "\n" if self._link else "",
            (self._link, tables.HEADING),
            f"\n{t('tournament.terminal.command', code=plain(state.code))}",
        )
        table = tables.window(t, self._lines, self._top, height)
        return {"ways": ways, "table": LINES.join(table), "side": LINES.join(side)}

    def _whats_next(self) -> Content:
        t, state, follower = self.t, self.state, self.follower
        if follower.refusal:
            return Content.styled(t.explain(follower.refusal), "bold $error")
        news = whats_next(t, state, follower.remaining)
        if state.owner and state.status == "waiting":
            news = t("tournament.terminal.start" if "start" in state.can else "tournament.start.too_few")
        elif not news and state.status == "over":
            news = t("error.tournament_over")
        elif not news:
            news = t(f"tournament.system.{state.system}.note" if state.can else "tournament.terminal.watch")
        enter = "tournament.enter_too" if state.owner else "tournament.enter"
        offers = {"play": "tournament.to_game", "enter": enter, "come_back": "tournament.resume"}
        offer = next((t(key) for action, key in offers.items() if self.check_action(action, ())), "")
        return Content.assemble(news, (offer and f"\n[{t('key.enter')}] {offer}", tables.HEADING))


class TournamentInvitation(InvitationScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,escape", "dismiss", "key.back")]
