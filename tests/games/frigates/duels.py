"""Duels for the tests and the benchmark of the solver and the captains."""

import itertools
from random import Random

from fragata_game.testing import Table
from fragata_server.games.frigates.machine import Frigates
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.frigates.sailing import SEATS, SQUARE, Ship
from fragata_shared.frigates.wire import Move

RULES = ("classic", "single-shot")
CAPTAINS = ("cadet", "officer", "captain", "admiral")


def ship(build, square, heading, armour=None):
    build = Build.parse(build)
    return Ship(square, heading, armour or build.armour, False, build)


def random_ships(chance, builds=FULL_BUILDS, within=10):
    """Two ships that can fight, in a square of `within` squares a side anywhere on the board."""
    left, top = (chance.randint(0, 10 - within) for _ in range(2))
    places = chance.sample(list(itertools.product(range(left, left + within), range(top, top + within))), 2)
    return [
        Ship(SQUARE[place], chance.choice("NESW"), chance.randint(min(2, b.armour), b.armour), False, b)
        for place, b in zip(places, chance.choices(builds, k=2), strict=True)
    ]


def battle(west, east, seed=1, **options):
    """With the default seed, west moves first."""
    table = Table(Frigates(), SEATS, seed, **options)
    for seat, build in zip(SEATS, (west, east), strict=True):
        table.move(seat, Move(build=Build.parse(str(build))))
    return table


def position(west, east, **options):
    start = {"ships": {"west": west, "east": east}, "to_move": "west"}
    return Table(Frigates(), SEATS, opponent="admiral", position=start, **options)


def dealt(seed=0, **options):
    return Table(Frigates(), SEATS, seed, start="even", **options)


def play_out(table, west, east, seed=0):
    chance, names = Random(seed), {"west": west, "east": east}
    while not table.result:
        seat = table.game.status(table.state).awaited[0]
        table.move(seat, table.game.computers.move(names[seat], table.view(seat), seat, chance))
    return table


def match(stronger, weaker, rules, games, same_builds=False):
    """Finished games with the stronger captain as west, in their own builds or both in one random build."""
    for seed in range(games):
        build = Random(seed).choice(FULL_BUILDS)
        own = Table(Frigates(), SEATS, seed, rules=rules)
        yield play_out(
            battle(build, build, seed, rules=rules) if same_builds else own, stronger, weaker, seed
        )
