"""Rows of cells with a cursor: the plain board's grid, and its choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.events import Click
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from fragata_shared.board import Cell

#: A row and a column.
Place = tuple[int, int]


def fitted(text: str, width: int, *, centred: bool) -> str:
    """Exactly that many columns wide, whatever the widths of its characters."""
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(" " * ((width - cell_len(text)) // 2 if centred else 0) + text, width)


class Cells(ScrollView, can_focus=False):
    """It draws only the lines in view. The cursor shows by its brackets too, for terminals without colour."""

    COMPONENT_CLASSES = {"cells--rule", "cells--fixed", "cells--open", "cells--cursor"}  # noqa: RUF012
    DEFAULT_CSS = """
    Cells {
        overflow: auto auto; scrollbar-size: 1 1;
        & > .cells--rule { color: $secondary; }
        & > .cells--fixed { color: $foreground; text-style: bold; }
        & > .cells--open { color: $primary; }
        & > .cells--cursor { color: $accent; text-style: bold reverse; }
    }
    """

    @dataclass
    class Clicked(Message):
        cells: "Cells"
        place: Place

    def __init__(self, *, centred: bool) -> None:
        super().__init__()
        self.rows: Sequence[Sequence[Cell]] = ()
        self.place: Place = (0, 0)
        self.has_cursor = False
        self._centred, self._text_width, self._ruled = centred, 1, False

    def show(self, rows: Sequence[Sequence[Cell]], text_width: int, *, ruled: bool = False) -> None:
        """No row may be empty. `ruled` draws lines between the cells."""
        self.rows, self._text_width, self._ruled = rows, text_width, ruled
        self.display = bool(rows)
        self.virtual_size = self.measure(rows, text_width, ruled=ruled)
        self.go(*self.place)

    @staticmethod
    def measure(rows: Sequence[Sequence[Cell]], text_width: int, *, ruled: bool) -> Size:
        columns = max(map(len, rows), default=0)
        return Size(columns * (text_width + 2 + ruled) + ruled, len(rows) * (1 + ruled) + ruled)

    @property
    def _pitch(self) -> Size:
        return Size(self._text_width + 2 + self._ruled, 1 + self._ruled)

    @property
    def _indent(self) -> int:
        return max(0, self.scrollable_content_region.width - self.virtual_size.width) // 2

    @property
    def move(self) -> Any:
        """The one under the cursor, or None."""
        row, column = self.place
        return self.rows[row][column].move if self.rows else None

    def go(self, row: int, column: int) -> None:
        """Put the cursor on the nearest cell."""
        if self.rows:
            row = max(0, min(row, len(self.rows) - 1))
            self.place = row, max(0, min(column, len(self.rows[row]) - 1))
        self.refresh()

    def reveal(self) -> None:
        (row, column), (width, height) = self.place, self._pitch
        cell = Region(column * width, row * height, width + self._ruled, height + self._ruled)
        self.scroll_to_region(cell, animate=False, immediate=True)

    def on_click(self, event: Click) -> None:
        x, y = event.offset + self.scroll_offset
        column, across = divmod(x - self._indent, self._pitch.width)
        row, down = divmod(y, self._pitch.height)
        on_rule = self._ruled and 0 in (across, down)
        if not on_rule and 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]):
            self.post_message(self.Clicked(self, (row, column)))

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        segments = self._line(top + y) if top + y < self.virtual_size.height else []
        strip = Strip([Segment(" " * self._indent), *segments]).apply_style(self.rich_style)
        return strip.crop_extend(left, left + self.size.width, self.rich_style)

    def _line(self, line: int) -> list[Segment]:
        row, within = divmod(line, self._pitch.height)
        columns, rule = (
            self.virtual_size.width // self._pitch.width,
            self.get_component_rich_style("cells--rule"),
        )
        if self._ruled and not within:
            first, between, last = "┌┬┐" if row == 0 else "└┴┘" if row == len(self.rows) else "├┼┤"
            return [Segment(first + between.join(["─" * (self._text_width + 2)] * columns) + last, rule)]
        bar = Segment("│" if self._ruled else "", rule)
        return [bar, *(part for column in range(columns) for part in (self._cell(row, column), bar))]

    def _cell(self, row: int, column: int) -> Segment:
        if column >= len(self.rows[row]):
            return Segment(" " * (self._text_width + 2))
        cell = self.rows[row][column]
        look = "open" if cell.move is not None else "fixed" if cell.text else "rule"
        blank = " " if self._ruled and cell.move is None else "·"
        text = fitted(cell.text or blank, self._text_width, centred=self._centred)
        if self.has_cursor and (row, column) == self.place:
            return Segment(f"[{text}]", self.get_component_rich_style("cells--cursor"))
        return Segment(f" {text} ", self.get_component_rich_style(f"cells--{look}"))
