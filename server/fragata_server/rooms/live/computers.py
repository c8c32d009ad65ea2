"""Plays a room's computers. Each sees only its own seat's view, and sends ordinary moves."""

from fragata_game.options import Computers
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.server_commands import ComputerMove
from fragata_server.rooms.ports import Commit, Listener, RoomPort
from fragata_server.rooms.services import Services


class ComputerPlayers(Listener):
    __slots__ = ("_computers", "_match", "_port", "_services")

    def __init__(self, port: RoomPort, match: Match, computers: Computers, services: Services) -> None:
        self._port, self._match, self._computers, self._services = port, match, computers, services

    def committed(self, commit: Commit) -> None:
        self._match = commit.match
        if self._awaited():
            self._port.start_task("computer", self._play)

    def _awaited(self) -> tuple[str, str] | None:
        """The seat and the name of a computer that has to move."""
        for seat in self._match.summary.awaited:
            holder = self._match.seating.holders.get(seat)
            if holder and holder.computer:
                return seat, holder.computer
        return None

    async def _play(self) -> None:
        if awaited := self._awaited():
            match, (seat, name) = self._match, awaited
            asked = (name, match.game.view(match.state, seat), seat, self._services.chance)
            move = await self._services.thinking_pool.run(self._computers.move, *asked)
            await self._port.submit(ComputerMove(seat, move, match))
