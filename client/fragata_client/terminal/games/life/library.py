"""The library of patterns, with a preview."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList

from fragata_client.terminal.games.life.canvas import Canvas
from fragata_client.terminal.kit import Words
from fragata_client.terminal.widgets.page import Page, Picker
from fragata_shared.frames import Picture
from fragata_shared.life.wire import LibraryPattern
from fragata_shared.text import plain


def picture_of(pattern: LibraryPattern) -> Picture:
    """The pattern, with a margin of one cell."""
    lines, cols = [0] * (pattern.rows + 2), pattern.cols + 2
    for row, col in pattern.cells:
        lines[row + 1] |= 2 << col
    bits = b"".join(line.to_bytes((cols + 7) // 8, "little") for line in lines)
    return Picture(len(lines), cols, 0, len(pattern.cells), bits)


class LibraryScreen(Page[tuple[LibraryPattern, bool]]):
    """Answers with a pattern, and whether it is to have a board of its own."""

    DEFAULT_CSS = """
    LibraryScreen > Horizontal { height: 1fr; padding: 1 1 0 1; }
    LibraryScreen Picker { width: 34; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "open", "life.terminal.key.open"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, patterns: list[LibraryPattern]) -> None:
        super().__init__()
        self._patterns = patterns

    def body(self) -> ComposeResult:
        yield Words(self.t("life.library"), classes="bar")
        with Horizontal():
            names = (self.t("life.terminal.pattern", id=pattern.id) for pattern in self._patterns)
            yield Picker(*(Content(" " + plain(name)) for name in names))
            yield Canvas()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        pattern, canvas = self._patterns[event.option_index], self.query_one(Canvas)
        canvas.show(picture_of(pattern))
        sizes = {"rows": pattern.rows, "cols": pattern.cols, "count": len(pattern.cells)}
        self.say(self.t("life.terminal.pattern.note", kind=pattern.kind, **sizes))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss((self._patterns[event.option_index], False))

    def action_open(self) -> None:
        self.dismiss((self._patterns[self.query_one(Picker).highlighted or 0], True))
