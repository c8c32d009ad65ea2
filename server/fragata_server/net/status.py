"""How this node is doing, for the host's page."""

import contextlib
import shutil
from collections.abc import Iterator

from fragata_server.net.context import AppContext
from fragata_shared.admin import Alert, Now

#: A disk is filling when it has less free than either.
LOW_BYTES, LOW_SHARE = 2**30, 0.03
NEARLY_FULL = 0.8
#: Milliseconds, in each of the last few minutes.
SLOW, SLOW_FOR = 250, 3


def take_sample(context: AppContext) -> None:
    metrics = context.metrics
    context.history.add(context.club.now(), metrics.totals(), _people(context), metrics.megabytes())


def status(context: AppContext) -> Now:
    take_sample(context)
    rooms = sum(bool(room.presence.attendees()) for room in context.registry.loaded.values())
    return Now(_people(context), rooms, context.history.minutes(), list(_warnings(context)))


def _people(context: AppContext) -> int:
    return len({socket.player or socket for socket in context.sockets.open})


def _warnings(context: AppContext) -> Iterator[Alert]:
    settings = context.settings
    if context.log.failing:
        yield Alert("store_failing")
    if not settings.database:  # PostgreSQL's disk is not this one
        with contextlib.suppress(OSError):
            disk = shutil.disk_usage(settings.data_path)
            if disk.free < max(LOW_BYTES, LOW_SHARE * disk.total):
                yield Alert("disk", {"free": disk.free // 2**20})
    if (sockets := len(context.sockets.open)) >= NEARLY_FULL * settings.max_sockets:
        yield Alert("sockets", {"count": sockets, "limit": settings.max_sockets})
    for cause, count in context.history.refusals().items():
        if cause in settings.__struct_fields__:
            yield Alert("limit", {"setting": cause, "count": count})
    delays = [minute.delay for minute in context.history.minutes()[-SLOW_FOR:]]
    if len(delays) == SLOW_FOR and min(delays) > SLOW:
        yield Alert("slow", {"delay": round(min(delays))})
