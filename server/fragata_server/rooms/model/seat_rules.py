"""Who may take, and offer, which seat."""

import math
from collections.abc import Mapping, Sequence

from fragata_game.status import Seats
from fragata_server.rooms.model.events import Offered, Released, RoomEvent, Withdrawn
from fragata_server.rooms.model.seating import Seating
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

#: A reload or a quick reconnect should not show.
AWAY_AFTER = 3.0
#: A phone that switches apps or networks for a minute must lose nothing.
GONE_AFTER = 90.0

#: For each seat whose player has no socket here, the seconds that it has been so.
Absences = Mapping[str, float]


def absent_for(seconds: float, absences: Absences) -> list[str]:
    return [seat for seat, absence in absences.items() if absence >= seconds]


def check_gone(seat: str, absences: Absences) -> None:
    if seat not in absences:
        raise Refusal("illegal_move", "not_away", "That player is here.")
    if absences[seat] < GONE_AFTER:
        message = "That player has {seconds} more seconds to come back."
        raise Refusal("illegal_move", "not_gone", message, seconds=math.ceil(GONE_AFTER - absences[seat]))


def lapsed(seating: Seating, absences: Absences, shared_seat: str | None) -> list[RoomEvent]:
    """Withdraws the seats that were on offer only because their player was gone."""
    here = (seat for seat in seating.offered if seat not in absences and seat != shared_seat)
    return [Withdrawn(seat) for seat in here if seating.holders[seat].player not in (None, seating.owner)]


def _kept(seating: Seating, seats: Sequence[str]) -> bool:
    """Whether the only free seat is waiting for the owner."""
    return seating.kept and len(seating.holders) == len(seats) - 1 and seating.seat_of(seating.owner) is None


def open_to(seating: Seating, seats: Sequence[str], player: str | None) -> list[str]:
    if seating.seat_of(player):
        return []
    free = [seat for seat in seats if seat not in seating.holders]
    if player != seating.owner and _kept(seating, seats):
        free = []
    return [seat for seat in seats if seat in seating.offered] + free


def _check_exists(seat: str | None, seats: Sequence[str]) -> None:
    if seat is not None and seat not in seats:
        raise Refusal("bad_message", "no_such_seat", "This game has no seat “{seat}”.", seat=excerpt(seat))


def choose(seating: Seating, seats: Sequence[str], player: str, wanted: str | None) -> str:
    """The seat that a `sit` gets."""
    _check_exists(wanted, seats)
    if seating.seat_of(player):
        raise Refusal("seat_taken", "already_seated", "You already have a seat in this room.")
    takeable = open_to(seating, seats, player)
    if player == seating.owner:  # an offer is for someone else
        takeable.sort(key=seating.offered.__contains__)
    for seat in takeable:
        if wanted in (None, seat):
            return seat
    if _kept(seating, seats) and wanted not in seating.holders:
        raise Refusal("seat_taken", "seat_kept", "The last seat is kept for the room's owner.")
    if wanted:
        raise Refusal("seat_taken", "seat_taken", "That seat is taken.")
    raise Refusal("seat_taken", "room_full", "Every seat is taken, but you can watch.")


def offer(seating: Seating, layout: Seats, seat: str | None, absences: Absences) -> RoomEvent:
    """What the owner's `open_seat` does."""
    seats = layout.names
    _check_exists(seat, seats)
    if seat is None and (
        not seating.kept or seating.seat_of(seating.owner) or len(seating.holders) == len(seats)
    ):
        computers = [each for each, holder in seating.holders.items() if holder.computer]
        seat = next(iter(computers), None)
        if seat is None and len(seating.holders) == len(seats):
            raise Refusal("seat_taken", "nothing_to_offer", "There is no kept or computer's seat to offer.")
    if seat is None or seat not in seating.holders:
        return Released()
    if seating.holders[seat].player not in (None, seating.owner) and seat != layout.shared:
        check_gone(seat, absences)
    return Offered(seat)


def withdraw(seating: Seating, seats: Sequence[str], seat: str | None) -> list[RoomEvent]:
    """What the owner's `close_seat` does."""
    _check_exists(seat, seats)
    offered = [each for each in seats if each in seating.offered and seat in (None, each)]
    if not offered:
        raise Refusal("illegal_move", "not_offered", "That seat is no longer on offer.")
    return [Withdrawn(each) for each in offered]
