"""A duel's state and the stored events that change it."""

from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from fragata_game import Refusal, Result
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import ENEMY, PLACE, SEATS, STEP, Ship, launch, sail
from fragata_shared.frigates.wire import Options, Pose, Position, Turn

#: `decide` sails a turn to check it, and `evolve` needs the same answer a moment later.
sail_once = lru_cache(maxsize=8)(sail)


class Setup(Options, frozen=True):
    """What a room stores. Its options alone, as the first release stored them, are a setup too."""

    deal: Position | None = None
    #: In a rematch, each person's build in the game before.
    previous: dict[str, Build] = field(default_factory=dict)

    @property
    def opening(self) -> Position | None:
        """Where the battle begins, unless it does in the shipyard."""
        return self.position or self.deal


class Manned(Struct, frozen=True, tag="manned"):
    seat: str


class Unmanned(Struct, frozen=True, tag="unmanned"):
    seat: str


class Built(Struct, frozen=True, tag="built"):
    seat: str
    build: Build


class Began(Struct, frozen=True, tag="began"):
    first: str


class Sailed(Struct, frozen=True, tag="sailed"):
    orders: tuple[str, ...]


class Timed(Struct, frozen=True, tag="timed"):
    """In a game with a clock: what each person has left, and when the present wait runs out."""

    clocks: dict[str, float]
    deadline: float | None


class Proposed(Struct, frozen=True, tag="proposed"):
    """A seat offers a draw; None takes the offer away."""

    seat: str | None
    #: Whether it was taken away by the other seat.
    declined: bool = False


class Ended(Struct, frozen=True, tag="ended"):
    winner: str | None
    reason: str


Event = Manned | Unmanned | Built | Began | Sailed | Timed | Proposed | Ended


class Duel(Struct, frozen=True, gc=False):
    options: Setup
    manned: frozenset[str] = frozenset()
    builds: dict[str, Build] = {}
    #: Empty until the battle begins.
    ships: dict[str, Ship] = {}
    turn: int = 0
    to_move: str | None = None
    #: Turns since the last hit.
    quiet: int = 0
    last: dict[str, Turn | None] = {}
    #: The seat that the computer still holds. It has no clock.
    computer: str | None = None
    clocks: dict[str, float] | None = None
    deadline: float | None = None
    draw_offer: str | None = None
    draw_declined: str | None = None
    #: The turn of each seat's last offer, so that nobody can nag.
    offered_at: dict[str, int] = {}
    result: Result | None = None

    @property
    def quiet_left(self) -> int:
        return 2 * self.options.quiet_turns - self.quiet


def check_options(options: Options) -> None:
    """Refuses a position that no battle could be in."""
    if options.position is None:
        return
    if options.start == "even":
        message = "A game starts from a position or from an even deal, not from both."
        raise Refusal("bad_message", "position_and_deal", message)
    ships = options.position.ships.values()
    for ship in ships:
        ship.build.check()
    lawful = all(
        ship.square in PLACE
        and ship.heading in STEP
        and not ship.disabled
        and min(2, ship.build.armour) <= ship.armour <= ship.build.armour
        for ship in ships
    )
    if not lawful or len({ship.square for ship in ships}) != len(SEATS) or options.opponent == "human":
        message = "A position needs two ships that can fight, on different squares, and a computer opponent."
        raise Refusal("bad_message", "bad_position", message)
    if options.position.quiet >= 2 * options.quiet_turns:
        raise Refusal("bad_message", "position_over", "In that position the quiet turns have run out.")


def start(options: Setup) -> Duel:
    duel = Duel(options, last=dict.fromkeys(SEATS), computer=None if options.opponent == "human" else "east")
    if options.position is None:
        return duel
    builds: dict[str, Build] = {seat: ship.build for seat, ship in options.position.ships.items()}
    return replace(
        duel, builds=builds, computer=ENEMY[options.position.to_move], quiet=options.position.quiet
    )


def evolve(duel: Duel, event: Event) -> Duel:
    match event:
        case Sailed(orders):
            return _sailed(duel, orders)
        case Manned(seat) if seat in duel.manned:
            # Whoever takes over in the shipyard builds afresh, and never sees the old secret.
            builds = {other: build for other, build in duel.builds.items() if other != seat or duel.ships}
            return replace(duel, builds=builds, computer=None if seat == duel.computer else duel.computer)
        case Manned(seat):
            return replace(duel, manned=duel.manned | {seat})
        case Unmanned(seat):
            return replace(duel, manned=duel.manned - {seat})
        case Built(seat, build):
            return replace(duel, builds={**duel.builds, seat: build})
        case Began(first):
            given: dict[str, Ship] = dict(opening.ships.items()) if (opening := duel.options.opening) else {}
            ships = {seat: given.get(seat) or launch(seat, duel.builds[seat]) for seat in SEATS}
            builds = {seat: ship.build for seat, ship in ships.items()}
            return replace(duel, builds=builds, ships=ships, turn=1, to_move=first)
        case Timed(clocks, deadline):
            return replace(duel, clocks=clocks, deadline=deadline)
        case Proposed(seat, declined):
            offered_at = {**duel.offered_at, seat: duel.turn} if seat else duel.offered_at
            decliner = ENEMY[duel.draw_offer] if declined and duel.draw_offer else None
            return replace(duel, draw_offer=seat, draw_declined=decliner, offered_at=offered_at)
        case Ended(winner, reason):
            result = Result(winner, reason)
            return replace(
                duel, to_move=None, deadline=None, draw_offer=None, draw_declined=None, result=result
            )


def _pose(ship: Ship) -> Pose:
    return Pose(ship.square, ship.heading, ship.armour)


def _sailed(duel: Duel, orders: tuple[str, ...]) -> Duel:
    seat = duel.to_move
    assert seat
    other = ENEMY[seat]
    ship, enemy, _ = sail_once(duel.ships[seat], duel.ships[other], orders, duel.options.rules)
    played = Turn(duel.turn, orders, _pose(duel.ships[seat]), _pose(duel.ships[other]))
    # Sailing on declines the other's offer. A disabled ship's pass does not.
    declines = duel.draw_offer == other and not ship.disabled
    declined = duel.draw_declined if duel.draw_declined == seat or ship.disabled else None
    return replace(
        duel,
        ships={**duel.ships, seat: ship, other: enemy},
        turn=duel.turn + 1,
        to_move=other,
        quiet=0 if "fire" in orders else duel.quiet + 1,
        last={**duel.last, seat: played},
        draw_offer=None if declines else duel.draw_offer,
        draw_declined=seat if declines else declined,
    )


def ending(duel: Duel) -> Ended | None:
    """The end that the board itself calls for."""
    for seat, ship in duel.ships.items():
        if ship.armour == 0:
            return Ended(ENEMY[seat], "sunk")
    if duel.quiet_left > 0:
        return None
    for seat, ship in duel.ships.items():
        if ship.disabled:
            return Ended(ENEMY[seat], "disabled")
    return Ended(None, "stalemate")
