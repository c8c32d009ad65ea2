"""What a server's host has written for its lobby."""

import contextlib

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from fragata_client import Client, Refusal
from fragata_client.terminal.widgets.page import Words
from fragata_shared.club import LobbyTexts
from fragata_shared.text import plain

REFRESH_EVERY = 10.0


async def lobby_texts(client: Client) -> LobbyTexts:
    with contextlib.suppress(Refusal):  # an older server has none
        return await client.lobby_texts()
    return LobbyTexts()


class HostTexts(VerticalScroll):
    def __init__(self) -> None:
        super().__init__()
        self.display = False
        self._client: Client | None = None

    def compose(self) -> ComposeResult:
        yield Words()

    def on_mount(self) -> None:
        self.set_interval(REFRESH_EVERY, self._refresh)

    def allow_focus(self) -> bool:
        """Only to be scrolled."""
        return self.max_scroll_y > 0

    def follow(self, client: Client | None) -> None:
        self._client = client
        if client:
            self.run_worker(self._show(client), exclusive=True)
        else:
            self.workers.cancel_node(self)
            self.display = False

    def _refresh(self) -> None:
        if self.screen.is_current:
            self.follow(self._client)

    async def _show(self, client: Client) -> None:
        texts = await lobby_texts(client)
        parts = [(texts.name, "bold $accent"), (texts.announcement, "bold reverse"), (texts.welcome, "")]
        lines = [Content.styled(plain(line), look) for text, look in parts for line in text.splitlines()]
        for words in self.query(Words):  # none, while the screen is closing
            words.update(Content("\n").join(lines))
        self.display = bool(lines)
