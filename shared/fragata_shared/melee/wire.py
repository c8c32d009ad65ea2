"""Options, moves and views."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.wire import Berth, Pose

Captain = Literal["cadet", "officer", "captain"]
MOST_SHIPS = 8


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    ships: Annotated[int, Meta(ge=2, le=MOST_SHIPS)] = 2
    computers: Annotated[tuple[Captain, ...], Meta(max_length=MOST_SHIPS)] = ()
    round_seconds: Annotated[float, Meta(ge=5, le=600)] | None = 30
    islands: bool = True


class Move(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A `build`, or a `round` with its `orders`."""

    build: Build | None = None
    round: int | None = None
    orders: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if (self.build is None) == (self.round is None) or (self.round is None) != (self.orders is None):
            raise ValueError("a move is `build`, or `round` with `orders`")


class Ship(Struct, frozen=True):
    """A sunk ship has no armour, and her last square."""

    square: str
    heading: str
    armour: int
    build: Build


class Shot(Struct, frozen=True, omit_defaults=True):
    """One broadside."""

    seat: str
    #: The squares that it crosses, ending at the ship that it hits.
    lane: list[str]
    hit: str | None = None
    damage: int = 0
    rake: bool = False


class Beat(Struct, frozen=True):
    #: Each ship that began the beat afloat, as she ends it.
    ships: dict[str, Pose]
    #: The ships that could not sail forward, and what stopped each.
    stopped: dict[str, Literal["edge", "island", "ship"]]
    shots: list[Shot]
    #: The ships whose `fire` did nothing, since they had already hit in this round.
    reloading: list[str]
    sunk: list[str]


class Round(Struct, frozen=True):
    """A round that has been played."""

    round: int
    #: The rings that the storm covered.
    storm: int
    #: The ships that began it afloat, as they stood then.
    ships: dict[str, Ship]
    orders: dict[str, tuple[str, ...]]
    #: Six, or fewer if the game ended.
    beats: list[Beat]
    #: The ships that then lost 1 armour to the storm, and those of them that sank.
    battered: list[str]
    foundered: list[str]


class Start(Struct, frozen=True):
    square: str
    heading: str


class _View(Struct, frozen=True, tag_field="phase"):
    #: 0 in the shipyard.
    round: int
    size: int
    islands: tuple[str, ...]
    #: The rings that the storm covers in this round, and in the next.
    storm: int
    next_storm: int
    sealed: list[str]
    #: The viewer's own.
    orders: tuple[str, ...] | None
    last: Round | None
    #: The seats that have sunk, first to last. Those in one list sank together.
    sunk: tuple[tuple[str, ...], ...]
    #: Those of them who resigned.
    resigned: tuple[str, ...]


class ShipyardView(_View, frozen=True, tag="build"):
    ships: dict[str, Berth]
    #: Who gets which is drawn once all have built.
    starts: tuple[Start, ...]


class BattleView(_View, frozen=True, tag="battle"):
    ships: dict[str, Ship]


View = ShipyardView | BattleView


class Captaincy(Struct, frozen=True):
    """One person's, or one computer's, time in a ship. It lasts until the next in that seat."""

    seat: str
    name: str
    computer: bool
    #: The round in which it began; 0 before the launch.
    round: int


class Replay(Struct, frozen=True):
    """The answer of a room's `replay`: the rounds that have been played."""

    size: int
    islands: tuple[str, ...]
    #: By seat, of those who sit there now.
    names: dict[str, str]
    rounds: list[Round]
    captaincies: list[Captaincy] = []
    #: By seat, the round in which she was given up; 0 in the shipyard.
    resigned: dict[str, int] = {}
