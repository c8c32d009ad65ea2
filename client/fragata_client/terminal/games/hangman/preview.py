"""Shows what the server makes of a word list before the room is made, and asks how to read it."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content

from fragata_client import Client, Refusal
from fragata_client.terminal.games.hangman import kept_lists
from fragata_client.terminal.games.hangman.kept_lists import KeptList
from fragata_client.terminal.kit import Line, Spinner, Words
from fragata_client.terminal.widgets.page import Page
from fragata_shared.codec import convert
from fragata_shared.hangman.wire import MAX_HEADING_ROWS, Preview
from fragata_shared.text import excerpt, plain

MOST_COLUMNS = 50
#: So many characters of an answer fit its line.
ANSWER_WIDTH = 52


async def fetch(client: Client, file: bytes, picks: dict[str, Any]) -> Preview:
    return convert(await client.preview("hangman", {"file": file, **picks}), Preview)


class PreviewScreen(Page[dict[str, Any]]):
    """Answers with the room's options for the list."""

    DEFAULT_CSS = """
    PreviewScreen {
        Line > .question { width: 14; }
        #notices { margin-top: 1; color: $warning; }
        #lists { margin-top: 1; }
        #lists > Vertical { padding-right: 1; }
        VerticalScroll { scrollbar-size-vertical: 1; }
        #footnote { color: $text-muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "key.accept"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)", "key.scroll"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, client: Client, own: KeptList, seen: Preview, *, crazy: bool) -> None:
        super().__init__()
        self._client, self._own, self._seen, self._crazy = client, own, seen, crazy
        #: What is asked for, and what `_seen` is the answer to.
        self._picks = self._shown = own.picks
        self._menus = {name: Spinner({}) for name in ("sheet", "heading", "words", "clues")}
        self._lines = {name: Line(self._say(name), menu) for name, menu in self._menus.items()}

    def _say(self, key: str, /, **values: object) -> str:
        return self.t(f"hangman.later.{key}", **values)

    def body(self) -> ComposeResult:
        yield Words(f"{self._say('title')}: {plain(self._own.name)}", classes="bar")
        with Vertical(classes="sheet"):
            yield from self._lines.values()
            yield Words(id="notices")
            with Horizontal(id="lists"):
                for name in ("played", "skipped"):
                    with Vertical(id=f"{name}-side"):
                        yield Words(id=f"{name}-title", classes="strong")
                        with VerticalScroll(can_focus=False):
                            yield Words(id=name)
            yield Words(id="footnote")

    def on_mount(self) -> None:
        self._show()
        self._menus["sheet" if self._seen.sheet else "heading"].focus()

    def _show(self) -> None:
        seen, say = self._seen, self._say
        self._offer()
        notices = (
            seen.encoding and say("encoding"),
            self._crazy and self._shown.get("clue_column") and say("crazy"),
        )
        words = [
            Content.assemble(plain(word), (f"  {plain(clue)}" if clue else "", "italic $text-muted"))
            for word, clue in zip(seen.words, seen.clues, strict=False)
        ]
        if seen.count > len(words):
            words.append(Content(say("more", count=seen.count - len(words))))
        skipped = [
            plain(
                say("line", line=each.line, text=each.text, cause=say(f"cause.{each.cause}", char=each.char))
            )
            for each in seen.skipped
        ]
        if seen.skipped_count > len(skipped):
            skipped.append(say("more", count=seen.skipped_count - len(skipped)))
        fits = len(self._own.file) <= kept_lists.LARGEST
        texts: dict[str, str | Content] = {
            "notices": "\n".join(text for text in notices if text),
            "played-title": say("count", count=seen.count) if seen.count else say("none"),
            "played": Content("\n" if any(seen.clues) else " · ").join(words),
            "skipped-title": say("left_out", count=seen.skipped_count),
            "skipped": "\n".join(skipped),
            "footnote": self.t("hangman.terminal.will_keep") if fits else say("too_large"),
        }
        for name, text in texts.items():
            part = self.query_one(f"#{name}", Words)
            part.update(text)
            part.display = bool(text)
        self.query_one("#footnote").display = bool(seen.count)
        self.query_one("#skipped-side").display = bool(skipped)

    def _offer(self) -> None:
        seen, say = self._seen, self._say
        sample = seen.rows[: max(2, seen.heading_rows + 1)]
        columns = {}
        for place in range(min(seen.columns, MOST_COLUMNS)):
            text = ", ".join(row[place] for row in sample if place < len(row) and row[place])
            columns[str(place + 1)] = f"{say('column', column=place + 1)}: {text or '—'}"
        tops = {
            str(
                count
            ): f"{say('heading_rows', count=count)}: {'… ' * (count > 1)}{', '.join(filter(None, row))}"
            for count, row in enumerate(seen.rows[:-1][:MAX_HEADING_ROWS], 1)
        }
        others = {column: text for column, text in columns.items() if column != str(seen.column)}
        whole = {"lines": say("lines")} if seen.whole_lines else {}
        for name, answers, chosen in (
            ("sheet", {str(number): name for number, name in enumerate(seen.sheets, 1)}, seen.sheet),
            ("heading", {"0": say("no_heading"), **tops}, seen.heading_rows),
            ("words", {**columns, "cells": say("cells"), **whole}, seen.column or seen.entries),
            ("clues", {"": say("no_clues"), **others}, self._shown.get("clue_column") or ""),
        ):
            self._menus[name].offer(
                {key: excerpt(text, ANSWER_WIDTH) for key, text in answers.items()}, str(chosen)
            )
        self._lines["sheet"].display = bool(seen.sheet)
        self._lines["words"].display = seen.columns > 1
        self._lines["clues"].display = seen.columns > 1 and seen.column is not None

    def on_spinner_changed(self) -> None:
        self._picks = self._asked()
        self.run_worker(self._read(), exclusive=True)

    def _asked(self) -> dict[str, Any]:
        sheet, heading, words, clues = (menu.value for menu in self._menus.values())
        picks: dict[str, Any] = {"sheet": int(sheet)} if self._seen.sheet else {}
        if sheet != str(self._seen.sheet):  # another sheet starts afresh
            return picks
        picks["heading_rows"] = int(heading)
        # Until a column is picked, it follows the heading.
        picked = self._picks.keys() & {"column", "entries"}
        if picked or clues or words != str(self._seen.column or self._seen.entries):
            picks |= {"column": int(words)} if words.isdecimal() else {"entries": words}
        if clues and clues != words and words.isdecimal():
            picks["clue_column"] = int(clues)
        return picks

    async def _read(self) -> bool:
        picks = self._picks
        self.say(self._say("reading"))
        try:
            self._seen, self._shown = await fetch(self._client, self._own.file, picks), picks
        except Refusal as refusal:
            self.refuse(refusal)
            return False
        self.say()
        self._show()
        return True

    def action_page(self, pages: int) -> None:
        for side in self.query(VerticalScroll):
            side.scroll_relative(y=pages * side.size.height, animate=False)

    def action_accept(self) -> None:
        if self.fragata.repeats.may_request():
            self.run_worker(self._accept(), exclusive=True)

    async def _accept(self) -> None:
        if self._picks is not self._shown and not await self._read():
            return
        seen, own = self._seen, self._own
        if not seen.count:
            self.say(self._say("none"), error=True)
            return
        sheet = seen.sheets[seen.sheet - 1] if seen.sheet else None
        kept_lists.keep(KeptList(own.name, seen.count, own.file, self._shown, sheet))
        self.dismiss({"file": own.file, "language": seen.language, **self._shown})
