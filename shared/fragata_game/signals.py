"""What a room tells its game. `seat` is always the seat that did it.

A game returns no events for a signal that it does not care about. Later versions may add signals.
"""

from typing import Any

from msgspec import Struct


class Moved(Struct, frozen=True):
    seat: str
    #: Already checked against the game's `move_type`.
    move: Any


class Sat(Struct, frozen=True):
    """Someone took the seat. If it was occupied, it has changed hands."""

    seat: str


class Stood(Struct, frozen=True):
    seat: str


class Started(Struct, frozen=True):
    """The last seat was taken, except in a party; or someone started a game that `Rounds` calls startable."""


class Resigned(Struct, frozen=True):
    seat: str


class Abandoned(Struct, frozen=True):
    """In a duel, this seat's player has long been gone, and the other has claimed the game."""

    seat: str


class TimeUp(Struct, frozen=True):
    """The deadline has passed. The game must answer with events that end it, or move it later."""


class Away(Struct, frozen=True):
    """These seats' players are not connected. It is repeated after each change, for as long as that lasts."""

    seats: tuple[str, ...]
    #: Those of them who have been away so long that nothing need wait for them.
    gone: tuple[str, ...] = ()


class Skipped(Struct, frozen=True):
    """In a party with `Hosting`, the owner moves on from what is being played."""


class Stopped(Struct, frozen=True):
    """In a party with `Hosting`, the owner ends the game. The game must answer with a result."""


Signal = Moved | Sat | Stood | Started | Resigned | Abandoned | TimeUp | Away | Skipped | Stopped
