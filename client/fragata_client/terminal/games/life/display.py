"""What Life's board shows, and how it sends moves. Its keys are in `board.py`."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region

from fragata_client import Refusal, State
from fragata_client.terminal.games.life import status
from fragata_client.terminal.games.life.canvas import Canvas
from fragata_client.terminal.games.life.pen import Pen
from fragata_client.terminal.games.life.plane_canvas import PlaneCanvas
from fragata_client.terminal.kit import Board, Words
from fragata_client.terminal.session import Stay
from fragata_shared.codec import convert
from fragata_shared.frames import Picture, WindowPicture
from fragata_shared.life.wire import MAX_DRAWN, MAX_PLANE_SPEED, MAX_SPEED, Cell, View
from fragata_shared.messages import MAX_WINDOW_SIDE, Window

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


class Display(Board):
    DEFAULT_CSS = """
    Display > Words { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    Display > Horizontal { height: 1fr; }
    """

    def __init__(self, stay: Stay) -> None:
        super().__init__(stay)
        self.state = stay.room.state
        self.view = convert(self.state.view, View)
        #: The speed of the next run. The server only knows that of the last.
        self.speed = self.view.speed
        self.plan: Plan | None = None
        self.plane = PlaneCanvas(
            lambda look: self.run_worker(self.room.look(look.window, follow=look.follow))
        )
        self.plane.following = self.state.you is None and not self.state.owner
        #: For boards and for the plane: the original's canvas and the present's.
        self._canvases = {False: (Canvas(), Canvas()), True: (PlaneCanvas(), self.plane)}
        self.first, self.canvas = self._canvases[self.endless]
        self.pen = Pen(self)
        self._note = Words()
        self._figures, self._history, self._progress = Words(), Words(), Words(classes="strong")
        self._waiting = 0
        self._shared = False
        self._in_order = asyncio.Lock()

    def compose(self) -> ComposeResult:
        canvases = [*self._canvases[False], *self._canvases[True]]
        for hidden in (*canvases, self._progress, self._note):
            hidden.display = hidden is self.canvas
        yield self._figures
        yield Horizontal(*canvases)
        yield from (self._history, self._note, self._progress, self.pen)

    @property
    def endless(self) -> bool:
        return self.view.edges == "none"

    @property
    def top_speed(self) -> int:
        return MAX_PLANE_SPEED if self.endless else MAX_SPEED

    @property
    def picture(self) -> Picture | WindowPicture | None:
        """The last that came, unless it is of a board that has since been replaced by the plane, or back."""
        if self.endless:
            return self.room.window
        picture = self.room.picture
        return (
            picture if picture and (picture.rows, picture.cols) == (self.view.rows, self.view.cols) else None
        )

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
        if self.canvas not in self._canvases[self.endless]:
            self.first.display = self.canvas.display = False
            self.first, self.canvas = self._canvases[self.endless]
            self.canvas.display, self.plane.zoom = True, None
            self.plane.redraw()
            self.speed = min(self.speed, self.top_speed)
        if self.screen.focused is None:
            self.screen.set_focus(self, scroll_visible=False)
        self.redraw()

    def show_picture(self, picture: Picture) -> None:
        self.redraw()

    def show_window(self, window: WindowPicture) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    @property
    def may_move(self) -> bool:
        return "move" in self.state.can

    def redraw(self) -> None:
        t, view, plan, picture = self.t, self.view, self.plan, self.picture
        if picture is None:
            return
        generation, both = picture.generation, plan is not None and plan.show == "ends"
        on_the_way = view.running or view.generation != generation
        if not (plan and plan.hides_steps and generation < plan.turns and on_the_way):
            self.canvas.caption = f"{t('life.generation')} {generation}" if both else ""
            show_on(self.canvas, picture)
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
        note = status.note(t, view, self.may_move)
        self._note.display = bool(note)
        self._note.update(note, layout=False)

    def draw(self, alive: Iterable[Cell] = (), dead: Iterable[Cell] = ()) -> None:
        self.queue(lambda: self._draw(alive, dead))

    async def _draw(self, alive: Iterable[Cell], dead: Iterable[Cell]) -> None:
        lists = {"alive": sorted(alive), "dead": sorted(dead)}
        if cells := [*lists["alive"], *lists["dead"]]:
            top, left = cells[0] if self.endless else (0, 0)
            drawing = {key: [(row - top, col - left) for row, col in each] for key, each in lists.items()}
            origin = {"origin": (str(top), str(left))} if self.endless else {}
            await self.room.move({"draw": {**drawing, **origin}})

    def edit(self, region: Region, change: Callable[[list[Cell]], list[Cell]]) -> None:
        """Pauses, and replaces a rectangle's live cells by what `change` makes of them."""

        async def work() -> None:
            if max(region.size) > MAX_WINDOW_SIDE:
                raise _too_large()
            if self.room.state.view["running"]:
                await self.room.move({"pause": True})
            cells = await (self._read_plane(region) if self.endless else self._read_board(region))
            if len(cells) > MAX_DRAWN:
                raise _too_large()
            old, new = set(cells), set(change(cells))
            await self._draw(new - old, old - new)

        self.queue(work)

    async def _read_board(self, region: Region) -> list[Cell]:
        # A frame does not say which moves it includes, but a new socket's first has them all.
        async with self.stay.client.join(self.state.code) as room:
            await room.until(lambda _: room.picture)
        picture = room.picture
        assert picture
        region = region.intersection(Region(0, 0, picture.cols, picture.rows))
        rows = ((row, picture.row(row)) for row in region.line_range)
        return [(row, col) for row, bits in rows for col in region.column_range if bits >> col & 1]

    async def _read_plane(self, region: Region) -> list[Cell]:
        before, wanted = self.room.window, (region.x, region.y, region.width, region.height, 0)

        def has_come(state: State) -> bool:
            new = self.room.window
            placed = new and new is not before and (new.left, new.top, new.cols, new.rows, new.zoom) == wanted
            return bool(placed) or state.view["edges"] != "none"

        self.plane.peek(Window(region.height, region.width, str(region.y), str(region.x)))
        try:
            await self.room.until(has_come)
            return self.room.window.cells() if self.room.window else []
        finally:
            self.plane.peek(None)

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


def show_on(canvas: Canvas, picture: Picture | WindowPicture) -> None:
    if isinstance(picture, Picture):
        canvas.show(picture)
    elif isinstance(canvas, PlaneCanvas):
        canvas.show_window(picture)


def _too_large() -> Refusal:
    message = "Select at most {side} rows and columns, with {count} live cells."
    return Refusal("usage", "selection_too_large", message, side=MAX_WINDOW_SIDE, count=MAX_DRAWN)
