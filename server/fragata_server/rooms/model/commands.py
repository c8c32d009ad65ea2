"""What a command does to a room, and what it tells the game. Nothing here changes anything."""

from msgspec import UNSET

from fragata_game import dispatch
from fragata_game.signals import Abandoned, Moved, Resigned, Skipped, Started, Stopped
from fragata_server.rooms.failures import no_token, not_owner
from fragata_server.rooms.model import moderation, permissions, seat_rules
from fragata_server.rooms.model.decision import Attendance, Decision
from fragata_server.rooms.model.events import Agreed, Closed, Configured, Holder, SeatFreed, SeatTaken
from fragata_server.rooms.model.match import Match
from fragata_shared.messages import (
    Claim,
    CloseSeat,
    Command,
    Configure,
    End,
    Guard,
    Move,
    OpenSeat,
    Readmit,
    Rematch,
    Remove,
    Resign,
    Sit,
    Skip,
    Stand,
    Start,
)
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt


def decide(
    match: Match,
    player: str | None,
    command: Command,
    attendance: Attendance,
    bot: bool,
    hashed_password: bytes | None,
    address_key: bytes,
) -> Decision:
    """For a client's command. Raises a `Refusal` if the room does not allow it."""
    if isinstance(command, Move):
        seat = _own_seat(match, player, permissions.acting_seat(match, player, moving=True))
        return Decision((), [Moved(_in_play(match, seat), command.move)])
    seating, summary = match.seating, match.summary
    match command:
        case Resign() if permissions.may_call_off(match, player):
            return Decision([Closed("abandoned")])
        case Resign():
            seat = _own_seat(match, player, permissions.acting_seat(match, player, moving=False))
            return Decision((), [Resigned(_in_play(match, seat))])
        case Stand():
            seat = _own_seat(match, player, seating.seat_of(player))
            return Decision([SeatFreed(seat)], [dispatch.standing_up(summary.seats, match.started, seat)])
        case Claim():
            return _claim(match, _own_seat(match, player, seating.seat_of(player)), attendance)
        case Guard() | Remove() | Readmit() | Skip() | End() if player != seating.owner:
            raise not_owner()
        case Guard():
            return moderation.guard(match, command, attendance, hashed_password)
        case Remove():
            return moderation.remove(match, command.who, attendance, address_key)
        case Readmit():
            return moderation.readmit(match, command.who)
        case Skip():
            _check_not_over(match)
            if not (permissions.may_end(match) and summary.skippable):
                raise Refusal("illegal_move", "nothing_to_skip", "There is nothing to skip now.")
            return Decision((), [Skipped()])
        case End():
            _check_not_over(match)
            if not permissions.may_end(match):
                raise Refusal("illegal_move", "nothing_to_end", "There is no party game to end.")
            return Decision((), [Stopped()])
        case _ if player is None:
            raise no_token()
        case Sit() if player:
            _check_not_over(match, "seat_taken")
            seat = seat_rules.choose(seating, summary.seats.names, player, command.seat)
            return take_seat(match, seat, Holder(player, bot=bot))
        case Rematch() if player:
            return _rematch(match, player, command, attendance)
        case Start():
            _check_not_over(match)
            if not summary.startable:
                raise Refusal("illegal_move", "nothing_to_start", "There is nothing to start now.")
            if permissions.may_start(match, player, permissions.is_hosted(match, attendance.owner_absence())):
                return Decision((), [Started()])
        case OpenSeat():
            _check_not_over(match)
            if player == seating.owner:
                return Decision(
                    [seat_rules.offer(seating, summary.seats, command.seat, attendance.absences())]
                )
        case CloseSeat() if player == seating.owner:
            return Decision(seat_rules.withdraw(seating, summary.seats.names, command.seat))
        case Configure() if player == seating.owner:
            if command.shared and not summary.seats.shared:
                raise Refusal("illegal_move", "not_shareable", "This game's controls cannot be shared.")
            return Decision([Configured(command.shared, command.chat)])
    raise not_owner()


def take_seat(match: Match, seat: str, holder: Holder) -> Decision:
    signals = dispatch.sitting_down(match.summary.seats, match.started, set(match.seating.holders), seat)
    return Decision([SeatTaken(seat, holder)], signals)


def _check_not_over(match: Match, code: str = "illegal_move") -> None:
    if match.summary.result:
        raise Refusal(code, "game_over", "The game is over.")


def _own_seat(match: Match, player: str | None, seat: str | None) -> str:
    """The seat, for a command that needs one in a game that is not over."""
    if player is None or seat is None:
        raise dispatch.not_seated()
    _check_not_over(match)
    return seat


def _in_play(match: Match, seat: str) -> str:
    if not dispatch.may_play(match.summary.seats, match.started):
        raise dispatch.not_started()
    return seat


def _claim(match: Match, seat: str, attendance: Attendance) -> Decision:
    if not permissions.may_claim(match):
        raise Refusal("illegal_move", "nothing_to_claim", "There is no duel to claim.")
    rival = next(other for other in match.summary.seats.names if other != seat)
    seat_rules.check_gone(rival, attendance.absences())
    return Decision((), [Abandoned(rival)])


def _rematch(match: Match, player: str, command: Rematch, attendance: Attendance) -> Decision:
    if not match.summary.can_rematch:
        raise Refusal("illegal_move", "no_rematch", "This game cannot have a rematch now.")
    if not permissions.may_ask_for_rematch(match, player):
        raise dispatch.not_seated()
    hosted = permissions.is_hosted(match, attendance.owner_absence())
    if command.wanted and permissions.left_to_host(match, player, hosted):
        raise not_owner()
    if command.variant is not None:
        variants = match.game.rematches.variants if match.game.rematches else {}
        if command.variant not in variants:
            message = "This game has no rematch “{variant}”."
            raise Refusal("bad_message", "no_such_variant", message, variant=excerpt(command.variant))
        variants[command.variant](match.state)  # so that a refusal reaches whoever asked
    return Decision([Agreed(player, command.wanted, command.variant or UNSET)])
