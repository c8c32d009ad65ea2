"""The computer's captains. Each is given only its own seat's view."""

from random import Random

from fragata_shared.frigates.builds import FULL_BUILDS
from fragata_shared.frigates.sailing import ENEMY, Rules, Ship, can_fire, obey
from fragata_shared.frigates.wire import Move, ShipyardView, View
from fragata_shared.refusal import Refusal


def move(name: str, view: View, seat: str, chance: Random) -> Move:
    if isinstance(view, ShipyardView):
        return Move(build=chance.choice(FULL_BUILDS))
    return Move(turn=view.turn, orders=cadet(view.ships[seat], view.ships[ENEMY[seat]], view.rules, chance))


def cadet(ship: Ship, enemy: Ship, rules: Rules, chance: Random) -> tuple[str, ...]:
    """A random number of random orders; once the enemy is in its line of fire, only shots."""
    orders: list[str] = []
    count = chance.randint(1, ship.build.actions)
    while len(orders) < count:
        if can_fire(ship, enemy):
            return (*orders, *["fire"] * (count - len(orders) if rules == "classic" else 1))
        order = chance.choice(("left", "right", "forward", "hold"))
        try:
            ship, enemy = obey(ship, enemy, order)
        except Refusal:
            continue
        orders.append(order)
    return tuple(orders)
