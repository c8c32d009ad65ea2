"""Melees between computers, for the tests and the benchmark."""

from random import Random

from fragata_game.testing import Table
from fragata_server.games.melee import captains
from fragata_server.games.melee.machine import Melee
from fragata_shared.frigates.builds import Build
from fragata_shared.melee.wire import Move


def launched(ships=2, builds=None, seed=0, **options):
    """A table in its first round. `builds` is one for each seat, or one for all."""
    table = Table(Melee(), map(str, range(1, ships + 1)), seed, ships=ships, **options)
    builds = builds if isinstance(builds, list) else [builds or "4/5/2/4"] * ships
    for seat, build in zip(table.state.manned, builds, strict=True):
        table.move(seat, Move(build=Build.parse(build)))
    return table


def fight(names, builds=None, seed=0):
    """The finished table. Without `builds`, each captain chooses its own."""
    chance, seats = Random(seed), [str(number) for number in range(1, len(names) + 1)]
    table = launched(len(names), builds, seed) if builds else Table(Melee(), seats, seed, ships=len(names))
    while not table.result:
        seat = table.state.awaited[0]
        table.move(seat, captains.move(names[int(seat) - 1], table.view(seat), seat, chance))
    return table
