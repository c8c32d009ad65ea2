"""Draws a day's puzzle from its date. A change here changes every day's puzzle, so tests pin a few."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

import numpy as np

from fragata_server.games.frigates import solver
from fragata_server.games.frigates.poses import POSES
from fragata_server.games.frigates.puzzles.solution import (
    Puzzle,
    Step,
    only_way,
    options,
    sinks_outright,
    winning_in,
    worked_out,
)
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.frigates.sailing import SQUARE, Rules, Ship

T = TypeVar("T")

TURNS = (2, 3, 3, 4)
RULES: tuple[Rules, ...] = ("single-shot", "single-shot", "classic")
#: Fewer actions leave too few turns to choose among.
BUILDS = [build for build in FULL_BUILDS if build.actions >= 3 and build.power >= 2]
LEAST_CHOICES = 12
#: Positions to try before drawing other ships.
TRIES = 40


class HashRandom:
    """Draws from a hash, because `random` may change between versions of Python."""

    def __init__(self, seed: str) -> None:
        self._digests = (hashlib.sha256(f"{seed} {n}".encode()).digest() for n in count())

    def draw(self, among: Sequence[T]) -> T:
        return among[int.from_bytes(next(self._digests), "big") % len(among)]


def ways(rules: Rules, yours: Build, hers: Build, turns: int, chance: HashRandom) -> Iterator[list[Step]]:
    """Some positions of these ships that have one way to win in so many turns."""
    scores = solver.table(rules, *_sides(yours, hers)).take(solver.CELL)
    cells = np.flatnonzero(scores == winning_in(turns)).tolist()
    for _ in range(min(TRIES, len(cells))):
        here, there = divmod(chance.draw(cells), len(POSES))
        if way := only_way(rules, _ship(yours, here), _ship(hers, there), turns):
            yield way


def puzzle(date: str) -> Puzzle:
    chance = HashRandom(date)
    turns, rules = chance.draw(TURNS), chance.draw(RULES)
    while True:
        yours, hers = chance.draw(BUILDS), chance.draw(BUILDS)
        if sinks_outright(hers.armour, yours.power) and _may_last(rules, yours, hers, turns):
            for way in ways(rules, yours, hers, turns, chance):
                if len(options(rules, way[0].you, way[0].her)) >= LEAST_CHOICES and _sails(way):
                    return worked_out(rules, way)


def _may_last(rules: Rules, yours: Build, hers: Build, turns: int) -> bool:
    """Whether there are turns enough for the hits, and one to spare for sailing."""
    return rules == "classic" or _sides(yours, hers)[0].hits < turns


def _sails(way: list[Step]) -> bool:
    """A turn that only fires, or passes, is found without thought."""
    return all({*step.orders} - {"fire"} for step in way[:-1])


def _sides(yours: Build, hers: Build) -> tuple[solver.Side, solver.Side]:
    you, her = _ship(yours, 0), _ship(hers, 0)
    return solver.side(you, her), solver.side(her, you)


def _ship(build: Build, pose: int) -> Ship:
    col, row, heading = POSES[pose]
    return Ship(SQUARE[col, row], heading, build.armour, False, build)
