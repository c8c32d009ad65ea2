"""One puzzle: queue a turn, watch her answer, and then go on or try again."""

from collections import deque
from contextlib import suppress
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.events import Key

from fragata_client import Refusal
from fragata_client.terminal import preferences
from fragata_client.terminal.games.frigates.chart import Chart, Ships
from fragata_client.terminal.games.frigates.helm import Helm, key_line, order_keys
from fragata_client.terminal.games.frigates.puzzles.book import Book
from fragata_client.terminal.games.frigates.scenes import Scene, scenes, spell
from fragata_client.terminal.widgets.dialogs import HelpScreen
from fragata_client.terminal.widgets.page import Page, Words
from fragata_shared.frigates.puzzles import HER, YOU, PuzzleView
from fragata_shared.frigates.sailing import can_fire, sail, threatened
from fragata_shared.text import plain

HELP = ("frigates.keys", "frigates.how.turn", "frigates.how.fire", "frigates.how.end")


class Turn(NamedTuple):
    orders: tuple[str, ...]
    #: After her answer.
    view: PuzzleView


class PuzzleScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "help", "key.help"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, book: Book, name: str, opening: PuzzleView) -> None:
        super().__init__()
        self._puzzle = Puzzle(self, book, name, opening)

    def body(self) -> ComposeResult:
        yield self._puzzle

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(HELP))


class Puzzle(Helm):
    DEFAULT_CSS = """
    Puzzle { height: 1fr; align-horizontal: center; }
    Puzzle > Horizontal, Puzzle #helm { max-width: 100; }
    Puzzle > Horizontal { height: 13; margin-top: 1; }
    Puzzle Vertical { margin: 0 1; }
    Puzzle #lesson { margin-top: 1; }
    Puzzle #helm { margin-top: 1; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "send", "key.send"),
        Binding("enter", "retry", "puzzle.terminal.key.retry"),
        Binding("enter", "next", "puzzle.terminal.key.next"),
        Binding("g", "hint", "frigates.terminal.key.hint"),
        Binding("e", "danger"),
        Binding("r", "restart", "puzzle.terminal.key.restart"),
    ]

    def __init__(self, page: Page[None], book: Book, name: str, opening: PuzzleView) -> None:
        super().__init__()
        self._page, self._book = page, book
        #: Scenes of her answer still to show, the present one first.
        self._frames: deque[Scene] = deque()
        self._danger = preferences.load().danger
        self._begin(name, opening)

    def _begin(self, name: str, opening: PuzzleView) -> None:
        self._puzzle, self._opening = name, opening
        self._turns: list[Turn] = []
        self._orders: tuple[str, ...] = ()
        self._asked_to_pass = False
        self._hint = ""
        #: The turn whose square has been given away.
        self._hinted = -1

    @property
    def _view(self) -> PuzzleView:
        return self._turns[-1].view if self._turns else self._opening

    def compose(self) -> ComposeResult:
        yield Words(id="heading", classes="bar")
        with Horizontal():
            yield Chart()
            with Vertical():
                yield Ships()
                yield Words(id="lesson")
        yield Words(id="helm")

    def on_mount(self) -> None:
        self._ticker = self.set_interval(self.timings.order, self._advance, pause=True)
        self.focus()
        self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        outcome = self._view.outcome
        allowed = {
            "retry": outcome not in ("open", "solved"),
            "next": outcome == "solved",
            "restart": bool(self._turns),
            "replay": bool(self._view.defence),
            "scroll_log": False,
        }
        return allowed.get(action, outcome == "open" or action not in ("order", "undo", "send", "hint"))

    def on_key(self, event: Key) -> None:
        if self._frames:
            self._frames.clear()
            self._advance()
            if event.key in ("enter", "space", "escape"):  # pressed to skip, not to send, fire or leave
                event.stop()

    def action_order(self, order: str) -> None:
        ships = self._view.ships
        try:
            self._queue(sail(ships[YOU], ships[HER], (*self._orders, order), self._view.rules)[2])
        except Refusal as refusal:
            self._page.refuse(refusal)

    def action_undo(self) -> None:
        self._queue(self._orders[:-1])

    def _queue(self, orders: tuple[str, ...]) -> None:
        if not self._page.busy:
            self._orders, self._asked_to_pass = orders, False
            self._page.say()
            self._draw()

    def action_send(self) -> None:
        async def send() -> None:
            view = await self._book.attempt(self._puzzle, [*self._sent(), self._orders])
            self._turns.append(Turn(self._orders, view))
            self._orders, self._asked_to_pass, self._hint = (), False, ""
            self.action_replay()

        if self._orders or self._asked_to_pass:
            self._page.attempt(send)
        else:
            self._asked_to_pass = True
            self._page.say(self.t("frigates.pass_anyway"))

    def action_replay(self) -> None:
        before = self._turns[-2].view if self._turns[1:] else self._opening
        if defence := self._view.defence:
            self._frames.extend(
                scenes(scenes(before.ships, YOU, self._turns[-1].orders)[-1].ships, HER, defence)
            )
            self._ticker.reset()
        self._draw()

    def action_hint(self) -> None:
        async def ask() -> None:
            hint = await self._book.hint(self._puzzle, self._sent())
            if self._hinted == len(self._turns):
                self._orders, self._hint = hint.orders, ""
                self._asked_to_pass = True
            else:
                self._hinted = len(self._turns)
                self._hint = self.t("puzzle.hint.square", square=plain(hint.square))
            self._draw()

        self._page.attempt(ask)

    def action_danger(self) -> None:
        self._danger = not self._danger
        with suppress(Refusal):  # a folder that cannot be written stops no puzzle
            preferences.save(danger=self._danger)
        self._page.say(self.t("frigates.terminal.danger") if self._danger else "")
        self._draw()

    def action_retry(self) -> None:
        self._back_to(len(self._turns) - 1)

    def action_restart(self) -> None:
        self._back_to(0)

    def _back_to(self, turns: int) -> None:
        if not self._page.busy:
            del self._turns[turns:]
            self._hint = ""
            self._queue(())

    def action_next(self) -> None:
        async def begin(name: str) -> None:
            self._begin(name, await self._book.attempt(name, []))
            self._draw()

        if name := self._book.next_after(self._puzzle):
            self._page.attempt(lambda: begin(name))
        else:
            self._page.dismiss()

    def _sent(self) -> list[tuple[str, ...]]:
        return [turn.orders for turn in self._turns]

    def _advance(self) -> None:
        if self._frames:
            self._frames.popleft()
        if not self._frames:
            self._ticker.pause()
        self._draw()

    def _draw(self) -> None:
        t, view = self.t, self._view
        scene = self._frames[0] if self._frames else scenes(view.ships, YOU, self._orders)[-1]
        title = t("frigates.preview") if self._orders else t("puzzle.goal", count=view.turns)
        marked = self._danger and view.outcome == "open" and not self._frames
        self.query_one(Chart).show(
            scene, YOU, title, view.rules, threatened(scene.ships[HER]) if marked else ()
        )
        self.query_one(Ships).show(scene, YOU)
        self.query_one("#heading", Words).update(
            f"{self._book.title(t, self._puzzle)} · {t('puzzle.terminal.you', seat=YOU)}"
        )
        self.query_one("#lesson", Words).update(self._book.lesson(t, self._puzzle))
        self.query_one("#helm", Words).update(Content("\n").join(self._helm(scene)))
        self.refresh_bindings()

    def _helm(self, scene: Scene) -> list[Content]:
        t, view, book = self.t, self._view, self._book
        if self._frames:
            doing = t("frigates.playback", seat=HER, orders=spell(t, scene.orders))
            return [Content.styled(doing, "bold"), Content.styled(t("frigates.skip"), "$text-muted")]
        if view.outcome == "solved":
            tally = book.tally(t) if self._puzzle in book.progress.course else book.streak(t)
            done = "" if book.next_after() else t("puzzle.done")
            return [_flag(t("puzzle.solved"), "$success"), Content(tally), Content(done)]
        answer = t("puzzle.defence", orders=spell(t, view.defence)) if view.defence else t("puzzle.stays")
        you, her = scene.ships[YOU], scene.ships[HER]
        if view.outcome != "open":
            fate = "sunk" if not you.armour else "disabled" if you.disabled else view.outcome
            return [_flag(t("puzzle.wrong"), "$error"), Content(answer), Content(t(f"puzzle.outcome.{fate}"))]
        spent = not her.armour or (view.rules == "single-shot" and "fire" in self._orders)
        left = 0 if spent else you.build.actions - len(self._orders)
        goal = t("puzzle.right" if self._turns else "puzzle.goal", count=view.turns - len(self._turns))
        in_reach = t("frigates.in_reach") if left and can_fire(you, her) else ""
        return [
            _flag(goal, "$success")
            + " "
            + t("frigates.actions_left", count=left)
            + "  "
            + key_line([("e", t("frigates.danger").lower())]),
            Content(t("frigates.orders", orders=spell(t, self._orders) or "—")),
            order_keys(t),
            Content.styled(self._hint or in_reach or (answer if self._turns else ""), "bold $accent"),
        ]


def _flag(text: str, colour: str) -> Content:
    return Content.styled(f" {text} ", f"bold reverse {colour}")
