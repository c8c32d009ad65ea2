"""What a room's owner can do about who is in it."""

from random import Random

from msgspec.structs import replace

from fragata_game.dispatch import may_stand
from fragata_game.signals import Stood
from fragata_server.rooms.model.access import address_mark, hash_password
from fragata_server.rooms.model.decision import Attendance, Decision
from fragata_server.rooms.model.events import Guarded, Offered, SeatFreed
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.seating import Seating
from fragata_shared.api import Person
from fragata_shared.messages import Guard
from fragata_shared.refusal import Refusal


def people(seating: Seating, attendance: Attendance, names: dict[str, str]) -> list[Person]:
    """The players, here or not, then everyone else who is here."""
    found = {each: Person(each, names.get(each), seating.seat_of(each)) for each in seating.players()}
    for attendee in attendance.attendees():
        found.setdefault(attendee.who, Person(attendee.who, attendee.name, None))
    return [person for person in found.values() if person.who != seating.owner]


def guard(match: Match, command: Guard, attendance: Attendance, chance: Random) -> Decision:
    access = match.seating.access
    if command.locked is not None:
        inside = frozenset(each.player for each in attendance.attendees() if each.player)
        access = replace(access, admitted=inside if command.locked else None)
    if command.password is not None:
        hashed = hash_password(command.password, chance) if command.password.strip() else None
        access = replace(access, password=hashed)
    return Decision([Guarded(access)])


def remove(match: Match, who: str, attendance: Attendance) -> Decision:
    seating, seat = match.seating, match.seating.seat_of(who)
    sockets = [each for each in attendance.attendees() if each.who == who]
    if who == seating.owner or not (seat or sockets):
        raise Refusal("not_found", "person_not_here", "That person is not in the room.")
    barred = seating.access.barred | {who} | {address_mark(socket.address) for socket in sockets}
    guarded = Guarded(replace(seating.access, barred=barred))
    if seat is None or match.summary.result:
        return Decision([guarded])
    if may_stand(match.summary.seats, match.started):
        return Decision([guarded, SeatFreed(seat)], [Stood(seat)])
    return Decision([guarded, Offered(seat)])  # the game cannot go on without that seat
