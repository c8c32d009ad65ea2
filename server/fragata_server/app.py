"""Wires a server together, starts it and drains it."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from dataclasses import dataclass

from fragata_server.catalogue import built_in_games
from fragata_server.clock import Uptime
from fragata_server.games.game import AnyGame
from fragata_server.housekeeping import keep_house
from fragata_server.net.announcement import announcing
from fragata_server.net.gate import Gate
from fragata_server.net.limits import Limits
from fragata_server.net.listener import Listener
from fragata_server.net.metrics import Metrics
from fragata_server.net.pages import Pages
from fragata_server.net.routes import application
from fragata_server.net.site import Site
from fragata_server.net.socket import Sockets
from fragata_server.rooms.allowance import Allowance
from fragata_server.rooms.matchmaking import Matchmaker
from fragata_server.rooms.ports import Clock, Close, Uncertain
from fragata_server.rooms.registry import Registry
from fragata_server.rooms.services import Pool, Services
from fragata_server.settings import Settings
from fragata_server.store.folder import DataFolder, Running
from fragata_server.store.log import RoomLog
from fragata_server.store.players import Players
from fragata_server.store.sqlite import Database
from fragata_server.store.upkeep import Upkeep
from fragata_shared.refusal import Refusal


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
        metrics = Metrics()
        db = Database(folder.database, metrics.commit.observe)
        stack.push_async_callback(db.close)
        log, players = RoomLog(db), Players(db)
        server_id, stopped_at = await log.identity()
        clock = make_clock(stopped_at)
        services = Services(
            log=log,
            clock=clock,
            frame_budget=settings.frame_budget * 1024,
            chat=settings.chat == "on",
            allowance=Allowance(settings.life_cells * 10**6, settings.life_room_cpu, settings.life_cpu),
            thinking_pool=Pool("solver", 1, settings.solver_queue),
        )
        stack.callback(services.close)
        key, sockets = secrets.token_urlsafe(24), Sockets(clock)
        registry = Registry([*built_in_games(settings), *more_games], services)

        def leave_note(listener: Listener) -> None:
            folder.announce(Running(listener.local_url, key, listener.host, listener.port))

        site = Site(
            server_id=server_id,
            settings=settings,
            registry=registry,
            matchmaker=Matchmaker(registry, services),
            players=players,
            log=log,
            sockets=sockets,
            limits=Limits(clock, settings),
            gate=Gate(settings, (ban.who for ban in await players.bans())),
            metrics=metrics,
            listener=Listener(settings.host, settings.port, settings.public_url, leave_note),
            pages=Pages(web_files),
            local_key=key,
        )
        metrics.gauges = {
            ("sockets", "Open WebSockets"): lambda: len(sockets.open),
            ("rooms", "Rooms in memory"): lambda: len(registry.loaded),
            ("tasks", "asyncio tasks"): lambda: len(asyncio.all_tasks()),
            ("solver_queue", "Computers' moves, hints and reviews in hand"): lambda: (
                services.thinking_pool.waiting
            ),
            ("store_failing", "1 while the database cannot be written"): lambda: log.failing,
        }
        stack.push_async_callback(site.listener.close)
        await site.listener.start(application(site), private)
        stack.push_async_callback(_drain, site)
        stack.callback(asyncio.create_task(keep_house(site, Upkeep(db, settings), clock)).cancel)
        if settings.uses_mdns:
            await stack.enter_async_context(announcing(site.listener, server_id))
        yield Server(site, services, db)


async def _drain(site: Site) -> None:
    """Done before aiohttp's own shutdown, which open sockets would stall."""
    await site.listener.stop_accepting()
    await site.registry.drain()
    while site.sockets.open:  # each is aborted if it does not answer in time
        for socket in site.sockets.open:
            socket.close(Close.RESTART)
        await asyncio.sleep(0.01)
    with contextlib.suppress(Refusal, Uncertain):  # at worst the clocks resume a second earlier
        await site.log.beat(site.sockets.clock.now())
