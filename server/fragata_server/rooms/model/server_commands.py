"""The commands that no client sends. Each is decided when its turn comes, and may be needless by then."""

from typing import Any

from msgspec import Struct

from fragata_game.signals import Abandoned, Away, Moved, Resigned
from fragata_server.rooms.model import seat_rules
from fragata_server.rooms.model.access import Access
from fragata_server.rooms.model.decision import Attendance, Decision
from fragata_server.rooms.model.events import Agreed, Closed, Continued, Guarded
from fragata_server.rooms.model.match import Match

#: How early a deadline may be met, so that rounding never leaves a timer just short of it.
TOLERANCE = 0.001


class MeetDeadline(Struct, frozen=True):
    """Tell the game that its time is up, if it is."""


class ComputerMove(Struct, frozen=True):
    seat: str
    move: Any
    #: What the computer was looking at. If the room has changed since, it is asked again.
    seen: Match


class ApplyAbsences(Struct, frozen=True):
    """Tell the game who is away, and withdraw the offers and rematch requests that this has outdated."""


class LinkRematch(Struct, frozen=True):
    code: str


class Expire(Struct, frozen=True):
    """Ends a room that nobody wants. Unless `even_under_way`, only one in which someone waits alone."""

    even_under_way: bool


class Shut(Struct, frozen=True):
    """The host ends the game and keeps everyone out, for good."""


class Forfeit(Struct, frozen=True):
    """A seat loses for holding up a tournament, unless the game has moved on meanwhile."""

    seat: str
    seen: Match


class CallOff(Struct, frozen=True):
    reason: str


ServerCommand = MeetDeadline | ComputerMove | ApplyAbsences | LinkRematch | Expire | Shut | Forfeit | CallOff


def _waits_alone(match: Match) -> bool:
    return not match.started and len(match.seating.players()) <= 1


def decide(match: Match, command: ServerCommand, attendance: Attendance) -> Decision:
    over = match.summary.result is not None
    match command:
        case ComputerMove(seat, move, seen) if seen.state is match.state and seen.seating is match.seating:
            return Decision((), [Moved(seat, move)])
        case ApplyAbsences():
            return _apply_absences(match, attendance.absences())
        case LinkRematch(code) if not match.seating.next:
            return Decision([Continued(code)])
        case Expire(even_under_way) if not over and (even_under_way or _waits_alone(match)):
            return Decision([Closed("abandoned")])
        case Forfeit(seat, seen) if seen.state is match.state and not over:
            return Decision((), [Abandoned(seat) if match.summary.seats.kind == "duel" else Resigned(seat)])
        case CallOff(reason) if not over:
            return Decision([Closed(reason)])
        case Shut():
            shut = Guarded(Access(shut=True))
            return Decision([shut] if over else [shut, Closed("closed")])
    return Decision()


def _apply_absences(match: Match, absences: seat_rules.Absences) -> Decision:
    seating, away = match.seating, seat_rules.absent_for(seat_rules.AWAY_AFTER, absences)
    if match.summary.result:  # nobody should be drawn into a rematch that they have walked away from
        left = seating.agreed.intersection(seating.holders[seat].player for seat in away)
        return Decision(() if seating.next else [Agreed(player, False) for player in sorted(left)])
    lapsed = seat_rules.lapsed(seating, absences, match.summary.seats.shared)
    gone = seat_rules.absent_for(seat_rules.GONE_AFTER, absences)
    return Decision(lapsed, [Away(tuple(away), tuple(gone))] if away and match.started else ())
