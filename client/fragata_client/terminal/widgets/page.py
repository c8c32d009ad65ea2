"""What every screen and widget here shares."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import ClassVar, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Input, OptionList, Static

from fragata_client.locales import Translator
from fragata_client.terminal.shell import Shell
from fragata_shared.refusal import Refusal

T = TypeVar("T")


class Words(Static):
    """Text that is never read as markup, since names can hold it."""

    def __init__(self, text: str = "", *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(text, id=id, classes=classes, markup=False)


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


class Keys(Footer):
    """Textual would rebuild every key at each move of the focus and each new state."""

    _shown: object = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        keys = [(each.binding, each.enabled) for each in screen.active_bindings.values()]
        if keys != self._shown and screen.app.app_focus and screen is self.screen:
            self._shown = keys
            super().bindings_changed(screen)


class InApp:
    @property
    def fragata(self) -> Shell:
        return cast(Shell, cast(Widget, self).app)

    @property
    def t(self) -> Translator:
        return self.fragata.t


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
        yield Keys(show_command_palette=False)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return {
            key: active._replace(
                binding=replace(active.binding, description=self.t(active.binding.description))
            )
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
