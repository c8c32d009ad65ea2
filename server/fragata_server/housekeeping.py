"""Periodic jobs: deadlines, the heartbeat, tournaments, idle sockets and rooms, old data and backups."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Awaitable, Callable

from fragata_server.competitions.live_games import LOOK_EVERY
from fragata_server.net.context import AppContext
from fragata_server.net.node_commands import WhoIsOnline, apply_bans, everywhere
from fragata_server.net.status import take_sample
from fragata_server.rooms.failures import RoomClosed, Uncertain
from fragata_server.rooms.ports import Clock
from fragata_server.store.log import HEARTBEAT
from fragata_server.store.upkeep import Upkeep
from fragata_shared.refusal import Refusal

logger = logging.getLogger(__name__)

TOURNAMENTS_EVERY = 0.5
SWEEP_EVERY = 5.0
TIDY_EVERY = 10.0
SAMPLE_EVERY = 15.0
BACKUP_CHECK_EVERY = 60.0


async def run_housekeeping(context: AppContext, upkeep: Upkeep, clock: Clock) -> None:
    async def sweep() -> None:
        await context.sockets.sweep()
        context.connections.drop_silent()
        context.registry.evict_idle()
        context.limits.forget_idle()

    async def back_up() -> None:
        if context.backups:
            await context.backups.take_if_due(time.time())

    async def sample() -> None:
        take_sample(context)

    async def every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        loop = asyncio.get_running_loop()  # its time, unlike the clock's, counts stalls
        while True:
            rested, due = asyncio.Event(), loop.time() + seconds
            clock.call_later(seconds, rested.set)
            try:
                with contextlib.suppress(Refusal, RoomClosed, Uncertain):  # the store has logged it
                    await job()
            except Exception:
                logger.exception("a round of housekeeping failed")
            if not rested.is_set():
                await rested.wait()
                context.metrics.loop_lag.observe(max(0.0, loop.time() - due))

    await asyncio.gather(
        every(HEARTBEAT, context.directory.keep_time),
        every(TOURNAMENTS_EVERY, context.tournaments.keep_time),
        every(LOOK_EVERY, context.live.refresh),
        every(SWEEP_EVERY, sweep),
        every(SAMPLE_EVERY, sample),
        every(TIDY_EVERY, lambda: tidy(context, upkeep)),
        every(TIDY_EVERY, context.space.measure),
        every(BACKUP_CHECK_EVERY, back_up),
    )


async def tidy(context: AppContext, upkeep: Upkeep) -> None:
    if not context.directory.ready:
        return
    await context.club.expiry.delete_expired(context.club.now())
    await apply_bans(context)  # in case this node was away when one was made
    await context.registry.abandon(await upkeep.neglected())
    # In small writes, so that moves get in between; and until none is left, or a busy server would outrun it.
    while (old := set(await upkeep.old_rooms())) and (
        old := old.difference(await context.directory.crowds(old))
    ):
        await upkeep.delete_rooms(old)
    await upkeep.delete_old_tournaments()
    # A member who only watches must not be deleted: the code that let them in may have changed since.
    if not context.membership.required and (unused := await upkeep.unused_guests()):
        online = await everywhere(context, WhoIsOnline(unused), set[str])
        await upkeep.delete_guests(set(unused).difference(*online))
