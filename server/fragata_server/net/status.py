"""How this node is doing, for the host's page."""

from collections.abc import Iterator

from fragata_server.disk.space import MIB
from fragata_server.net.context import AppContext
from fragata_server.net.gate import span
from fragata_shared.admin import Alert, Now

#: A disk is filling when it has less free than both.
LOW_BYTES, LOW_SHARE = 5 * 2**30, 0.15
OLD_BACKUP = 26 * 3600
NEARLY_FULL = 0.8
#: Milliseconds, in each of the last few minutes.
SLOW, SLOW_FOR = 250, 3


def take_sample(context: AppContext) -> None:
    metrics = context.metrics
    context.history.add(context.club.now(), metrics.totals(), _people(context), metrics.megabytes())


def status(context: AppContext) -> Now:
    take_sample(context)
    rooms = sum(bool(room.presence.attendees()) for room in context.registry.loaded.values())
    space, backups = context.space, context.backups
    return Now(
        players=_people(context),
        rooms=rooms,
        history=context.history.minutes(),
        warnings=[*_of_the_disk(context), *_of_the_load(context)],
        database=space.size,
        cap=space.cap,
        daily_backups=bool(backups),
        backup=_last_backup(context),
    )


def _last_backup(context: AppContext) -> int | None:
    daily = context.backups.latest if context.backups else None
    return int(max(daily or 0, context.backup_by_hand() or 0)) or None


def _people(context: AppContext) -> int:
    return len({socket.player or socket for socket in context.sockets.open})


def _of_the_disk(context: AppContext) -> Iterator[Alert]:
    space, backups = context.space, context.backups
    if context.log.failing:
        yield Alert("store_failing")
    if space.full:
        yield Alert("full")
    if (disk := space.disk()) and disk.free < min(LOW_BYTES, LOW_SHARE * disk.total):
        yield Alert("disk", {"free": disk.free // MIB})
    if space.cap and space.size >= NEARLY_FULL * space.cap:
        yield Alert("cap", {"percent": 100 * space.size // space.cap})
    if backups and backups.failure:
        yield Alert("backup_failed", {"reason": backups.failure})
    if (latest := _last_backup(context)) and (age := context.club.now() - latest) > OLD_BACKUP:
        yield Alert("old_backup", {"age": span(age)})


def _of_the_load(context: AppContext) -> Iterator[Alert]:
    settings = context.settings
    if (sockets := len(context.sockets.open)) >= NEARLY_FULL * settings.max_sockets:
        yield Alert("sockets", {"count": sockets, "limit": settings.max_sockets})
    for cause, count in context.history.refusals().items():
        if cause in settings.__struct_fields__ and cause != "data":  # a full disk has its own warning
            yield Alert("limit", {"setting": cause, "count": count})
    delays = [minute.delay for minute in context.history.minutes()[-SLOW_FOR:]]
    if len(delays) == SLOW_FOR and min(delays) > SLOW:
        yield Alert("slow", {"delay": round(min(delays))})
