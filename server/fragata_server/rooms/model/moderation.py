"""What a room's owner can do about who is in it."""

from collections.abc import Collection
from random import Random
from typing import Any

from msgspec.structs import replace

from fragata_game.game import Signal
from fragata_server.rooms.model.access import address_mark, hash_password
from fragata_server.rooms.model.events import Change
from fragata_server.rooms.model.match import Match, not_owner
from fragata_server.rooms.model.seating import Guarded, Offered, Stood
from fragata_server.rooms.ports import Member
from fragata_shared.api import Person
from fragata_shared.messages import Guard, Remove
from fragata_shared.refusal import Refusal


def people(match: Match, members: Collection[Member], names: dict[str, str]) -> list[Person]:
    """The players, here or not, then everyone else who is here."""
    seating = match.seating
    found = {
        player: Person(player, names.get(player), seating.seat_of(player)) for player in seating.players()
    }
    for member in members:
        found.setdefault(member.who, Person(member.who, member.name, None))
    return [person for person in found.values() if person.who != seating.owner]


def moderate(
    match: Match,
    player: str | None,
    command: Guard | Remove,
    members: Collection[Member],
    chance: Random,
    now: float,
) -> Change[Any]:
    if player != match.seating.owner:
        raise not_owner()
    if isinstance(command, Remove):
        return _remove(match, command.who, members, chance, now)
    access = match.seating.access
    if command.locked is not None:
        inside = frozenset(member.player for member in members if member.player)
        access = replace(access, admitted=inside if command.locked else None)
    if command.password is not None:
        access = replace(
            access, password=hash_password(command.password, chance) if command.password.strip() else None
        )
    return Change([Guarded(access)])


def _remove(match: Match, who: str, members: Collection[Member], chance: Random, now: float) -> Change[Any]:
    seating, seat = match.seating, match.seating.seat_of(who)
    sockets = [member for member in members if member.who == who]
    if who == seating.owner or not (seat or sockets):
        raise Refusal("not_found", "person_not_here", "That person is not in the room.")
    barred = seating.access.barred | {who} | {address_mark(socket.address) for socket in sockets}
    guarded = Guarded(replace(seating.access, barred=barred))
    if seat is None or match.result:
        return Change([guarded])
    try:
        return Change([guarded, Stood(seat)], match.game.react(match.state, seat, Signal.STOOD, chance, now))
    except Refusal:  # the game cannot go on without that seat, so someone else may take it
        return Change([guarded, Offered(seat)])
