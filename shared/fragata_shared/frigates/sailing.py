"""The board, and what orders do on it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from fragata_shared.frigates.builds import Build
from fragata_shared.refusal import Refusal
from fragata_shared.text import excerpt

Rules = Literal["classic", "single-shot"]

SIZE = 10
COLUMNS = "ABCDEFGHIJ"
SEATS = ("west", "east")
ENEMY = {"west": "east", "east": "west"}
START = {"west": ("A5", "E"), "east": ("J6", "W")}
LETTERS = {"left": "L", "right": "R", "forward": "F", "hold": "H", "fire": "X"}
ORDERS = tuple(LETTERS)

#: A heading's step in columns and rows.
STEP = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
RIGHT = {"N": "E", "E": "S", "S": "W", "W": "N"}
LEFT = {after: before for before, after in RIGHT.items()}
#: A square's name by column and row, counted from 0, and the reverse.
SQUARE = {(col, row): f"{COLUMNS[col]}{row + 1}" for col in range(SIZE) for row in range(SIZE)}
PLACE = {name: place for place, name in SQUARE.items()}


class Ship(Struct, frozen=True, gc=False):
    square: str
    heading: str
    armour: int
    disabled: bool
    build: Build

    def hit(self, power: int) -> "Ship":
        armour = max(0, self.armour - power)
        # A ship built with 1 armour cannot have 1 left after a hit, so it is never disabled.
        return replace(self, armour=armour, disabled=armour == 1)


def launch(seat: str, build: Build) -> Ship:
    return Ship(*START[seat], armour=build.armour, disabled=False, build=build)


def line_of_fire(ship: Ship) -> list[str]:
    """The squares that the ship's guns reach, to port and to starboard."""
    col, row = PLACE[ship.square]
    across, down = STEP[RIGHT[ship.heading]]
    reach = ship.build.range
    places = ((col + across * n, row + down * n) for n in range(-reach, reach + 1) if n)
    return [SQUARE[place] for place in places if place in SQUARE]


def threatened(ship: Ship) -> set[str]:
    """The squares that the ship can hit on its next turn.

    The target never blocks it: a ship that could sail through it could turn and fire from the square before.
    """
    if not ship.armour or ship.disabled:
        return set()
    poses = {ship}
    for _ in range(ship.build.actions - 1):
        for here in list(poses):
            (col, row), (across, down) = PLACE[here.square], STEP[here.heading]
            poses.add(replace(here, square=SQUARE.get((col + across, row + down), here.square)))
            poses.update(replace(here, heading=turn[here.heading]) for turn in (LEFT, RIGHT))
    return {square for pose in poses for square in line_of_fire(pose)} - {ship.square}


def distance_abeam(ship: Ship, enemy: Ship) -> int | None:
    """How far off the enemy is, if it lies directly to port or starboard."""
    (col, row), (enemy_col, enemy_row) = PLACE[ship.square], PLACE[enemy.square]
    if ship.heading in "NS":
        return abs(col - enemy_col) if row == enemy_row else None
    return abs(row - enemy_row) if col == enemy_col else None


def can_fire(ship: Ship, enemy: Ship) -> bool:
    distance = distance_abeam(ship, enemy)
    return distance is not None and distance <= ship.build.range


def _refuse(cause: str, why: str, number: int, order: str, **details: int) -> Refusal:
    template = "Order {number} ({order}) is refused: " + why
    return Refusal("illegal_move", cause, template, number=number, order=excerpt(order), **details)


def obey(ship: Ship, enemy: Ship, order: str, number: int = 1) -> tuple[Ship, Ship]:
    """Both ships after one order. `number` is its place in the turn, for the refusal."""
    match order:
        case "forward":
            (col, row), (across, down) = PLACE[ship.square], STEP[ship.heading]
            ahead = SQUARE.get((col + across, row + down))
            if ahead is None:
                raise _refuse("off_board", "the ship would leave the board.", number, order)
            if ahead == enemy.square:
                raise _refuse("collision", "the enemy is on that square.", number, order)
            return replace(ship, square=ahead), enemy
        case "left":
            return replace(ship, heading=LEFT[ship.heading]), enemy
        case "right":
            return replace(ship, heading=RIGHT[ship.heading]), enemy
        case "hold":
            return ship, enemy
        case "fire":
            distance = distance_abeam(ship, enemy)
            if distance is None:
                raise _refuse("not_abeam", "the enemy is not directly to port or starboard.", number, order)
            if distance > ship.build.range:
                why = "the enemy is {distance} squares away and the range is {range}."
                raise _refuse("out_of_range", why, number, order, distance=distance, range=ship.build.range)
            return ship, enemy.hit(ship.build.power)
    raise _unknown(number, order)


def _unknown(number: int, order: str) -> Refusal:
    return _refuse("unknown_order", "the orders are left, right, forward, hold and fire.", number, order)


def _check_count(orders: Sequence[str], actions: int) -> None:
    if len(orders) > actions:
        why = "the ship has no action left of its {actions}."
        raise _refuse("no_actions", why, actions + 1, orders[actions], actions=actions)


def check_orders(orders: Sequence[str], actions: int) -> None:
    """All that Melee asks of a list of orders."""
    _check_count(orders, actions)
    for number, order in enumerate(orders, 1):
        if order not in ORDERS:
            raise _unknown(number, order)


def sail(ship: Ship, enemy: Ship, orders: Sequence[str], rules: Rules) -> tuple[Ship, Ship, tuple[str, ...]]:
    """Both ships after a turn, and the orders carried out. Raises a `Refusal` if any is refused."""
    _check_count(orders, ship.build.actions)
    for done, order in enumerate(orders):
        if enemy.armour == 0:
            return ship, enemy, tuple(orders[:done])
        if rules == "single-shot" and done and orders[done - 1] == "fire":
            raise _refuse("after_shot", "under single-shot rules firing ends the turn.", done + 1, order)
        ship, enemy = obey(ship, enemy, order, done + 1)
    return ship, enemy, tuple(orders)
