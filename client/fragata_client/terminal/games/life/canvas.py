"""A window on the board, with its own pan and zoom."""

from collections.abc import Collection, Iterator
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, clamp
from textual.strip import Strip
from textual.widget import Widget

from fragata_client.terminal.games.life.scale import SCALES, TEXT_SCALES, WHOLE, Scale
from fragata_client.terminal.games.life.status import as_power
from fragata_client.terminal.widgets.page import InApp
from fragata_shared.frames import Picture
from fragata_shared.life.wire import Cell


class Canvas(InApp, Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"canvas--cells", "canvas--frame", "canvas--mark"}
    DEFAULT_CSS = """
    Canvas { width: 1fr; height: 1fr; }
    Canvas > .canvas--cells { color: $success; }
    Canvas > .canvas--frame { color: $primary; }
    Canvas > .canvas--mark { color: $accent; text-style: bold; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.caption = ""
        self.as_text = False
        #: None fits the whole board.
        self.zoom: int | None = None
        self.centre: Cell = (0, 0)
        self._marks: Collection[Cell] = ()
        self._lines: list[Strip] | None = None

    def show(self, picture: Picture) -> None:
        before, self.picture = self.picture, picture
        if not before or (before.rows, before.cols) != (picture.rows, picture.cols):
            self.fit()
        self.redraw()

    def redraw(self) -> None:
        self._lines = None
        self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def fit(self) -> None:
        rows, cols = self.sides
        self.zoom, self.centre = None, (rows // 2, cols // 2)
        self.redraw()

    def zoom_by(self, steps: int) -> None:
        level = max(0, self._level() - steps)
        self.zoom = None if level >= self._fitting() else level
        self.redraw()

    def close_in(self, centre: Cell, rows: int, cols: int) -> None:
        """Zoom in as far as still shows so many cells."""
        self.zoom, self.centre = min(self._level(), self._closest(rows, cols)), centre
        self.redraw()

    def toggle_text(self) -> None:
        self.as_text, self.zoom = not self.as_text, None
        self.redraw()

    def pan(self, down: int, right: int) -> None:
        """Move by eighths of the window."""
        window, scale = self.window(), self.scale
        self.centre = (
            window.y + window.height // 2 + down * max(1, window.height // scale.rows // 8) * scale.rows,
            window.x + window.width // 2 + right * max(1, window.width // scale.cols // 8) * scale.cols,
        )
        self.redraw()

    def mark(self, cells: Collection[Cell], keep_in_view: Cell | None = None) -> None:
        """Draw a cursor or a stamp over the board."""
        self._marks = cells
        if keep_in_view and not self.window().contains(keep_in_view[1], keep_in_view[0]):
            self.centre = keep_in_view
        self.redraw()

    def is_alive(self, cell: Cell) -> bool:
        return bool(self.picture and self.picture.row(cell[0]) >> cell[1] & 1)

    def place(self, cell: Cell, wrap: bool = False) -> Cell | None:
        """Where a cell falls on the board, if it does."""
        wrapped = cell[0] % self.sides[0], cell[1] % self.sides[1]
        return wrapped if wrap or wrapped == cell else None

    def nearest(self, cell: Cell) -> Cell:
        return clamp(cell[0], 0, self.sides[0] - 1), clamp(cell[1], 0, self.sides[1] - 1)

    @property
    def sides(self) -> tuple[int, int]:
        return (self.picture.rows, self.picture.cols) if self.picture else (1, 1)

    @property
    def scale(self) -> Scale:
        return self._scales()[self._level()]

    def _scales(self) -> tuple[Scale, ...]:
        return TEXT_SCALES if self.as_text else SCALES

    def _room(self, scale: Scale) -> tuple[int, int]:
        return scale.room(self.size.width - 2, self.size.height - 2)

    def _fitting(self) -> int:
        return self._closest(*self.sides)

    def _closest(self, rows: int, cols: int) -> int:
        rooms, last = map(self._room, self._scales()), len(self._scales()) - 1
        return next((n for n, room in enumerate(rooms) if rows <= room[0] and cols <= room[1]), last)

    def _level(self) -> int:
        return self._fitting() if self.zoom is None else self.zoom

    def window(self) -> Region:
        """The cells in view."""
        scale = self.scale

        def span(centre: int, room: int, side: int, glyph: int) -> tuple[int, int]:
            last = max(0, side + -side % glyph - room)
            start = clamp(centre - room // 2, 0, last) // glyph * glyph
            return start, min(room, side - start)

        spans = map(span, self.centre, self._room(scale), self.sides, (scale.rows, scale.cols))
        (top, height), (left, width) = spans
        return Region(left, top, width, height)

    def render_line(self, y: int) -> Strip:
        if self._lines is None:
            self._lines = self._draw()
        index = y - (self.size.height - len(self._lines)) // 2
        line = self._lines[index] if 0 <= index < len(self._lines) else Strip([])
        margin = Segment(" " * ((self.size.width - line.cell_length) // 2))
        return Strip([margin, *line]).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def _goes_on(self, window: Region) -> tuple[bool, bool, bool, bool]:
        """Whether there are more cells above, to the right, below and to the left."""
        rows, cols = self.sides
        return window.y > 0, window.right < cols, window.bottom < rows, window.x > 0

    def _label(self) -> str:
        return self.caption

    def _draw(self) -> list[Strip]:
        """The board in a frame, which is dotted on the sides where the board goes on."""
        window, scale, style = self.window(), self.scale, self.get_component_rich_style("canvas--frame")
        if not (body := self._cells(window, scale)):
            return []
        body, width = self._marked(body, window, scale), Segment.get_line_length(body[0])
        above, to_right, below, to_left = self._goes_on(window)
        left, right = (Segment("┊" if goes_on else "│", style) for goes_on in (to_left, to_right))

        def edge(corners: str, goes_on: bool, label: str) -> Strip:
            line = (label and f" {label} ").center(width, "┈" if goes_on else "─")
            return Strip([Segment(corners[0] + line + corners[1] if len(line) == width else label, style)])

        return [
            edge("┌┐", above, self._label()),
            *(Strip([left, *line, right]) for line in body),
            edge("└┘", below, f"1:{as_power(scale.block)}" if scale.block > 1 else ""),
        ]

    def _cells(self, window: Region, scale: Scale) -> list[list[Segment]]:
        from fragata_client.terminal.games.life import raster

        # One segment a line is ten times as quick as one a cell.
        plain = self.get_component_rich_style("canvas--cells")
        lines = raster.of_picture(self.picture, window, scale) if self.picture else []
        return [[Segment("".join(line), plain)] for line in lines]

    def _marked(self, body: list[list[Segment]], window: Region, scale: Scale) -> list[list[Segment]]:
        from fragata_client.terminal.games.life import raster

        if not self._marks:
            return body
        accent = self.get_component_rich_style("canvas--mark")
        blank, reverse, width = scale.glyphs[0], accent + Style(reverse=True), scale.width

        def segment(glyph: Segment, mark: str) -> Segment:
            """Marks differ in shape or by reversal too, for terminals without colour."""
            if mark == blank:
                return glyph
            if scale is WHOLE:
                return Segment("[]", accent if glyph.text == blank else reverse)
            return Segment(glyph.text if self.as_text else mark, reverse)

        def glyphs(line: list[Segment]) -> Iterator[Segment]:
            for text, style, _ in line:
                yield from (Segment(text[at : at + width], style) for at in range(0, len(text), width))

        return [
            list(Segment.simplify(map(segment, glyphs(line), marks)))
            for line, marks in zip(body, raster.of_cells(self._marks, window, scale), strict=True)
        ]
