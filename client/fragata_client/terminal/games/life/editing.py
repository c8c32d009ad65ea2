"""The keys that change, replace, copy or save the board."""

import asyncio
import gzip

from textual.events import Paste

from fragata_client.terminal.games.life.commands import Commands
from fragata_client.terminal.games.life.fields import RuleFields
from fragata_client.terminal.games.life.files import format_of, read_board
from fragata_client.terminal.games.life.forms import BoardForm
from fragata_client.terminal.games.life.library import LibraryScreen
from fragata_client.terminal.session import Play
from fragata_client.terminal.widgets.dialogs import Confirm
from fragata_client.terminal.widgets.fields import file_field
from fragata_client.terminal.widgets.saving import SaveFile
from fragata_shared.life.wire import (
    Library,
    LibraryPattern,
)

#: The most cells of a board that surely fit a macrocell file.
MACROCELL_BOARD = 2048**2


class Editing(Commands):
    def action_undo(self) -> None:
        self.queue(lambda: self._undo_or_redo("undo", "life.terminal.undone"))

    def action_redo(self) -> None:
        self.queue(lambda: self._undo_or_redo("redo", "life.terminal.redone"))

    async def _undo_or_redo(self, way: str, text: str) -> None:
        kind = self.room.state.view[way]
        await self._move({way: True})
        self.page.say(self.t(text, kind=kind or ""))

    def action_rule(self) -> None:
        def ask(library: Library) -> None:
            rule = RuleFields(self.view.rule, library.rules)
            self._ask(
                "rule",
                lambda: self._move({"rule": rule.rule()}),
                rule,
                loss=self._what_is_lost(self.view.generation),
            )

        self._with_library(ask)

    def action_new(self) -> None:
        def ask(library: Library) -> None:
            form = BoardForm(library)
            self._ask("new", lambda: self._move({"load": form.options()}), form)

        self._with_library(ask)

    def action_load(self) -> None:
        field = file_field(self.t("life.terminal.file"))

        async def load() -> None:
            await self._load(file=await asyncio.to_thread(read_board, field.text))

        self._ask("load", load, field)

    def on_paste(self, event: Paste) -> None:
        if self.check_action("load", ()):
            self._confirm("new", lambda: self._load(pattern=event.text))

    async def _load(self, **source: str | bytes) -> None:
        """On the plane, if the server has one and the pattern does not call for a board."""
        endless = {"endless": True} if (await self._fetch_library()).endless else {}
        await self._move({"load": {**source, **endless}})

    def action_no_edges(self) -> None:
        self._confirm("no_edges", lambda: self._move({"edges": "none"}))

    def action_copy(self) -> None:
        async def copy() -> None:
            view, state = self.view, self.state
            form = "mc" if (view.rows or 0) * (view.cols or 0) <= MACROCELL_BOARD else "cells"
            record = await self.stay.client.download(state.code, form)
            options = {"file": await asyncio.to_thread(gzip.compress, record, 6), "edges": view.edges}
            await self.fragata.introduce()
            await self.fragata.play(Play(state.game, options, self.stay.server))

        question = Confirm(
            self.t("life.terminal.do.copy"), self.t("life.terminal.do.copy.note", code=self.state.code)
        )
        question.then(lambda: self.page.attempt(copy, self.t("link.connecting")))

    def action_save(self) -> None:
        SaveFile(self.stay, "life.terminal.do.save", f"life-{self.view.generation}.rle", format_of).ask(
            self.page
        )

    def action_draw(self, pattern: LibraryPattern | None = None, trail: str = "") -> None:
        def take() -> None:
            self.plan = None
            self.redraw()
            self.pen.take(pattern, trail)

        self._unless_it_discards(self.view.generation, "life.change_past", take)

    def action_erase(self) -> None:
        self.action_draw(trail="dead")

    def action_library(self) -> None:
        def chosen(answer: tuple[LibraryPattern, bool] | None) -> None:
            if answer and answer[1]:
                self._confirm("new", lambda: self._load(library=answer[0].id))
            elif answer:
                self.action_draw(answer[0])

        self._with_library(lambda library: self.app.push_screen(LibraryScreen(library.patterns), chosen))

    def action_clear(self) -> None:
        view = self.view
        blank = {"rows": view.rows, "cols": view.cols, "rule": view.rule, "edges": view.edges, "density": 0}
        self._confirm("clear", lambda: self._move({"load": blank}))
