"""The server behind the terminal client: the one already on the user's data folder, or one started here."""

import asyncio
import contextlib
import logging
import threading
from concurrent.futures import Future
from urllib.parse import urlsplit

from msgspec.structs import replace

from fragata_client import http
from fragata_client.address import server_url
from fragata_client.browser import web_files
from fragata_client.discovery import Finder, own_addresses
from fragata_server.app import Server, new_event_loop, serving
from fragata_server.net.listener import LOOPBACK
from fragata_server.settings import Settings
from fragata_server.store.sqlite.folder import DataFolder
from fragata_shared.api import ServerInfo
from fragata_shared.codec import JSON
from fragata_shared.hosts import is_this_machine
from fragata_shared.refusal import Refusal

#: Another process may hold the lock for a moment before its note is there.
TRIES = 10


class _ServerThread(threading.Thread):
    """On a loop of its own, so that drawing the screen never delays a friend's move."""

    def __init__(self, settings: Settings, private: bool) -> None:
        super().__init__(name="server", daemon=True)
        self.started: Future[Server] = Future()
        self.started.set_running_or_notify_cancel()
        self.loop = new_event_loop()
        self._settings, self._private = settings, private
        self._stopping = asyncio.Event()

    def run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            try:
                runner.run(self._serve())
            except Exception as error:
                if self.started.done():
                    raise
                self.started.set_exception(error)

    def stop(self) -> None:
        with contextlib.suppress(RuntimeError):  # it has failed to start, and its loop is closed
            self.loop.call_soon_threadsafe(self._stopping.set)
        self.join()

    async def _serve(self) -> None:
        async with serving(self._settings, web_files(), private=self._private) as server:
            self.started.set_result(server)
            await self._stopping.wait()


class Embedded:
    """A `fragata_client.local.LocalServer`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = replace(settings, database=None, redis=None)  # a player's terminal is no node
        self._folder = DataFolder(settings.data_path)
        self._thread: _ServerThread | None = None
        self._starting = asyncio.Lock()
        self._attached = False
        # With no handler, Python would write warnings over the screen.
        logging.getLogger().addHandler(logging.NullHandler())

    @property
    def embedded(self) -> bool:
        started = self._thread and self._thread.started
        return bool(started and started.done() and not started.exception())

    async def start(self) -> str:
        async with self._starting:
            for _ in range(TRIES):
                try:
                    return await self._find_or_start()
                except Refusal as refusal:
                    if refusal.cause == "port_in_use":
                        self._settings = replace(self._settings, port=0)
                    elif refusal.cause != "data_locked":
                        raise
            return await self._find_or_start()

    async def serves(self, url: str) -> bool:
        parts, running = urlsplit(server_url(url)), self._folder.running()
        host = parts.hostname or ""
        if (
            not running
            or parts.port != running.port
            or not (is_this_machine(host) or host in own_addresses())
        ):
            return False
        # The note may be an old one, and that port now another data folder's.
        return urlsplit(await self.start()).port == parts.port

    async def share(self) -> str:
        url, running = await self.start(), self._folder.running()
        answer = await http.request(url, "POST", "/api/server/share", None, running.key if running else None)
        return JSON.decode(answer, ServerInfo).url

    async def rooms_in_use(self) -> dict[str, int]:
        if not (self._thread and self.embedded):
            return {}
        rooms = self._thread.started.result().context.registry.loaded

        async def count() -> dict[str, int]:
            live = (room for room in rooms.values() if room.presence.attendees() and room.status != "over")
            return {room.code: len(room.presence.attendees()) for room in live}

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(count(), self._thread.loop))

    async def tournaments_in_use(self) -> dict[str, int]:
        if not (self._thread and self.embedded):
            return {}
        broadcast = self._thread.started.result().context.tournaments.broadcast

        async def count() -> dict[str, int]:
            return broadcast.of_unfinished()

        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(count(), self._thread.loop))

    def finder(self) -> Finder:
        def own() -> str | None:
            running = self._folder.running()
            return running.url if running else None

        return Finder(lan=self._settings.uses_mdns, own=own)

    def stop(self) -> None:
        if self._thread:
            self._thread.stop()

    async def _find_or_start(self) -> str:
        if not self._thread or (self._thread.started.done() and not self.embedded):
            settings, private = self._settings, True
            if self._attached and (before := self._folder.running()):
                # A takeover listens just where the server before it did: friends come back, and nobody new.
                private = before.host == LOOPBACK
                settings = replace(settings, host=settings.host if private else before.host, port=before.port)
            self._thread = _ServerThread(settings, private)
            self._thread.start()
        try:
            server = await asyncio.wrap_future(self._thread.started)
        except Refusal as refusal:
            running = self._folder.running()
            if refusal.cause != "data_locked" or running is None:
                raise
            self._attached = True
            return running.url
        return server.url
