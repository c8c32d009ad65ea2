"""Ends a tournament's game for whoever holds it up, whatever clock the game has of its own."""

from contextlib import suppress

from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.seat_rules import GONE_AFTER
from fragata_server.rooms.model.server_commands import CallOff, ComputerMove, Forfeit
from fragata_server.rooms.ports import Clock, Commit, Listener, RoomPort, Timer
from fragata_shared.messages import Move
from fragata_shared.refusal import Refusal

#: For a player who has not come to the room.
NO_SHOW = 30.0
#: For a first move. Clients open the room by themselves, so a connection does not show that anyone is there.
FIRST_MOVE = 75.0
#: A game's own time for that move, which the player sees counting down, is respected up to this.
OWN_FIRST_MOVE = 95.0
#: For any later move, in a game that has no deadline.
ANY_MOVE = 120.0
LONGEST_GAME = 3600.0
LOOK_EVERY = 2.0


class Referee(Listener):
    __slots__ = ("_awaited_since", "_began", "_clock", "_match", "_port", "_timer")
    _match: Match

    def __init__(self, clock: Clock, port: RoomPort) -> None:
        self._clock, self._port, self._began = clock, port, port.now()
        self._awaited_since: dict[str, float] = {}
        self._timer: Timer | None = None

    @property
    def hears_moves(self) -> bool:
        return self._timer is not None

    @property
    def keeps_room(self) -> bool:
        """Or absences would be counted anew each time that an empty room was loaded."""
        return self._timer is not None

    def committed(self, commit: Commit) -> None:
        self._match = match = commit.match
        if not match.seating.tournament or match.summary.result:
            return self.closed()
        since, command, now = self._awaited_since, commit.command, self._port.now()
        if isinstance(command, ComputerMove):
            since.pop(command.seat, None)
        elif isinstance(command, Move) and commit.player:
            since.pop(match.seating.seat_of(commit.player.id) or "", None)
        self._awaited_since = {seat: since.get(seat, now) for seat in match.summary.awaited}
        self._timer = self._timer or self._clock.call_later(LOOK_EVERY, self._look)
        return None

    def closed(self, *_: object) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _look(self) -> None:
        self._timer = self._clock.call_later(LOOK_EVERY, self._look)
        if self._verdict():
            self._port.start_task("rules", self._enforce)

    async def _enforce(self) -> None:
        with suppress(Refusal):  # if the game will not let the seat resign, `LONGEST_GAME` ends it
            while verdict := self._verdict():
                before = self._match
                await self._port.submit(verdict)
                if self._match is before:
                    return

    def _verdict(self) -> Forfeit | CallOff | None:
        match, now = self._match, self._port.now()
        if match.summary.result:
            return None
        if now - self._began >= LONGEST_GAME:
            return CallOff("too_long")
        holders, absences = match.seating.holders, self._port.attendance.absences()

        def has_acted(seat: str) -> bool:
            return (player := holders[seat].player) is None or self._port.has_acted(player)

        gone = {
            seat
            for seat, absence in absences.items()
            if absence >= NO_SHOW and (absence >= GONE_AFTER or not has_acted(seat))
        }
        if gone == holders.keys():
            return CallOff("abandoned")
        # Whoever has come must not have to move first, against an empty seat, or else lose.
        if match.summary.seats.kind == "duel" and (missing := [seat for seat in gone if not has_acted(seat)]):
            return Forfeit(missing[0], match)
        for seat, since in self._awaited_since.items():
            deadline = match.summary.deadline
            slow = now - since >= ANY_MOVE and deadline is None
            own_time = deadline is not None and deadline - since <= OWN_FIRST_MOVE
            if seat in gone or slow or (now - since >= FIRST_MOVE and not (has_acted(seat) or own_time)):
                return Forfeit(seat, match)
        return None
