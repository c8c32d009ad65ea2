"""Today's puzzle, and the course."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content

from fragata_client.terminal.games.frigates.puzzles.book import Book
from fragata_client.terminal.games.frigates.puzzles.puzzle import PuzzleScreen
from fragata_client.terminal.widgets.page import Page, Words
from fragata_client.terminal.widgets.room_list import RoomList


class PuzzlesScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "key.back")]

    _book: Book | None = None
    _in_course = False

    def __init__(self, server: str | None) -> None:
        super().__init__()
        self._server = server

    def body(self) -> ComposeResult:
        yield Words(self.t("frigates.terminal.puzzles"), classes="bar")
        with Vertical(classes="sheet"):
            yield Words(id="progress")
            yield RoomList()

    def on_mount(self) -> None:
        self.attempt(self._load, self.t("link.connecting"))

    async def _load(self) -> None:
        self._book = await Book.open(await self.fragata.session.client(self._server, self.fragata.player))
        self._list(self._book)

    def on_screen_resume(self) -> None:
        if self._book:
            self._list(self._book)

    def _list(self, book: Book) -> None:
        t, progress, rows = self.t, book.progress, self.query_one(RoomList)
        names = [progress.today, *progress.course]
        self.query_one("#progress", Words).update(
            f"{t('puzzle.daily')} · {book.streak(t)}\n{t('puzzle.course')} · {book.tally(t)}"
        )

        def label(name: str) -> Content:
            return Content(f" {'✓' if name in progress.solved else ' '} {book.title(t, name)}")

        rows.replace({name: (label(name), partial(self._open, book, name)) for name in names})
        # Today's comes first, unless it is solved or the player has just been at the course.
        suggested = book.next_after() if self._in_course or progress.today in progress.solved else None
        rows.highlighted = names.index(suggested or progress.today)
        rows.focus()

    def _open(self, book: Book, name: str) -> None:
        self._in_course = name != book.progress.today

        async def show() -> None:
            self.app.push_screen(PuzzleScreen(book, name, await book.attempt(name, [])))

        self.attempt(show, self.t("link.connecting"))
