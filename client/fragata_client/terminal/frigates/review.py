"""A finished duel, turn by turn, held up to best play."""

from pathlib import Path
from typing import ClassVar

from msgspec import to_builtins
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Input, OptionList

from fragata_client.terminal import files
from fragata_client.terminal.dialogs import Dialog, HelpScreen
from fragata_client.terminal.frigates import commentary
from fragata_client.terminal.frigates.chart import chart, ship_card
from fragata_client.terminal.frigates.scenes import Scene, scenes
from fragata_client.terminal.lobby import Play, Stay
from fragata_client.terminal.page import Entry, Page, Words
from fragata_client.terminal.room_words import result_line
from fragata_shared.codec import convert
from fragata_shared.frigates.analysis import Review, ReviewedTurn
from fragata_shared.frigates.sailing import SEATS
from fragata_shared.text import plain


class SaveRecord(Dialog[Path]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "key.cancel")]

    def __init__(self, stay: Stay) -> None:
        super().__init__(self.t("frigates.terminal.save"), self.t("frigates.terminal.save.note"))
        self._client, self._code = stay.client, stay.room.state.code
        self._tried: set[Path] = set()

    def answer(self) -> ComposeResult:
        name = f"frigates-{''.join(filter(str.isalnum, self._code))}.txt"
        yield Entry(name, max_length=files.PATH_LIMIT, suggester=files.PathSuggester())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        async def save() -> None:
            path = files.path_of(event.value.strip())
            text = await self._client.record(self._code)
            again = path in self._tried
            self._tried.add(path)
            files.write(path, text, replace=again)
            if self.is_active:
                self.dismiss(path)

        self.attempt(save)


class ReviewScreen(Page[None]):
    DEFAULT_CSS = """
    ReviewScreen > Horizontal { height: 1fr; max-width: 100; }
    ReviewScreen #chart { width: 36; height: 13; border: round $primary; background: $surface; }
    ReviewScreen #chart { border-title-color: $foreground; border-subtitle-color: $foreground; }
    ReviewScreen Vertical { margin-left: 1; }
    ReviewScreen #ships { height: 6; margin-bottom: 1; }
    ReviewScreen OptionList { text-wrap: nowrap; text-overflow: ellipsis; }
    ReviewScreen #comment { height: 6; padding: 1 1 0 1; }
    """
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "key.move", show=False, priority=True),
        Binding("right", "step(1)", "frigates.terminal.key.turn", key_display="←→", priority=True),
        Binding("n", "next_slip", "frigates.terminal.key.slip"),
        Binding("b", "better", "frigates.terminal.key.better"),
        Binding("t", "try", "frigates.terminal.key.try"),
        Binding("v", "load", "frigates.terminal.key.retry"),
        Binding("w", "save", "frigates.terminal.key.save"),
        Binding("question_mark", "help", "key.help"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self.stay = stay
        self._review: Review | None = None
        self._better = False
        #: Its first line is the start; line n is turn n.
        self._list = OptionList()

    def body(self) -> ComposeResult:
        t, state = self.t, self.stay.room.state
        title = f"{t('review.title')} · {plain(state.code)} · {result_line(t, state, contest=True)}"
        yield Words(title, classes="bar")
        with Horizontal():
            yield Words(id="chart")
            with Vertical():
                yield Words(id="ships")
                yield self._list
        yield Words(id="comment")

    def on_mount(self) -> None:
        self.action_load()

    def action_load(self) -> None:
        async def load() -> None:
            review = convert(await self.stay.client.ask(self.stay.room.state.code, "review"), Review)
            self._review = review
            entries = (commentary.entry(self.t, turn) for turn in review.turns)
            self._list.add_options([Content("   " + self.t("review.start")), *entries])
            self._list.highlighted = 0

        self.attempt(load, self.t("review.working"))

    @property
    def _line(self) -> int:
        return self._list.highlighted or 0

    @property
    def _turn(self) -> ReviewedTurn | None:
        """The turn on show, or at the start the one to come."""
        turns = self._review.turns if self._review else []
        return turns[max(0, self._line - 1)] if turns else None

    def _slips(self) -> list[int]:
        return [line for line, turn in enumerate(self._review.turns if self._review else (), 1) if turn.lost]

    def on_option_list_option_highlighted(self) -> None:
        self._better = False
        self._draw()

    def _draw(self) -> None:
        t, review, turn, state = self.t, self._review, self._turn, self.stay.room.state
        if review is None:
            return
        names, sea = commentary.names(t, state), self.query_one("#chart", Words)
        if turn and self._line:
            scene = scenes(turn.ships, turn.seat, (turn.better or ()) if self._better else turn.orders)[-1]
            sea.border_title = t(
                "frigates.terminal.better" if self._better else "frigates.turn", turn=turn.turn
            )
            lines = commentary.comment(t, turn, names, better=self._better)
        else:
            scene = Scene(turn.ships if turn else review.ships)
            sea.border_title = t("review.start")
            lines = commentary.summary(t, review, names)
        sea.border_subtitle = t(f"rules.{review.rules}")
        sea.update(chart(t, scene, state.you))
        cards = (ship_card(t, seat, scene.ships[seat], state.you) for seat in SEATS)
        self.query_one("#ships", Words).update(Content("\n").join(cards))
        self.query_one("#comment", Words).update(Content("\n").join(lines))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        turn, slips = self._turn, self._slips()
        return {
            "load": self._review is None,
            "step": turn is not None,
            "next_slip": bool(slips),
            "better": self._line in slips,
            "try": turn is not None and not any(ship.disabled for ship in turn.ships.values()),
        }.get(action, True)

    def action_step(self, step: int) -> None:
        self._list.highlighted = min(max(0, self._line + step), self._list.option_count - 1)

    def action_next_slip(self) -> None:
        slips = self._slips()
        self._list.highlighted = next((line for line in slips if line > self._line), slips[0])

    def action_better(self) -> None:
        self._better = not self._better
        self._draw()

    def action_try(self) -> None:
        review, turn, app = self._review, self._turn, self.fragata
        assert review and turn
        position = {"ships": to_builtins(turn.ships), "to_move": turn.seat}
        options = {"rules": review.rules, "opponent": "admiral", "position": position}

        async def play() -> None:
            game = Play("frigates", options, self.stay.server)
            await app.show_room(await app.lobby.create(game, self.stay.name or app.player))

        self.attempt(play, self.t("link.connecting"))

    def action_save(self) -> None:
        def saved(path: Path | None) -> None:
            if path:
                self.say(self.t("frigates.terminal.saved", path=path.absolute()))

        self.app.push_screen(SaveRecord(self.stay), saved)

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(("frigates.terminal.help.review",)))
