"""What a room reads from a game's state."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from fragata_shared.messages import Kind


class Seats(Struct, frozen=True):
    """A game's seats, and how they work.

    - `duel`: two rivals. One may claim the game if the other is gone.
    - `table`: any number of rivals.
    - `solo`: one player.
    - `party`: people come and go, and the owner starts it.
    - `shared`: one seat with no secrets and no opponent. The owner may move for it, and may let everyone.
    """

    kind: Kind
    names: tuple[str, ...]
    #: Whether the last free seat waits for the owner.
    keeps_last: bool = True

    def __post_init__(self) -> None:
        if self.kind not in get_args(Kind):
            raise ValueError(f"the kind of seats should be one of {get_args(Kind)}")
        if not (self.names and all(name and isinstance(name, str) for name in self.names)):
            raise ValueError("a game has one seat or more, each named by a string")
        if self.kind == "duel" and len(self.names) != 2:
            raise ValueError("a duel has two seats")

    @property
    def rivals(self) -> bool:
        """Whether the seats play against each other, so that a watcher's advice would be unfair."""
        return self.kind in ("duel", "table")

    @property
    def drop_in(self) -> bool:
        """Whether a player may stand up in mid-game."""
        return self.kind in ("party", "shared")

    @property
    def shared(self) -> str | None:
        """The seat that the owner may move for."""
        return self.names[0] if self.kind == "shared" else None


class Status(Struct, frozen=True):
    started: bool
    #: The seats whose move the game is waiting for.
    awaited: Sequence[str] = ()
    #: Started, but with nothing to lose yet, as while ships are built. A game that ends now is not rated.
    preparing: bool = False
