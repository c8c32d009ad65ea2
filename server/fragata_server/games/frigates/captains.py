"""The computer's captains. Each is given only its own seat's view."""

from collections import Counter
from random import Random

from fragata_game import Refusal
from fragata_server.games.frigates import tactics
from fragata_server.games.frigates.solver import Quiet
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.frigates.sailing import ENEMY, Rules, Ship, can_fire, obey
from fragata_shared.frigates.wire import Move, ShipyardView, View

#: The share of its turns that the captain plays like an officer.
SLIPS = 0.25
#: The builds that score most against all others with best play, from the top. See docs/analysis.md.
STRONGEST = {
    "classic": (
        "6/1/2/6 6/1/3/5 6/2/2/5 5/1/3/6 6/1/4/4 6/3/2/4 6/2/3/4 6/2/1/6 6/3/1/5 5/1/4/5 "
        "6/4/1/4 6/4/2/3 5/2/3/5 5/2/2/6 6/3/3/3 5/3/2/5 6/5/1/3 5/4/2/4 6/2/4/3 5/3/3/4"
    ),
    "single-shot": (
        "5/6/2/2 6/6/2/1 4/6/2/3 5/6/3/1 5/5/3/2 6/5/3/1 4/5/3/3 4/6/3/2 5/1/4/5 6/4/3/2 "
        "5/4/3/3 6/4/4/1 6/1/4/4 6/5/2/2 6/1/3/5 5/4/4/2 5/5/2/3 5/5/4/1 4/6/4/1 4/4/4/3"
    ),
}
#: Under single-shot rules every build has a counter, but none counters this mix.
MIX = {"6/6/2/1": 3, "6/1/4/4": 2, "6/4/3/2": 2, "5/5/3/2": 1}


def move(name: str, view: View, seat: str, chance: Random) -> Move:
    if isinstance(view, ShipyardView):
        return Move(build=chance.choice(builds(name, view.rules)))
    ship, enemy = view.ships[seat], view.ships[ENEMY[seat]]
    if name == "cadet":
        orders = cadet(ship, enemy, view.rules, chance)
    elif enemy.disabled:
        orders = tactics.finish(ship, enemy)
    elif name == "officer" or (name == "captain" and chance.random() < SLIPS):
        orders = tactics.careful(ship, enemy, view.rules, chance)
    else:
        orders = tactics.best(ship, enemy, view.rules, Quiet(view.quiet_left, 2 * view.quiet_turns), chance)
    return Move(turn=view.turn, orders=orders)


def builds(name: str, rules: Rules) -> list[Build]:
    """The builds that a captain draws from."""
    if name == "cadet":
        return list(FULL_BUILDS)
    if name == "officer":
        return [build for build in FULL_BUILDS if build.actions >= 4 and build.range >= 3]
    texts = STRONGEST[rules].split()
    if name == "admiral":
        texts = texts[:4] if rules == "classic" else list(Counter(MIX).elements())
    return [Build.parse(text) for text in texts]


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
