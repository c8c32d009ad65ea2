"""What every screen and widget here shares."""

from collections.abc import Awaitable, Callable
from typing import ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.style import Style
from textual.visual import VisualType
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from fragata_client.locales import Translator
from fragata_client.terminal.shell import Shell
from fragata_client.terminal.timings import Timings
from fragata_shared.refusal import Refusal

T = TypeVar("T")


class Words(Static):
    """Text that is never read as markup, since names can hold it."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(text, id=id, classes=classes, markup=False)

    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        """Each state redraws every line, and Textual would lay the screen out again for an unchanged one."""
        old = self.content
        if isinstance(old, Content) and isinstance(content, Content):
            same = old.is_same(content)  # `==` ignores styles
        else:
            same = isinstance(old, str) and isinstance(content, str) and old == content
        if not same:
            super().update(content, layout=layout)


# These two only label Enter for the footer. A priority binding on the screen would overtake the keys
# before it, and so send half of a pasted link.
class Entry(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "key.accept")]

    #: Whether it holds something that was typed or pasted, and has been neither used nor warned about.
    unsent = False

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(text, start, end)
        self.unsent = True


class Picker(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "key.choose")]


class InApp:
    @property
    def fragata(self) -> Shell:
        return cast(Shell, cast(Widget, self).app)

    @property
    def t(self) -> Translator:
        return self.fragata.t

    @property
    def timings(self) -> Timings:
        return self.fragata.timings


class Keys(InApp, Words):
    """The footer, as one line of text. Textual's own mounts a widget for each key, at every change."""

    def on_mount(self) -> None:
        self.auto_links = False
        self.screen.bindings_updated_signal.subscribe(self, self._show)

    def _show(self, screen: Screen[object]) -> None:
        by_action: dict[str, Binding] = {}
        for active in screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        keys = [self._key(binding) for binding in by_action.values()]
        # Where they do not fit, the main key and the last ones, which are the help and the way out, stay.
        while len(keys) > 3 and sum(key.cell_length for key in keys) - 1 > self.app.size.width:
            del keys[1]
        self.update(Content().join(keys), layout=False)

    def on_resize(self) -> None:
        self._show(self.screen)

    def _key(self, binding: Binding) -> Content:
        label = self.t(binding.description, name=self.fragata.player)
        key = Content.assemble((f" {self.app.get_key_display(binding)} ", "bold $accent"), f"{label} ")
        return key.stylize(Style.from_meta({"@click": f"app.simulate_key({binding.key!r})"}))


class Page(InApp, Screen[T]):
    """A screen with a line for notices and a footer. A binding's description is a catalogue key."""

    busy = False
    #: Whether what was typed is still there when the screen is next opened.
    keeps_draft = False

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._notice = Words(id="notice")
        yield from self.body()
        yield self._notice
        yield Keys()

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return {
            key: active
            for key, active in super().active_bindings.items()
            if "key" in active.binding.description.split(".")
        }

    def say(self, text: str = "", *, error: bool = False) -> None:
        self._notice.update(f"! {text}" if error else text)
        self._notice.set_class(error, "error")

    def refuse(self, refusal: Refusal) -> None:
        self.say(self.t.explain(refusal), error=True)

    async def action_dismiss(self, result: T | None = None) -> None:
        """Leaving would lose what was typed, so the first Escape only says so."""
        if not self.keeps_draft and any(entry.unsent and entry.value for entry in self.query(Entry)):
            self._release_entries()
            self.say(self.t("form.discard"), error=True)
        else:
            await super().action_dismiss(result)

    def _release_entries(self) -> None:
        for entry in self.query(Entry):
            entry.unsent = False

    def attempt(self, work: Callable[[], Awaitable[object]], meanwhile: str = "") -> None:
        """Do one thing at a time without blocking the keys, and show its refusal in place."""
        if not self.fragata.repeats.may_request():
            return
        if self.busy:
            self.say(self.t("link.busy"))
            return

        async def run() -> None:
            try:
                await work()
                self._release_entries()
                self.say()
            except Refusal as refusal:
                self.refuse(refusal)
            finally:
                self.busy = False

        self.busy = True
        self.say(meanwhile)
        self.run_worker(run())
