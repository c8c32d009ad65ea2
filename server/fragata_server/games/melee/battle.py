"""A melee's state and the stored events that change it."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fragata_game import Result
from fragata_shared.frigates.builds import Build
from fragata_shared.melee.beats import play_round
from fragata_shared.melee.sea import Sea
from fragata_shared.melee.wire import Round, Ship, Start

T = TypeVar("T")


class Setup(Struct, frozen=True):
    ships: int
    #: Names by seat.
    computers: dict[str, str]
    round_seconds: float | None
    islands: bool
    #: In a rematch, what each seat last sailed.
    previous: dict[str, Build] = {}


class Manned(Struct, frozen=True, tag="manned"):
    """If the seat was manned already, it has changed hands."""

    seat: str


class Unmanned(Struct, frozen=True, tag="unmanned"):
    seat: str


class Charted(Struct, frozen=True, tag="charted"):
    """The shipyard opens, for the seats that are manned."""

    sea: Sea
    starts: tuple[Start, ...]


class Built(Struct, frozen=True, tag="built"):
    seat: str
    build: Build


class Launched(Struct, frozen=True, tag="launched"):
    starts: dict[str, Start]


class Sealed(Struct, frozen=True, tag="sealed"):
    seat: str
    orders: tuple[str, ...]


class Sailed(Struct, frozen=True, tag="sailed"):
    """The round is played, with the orders that are sealed."""


class Scuttled(Struct, frozen=True, tag="scuttled"):
    """The captain has resigned, which sinks the ship."""

    seat: str


class Timed(Struct, frozen=True, tag="timed"):
    deadline: float


Event = Manned | Unmanned | Charted | Built | Launched | Sealed | Sailed | Scuttled | Timed


class Battle(Struct, frozen=True):
    setup: Setup
    #: The seats that computers still hold.
    computers: dict[str, str]
    manned: tuple[str, ...] = ()
    #: None until the shipyard opens.
    sea: Sea | None = None
    starts: tuple[Start, ...] = ()
    builds: dict[str, Build] = {}
    #: Empty until the battle begins.
    ships: dict[str, Ship] = {}
    round: int = 0
    sealed: dict[str, tuple[str, ...]] = {}
    last: Round | None = None
    #: First to last. Those in one tuple sank together.
    sunk: tuple[tuple[str, ...], ...] = ()
    resigned: tuple[str, ...] = ()
    deadline: float | None = None

    @property
    def afloat(self) -> list[str]:
        return [seat for seat in self.manned if not any(seat in together for together in self.sunk)]

    @property
    def awaited(self) -> list[str]:
        done = self.sealed if self.ships else self.builds
        return [seat for seat in self.afloat if seat not in done] if self.sea else []

    @property
    def result(self) -> Result | None:
        afloat = self.afloat
        if not self.sea or len(afloat) > 1:
            return None
        ranks: dict[str, int] = {}
        for together in (afloat, *reversed(self.sunk)):
            ranks |= dict.fromkeys(together, len(ranks) + 1)
        return Result(afloat[0], "sunk", ranks) if afloat else Result(None, "all_sunk", ranks)


def _without(by_seat: dict[str, T], seat: str) -> dict[str, T]:
    return {other: value for other, value in by_seat.items() if other != seat}


def evolve(battle: Battle, event: Event) -> Battle:
    match event:
        case Sealed(seat, orders):
            return replace(battle, sealed={**battle.sealed, seat: orders})
        case Sailed():
            return _sailed(battle)
        case Timed(deadline):
            return replace(battle, deadline=deadline)
        case Manned(seat) if seat in battle.manned:
            # Whoever takes over never sees the old secrets, and chooses afresh.
            builds = battle.builds if battle.ships else _without(battle.builds, seat)
            computers, sealed = _without(battle.computers, seat), _without(battle.sealed, seat)
            return replace(battle, computers=computers, builds=builds, sealed=sealed)
        case Manned(seat):
            return replace(battle, manned=tuple(sorted((*battle.manned, seat))))
        case Unmanned(seat):
            return replace(battle, manned=tuple(other for other in battle.manned if other != seat))
        case Charted(sea, starts):
            return replace(battle, sea=sea, starts=starts)
        case Built(seat, build):
            return replace(battle, builds={**battle.builds, seat: build})
        case Launched(starts):
            builds, afloat = battle.builds, battle.afloat
            ships = {
                seat: Ship(
                    start.square, start.heading, builds[seat].armour if seat in afloat else 0, builds[seat]
                )
                for seat, start in starts.items()
            }
            return replace(battle, ships=ships, round=1, deadline=None)
        case Scuttled(seat):
            ships = {
                each: replace(ship, armour=0) if each == seat else ship for each, ship in battle.ships.items()
            }
            sunk, resigned = (*battle.sunk, (seat,)), (*battle.resigned, seat)
            return replace(
                battle, ships=ships, sealed=_without(battle.sealed, seat), sunk=sunk, resigned=resigned
            )


def _sailed(battle: Battle) -> Battle:
    assert battle.sea
    ships, played = play_round(battle.sea, battle.round, battle.ships, battle.sealed)
    moments = (*(beat.sunk for beat in played.beats), played.foundered)
    sunk = (*battle.sunk, *(tuple(together) for together in moments if together))
    after = replace(battle, ships=ships, sealed={}, last=played, sunk=sunk, deadline=None)
    return after if after.result else replace(after, round=battle.round + 1)
