"""Wires a server together, starts it and drains it."""

import asyncio
import contextlib
import math
import secrets
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from fragata_game import discovery
from fragata_game.game import AnyGame
from fragata_game.plugin import Plugin
from fragata_server.backends import daily_backups, open_backend
from fragata_server.clock import Uptime
from fragata_server.club.history import History
from fragata_server.competitions.live_games import LiveGames
from fragata_server.competitions.matchmaking import Matchmaker
from fragata_server.competitions.rematches import RematchOpener
from fragata_server.competitions.tournaments.referee import Referee
from fragata_server.competitions.tournaments.service import Tournaments
from fragata_server.disk.space import Space
from fragata_server.housekeeping import run_housekeeping
from fragata_server.net import node_commands
from fragata_server.net.application import application
from fragata_server.net.connections import Connections
from fragata_server.net.context import AppContext
from fragata_server.net.gate import Gate
from fragata_server.net.lan.announcement import announcing
from fragata_server.net.limits import Limits
from fragata_server.net.listener import Listener
from fragata_server.net.membership import Membership
from fragata_server.net.metrics import Metrics
from fragata_server.net.pages import Pages
from fragata_server.net.portability import standard_event_loop
from fragata_server.net.sockets import Sockets
from fragata_server.net.turns import Turns
from fragata_server.plugins import load_games, own_settings
from fragata_server.puzzles import PuzzleBook
from fragata_server.rooms.passwords import Passwords
from fragata_server.rooms.ports import Clock, Close
from fragata_server.rooms.records import Records
from fragata_server.rooms.services import Services
from fragata_server.settings import Settings
from fragata_server.store.club import open_club
from fragata_server.store.database import Database
from fragata_server.store.players import Players
from fragata_server.store.sqlite.folder import Running
from fragata_server.store.tournaments import TournamentTables
from fragata_server.store.unique_names import fill_in_skeletons
from fragata_server.store.upkeep import Upkeep
from fragata_server.timings import Timings
from fragata_server.workers.pipe import Start
from fragata_server.workers.pool import WorkerPool
from fragata_server.workers.process import WorkerProcess


@dataclass
class Server:
    context: AppContext
    services: Services
    db: Database

    @property
    def url(self) -> str:
        return self.context.listener.local_url


def new_event_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        return standard_event_loop()
    return uvloop.new_event_loop()


@contextlib.asynccontextmanager
async def serving(
    settings: Settings,
    web_files: Mapping[str, bytes],
    *,
    private: bool = False,
    plugins: Mapping[str, Plugin] | None = None,
    make_clock: Callable[[float], Clock] = Uptime,
    timings: Timings | None = None,
) -> AsyncIterator[Server]:
    """Serve until the block ends, by default the installed games. A failed start raises a `Refusal`."""
    plugins = discovery.installed() if plugins is None else plugins
    timings = timings or Timings()
    games, game_infos = load_games(plugins, settings)
    workers, stream_workers = _workers(games, plugins, settings)
    async with contextlib.AsyncExitStack() as stack:
        metrics = Metrics()
        backend = await open_backend(settings, timings, metrics, stack)
        db, log = backend.db, backend.log
        players = Players(db, unique_names=settings.unique_names == "on")
        if settings.unique_names == "on":
            await fill_in_skeletons(db)
        server_id, clock = await log.server_id(), make_clock(backend.stopped_at)
        stack.callback(clock.close)
        services = Services(
            log=log,
            clock=clock,
            timings=timings,
            frame_budget=settings.frame_budget * 1024,
            rooms_memory=settings.rooms_memory * 2**20,
            chat=settings.chat == "on",
            workers=workers,
            stream_workers=stream_workers,
            passwords=Passwords(workers),
            address_key=backend.address_key,
        )
        services.listeners += [partial(RematchOpener, services), partial(Referee, clock)]
        stack.push_async_callback(services.close)
        key, sockets = secrets.token_urlsafe(24), Sockets(clock, timings)
        directory = backend.make_directory(games, services)
        registry = directory.registry

        def write_address(listener: Listener) -> None:
            if backend.folder:
                backend.folder.announce(Running(listener.local_url, key, listener.host, listener.port))

        club = open_club(db, settings.admin_token)
        gate = Gate(settings, await players.bans(), await club.sanctions.mutes())
        connections = Connections(settings, clock, gate)
        tournaments = Tournaments(TournamentTables(db, log), directory, services, alone=not settings.redis)
        limits = Limits(clock, settings, backend.shared_bucket)
        space = Space(db, settings.max_database, None if settings.database else settings.data_path)
        context = AppContext(
            server_id=server_id,
            settings=settings,
            services=services,
            game_infos=game_infos,
            directory=directory,
            records=Records(registry, services),
            puzzles=PuzzleBook(workers),
            matchmaker=Matchmaker(directory, services),
            tournaments=tournaments,
            live=LiveGames(directory, tournaments.repository, services),
            players=players,
            log=log,
            space=space,
            backups=daily_backups(settings, space),
            backup_by_hand=backend.folder.last_backup if backend.folder else lambda: None,
            sockets=sockets,
            connections=connections,
            limits=limits,
            turns=Turns(),
            gate=gate,
            membership=Membership(settings.members_code, server_id, limits),
            club=club,
            history=History(metrics.totals()),
            metrics=metrics,
            listener=Listener(settings.host, settings.port, settings.public_url, connections, write_address),
            pages=Pages(web_files),
            local_key=key,
        )
        log.charge = context.limits.spend_stored
        directory.run_node_command = partial(node_commands.run, context)
        metrics.gauges |= {
            ("sockets", "Open WebSockets"): lambda: len(sockets.open),
            ("http_connections", "Open plain HTTP connections"): lambda: connections.count,
            ("buffered_bytes", "Counted towards max_buffered"): lambda: connections.buffers.total,
            ("rooms", "Rooms in memory"): lambda: len(registry.loaded),
            ("tasks", "asyncio tasks"): lambda: len(asyncio.all_tasks()),
            ("solver_queue", "Jobs that are in the workers or wait for one"): lambda: workers.in_hand,
            ("store_failing", "1 while the database cannot be written"): lambda: log.failing,
            ("ready", "1 while it can take commands"): lambda: directory.ready and not log.failing,
            ("database_bytes", "What the database uses"): lambda: space.size,
            ("database_full", "1 while new rooms are refused for lack of space"): lambda: space.full,
        }
        if backups := context.backups:
            metrics.gauges["backup_timestamp_seconds", "The newest daily backup"] = lambda: (
                backups.latest or 0
            )
        stack.push_async_callback(context.listener.close)
        stack.push_async_callback(_drain, context)
        stack.push_async_callback(context.tournaments.director.close)
        await directory.start()
        await context.listener.start(application(context), private)
        stack.callback(asyncio.create_task(run_housekeeping(context, Upkeep(db, settings), clock)).cancel)
        if settings.uses_mdns:
            await stack.enter_async_context(announcing(context.listener, server_id))
        yield Server(context, services, db)


def _workers(
    games: list[AnyGame], plugins: Mapping[str, Plugin], settings: Settings
) -> tuple[WorkerPool, list[WorkerPool]]:
    """Those for jobs, and one for each core that streams may use. None starts before it is needed."""

    def process(served: list[AnyGame], megabytes: int) -> WorkerProcess:
        values = {game.name: own_settings(plugins[game.name], settings) for game in served}
        return WorkerProcess(Start(values, megabytes, settings.worker_seconds))

    jobs = [process(games, settings.worker_memory) for _ in range(settings.workers)]
    streamed = [game for game in games if game.streaming]
    cores = math.ceil(max((game.streaming.cpu for game in games if game.streaming), default=0))
    streams = [WorkerPool([process(streamed, settings.stream_memory)]) for _ in range(min(cores, 64))]
    return WorkerPool(jobs, settings.solver_queue), streams


async def _drain(context: AppContext) -> None:
    """Done before aiohttp's own shutdown, which open sockets would stall."""
    await context.listener.stop_accepting()
    await context.directory.drain()
    while context.sockets.open:  # each is aborted if it does not answer in time
        for socket in context.sockets.open:
            socket.close(Close.RESTART)
        await asyncio.sleep(0.01)
