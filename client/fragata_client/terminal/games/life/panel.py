"""What Life's board shows, and how it sends moves. Its keys are in `board.py`."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal

from fragata_client import Refusal, State
from fragata_client.terminal.games.life import status
from fragata_client.terminal.games.life.canvas import Canvas
from fragata_client.terminal.games.life.pen import Pen
from fragata_client.terminal.kit import Board, Words
from fragata_client.terminal.session import Stay
from fragata_shared.codec import convert
from fragata_shared.frames import Picture
from fragata_shared.life.wire import View

#: Commands that may wait their turn, as they do when a key is held down.
MOST_WAITING = 32


@dataclass(frozen=True)
class Plan:
    """A run of so many turns from the original board."""

    turns: int
    #: "all", "step", "ends" or "last".
    show: str

    @property
    def hides_steps(self) -> bool:
        return self.show in ("ends", "last")


class Panel(Board):
    DEFAULT_CSS = """
    Panel > Words { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    Panel > Horizontal { height: 1fr; }
    """

    def __init__(self, stay: Stay) -> None:
        super().__init__(stay)
        self.state = stay.room.state
        self.view = convert(self.state.view, View)
        #: The speed of the next run. The server only knows that of the last.
        self.speed = self.view.speed
        self.plan: Plan | None = None
        self.canvas, self.first = Canvas(), Canvas()
        self.pen = Pen(self.canvas, self.send)
        self._figures, self._history, self._progress = Words(), Words(), Words(classes="strong")
        self._waiting = 0
        self._shared = False
        self._in_order = asyncio.Lock()

    def compose(self) -> ComposeResult:
        self.first.display = self._progress.display = False
        yield self._figures
        yield Horizontal(self.first, self.canvas)
        yield from (self._history, self._progress, self.pen)

    def show(self, state: State) -> None:
        if state.shared != self._shared:
            self._shared = state.shared
            opened = "open_to_all" if self.stay.name else "open_sign_in"
            self.page.say(self.t(f"life.terminal.{opened if state.shared else 'kept'}"))
        before, self.state, self.view = self.view, state, convert(state.view, View)
        if (
            self.view.running
            and self.view.speed != before.speed
            and not (self.plan and self.plan.hides_steps)
        ):
            self.speed = self.view.speed
        resized = (before.rows, before.cols) != (self.view.rows, self.view.cols)
        if self.plan and self.room.state.view.get("goal") != self.plan.turns:
            self.plan = None  # someone else has taken the board elsewhere
        self.pen.wraps = self.view.edges == "wrap"
        if resized or not self.may_move:
            self.pen.action_put_away()
        if self.screen.focused is None:
            self.screen.set_focus(self, scroll_visible=False)
        self.redraw()

    def show_picture(self, picture: Picture) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def may_move(self) -> bool:
        return "move" in self.state.can

    def redraw(self) -> None:
        t, view, plan, picture = self.t, self.view, self.plan, self.room.picture
        if picture is None:
            return
        generation, both = picture.generation, plan is not None and plan.show == "ends"
        on_the_way = view.running or view.generation != generation
        if not (plan and plan.hides_steps and generation < plan.turns and on_the_way):
            self.canvas.caption = f"{t('life.generation')} {generation}" if both else ""
            self.canvas.show(picture)
        self.first.display, self._progress.display = both, view.goal is not None
        if view.goal is not None:
            text = "life.turn_of"
            if plan and (generation >= view.goal or plan.show == "step"):
                text = f"life.terminal.plan.{'done' if generation >= view.goal else 'step'}"
            self._progress.update(t(text, turn=generation, count=view.goal), layout=False)
        self._figures.update(
            status.figures(t, view, generation, picture.population, self.speed), layout=False
        )
        self._history.update(status.history(t, view, self.size.width - 2), layout=False)

    def send(self, move: dict[str, Any]) -> None:
        self.queue(lambda: self.room.move(move))

    def queue(self, work: Callable[[], Awaitable[object]]) -> None:
        """Unlike `Page.attempt`, this loses no key of a quick run of them."""

        async def run() -> None:
            try:
                async with self._in_order:
                    await work()
            except Refusal as refusal:
                self.page.refuse(refusal)
            finally:
                self._waiting -= 1

        if self._waiting >= MOST_WAITING:
            self.page.say(self.t("link.busy"))
            return
        self._waiting += 1
        self.page.say()
        self.run_worker(run())
