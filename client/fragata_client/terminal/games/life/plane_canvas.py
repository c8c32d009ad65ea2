"""A window on the endless plane. It asks the server for what it has room to show."""

from collections.abc import Callable

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, clamp

from fragata_client.terminal.games.life.canvas import Canvas
from fragata_client.terminal.games.life.scale import PLANE_SCALES, PLANE_TEXT_SCALES, Scale
from fragata_shared.frames import WindowPicture
from fragata_shared.life.wire import Cell
from fragata_shared.messages import MAX_WINDOW_SIDE, Look, Window


class PlaneCanvas(Canvas):
    """While `zoom` is None, the server chooses what is in view."""

    def __init__(self, ask: Callable[[Look], object] = lambda _: None) -> None:
        super().__init__()
        self.shown: WindowPicture | None = None
        #: Whether the server's choice is the driver's window, and not all the live cells.
        self.following = False
        self._ask, self._asked = ask, Look()
        self._peek: Window | None = None

    def show_window(self, shown: WindowPicture) -> None:
        if not self._peek:
            self.shown = shown
            self.redraw()

    def peek(self, window: Window | None) -> None:
        """Asks for this window until further notice, and leaves the screen as it is."""
        self._peek, self._asked = window, Look()
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        if (look := self._look()) != self._asked:
            self._asked = look
            self._ask(look)

    def _look(self) -> Look:
        if not self.display:
            return Look()
        if self._peek or not self.size:
            return Look(self._peek) if self._peek else self._asked
        if self.zoom is None and self.following:
            return Look(follow=True)
        scale = self._scales()[-1] if self.zoom is None else self.scale
        rows, cols = (min(MAX_WINDOW_SIDE, side // scale.block) for side in self._room(scale))
        if self.zoom is None:
            return Look(Window(rows, cols))
        view, zoom = self.window(), scale.block.bit_length() - 1
        return Look(Window(rows, cols, str(view.y >> zoom), str(view.x >> zoom), zoom))

    def fit(self) -> None:
        self.zoom, self.following = None, False
        self.redraw()

    def follow(self) -> None:
        self.zoom, self.following = None, True
        self.redraw()

    def zoom_by(self, steps: int) -> None:
        self._take_over()
        self.zoom = clamp(self._level() - steps, 0, len(self._scales()) - 1)
        self.redraw()

    def pan(self, down: int, right: int) -> None:
        self._take_over()
        super().pan(down, right)

    def _take_over(self) -> None:
        if self.zoom is None:
            self.zoom, self.centre = self._level(), _middle(self._extent())

    def is_alive(self, cell: Cell) -> bool:
        return bool(self.shown and self.shown.zoom == 0 and cell in self.shown.cells())

    def place(self, cell: Cell, wrap: bool = False) -> Cell | None:
        return cell

    def nearest(self, cell: Cell) -> Cell:
        return cell

    def _scales(self) -> tuple[Scale, ...]:
        return PLANE_TEXT_SCALES if self.as_text else PLANE_SCALES

    def _extent(self) -> Region:
        """The cells of the last window that came."""
        if not (shown := self.shown):
            return Region(0, 0, 1, 1)
        return Region(*(each << shown.zoom for each in (shown.left, shown.top, shown.cols, shown.rows)))

    def _fitting(self) -> int:
        extent, zoom = self._extent(), self.shown.zoom if self.shown else 0
        finest = next(level for level, scale in enumerate(self._scales()) if scale.block >> zoom)
        return max(finest, self._closest(extent.height, extent.width))

    def window(self) -> Region:
        if self.zoom is None and self.following:
            return self._extent()
        scale = self.scale
        (row, col), (rows, cols) = (
            _middle(self._extent()) if self.zoom is None else self.centre,
            self._room(scale),
        )
        top, left = (row - rows // 2) // scale.rows * scale.rows, (col - cols // 2) // scale.cols * scale.cols
        return Region(left, top, cols, rows)

    def _goes_on(self, window: Region) -> tuple[bool, bool, bool, bool]:
        return True, True, True, True

    def _label(self) -> str:
        chosen = "follows" if self.following else "fits"
        return self.caption or (self.t(f"life.terminal.{chosen}") if self.zoom is None else "")

    def _cells(self, window: Region, scale: Scale) -> list[list[Segment]]:
        from fragata_client.terminal.games.life import raster

        if not self.shown:
            return []
        plain = self.get_component_rich_style("canvas--cells")
        return raster.of_window(self.shown, window, scale, (plain + Style(dim=True), plain))


def _middle(region: Region) -> Cell:
    return region.y + region.height // 2, region.x + region.width // 2
