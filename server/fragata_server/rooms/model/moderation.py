"""What a room's owner can do about who is in it."""

from collections.abc import Mapping

from msgspec.structs import replace

from fragata_game.dispatch import may_stand
from fragata_game.signals import Stood
from fragata_server.rooms.model.access import address_mark
from fragata_server.rooms.model.decision import Attendance, Decision
from fragata_server.rooms.model.events import Guarded, Offered, SeatFreed
from fragata_server.rooms.model.match import Match
from fragata_server.rooms.model.names import namesakes
from fragata_server.rooms.model.seating import Seating
from fragata_shared.api import Person
from fragata_shared.messages import Guard
from fragata_shared.refusal import Refusal


def people(
    seating: Seating, attendance: Attendance, names: Mapping[str, str], known: Mapping[str, str]
) -> list[Person]:
    """The players, here or not, then everyone else who is here. Namesakes are numbered after the `known`."""
    found = {each: names.get(each) for each in seating.players()}
    found |= {attendee.who: attendee.name for attendee in attendance.attendees()}
    numbers = namesakes({**known, **{who: name for who, name in found.items() if name}})
    return [
        Person(who, name, seating.seat_of(who), numbers.get(who))
        for who, name in found.items()
        if who != seating.owner
    ]


def inside(seating: Seating, attendance: Attendance) -> frozenset[str]:
    """The players, here or not, and everyone here who has a token."""
    return frozenset([*seating.players(), *(each.player for each in attendance.attendees() if each.player)])


def guard(match: Match, command: Guard, attendance: Attendance, hashed: bytes | None) -> Decision:
    """`hashed` is of the command's password, unless that is empty."""
    access = match.seating.access
    if command.locked is not None:
        access = replace(access, admitted=(access.admitted or frozenset()) if command.locked else None)
    if command.password is not None:
        access = replace(access, password=hashed, exempt=frozenset())
    return Decision([Guarded(access.letting_in(inside(match.seating, attendance)))])


def readmit(match: Match, who: str) -> Decision:
    access = match.seating.access
    if who not in access.removed:
        raise Refusal("not_found", "not_removed", "That person has not been removed.")
    # The addresses' marks do not say whose they are, so they go with the last person.
    barred = access.barred - {who} if len(access.removed) > 1 else frozenset()
    return Decision([Guarded(replace(access, barred=barred).letting_in(frozenset([who])))])


def remove(match: Match, who: str, attendance: Attendance, key: bytes) -> Decision:
    seating, seat = match.seating, match.seating.seat_of(who)
    sockets = [each for each in attendance.attendees() if each.who == who]
    if who == seating.owner or not (seat or sockets):
        raise Refusal("not_found", "person_not_here", "That person is not in the room.")
    barred = seating.access.barred | {who} | {address_mark(socket.address, key) for socket in sockets}
    guarded = Guarded(replace(seating.access, barred=barred))
    if seat is None or match.summary.result:
        return Decision([guarded])
    if may_stand(match.summary.seats, match.started):
        return Decision([guarded, SeatFreed(seat)], [Stood(seat)])
    return Decision([guarded, Offered(seat)])  # the game cannot go on without that seat
