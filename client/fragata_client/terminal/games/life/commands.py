"""What running and editing a board share: sending a change, and the questions that come before it."""

from collections.abc import Awaitable, Callable
from typing import Any

from textual.widget import Widget

from fragata_client.terminal.games.life import controls
from fragata_client.terminal.games.life.display import Display
from fragata_client.terminal.games.life.forms import Question
from fragata_client.terminal.widgets.dialogs import Confirm
from fragata_shared.codec import convert
from fragata_shared.life.wire import (
    Library,
)


class Commands(Display):
    _library: Library | None = None

    def _queue_move(self, move: dict[str, Any]) -> None:
        self.queue(lambda: self._move(move))

    async def _move(self, move: dict[str, Any]) -> None:
        """It ends any run of a set number of turns."""
        await self.room.move(move)
        self.plan = None
        if "load" in move:
            self.plane.zoom = None
        self.redraw()

    def _what_is_lost(self, generation: int) -> str:
        """What a change at that generation would discard, if anything."""
        return self.t("life.discards", generation=generation) if self.view.last_edit > generation else ""

    def _unless_it_discards(self, generation: int, heading: str, go_ahead: Callable[[], None]) -> None:
        if loss := self._what_is_lost(generation):
            Confirm(self.t(heading), loss).then(go_ahead)
        else:
            go_ahead()

    def _confirm(self, topic: str, work: Callable[[], Awaitable[object]]) -> None:
        question = Confirm(self.t(controls.CONTROLS[topic].label), self.t(f"life.terminal.do.{topic}.note"))
        question.then(lambda: self.queue(work))

    def _ask(
        self, topic: str, accept: Callable[[], Awaitable[object]], *fields: Widget, loss: str = ""
    ) -> None:
        self.app.push_screen(Question(topic, accept, *fields, warning=loss))

    async def _fetch_library(self) -> Library:
        self._library = self._library or convert(await self.stay.client.game(self.state.game), Library)
        return self._library

    def _with_library(self, then: Callable[[Library], object]) -> None:
        async def fetch() -> None:
            then(await self._fetch_library())

        if self._library:
            then(self._library)
        else:
            self.page.attempt(fetch)
