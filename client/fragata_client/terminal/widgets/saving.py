"""Saving what a server gives as a file."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Input

from fragata_client.terminal import files
from fragata_client.terminal.session import Stay
from fragata_client.terminal.widgets.dialogs import Dialog
from fragata_client.terminal.widgets.page import Entry, Page


class SaveAs(Dialog[Path]):
    """A file that exists is replaced only at the second try."""

    def __init__(self, topic: str, name: str, fetch: Callable[[Path], Awaitable[str | bytes]]) -> None:
        """`topic` is the heading's catalogue key, and `<topic>.note` explains it."""
        super().__init__(self.t(topic), self.t(f"{topic}.note"))
        self._suggested, self._fetch = name, fetch
        self._tried: set[Path] = set()

    def ask(self, page: Page[None]) -> None:
        def saved(path: Path | None) -> None:
            if path:
                page.say(page.t("save.done", path=path.absolute()))

        self.app.push_screen(self, saved)

    def answer(self) -> ComposeResult:
        yield Entry(self._suggested, max_length=files.PATH_LIMIT, suggester=files.PathSuggester())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        async def save() -> None:
            path = files.path_of(event.value.strip())
            content = await self._fetch(path)
            again = path in self._tried
            self._tried.add(path)
            files.write(path, content, replace=again)
            if self.is_active:
                self.dismiss(path)

        self.attempt(save)


class SaveFile(SaveAs):
    """A room's record."""

    def __init__(
        self, stay: Stay, topic: str, name: str, format_of: Callable[[Path], str | None] = lambda _: None
    ) -> None:
        super().__init__(
            topic, name, lambda path: stay.client.download(stay.room.state.code, format_of(path))
        )


def save_record(page: Page[None], stay: Stay) -> None:
    state = stay.room.state
    name = "-".join("".join(filter(str.isalnum, part)) for part in (state.game, state.code))
    SaveFile(stay, "save.record", f"{name}.txt").ask(page)
