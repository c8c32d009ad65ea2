"""Wires a server together, starts it and drains it."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from dataclasses import dataclass

from fragata_server.catalogue import built_in_games
from fragata_server.clock import Uptime
from fragata_server.games.game import AnyGame
from fragata_server.net.announcement import announcing
from fragata_server.net.limits import Limits
from fragata_server.net.listener import Listener
from fragata_server.net.pages import Pages
from fragata_server.net.routes import application
from fragata_server.net.site import Site
from fragata_server.net.socket import Sockets
from fragata_server.rooms.matchmaking import Matchmaker
from fragata_server.rooms.ports import Clock, Close, Uncertain
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Services
from fragata_server.settings import Settings
from fragata_server.store.folder import DataFolder, Running
from fragata_server.store.log import HEARTBEAT, RoomLog
from fragata_server.store.players import Players
from fragata_server.store.sqlite import Database
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

SWEEP_EVERY = 5.0
UNPLAYED_FOR = 24 * 3600


@dataclass
class Server:
    site: Site
    services: Services
    db: Database

    @property
    def url(self) -> str:
        return self.site.listener.local_url


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


@contextlib.asynccontextmanager
async def serving(
    settings: Settings,
    web_files: Mapping[str, bytes],
    *,
    private: bool = False,
    more_games: Iterable[AnyGame] = (),
    make_clock: Callable[[float], Clock] = Uptime,
) -> AsyncIterator[Server]:
    """Serve until the block ends. Whatever stops a start is raised as a `Refusal`."""
    async with contextlib.AsyncExitStack() as stack:
        folder = DataFolder(settings.data_path)
        folder.lock()
        stack.callback(folder.unlock)
        db = Database(folder.database)
        stack.push_async_callback(db.close)
        log = RoomLog(db)
        server_id, stopped_at = await log.identity()
        clock = make_clock(stopped_at)
        services = Services(log, clock, settings.frame_budget * 1024, chat=settings.chat == "on")
        stack.callback(services.close)
        key = secrets.token_urlsafe(24)
        registry = Registry([*built_in_games(settings), *more_games], services)
        site = Site(
            server_id=server_id,
            registry=registry,
            matchmaker=Matchmaker(registry, services),
            chat=services.chat,
            players=Players(db),
            log=log,
            sockets=Sockets(clock),
            limits=Limits(clock, on=settings.rate_limits == "on"),
            listener=Listener(
                settings.host,
                settings.port,
                settings.public_url,
                lambda at: folder.announce(Running(at.local_url, key, at.host, at.port)),
            ),
            pages=Pages(web_files),
            local_key=key,
        )
        stack.push_async_callback(site.listener.close)
        await site.listener.start(application(site), private)
        stack.push_async_callback(_drain, site)
        stack.callback(asyncio.create_task(_keep_house(site, clock)).cancel)
        if settings.uses_mdns:
            await stack.enter_async_context(announcing(site.listener, server_id))
        yield Server(site, services, db)


async def _keep_house(site: Site, clock: Clock) -> None:
    swept_at = clock.now()
    while True:
        began = clock.now()
        # The store has logged any failure, and the next round tries again.
        with contextlib.suppress(Refusal, Uncertain):
            await site.registry.wake_due()
            await site.log.beat(clock.now())
        if clock.now() - swept_at >= SWEEP_EVERY:
            swept_at = clock.now()
            site.sockets.sweep()
            site.registry.evict_idle()
            site.limits.forget_idle()
            with contextlib.suppress(Refusal):
                await site.registry.expire(UNPLAYED_FOR)
        rested = asyncio.Event()
        clock.call_later(max(0.0, began + HEARTBEAT - clock.now()), rested.set)
        await rested.wait()


async def _drain(site: Site) -> None:
    """Done before aiohttp's own shutdown, which open sockets would stall."""
    await site.listener.stop_accepting()
    await site.registry.drain()
    sockets = list(site.sockets.open)
    for socket in sockets:
        socket.close(Close.RESTART)
    await asyncio.gather(*(socket.closed() for socket in sockets))
