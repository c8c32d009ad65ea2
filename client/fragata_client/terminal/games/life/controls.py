"""Life's keys, and the screens that list them and a pattern's comments."""

from typing import ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.widgets import OptionList

from fragata_client.terminal.kit import Words
from fragata_client.terminal.widgets.page import Page, Picker
from fragata_shared.text import plain

Who = Literal["anyone", "mover", "owner", "driver"]


class Control(NamedTuple):
    #: The first of them is the one shown.
    keys: str
    label: str
    who: Who = "mover"
    in_footer: bool = False


def _own(keys: str, action: str, who: Who = "mover") -> Control:
    return Control(keys, f"life.terminal.do.{action}", who)


#: By the name of the board's action.
CONTROLS = {
    "run": Control("space", "life.run", in_footer=True),
    "pause": Control("space", "life.pause", in_footer=True),
    "step": Control("full_stop,n,enter", "life.step", in_footer=True),
    "back": Control("comma,b,backspace", "life.back", in_footer=True),
    "turns": Control("u", "life.terminal.do.turns", in_footer=True),
    "undo": Control("ctrl+z", "life.undo", in_footer=True),
    "redo": Control("ctrl+y", "life.redo"),
    "goto": _own("g", "goto"),
    "reset": Control("home", "life.reset"),
    "faster": _own(">", "faster"),
    "slower": _own("<", "slower"),
    "rule": _own("r", "rule"),
    "new": _own("c", "new"),
    "load": _own("f", "load"),
    "save": _own("w", "save", "anyone"),
    "draw": _own("d", "draw"),
    "erase": _own("e", "erase"),
    "library": Control("p", "life.library"),
    "clear": _own("k", "clear"),
    "no_edges": _own("o", "no_edges"),
    "zoom_in": _own("+,=", "zoom_in", "anyone"),
    "zoom_out": _own("-", "zoom_out", "anyone"),
    "fit": _own("0,z", "fit", "anyone"),
    "follow": _own("l", "follow", "anyone"),
    "comments": _own("#", "comments", "anyone"),
    "copy": _own("y", "copy", "anyone"),
    "text": _own("x", "text", "anyone"),
    "invite": _own("i", "invite", "anyone"),
    "sign_in": _own("j", "sign_in", "anyone"),
    "share": Control("a", "life.share", "owner"),
    "unshare": Control("a", "life.unshare", "owner"),
    "hand_over": Control("h", "life.hand_over", "owner"),
    "stand": _own("t", "stand", "driver"),
    "close": _own("ctrl+r", "close", "driver"),
}


def bindings() -> list[Binding]:
    return [
        Binding(control.keys, action, f"life.terminal.key.{action}" if control.in_footer else "")
        for action, control in CONTROLS.items()
    ]


class ControlsScreen(Page[str]):
    """Answers with the action chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,m", "dismiss", "key.back")]

    def __init__(self, actions: list[str]) -> None:
        super().__init__()
        self._actions = actions

    def body(self) -> ComposeResult:
        yield Words(self.t("life.terminal.key.controls"), classes="bar")
        with Vertical(classes="sheet"):
            yield Picker(*(self._line(CONTROLS[action]) for action in self._actions))

    def _line(self, control: Control) -> Content:
        key = self.app.get_key_display(Binding(control.keys.split(",")[0], ""))
        return Content(f" {key:9}{self.t(control.label)}")

    def on_key(self, event: Key) -> None:
        """A key that is listed works here too."""
        for action in self._actions:
            if CONTROLS[action].keys.split(",")[0] in (event.key, event.character):
                event.stop()
                self.dismiss(action)
                return

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._actions[event.option_index])


class CommentsScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,#", "dismiss", "key.back")]

    def __init__(self, name: str, comments: tuple[str, ...]) -> None:
        super().__init__()
        self._heading, self._comments = name, comments

    def body(self) -> ComposeResult:
        yield Words(self._heading or self.t("life.terminal.do.comments"), classes="bar")
        with VerticalScroll(classes="sheet"):
            yield Words("\n".join(map(plain, self._comments)))
