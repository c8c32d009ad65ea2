"""The keys that queue, send and replay orders: the same in every game of ships."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import RichLog

from fragata_client.locales import Translator
from fragata_client.terminal.widgets.page import InApp

#: An order's keys, and the one that the screen shows.
ORDER_KEYS = {
    "left": ("left,a", "←"),
    "forward": ("up,w", "↑"),
    "right": ("right,d", "→"),
    "hold": ("down,h", "↓"),
    "fire": ("f,space", "f"),
}
#: The keys that do their own job during a playback, and do not skip it.
NOT_SKIPPING = ("tab", "question_mark", "pageup", "pagedown", "ctrl+b")


class Helm(InApp, Widget, can_focus=True):
    """A subclass has a log, and the actions `order`, `undo`, `send` and `replay`."""

    DEFAULT_CSS = """
    Helm RichLog {
        height: 1fr; padding: 0 1; border: round $secondary; background: transparent;
        overflow-x: hidden; scrollbar-size-vertical: 1; border-title-color: $foreground;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(keys, f"order('{order}')") for order, (keys, _) in ORDER_KEYS.items()),
        Binding("backspace,u", "undo"),
        Binding("enter", "send", "key.send"),
        Binding("p", "replay", "key.replay"),
        Binding("pageup", "scroll_log(-1)"),
        Binding("pagedown", "scroll_log(1)"),
    ]
    REPEATING = ("w", "a", "d", "h", "f", "u")

    def action_scroll_log(self, pages: int) -> None:
        log = self.query_one(RichLog)
        log.scroll_relative(y=pages * log.size.height, animate=False)


def order_keys(t: Translator) -> Content:
    keys = [(key, t(f"order.{order}")) for order, (_, key) in ORDER_KEYS.items()]
    return key_line([*keys, ("⌫", t("key.undo").lower())])


def key_line(keys: list[tuple[str, str]]) -> Content:
    return Content("  ").join(
        Content.assemble((key, "bold $accent"), (f" {word}", "$text-muted")) for key, word in keys
    )
