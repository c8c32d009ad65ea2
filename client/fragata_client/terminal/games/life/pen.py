"""The cursor that draws, erases, stamps and selects. It shows as a line of text while it has the keys."""

from collections.abc import Callable, Iterable
from typing import ClassVar, Protocol

from textual.binding import Binding, BindingType
from textual.geometry import Region

from fragata_client.terminal.games.life import selection
from fragata_client.terminal.games.life.canvas import Canvas
from fragata_client.terminal.games.life.plane_canvas import PlaneCanvas
from fragata_client.terminal.kit import Board, Words
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.life.wire import Cell, LibraryPattern

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STRIDE = 8
#: The most cells that one key's trail covers, however far out the view is.
LONGEST_TRAIL = 2048

#: The actions that only some of the cursor's modes have.
MODES = {
    "stamp": ("stamp",),
    "rotate": ("stamp", "selection"),
    "flip": ("stamp", "selection"),
    "take_cells": ("selection",),
    "drop_selection": ("selection",),
    "toggle_cell": ("cursor",),
    "trail": ("cursor",),
    "select": ("cursor", "stamp"),
    "paste": ("cursor",),
}


class Sheet(Protocol):
    """What the pen works on."""

    canvas: Canvas

    def draw(self, alive: Iterable[Cell] = (), dead: Iterable[Cell] = ()) -> None: ...

    def edit(self, region: Region, change: Callable[[list[Cell]], list[Cell]]) -> None: ...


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
        Binding("s,v", "select", "life.terminal.key.select"),
        Binding("p", "paste", "life.terminal.key.paste"),
        Binding("c", "take_cells(True, False)", "life.terminal.key.copy"),
        Binding("x", "take_cells(True, True)", "life.terminal.key.cut"),
        Binding("delete,backspace,e", "take_cells(False, True)"),
        Binding("r", "rotate", "life.terminal.key.rotate"),
        Binding("f", "flip", "life.terminal.key.flip"),
        # The room would take these for resigning and standing up.
        Binding("r,t", "ignore"),
        Binding("escape,s,v", "drop_selection", "key.cancel"),
        Binding("escape", "put_away", "life.terminal.key.done"),
    ]

    #: What was last copied, counted from its middle. It outlasts the room.
    clipboard: ClassVar[list[Cell]] = []

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(classes="strong")
        self.display = False
        #: Whether a stamp goes on at the opposite edge.
        self.wraps = False
        self._sheet = sheet
        self._at: Cell = (0, 0)
        #: The selection's other corner.
        self._corner: Cell | None = None
        #: A pattern's cells, counted from the cursor.
        self._stamp: list[Cell] = []
        #: What the cursor leaves behind it: "alive", "dead" or nothing.
        self._trail = ""
        self._zoom_before: int | None = None

    @property
    def _canvas(self) -> Canvas:
        return self._sheet.canvas

    @property
    def _selected(self) -> Region:
        return selection.between(self._at, self._corner or self._at)

    def take(self, pattern: LibraryPattern | None = None, trail: str = "") -> None:
        canvas = self._canvas
        window = canvas.window()
        self._at = (window.y + window.height // 2, window.x + window.width // 2)
        self._trail, self._stamp, self._corner, self._zoom_before = trail, [], None, canvas.zoom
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
        mode = "selection" if self._corner else "stamp" if self._stamp else "cursor"
        return mode in MODES.get(action, (mode,)) and (action != "paste" or bool(self.clipboard))

    def action_move(self, down: int, right: int, steps: int) -> None:
        canvas, (row, col) = self._canvas, self._at
        cells = steps * canvas.scale.block
        last = range(max(1, cells - LONGEST_TRAIL), cells + 1)
        path = [canvas.nearest((row + down * step, col + right * step)) for step in last]
        self._at = path[-1]
        if self._trail:
            self._sheet.draw(**{self._trail: set(path)})
        self._show()

    def action_toggle_cell(self) -> None:
        self._sheet.draw(**{"dead" if self._canvas.is_alive(self._at) else "alive": [self._at]})

    def action_trail(self, trail: str) -> None:
        self._trail = "" if trail == self._trail else trail
        self.action_move(0, 0, 1)

    def action_ignore(self) -> None:
        pass

    def action_select(self) -> None:
        self._corner, self._trail, self._stamp = self._at, "", []
        self._show()

    def action_drop_selection(self) -> None:
        self._corner = None
        self._show()

    def action_take_cells(self, copy: bool, erase: bool) -> None:
        def take(cells: list[Cell]) -> list[Cell]:
            if copy:
                Pen.clipboard = selection.from_middle(cells)
                self.update(self.t("life.terminal.copied", count=len(cells)))
                self.refresh_bindings()
            return [] if erase else cells

        self._sheet.edit(self._selected, take)
        self.action_drop_selection()

    def action_paste(self) -> None:
        self._stamp, self._trail = self.clipboard, ""
        self._show()

    def action_rotate(self) -> None:
        self._stamp = [(col, -row) for row, col in self._stamp]
        self._rearrange(selection.turned)

    def action_flip(self) -> None:
        self._stamp = [(row, -col) for row, col in self._stamp]
        self._rearrange(selection.flipped)

    def _rearrange(self, move: Callable[[Region, Iterable[Cell]], list[Cell]]) -> None:
        """The selection goes with its cells."""
        if self._corner:
            region = self._selected
            self._corner, self._at = move(region, [self._corner, self._at])
            self._sheet.edit(region, lambda cells: self._placed(move(region, cells)))
        self._show()

    def action_stamp(self) -> None:
        self._sheet.draw(self._covered())

    def _placed(self, cells: Iterable[Cell]) -> list[Cell]:
        """Wrapped round the board, or cut to it."""
        return [placed for cell in cells if (placed := self._canvas.place(cell, self.wraps))]

    def _covered(self) -> list[Cell]:
        return self._placed((self._at[0] + row, self._at[1] + col) for row, col in self._stamp or [(0, 0)])

    def _show(self) -> None:
        if not self.display:
            return
        canvas, region = self._canvas, self._selected
        if self._corner:
            canvas.mark(selection.outline(region, canvas.window(), canvas.scale.block), self._at)
            self.update(self.t("life.terminal.selection", rows=region.height, cols=region.width))
        else:
            canvas.mark(cells := self._covered(), self._at)
            doing = "cut" if len(cells) < len(self._stamp) else self._trail or "moving"
            # A board's rows count from 1. The plane's are those of its files.
            row, col = (at + (not isinstance(canvas, PlaneCanvas)) for at in self._at)
            self.update(self.t("life.terminal.cursor", row=row, col=col, doing=doing))
        self.refresh_bindings()
