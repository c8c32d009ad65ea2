"""The form's lines for a list of one's own: a file, or one that is kept from another day."""

from typing import Any, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup

from fragata_client import Client, Refusal
from fragata_client.terminal import files
from fragata_client.terminal.games.hangman import kept_lists
from fragata_client.terminal.games.hangman.kept_lists import KeptList
from fragata_client.terminal.games.hangman.preview import PreviewScreen, fetch
from fragata_client.terminal.kit import Line, Spinner
from fragata_client.terminal.widgets.fields import file_field
from fragata_client.terminal.widgets.page import InApp


class KeptLine(Line):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "forget", "hangman.terminal.key.forget")]

    def __init__(self) -> None:
        self.menu = Spinner({})
        super().__init__(self.t("hangman.later.kept"), self.menu)
        self._offer()
        self.display = bool(self.lists)

    def _offer(self) -> None:
        t, self.lists = self.t, kept_lists.load()
        names = {
            name: t("hangman.later.kept.name", name=name, count=each.count)
            for name, each in self.lists.items()
        }
        self.menu.offer({"": t("hangman.later.kept.none"), **names}, "")

    def action_forget(self) -> None:
        try:
            kept_lists.forget(self.menu.value)
        except Refusal as refusal:
            self.notify(self.t.explain(refusal), severity="error", markup=False)
        self._offer()
        self.post_message(Spinner.Changed())


class OwnList(InApp, VerticalGroup):
    def __init__(self) -> None:
        super().__init__()
        self._file = file_field(self.t("hangman.terminal.file"), hint=self.t("hangman.terminal.file.hint"))
        self._kept = KeptLine()

    def compose(self) -> ComposeResult:
        yield from (self._file, self._kept)

    def on_input_changed(self) -> None:
        self._kept.disabled = bool(self._file.text)

    @property
    def given(self) -> bool:
        return self.display and bool(self._file.text or self._kept.menu.value)

    def chosen(self) -> KeptList:
        if not self._file.text:
            return self._kept.lists[self._kept.menu.value]
        path = files.path_of(self._file.text)
        return KeptList(path.name, 0, files.read(path), {})

    async def previewed(self, client: Client, own: KeptList, *, crazy: bool) -> dict[str, Any] | None:
        """The list's options, or None if the user goes back."""
        try:
            seen = await fetch(client, own.file, own.picks)
        except Refusal as refusal:
            if refusal.code == "not_found":  # a server of the first release
                return {"file": own.file}
            raise
        if seen.suggested_clues and not own.count:  # a kept list is read as it was last time
            own = replace(own, picks={"column": seen.column, "clue_column": seen.suggested_clues})
            seen = await fetch(client, own.file, own.picks)
        return await self.app.push_screen_wait(PreviewScreen(client, own, seen, crazy=crazy))
