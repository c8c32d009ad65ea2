"""Follows one tournament whatever is on the screen, and opens each of the user's games as it begins."""

import asyncio
import contextlib
from collections.abc import Callable
from time import monotonic
from typing import Any, cast

from textual.app import App

from fragata_client import Client, Following, Refusal, Tournament
from fragata_client.terminal import preferences
from fragata_client.terminal.preferences import Attended, Identity
from fragata_client.terminal.session import Stay
from fragata_client.terminal.shell import Shell
from fragata_client.terminal.tournament.wording import title, whats_next
from fragata_shared.messages import Notice
from fragata_shared.text import plain

#: The longest that the end of one game keeps the user from the next, whose clock is running.
LONGEST_ENDING = 10.0
#: Between games: time to read the result, and to pause before being paired again.
REST = 10


class Follower:
    def __init__(
        self, app: App[Any], server: str | None, name: str | None, client: Client, live: Following
    ) -> None:
        """`server` is None for this machine's, and `name` for someone who only watches."""
        self._app, self._shell = app, cast(Shell, app)
        self.server, self.name, self.client, self.live = server, name, client, live
        self.code = live.state.code
        #: The screens that show it, each by what redraws it.
        self.screens: list[Callable[[], None]] = []
        #: The last game that the user was taken to. Someone who leaves it is not dragged back.
        self.taken_to: str | None = None
        self._ending: asyncio.Event | None = None
        #: Why the link is closed for good.
        self.refusal: Refusal | None = None
        self.stopped = False
        self._heard_at, self._involved = monotonic(), False
        self._worker = app.run_worker(self._follow())

    @property
    def state(self) -> Tournament:
        return self.live.state

    @property
    def remaining(self) -> float | None:
        left = self.state.remaining if self.state.status == "playing" else None
        return left and max(0.0, left - (monotonic() - self._heard_at))

    def shows(self, code: str) -> asyncio.Event:
        """The user's own game is on the screen. Set the event once its result has been seen."""
        self.taken_to, self._ending = code, asyncio.Event()
        return self._ending

    def stop_unless_playing(self) -> None:
        """The user has left its screens. An entrant must still be fetched for the next game."""
        if "withdraw" not in self.state.can or self.refusal:
            self.stopped = True
            # Others still count on its host.
            self._remember(
                self._involved
                and self.state.owner
                and any(not each.computer for each in self.state.standings)
            )
            self._worker.cancel()

    async def open(self, code: str) -> None:
        """One of its games, to play or to watch."""
        room = await self.client.join(code).__aenter__()
        room.waits_out_limits = False
        seated = room.state.you is not None
        await self._shell.show_room(Stay(self.server, self.name, self.client, room, returning=seated))

    async def link(self) -> str:
        """For a friend. This opens the local server to the LAN."""
        return plain(f"{await self._shell.session.friends_url(self.server, self.client)}/t/{self.code}")

    async def _follow(self) -> None:
        helpers = [asyncio.create_task(self._fetch_for_games()), asyncio.create_task(self._take_over())]
        try:
            async for update in self.live.updates():
                if isinstance(update, Notice):
                    self._tell(self._shell.t("notice.title"), plain(update.text))
                elif isinstance(update, Tournament):
                    self._heard_at = monotonic()
                    self._take(update)
                self._redraw()
        except Refusal as refusal:
            self.refusal, self.stopped = refusal, True
            self._remember(False)
            self._redraw()
        finally:
            for helper in helpers:
                helper.cancel()
            await asyncio.gather(*helpers, self.live.__aexit__(), return_exceptions=True)

    def _take(self, state: Tournament) -> None:
        involved = state.status != "over" and (state.owner or state.you is not None)
        if involved != self._involved:
            self._involved = involved
            self._remember(involved)
        if not self.screens and "withdraw" not in state.can:
            t = self._shell.t
            if news := whats_next(t, state, None):
                self._tell(title(t, state), news)
            self.stop_unless_playing()

    def _remember(self, wanted: bool) -> None:
        """So that a terminal that has quit opens it again."""
        if self.name:
            this = Attended(self.server, self.name, self.code)
            with contextlib.suppress(Refusal):
                if wanted:
                    preferences.remember(Identity(self.server, self.name))
                if wanted or preferences.load().tournament == this:
                    preferences.save(tournament=this if wanted else None)

    def _redraw(self) -> None:
        for draw in list(self.screens):
            draw()

    def _tell(self, heading: str, text: str) -> None:
        self._app.notify(text, title=heading, timeout=self._shell.timings.notice, markup=False)

    async def _fetch_for_games(self) -> None:
        while True:
            await self.live.until(lambda state: state.your_game not in (None, self.taken_to))
            with contextlib.suppress(TimeoutError):
                if self._ending:
                    await asyncio.wait_for(self._ending.wait(), LONGEST_ENDING)
            if (code := self.state.your_game) and code != self.taken_to:
                try:
                    await self.open(code)
                except Refusal:  # the tournament's screen says that the game is on, and Enter says why not
                    await asyncio.sleep(self._shell.timings.retry)
                else:
                    self.taken_to = code
                    self._app.bell()

    async def _take_over(self) -> None:
        """The process that ran this machine's server may have quit; then this one runs it."""
        while self.server is None:
            await asyncio.sleep(self._shell.timings.retry)
            if not self.live.connected:
                with contextlib.suppress(Refusal):
                    await self._shell.session.local.start()


class Followers:
    """One for each tournament and player."""

    def __init__(self, app: App[Any]) -> None:
        self._app, self._session = app, cast(Shell, app).session
        self._all: list[Follower] = []
        self._opening = asyncio.Lock()

    async def follow(self, server: str | None, code: str, name: str | None) -> Follower:
        if server and await self._session.local.serves(server):
            server = None
        client = await self._session.client(server, name)
        server = server and client.url
        async with self._opening:
            self._all = [each for each in self._all if not each.stopped]
            for each in self._all:
                if (each.server, each.code, each.name) == (server, code, name):
                    return each
            live = await client.follow(code).__aenter__()
            self._all.append(Follower(self._app, server, name, client, live))
            return self._all[-1]

    async def dependants(self) -> int:
        """How many others follow an unfinished tournament that would stop if this process ended."""
        sockets = await self._session.local.tournaments_in_use()
        for each in self._all:
            if each.live.connected and each.code in sockets:
                sockets[each.code] -= 1
        return sum(max(0, count) for count in sockets.values())
