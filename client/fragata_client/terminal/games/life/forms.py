"""The form of a new board, and the screen that asks any of Life's questions."""

from collections.abc import Awaitable, Callable
from typing import Any, get_args

from textual.app import ComposeResult
from textual.widget import Widget

from fragata_client.terminal.games.life.fields import RuleFields
from fragata_client.terminal.games.life.files import read_board
from fragata_client.terminal.kit import Field, Form, Line, Spinner, Words
from fragata_client.terminal.widgets.fields import file_field
from fragata_client.terminal.widgets.form_screen import FormScreen
from fragata_shared.codec import convert
from fragata_shared.life.wire import Edges, Library

#: A frame's limit. A server's own is lower, and it says so.
MAX_SIDE = 65_535
MAX_SEED = 2**53


class BoardForm(Form):
    """What is left empty is the file's, or else the server's default."""

    def __init__(self, library: Library | None = None) -> None:
        super().__init__()
        t = self.t
        self._rows, self._cols = Field(t("life.rows"), hint="10"), Field(t("life.cols"), hint="10")
        self._density = Field(t("life.density"), hint="35%")
        self._seed = Field(t("life.seed"), hint=t("life.terminal.hint.seed"))
        self._file = file_field(t("life.terminal.file"), hint=t("life.terminal.hint.file"))
        edges = {kind: t(f"edges.{kind}") for kind in get_args(Edges)}
        self._edges = Spinner({"": t("life.terminal.hint.edges"), **edges})
        self._rule, self._from_menu = RuleFields("", library.rules if library else {}), library is None
        self._endless = library.endless if library else True

    def compose(self) -> ComposeResult:
        yield from (self._rows, self._cols, self._density, self._seed, self._file)
        yield Line(self.t("life.edges"), self._edges)
        yield self._rule
        yield Words()

    def on_mount(self) -> None:
        if self._from_menu:
            self.with_catalogue("life", self._offer)

    def _offer(self, catalogue: dict[str, Any]) -> None:
        library = convert(catalogue, Library)
        self._endless = library.endless
        self._rule.offer(library.rules)

    def options(self) -> dict[str, Any]:
        options: dict[str, Any] = {"rule": self._rule.rule() or None, "edges": self._edges.value or None}
        if self._rows.text or self._cols.text:  # one side alone makes a square
            options["rows"] = (self._rows if self._rows.text else self._cols).whole(1, MAX_SIDE)
            options["cols"] = self._cols.whole(1, MAX_SIDE, default=options["rows"])
        if self._file.text:
            options["file"] = read_board(self._file.text)
            options["endless"] = self._endless or None
        else:
            options["density"] = self._density.probability() if self._density.text else None
            options["seed"] = self._seed.whole(0, MAX_SEED) if self._seed.text else None
        return {name: value for name, value in options.items() if value is not None}


class Question(FormScreen):
    def __init__(
        self, topic: str, work: Callable[[], Awaitable[object]], *fields: Widget, warning: str = ""
    ) -> None:
        key = f"life.terminal.do.{topic}"
        super().__init__(self.t(key), *fields, note=f"{self.t(f'{key}.note')} {warning}".strip())
        self._work = work

    async def accept(self) -> None:
        await self._work()
        if self.is_active:
            self.dismiss()
