"""Plays a room's computers. Each sees only its own seat's view, and sends ordinary moves."""

from random import Random
from typing import Any

from fragata_game.game import AnyGame
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.server_commands import ComputerMove
from fragata_server.rooms.ports import Commit, Listener, RoomPort
from fragata_server.rooms.services import Services


def _think(game: AnyGame, name: str, view: Any, seat: str, chance: Random) -> Any:
    assert game.computers
    return game.computers.move(name, view, seat, chance)


class ComputerPlayers(Listener):
    __slots__ = ("_match", "_port", "_services")

    def __init__(self, port: RoomPort, match: Match, services: Services) -> None:
        self._port, self._match, self._services = port, match, services

    @property
    def hears_moves(self) -> bool:
        return any(holder.computer for holder in self._match.seating.holders.values())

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
            move = await self._services.workers.run(
                _think,
                match.game,
                name,
                match.game.view(match.state, seat),
                seat,
                self._services.chance,
                quick=True,
            )
            await self._port.submit(ComputerMove(seat, move, match))
