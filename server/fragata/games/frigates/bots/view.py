"""What a bot's functions are given. The names without `_` are public: `docs/bots.md` lists them.

It has its own, faster, form of the rules. A test checks that it agrees with the games' own.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from msgspec import Struct

from fragata.games.frigates.bots.waters import HEADINGS, Waters, turned
from fragata_shared.frigates import sailing
from fragata_shared.frigates.builds import Build
from fragata_shared.melee.sea import PLACE, SQUARE
from fragata_shared.refusal import Refusal

MELEE = "melee"
_ARROWS = dict(zip(HEADINGS, "^>v<", strict=True))


class Ship(Struct, frozen=True):
    x: int
    y: int
    heading: str
    armour: int
    actions: int
    power: int
    range: int
    disabled: bool = False


def ship_of(ship: Any) -> Ship:
    """From a ship of either game's view."""
    (x, y), build, disabled = PLACE[ship.square], ship.build, getattr(ship, "disabled", False)
    return Ship(x, y, ship.heading, ship.armour, build.actions, build.power, build.range, disabled)


#: In mid-turn: my pose (see `waters`), each enemy's armour, and whether I have hit.
_Step = tuple[int, tuple[int, ...], bool]


class _Fleet(NamedTuple):
    start: _Step
    #: For each square with an enemy on it, that enemy's index in a step's armours.
    at: dict[int, int]


class View:
    def __init__(
        self, sea: Waters, rules: str, turn: int, ships: Sequence[Ship] = (), storm: int = 0
    ) -> None:
        self.rules, self.turn, self.size, self.islands, self.storm = rules, turn, sea.size, sea.islands, storm
        self._sea, self._ships = sea, ships
        self._turns: dict[tuple[str, ...], _Step] = {}

    @property
    def me(self) -> Ship:
        return self._afloat()[0]

    @property
    def enemy(self) -> Ship:
        return self._afloat()[1]

    @property
    def enemies(self) -> list[Ship]:
        return list(self._afloat()[1:])

    def distance(self) -> int:
        me, enemy = self._afloat()[:2]
        return abs(me.x - enemy.x) + abs(me.y - enemy.y)

    def can_hit(self) -> bool:
        fleet = self._fleet()
        return bool(self._targets(fleet, fleet.start))

    def can_be_hit(self) -> bool:
        sea, (me, *enemies) = self._sea, self._afloat()
        square = me.y * sea.size + me.x
        for ship in enemies:
            pose = sea.pose(ship.x, ship.y, ship.heading)
            if ship.armour and not ship.disabled and square in sea.threatened(pose, ship.actions, ship.range):
                return True
        return False

    def legal_turns(self) -> list[list[str]]:
        """The shortest list of orders for each way in which the turn can end."""
        if not self._turns:
            fleet = self._fleet()
            found: dict[_Step, tuple[str, ...]] = {fleet.start: ()}
            newest = [fleet.start]
            for _ in range(self.me.actions):
                steps, newest = newest, []
                for step in steps:
                    for order, after in self._choices(fleet, step).items():
                        if after not in found:
                            found[after] = (*found[step], order)
                            newest.append(after)
            self._turns = {orders: step for step, orders in found.items()}
        return [list(orders) for orders in self._turns]

    def after(self, orders: Sequence[str]) -> "View":
        """As things would stand. In Melee the others are taken to hold, and the storm then strikes."""
        if isinstance(orders, str):
            raise TypeError(f'after() takes a list of orders, such as ["{orders}"]')
        pose, armours, hit = self._turns.get(tuple(orders)) or self._follow(orders)
        (me, *enemies), melee = self._ships, self.rules == MELEE
        y, x = divmod(pose // 4, self.size)
        ships = [
            Ship(x, y, HEADINGS[pose % 4], me.armour, me.actions, me.power, me.range, me.disabled),
            *enemies,
        ]
        if hit:
            ships[1:] = (
                ship if left == ship.armour else _with_armour(ship, left, not melee and left == 1)
                for ship, left in zip(enemies, armours, strict=True)
            )
        if self.storm and any(armours):
            ships = [
                _with_armour(s, s.armour - 1) if s.armour and self._in_storm(s.x, s.y) else s for s in ships
            ]
        return View(self._sea, self.rules, self.turn, ships, self.storm)

    def __repr__(self) -> str:
        """Empty in the shipyard."""
        if not self._ships:
            return ""
        marks = dict.fromkeys(self.islands, " #")
        for letter, ship in zip("M" + "E" * len(self.enemies), self._ships, strict=True):
            marks[ship.x, ship.y] = letter + _ARROWS[ship.heading]
        span = range(self.size)
        rows = [
            f"{y:2} " + " ".join(marks.get((x, y), " ~" if self._in_storm(x, y) else " .") for x in span)
            for y in span
        ]
        ships = [f"M: {self.me}", *(f"E: {ship}" for ship in self.enemies)]
        lines = [line.replace(", disabled=False", "") for line in ships]
        return "\n".join(["   " + " ".join(f"{x:2}" for x in span), *rows, *lines])

    def _afloat(self) -> Sequence[Ship]:
        if not self._ships:
            refusal = Refusal("illegal_move", "bot_no_ships", "There are no ships yet in `build`.")
            raise ValueError(refusal.message) from refusal
        return self._ships

    def _in_storm(self, x: int, y: int) -> bool:
        return min(x, y, self.size - 1 - x, self.size - 1 - y) < self.storm

    def _fleet(self) -> _Fleet:
        me, *enemies = self._afloat()
        start = self._sea.pose(me.x, me.y, me.heading), tuple(ship.armour for ship in enemies), False
        return _Fleet(start, {ship.y * self.size + ship.x: place for place, ship in enumerate(enemies)})

    def _targets(self, fleet: _Fleet, step: _Step) -> list[int]:
        pose, armours, _ = step
        targets = []
        for lane in self._sea.lanes(pose, self._ships[0].range):
            for square in lane:
                if square in fleet.at and armours[fleet.at[square]]:
                    targets.append(fleet.at[square])
                    break
        return targets

    def _choices(self, fleet: _Fleet, step: _Step) -> dict[str, _Step]:
        """The orders that would change something."""
        pose, armours, hit = step
        if hit and (self.rules == "single-shot" or not any(armours)):
            return {}
        choices = {"left": (turned(pose, -1), armours, hit), "right": (turned(pose, 1), armours, hit)}
        ahead, melee = self._sea.ahead[pose], self.rules == MELEE
        if ahead is not None and not (ahead // 4 in fleet.at and armours[fleet.at[ahead // 4]]):
            choices["forward"] = ahead, armours, hit
        if not (hit and melee) and (targets := self._targets(fleet, step)):
            left = list(armours)
            for place in targets:
                rakes = melee and (pose + HEADINGS.index(self._ships[place + 1].heading)) % 2
                left[place] = max(0, left[place] - self._ships[0].power * (2 if rakes else 1))
            choices["fire"] = pose, tuple(left), True
        return choices

    def _follow(self, orders: Sequence[str]) -> _Step:
        fleet = self._fleet()
        try:
            if self.rules == MELEE:
                sailing.check_orders(orders, self.me.actions)
            else:
                me, enemy = map(_in_duel, self._ships)
                sailing.sail(me, enemy, orders, cast(sailing.Rules, self.rules))
        except Refusal as refusal:
            raise ValueError(refusal.message) from refusal
        step = fleet.start
        for order in orders:
            step = self._choices(fleet, step).get(order, step)
        return step


def _with_armour(ship: Ship, armour: int, disabled: bool = False) -> Ship:
    return Ship(ship.x, ship.y, ship.heading, armour, ship.actions, ship.power, ship.range, disabled)


def _in_duel(ship: Ship) -> sailing.Ship:
    build = Build(ship.actions, ship.armour, ship.power, ship.range)
    return sailing.Ship(SQUARE[ship.x, ship.y], ship.heading, ship.armour, ship.disabled, build)
