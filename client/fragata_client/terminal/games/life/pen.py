"""The cursor that draws, erases and stamps. It shows as a line of text while it has the keys."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import clamp

from fragata_client.terminal.games.life.canvas import Canvas
from fragata_client.terminal.kit import Board, Words
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.life.wire import Cell, LibraryPattern

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STRIDE = 8


class Pen(InApp, Words, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"move({down}, {right}, 1)") for key, (down, right) in ARROWS.items()),
        *(
            Binding(f"shift+{key}", f"move({down}, {right}, {STRIDE})")
            for key, (down, right) in ARROWS.items()
        ),
        Binding("enter,space", "toggle_cell", "life.terminal.key.cell"),
        Binding("enter,space", "stamp", "life.terminal.key.stamp"),
        Binding("d", "trail('alive')", "life.terminal.key.pen"),
        Binding("e", "trail('dead')", "life.terminal.key.eraser"),
        Binding("r", "rotate", "life.terminal.key.rotate"),
        Binding("f", "flip", "life.terminal.key.flip"),
        # The room would take these for resigning and standing up.
        Binding("r,t", "ignore"),
        Binding("escape", "put_away", "life.terminal.key.done"),
    ]

    def __init__(self, canvas: Canvas, send: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(classes="strong")
        self.display = False
        #: Whether a stamp goes on at the opposite edge.
        self.wraps = False
        self._canvas, self._send = canvas, send
        self._at: Cell = (0, 0)
        #: A pattern's cells, counted from the cursor.
        self._stamp: list[Cell] = []
        #: What the cursor leaves behind it: "alive", "dead" or nothing.
        self._trail = ""
        self._zoom_before: int | None = None

    def take(self, pattern: LibraryPattern | None = None) -> None:
        canvas = self._canvas
        window = canvas.window()
        self._at = (window.y + window.height // 2, window.x + window.width // 2)
        self._trail, self._stamp, self._zoom_before = "", [], canvas.zoom
        if pattern:
            self._stamp = [(row - pattern.rows // 2, col - pattern.cols // 2) for row, col in pattern.cells]
        canvas.close_in(self._at, *((pattern.rows, pattern.cols) if pattern else (1, 1)))
        self.display = True
        self.screen.set_focus(self, scroll_visible=False)
        self._show()

    def action_put_away(self) -> None:
        if self.display:
            self.display = False
            self._canvas.zoom = None if self._zoom_before is None else self._canvas.zoom
            self._canvas.mark(())
            self.screen.set_focus(self.query_ancestor(Board), scroll_visible=False)

    def on_blur(self) -> None:
        if self.screen.focused not in (self, None):
            self.action_put_away()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("stamp", "rotate", "flip"):
            return bool(self._stamp)
        return not (self._stamp and action in ("toggle_cell", "trail"))

    def action_move(self, down: int, right: int, steps: int) -> None:
        (rows, cols), scale, path = self._canvas.sides, self._canvas.scale, []
        for _ in range(steps * scale.block):
            self._at = clamp(self._at[0] + down, 0, rows - 1), clamp(self._at[1] + right, 0, cols - 1)
            path.append(self._at)
        if self._trail:
            self._send({"draw": {self._trail: sorted(set(path))}})
        self._show()

    def action_toggle_cell(self) -> None:
        picture, (row, col) = self._canvas.picture, self._at
        alive = picture and picture.row(row) >> col & 1
        self._send({"draw": {"dead" if alive else "alive": [self._at]}})

    def action_trail(self, trail: str) -> None:
        self._trail = "" if trail == self._trail else trail
        self.action_move(0, 0, 1)

    def action_ignore(self) -> None:
        pass

    def action_rotate(self) -> None:
        self._stamp = [(col, -row) for row, col in self._stamp]
        self._show()

    def action_flip(self) -> None:
        self._stamp = [(row, -col) for row, col in self._stamp]
        self._show()

    def action_stamp(self) -> None:
        self._send({"draw": {"alive": self._cells()}})

    def _cells(self) -> list[Cell]:
        """What the cursor covers, wrapped round the board or cut to it."""
        rows, cols = self._canvas.sides
        cells = ((self._at[0] + row, self._at[1] + col) for row, col in self._stamp or [(0, 0)])
        if self.wraps:
            return [(row % rows, col % cols) for row, col in cells]
        return [(row, col) for row, col in cells if 0 <= row < rows and 0 <= col < cols]

    def _show(self) -> None:
        cells = self._cells()
        self._canvas.mark(cells, self._at)
        doing = "cut" if len(cells) < len(self._stamp) else self._trail or "moving"
        self.update(self.t("life.terminal.cursor", row=self._at[0] + 1, col=self._at[1] + 1, doing=doing))
