"""Opens the next room once a finished game's players have agreed to a rematch."""

import hashlib

from fragata_server.rooms.create import create
from fragata_server.rooms.model.events import Opened
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.moderation import inside
from fragata_server.rooms.model.server_commands import LinkRematch
from fragata_server.rooms.ports import Commit, Listener, RoomPort
from fragata_server.rooms.services import Services


class RematchOpener(Listener):
    """The agreement is in the log, so a crash before the next room is linked is mended at the next load."""

    __slots__ = ("_agreed", "_port", "_services")

    def __init__(self, services: Services, port: RoomPort) -> None:
        self._services, self._port = services, port
        self._agreed: Match | None = None

    def committed(self, commit: Commit) -> None:
        seating, rematches = commit.match.seating, commit.match.game.rematches
        self._agreed = None
        if not (seating.agreed and rematches) or seating.next:
            return
        if not rematches.unanimous or seating.agreed.issuperset(seating.players()):
            self._agreed = commit.match
            self._port.start_task("rules", self._open)

    async def _open(self) -> None:
        if not ((match := self._agreed) and (rematches := match.game.rematches)):
            return
        seating, left_out = match.seating, () if rematches.unanimous else self._port.attendance.absences()
        seated = {seat: holder for seat, holder in seating.holders.items() if seat not in left_out}
        follows = hashlib.sha256(" ".join([self._port.code, seating.owner, *seating.players()]).encode())
        opened = Opened(
            match.game.name,
            seating.owner,
            seating.listed,
            wins=match.wins,
            chat=seating.chat,
            access=seating.access.letting_in(inside(seating, self._port.attendance)),
            follows=follows.digest(),
            scores=match.scores,
        )
        code = await create(self._services, match.game, rematches.setup(match.state), opened, seated)
        await self._port.submit(LinkRematch(code))
