"""A finished duel, turn by turn, held up to best play."""

from typing import ClassVar

from msgspec import to_builtins
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList

from fragata_client.terminal.games.frigates import commentary
from fragata_client.terminal.games.frigates.chart import Chart, Ships
from fragata_client.terminal.games.frigates.scenes import Scene, scenes
from fragata_client.terminal.kit import Words
from fragata_client.terminal.session import Play, Stay
from fragata_client.terminal.widgets.dialogs import HelpScreen, Pick
from fragata_client.terminal.widgets.page import Page
from fragata_client.terminal.widgets.saving import save_record
from fragata_client.terminal.wording import result_line
from fragata_shared.codec import convert
from fragata_shared.frigates.analysis import Review, ReviewedTurn
from fragata_shared.text import plain


def _can_try(turn: ReviewedTurn) -> bool:
    return not any(ship.disabled for ship in turn.ships.values())


class ReviewScreen(Page[None]):
    DEFAULT_CSS = """
    ReviewScreen > Horizontal { height: 1fr; max-width: 100; }
    ReviewScreen Vertical { margin-left: 1; }
    ReviewScreen Ships { margin-bottom: 1; }
    ReviewScreen OptionList { text-wrap: nowrap; text-overflow: ellipsis; }
    ReviewScreen #comment { height: 7; padding: 0 1; }
    """
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", "frigates.terminal.key.turn", key_display="←→", priority=True),
        Binding("m,n", "next_mistake", "frigates.terminal.key.mistake"),
        Binding("b", "better", "frigates.terminal.key.better"),
        Binding("t", "try", "frigates.terminal.key.try"),
        Binding("v", "load", "frigates.terminal.key.retry"),
        Binding("w", "save", "key.save"),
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
        title = f"{t('review.title')} · {plain(state.code)} · {result_line(t, state)}"
        yield Words(title, classes="bar")
        with Horizontal():
            yield Chart()
            with Vertical():
                yield Ships()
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

    def _mistakes(self) -> list[int]:
        return [line for line, turn in enumerate(self._review.turns if self._review else (), 1) if turn.lost]

    def on_option_list_option_highlighted(self) -> None:
        self._better = False
        self._draw()

    def _draw(self) -> None:
        t, review, turn, state = self.t, self._review, self._turn, self.stay.room.state
        if review is None:
            return
        names = commentary.names(t, state, turn)
        if turn and self._line:
            scene = scenes(turn.ships, turn.seat, (turn.better or ()) if self._better else turn.orders)[-1]
            title = t("frigates.terminal.better" if self._better else "frigates.turn", turn=turn.turn)
            lines = commentary.comment(t, turn, names, better=self._better)
        else:
            scene = Scene(turn.ships if turn else review.ships)
            title = t("review.start")
            lines = commentary.summary(t, review, state)
        self.query_one(Chart).show(scene, state.you, title, review.rules)
        self.query_one(Ships).show(scene, state.you)
        self.query_one("#comment", Words).update(Content("\n").join(lines))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        turn, mistakes = self._turn, self._mistakes()
        return {
            "load": self._review is None,
            "step": turn is not None,
            "next_mistake": bool(mistakes),
            "better": self._line in mistakes,
            "try": turn is not None and _can_try(turn),
        }.get(action, True)

    def action_step(self, step: int) -> None:
        self._list.highlighted = min(max(0, self._line + step), self._list.option_count - 1)

    def action_next_mistake(self) -> None:
        mistakes = self._mistakes()
        self._list.highlighted = next((line for line in mistakes if line > self._line), mistakes[0])

    def action_better(self) -> None:
        self._better = not self._better
        self._draw()

    def action_try(self) -> None:
        """The player takes the ship that is to move, so the other ship is offered from its nearest turn."""
        t, review, shown, state = self.t, self._review, self._turn, self.stay.room.state
        assert review and shown
        at, names = review.turns.index(shown), commentary.names(t, state, shown)
        near = (*review.turns[at + 1 : at + 2], *review.turns[:at][-1:])
        starts = sorted([shown, *list(filter(_can_try, near))[:1]], key=lambda turn: turn.seat != state.you)
        labels = [
            t(
                f"analysis.try.{'own' if turn.seat == state.you else 'other'}",
                name=names[turn.seat],
                turn=turn.turn,
            )
            for turn in starts
        ]
        question = Pick(t("review.try"), f"{t('analysis.try.note')} {t('analysis.try.ship')}", labels)
        self.app.push_screen(question, lambda at: None if at is None else self._try(review, starts[at]))

    def _try(self, review: Review, turn: ReviewedTurn) -> None:
        app, position = self.fragata, {"ships": to_builtins(turn.ships), "to_move": turn.seat}
        if turn.quiet:  # a server of the first release tells none, and takes none
            position["quiet"] = turn.quiet
        options = {
            "rules": review.rules,
            "quiet_turns": review.quiet_turns,
            "opponent": "admiral",
            "position": position,
        }

        async def play() -> None:
            game = Play("frigates", options, self.stay.server)
            await app.show_room(await app.session.create(game, self.stay.name or app.player))

        self.attempt(play, self.t("link.connecting"))

    def action_save(self) -> None:
        save_record(self, self.stay)

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(("frigates.terminal.help.review",)))
