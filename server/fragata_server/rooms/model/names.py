"""Telling apart the people in a room who have the same name."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from fragata_server.rooms.model.events import Holder
from fragata_server.rooms.model.seating import Seating
from fragata_shared.invisible import drawn
from fragata_shared.messages import Occupant, numbered


@lru_cache(maxsize=1024)
def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", drawn(name)).casefold()


def namesakes(names: Mapping[str, str]) -> dict[str, int]:
    """A number for each person whose name looks like that of one before them."""
    looks = {who: _look(name) for who, name in names.items()}
    taken, counts, numbers = set(looks.values()), Counter[str](), {}
    for who, look in looks.items():
        counts[look] += 1
        if counts[look] > 1:
            while _look(numbered(look, counts[look])) in taken:  # someone has typed that very number
                counts[look] += 1
            numbers[who] = counts[look]
    return numbers


def insiders(seating: Seating, names: Mapping[str, str]) -> dict[str, str]:
    """The players in the order in which they sat, then the owner.

    Every numbering starts with them, so that a player has one number in the seats, the chat and the record.
    """
    return {who: names[who] for who in (*seating.players(), seating.owner) if who in names}


def occupants(seating: Seating, names: dict[str, str], sat: Sequence[tuple[str, Holder]]) -> list[Occupant]:
    """How to show these seats' holders, present or past. Computers are numbered apart from people."""
    people = {each.player: names[each.player] for _, each in sat if each.player and each.player in names}
    computers = {each.key(seat): each.computer for seat, each in sat if each.computer}
    numbers = namesakes(insiders(seating, names) | people) | namesakes(dict(sorted(computers.items())))
    return [replace(holder.shown(names), namesake=numbers.get(holder.key(seat))) for seat, holder in sat]
