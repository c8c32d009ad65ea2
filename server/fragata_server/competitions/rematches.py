"""Opens the next room once a finished game's players have agreed to a rematch."""

import hashlib
from typing import NamedTuple

from fragata_server.rooms.create import create
from fragata_server.rooms.model.decision import Attendance
from fragata_server.rooms.model.events import Holder, Opened
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.moderation import inside
from fragata_server.rooms.model.seat_rules import AWAY_AFTER, absent_for
from fragata_server.rooms.model.server_commands import LinkRematch
from fragata_server.rooms.ports import Commit, Listener, RoomPort
from fragata_server.rooms.services import Services


class Group(NamedTuple):
    """Who goes on to the rematch."""

    seated: dict[str, Holder]
    #: How many others are here, and may want a seat.
    newcomers: int = 0


def agreed_group(match: Match, attendance: Attendance) -> Group | None:
    """None unless a rematch is agreed and still to be opened."""
    seating, rematches = match.seating, match.game.rematches
    if not (seating.agreed and rematches) or seating.next:
        return None
    at_table = match.summary.seats.kind == "table"
    if rematches.unanimous and not at_table:
        return Group(seating.holders) if seating.agreed.issuperset(seating.players()) else None
    absent = absent_for(AWAY_AFTER if at_table else 0, attendance.absences())
    seated = {
        seat: holder
        for seat, holder in seating.holders.items()
        if seat not in absent and holder.player not in seating.access.barred
    }
    # A quick match has no owner, and stays between those who were paired.
    watchers = {each.who for each in attendance.attendees() if not seating.seat_of(each.player)}
    group = Group(seated, len(watchers) if at_table and seating.owner else 0)
    if not rematches.unanimous or (seating.owner in seating.agreed and not seating.seat_of(seating.owner)):
        return group
    players = {holder.player for holder in seated.values() if holder.player}
    return group if players and players <= seating.agreed and len(seated) + group.newcomers > 1 else None


class RematchOpener(Listener):
    """The agreement is in the log, so a crash before the next room is linked is mended at the next load."""

    __slots__ = ("_match", "_port", "_services")
    hears_moves = False

    def __init__(self, services: Services, port: RoomPort) -> None:
        self._services, self._port = services, port
        self._match: Match | None = None

    def committed(self, commit: Commit) -> None:
        self._match = commit.match if commit.match.seating.agreed else None
        self.attendance_changed()

    def attendance_changed(self) -> None:
        if self._match and agreed_group(self._match, self._port.attendance):
            self._port.start_task("rules", self._open)

    def closed(self, *_: object) -> None:
        self._match = None

    async def _open(self) -> None:
        match, attendance = self._match, self._port.attendance
        if not (match and (rematches := match.game.rematches) and (group := agreed_group(match, attendance))):
            return
        seating = match.seating
        setup = rematches.variants.get(seating.variant or "", rematches.setup)(match.state)
        if group.newcomers and rematches.with_seats:
            setup = rematches.with_seats(setup, len(group.seated) + group.newcomers)
        follows = hashlib.sha256(" ".join([self._port.code, seating.owner, *seating.players()]).encode())
        opened = Opened(
            match.game.name,
            seating.owner,
            seating.listed,
            wins=match.wins,
            chat=seating.chat,
            access=seating.access.letting_in(inside(seating, attendance)),
            follows=follows.digest(),
            scores=match.scores,
            # A table's owner who has no seat by now is hosting, or has gone home.
            kept=seating.kept and match.summary.seats.kind != "table",
        )
        code = await create(self._services, match.game, setup, opened, group.seated)
        await self._port.submit(LinkRematch(code))
