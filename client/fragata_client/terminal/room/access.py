"""The owner's say over who is in a room."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from fragata_client.terminal.session import Stay
from fragata_client.terminal.widgets.dialogs import Ask, Confirm
from fragata_client.terminal.widgets.page import Page, Words
from fragata_client.terminal.widgets.room_list import RoomList
from fragata_shared.api import Person
from fragata_shared.messages import numbered
from fragata_shared.text import plain


class AccessScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "look", "key.refresh"),
        Binding("escape", "dismiss", "key.back"),
    ]

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self._client, self._room = stay.client, stay.room

    def body(self) -> ComposeResult:
        yield Words(self.t("access.title"), classes="bar")
        with Vertical(classes="sheet"):
            yield Words(id="access")
            yield RoomList()

    def on_mount(self) -> None:
        self.action_look()

    def action_look(self) -> None:
        self.attempt(self._look)

    async def _look(self) -> None:
        t, state = self.t, self._room.state
        removed = await self._client.removed(state.code)
        outside = {person.who for person in removed}
        people = [person for person in await self._client.people(state.code) if person.who not in outside]
        lines = [t("access.is_locked")] if state.locked else []
        lines += [t("error.password_needed")] if state.has_password else []
        lines = (lines or [t("access.is_open")]) + ([] if people else [t("access.nobody")])
        self.query_one("#access", Words).update("\n".join(lines))
        actions: list[tuple[str, Callable[[], object]]] = [
            (
                t("access.unlock" if state.locked else "access.lock"),
                partial(self._send, "guard", locked=not state.locked),
            ),
            (
                t("access.change_password" if state.has_password else "access.set_password"),
                self._ask_password,
            ),
        ]
        if state.has_password:
            actions.append((t("access.password.remove"), partial(self._send, "guard", password="")))
        for person in removed:
            label = t("access.readmit", name=self._called(person))
            actions.append((label, partial(self._send, "readmit", who=person.who)))
        for person in people:
            label = t("access.remove", name=self._called(person))
            actions.append((label, partial(self._ask_to_remove, label, person.who)))
        self.query_one(RoomList).offer(actions)

    def _called(self, person: Person) -> str:
        return numbered(plain(person.name or self.t("access.anonymous")), person.namesake)

    def _send(self, kind: str, **fields: Any) -> None:
        async def send() -> None:
            await self._room.command(kind, **fields)
            await self._look()

        self.attempt(send)

    def _ask_password(self) -> None:
        question = Ask(self.t("access.password"), self.t("access.password.note"))
        self.app.push_screen(question, self._set_password)

    def _set_password(self, word: str | None) -> None:
        if word:
            self._send("guard", password=word)
        elif word is not None:
            self.say(self.t("access.password.empty"))

    def _ask_to_remove(self, label: str, who: str) -> None:
        Confirm(label, self.t("access.remove.question")).then(lambda: self._send("remove", who=who))
