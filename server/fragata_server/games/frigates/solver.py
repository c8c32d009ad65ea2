"""Frigates solved exactly, by working back from the last shot.

Armour and power matter only as the hits that each ship still has to land, so pairings share their tables.
A score is for the side to move: `WIN - n` wins in n plies, `n - WIN` loses in n, and 0 is a draw.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fragata_server.games.frigates.poses import ABEAM, APART, MOVES, POSES, pose, symmetries
from fragata_shared.frigates.analysis import Verdict
from fragata_shared.frigates.sailing import ENEMY, SIZE, Rules, Ship

Table = NDArray[np.int16]

WIN = 10_000
CACHE_BYTES = 48 * 2**20
_NEVER = -2 * WIN

# The board can always be turned and mirrored so that the waiting ship heads north in the western half.
# A table has a row for each of the mover's 400 poses and a column for each of those 50.
_WAITING = [number for number, (col, _, way) in enumerate(POSES) if way == "N" and col < SIZE // 2]
_SHAPE = (len(POSES), len(_WAITING))
#: By the mover's pose and the other's: the place in a flattened table.
CELL = np.empty((len(POSES), len(POSES)), np.intp)
for _image in map(np.array, symmetries()):
    CELL[np.ix_(_image, _image[_WAITING])] = np.arange(_SHAPE[0] * _SHAPE[1]).reshape(_SHAPE)
#: For each place, the same position in the table of the other side.
_SWAPPED = np.ascontiguousarray(CELL[_WAITING].T)
_NEXT = np.array([range(len(POSES)), *MOVES.values()])
#: Keeps two ships off one square.
_CEILING = np.where(APART[:, _WAITING] == 0, _NEVER, WIN).astype(np.int16)
_DRAWN = np.zeros(_SHAPE, np.int16)
_BEATEN = np.full(_SHAPE, -WIN, np.int16)


class Side(NamedTuple):
    actions: int
    range: int
    #: The hits that it must still land to disable or sink the other.
    hits: int

    def after(self, hits: int) -> "Side":
        return Side(self.actions, self.range, max(0, self.hits - hits))


class Quiet(NamedTuple):
    """The plies within which a hit must land, or the game is drawn."""

    left: int
    #: After each hit.
    limit: int


def side(ship: Ship, enemy: Ship) -> Side:
    beaten = enemy.disabled or enemy.armour == 0
    hits = 0 if beaten else max(1, -((1 - enemy.armour) // ship.build.power))
    return Side(ship.build.actions, ship.build.range, hits)


def table(rules: Rules, mover: Side, other: Side, limit: int | None = None) -> Table:
    """With a limit, each quiet spell may last only so many plies, and one has just begun."""
    if not other.hits:
        return _BEATEN
    if not mover.hits:
        return -_BEATEN
    if limit is not None:
        return _limited(rules, mover, other, limit)
    return _solved(rules, mover, other)[0] if mover <= other else _solved(rules, other, mover)[1]


def table_mid_spell(rules: Rules, mover: Side, other: Side, quiet: Quiet) -> Table:
    """Like `table`, in the middle of a quiet spell."""
    last, before = (mover, other) if quiet.left % 2 else (other, mover)
    tables = _by_plies_left(rules, last, before, quiet.limit)[: quiet.left + 1]
    return tables[-1] if (len(tables) - 1 - quiet.left) % 2 == 0 else tables[-2]


def outlasts(points: int, quiet: Quiet) -> bool:
    """Whether the limit may fall before the end that this score foretells. If not, it changes nothing."""
    return bool(points) and WIN - abs(points) > quiet.left


def score(rules: Rules, ship: Ship, enemy: Ship) -> int:
    """With `ship` to move."""
    return int(table(rules, side(ship, enemy), side(enemy, ship)).flat[CELL[pose(ship), pose(enemy)]])


def verdict(rules: Rules, ships: dict[str, Ship], to_move: str, quiet: Quiet | None = None) -> Verdict:
    ship, enemy = ships[to_move], ships[ENEMY[to_move]]
    points = score(rules, ship, enemy)
    if quiet and outlasts(points, quiet):
        scores = table_mid_spell(rules, side(ship, enemy), side(enemy, ship), quiet)
        if not (points := int(scores.flat[CELL[pose(ship), pose(enemy)]])):
            return Verdict(None, 0, by_limit=True)
    if not points:
        return Verdict(None, 0)
    return Verdict(to_move if points > 0 else ENEMY[to_move], (WIN - abs(points) + 1) // 2)


def forget() -> None:
    for cached in (_solved, _limited, _by_plies_left):
        cached.cache_clear()


# Every entry is two tables of one size, so a count bounds the bytes.
@lru_cache(maxsize=CACHE_BYTES // (2 * _DRAWN.nbytes))
def _solved(rules: Rules, one: Side, other: Side) -> tuple[Table, Table]:
    latest = [_DRAWN, _DRAWN]
    for ply, scores in enumerate(_deepen(rules, one, other)):
        latest[ply % 2] = scores
    return latest[0], latest[1]


# Enough for the pairing that needs most tables.
@lru_cache(maxsize=128)
def _limited(rules: Rules, mover: Side, other: Side, limit: int) -> Table:
    return table_mid_spell(rules, mover, other, Quiet(limit, limit))


# A review asks about one quiet spell turn after turn.
@lru_cache(maxsize=2)
def _by_plies_left(rules: Rules, last: Side, before: Side, limit: int) -> list[Table]:
    return [_DRAWN, *islice(_deepen(rules, last, before, limit), limit)]


def _deepen(rules: Rules, one: Side, other: Side, limit: int | None = None) -> Iterator[Table]:
    """Tables for `one` and `other` by turns, each seeing a quiet ply further, until nothing changes."""
    turns = [(one, _firing(rules, one, other, limit)), (other, _firing(rules, other, one, limit))]
    earlier, reply = None, _DRAWN
    for mover, firing in cycle(turns):
        scores = _handed_over(reply)
        for _ in range(mover.actions):
            scores = _one_order(scores)
        scores = np.maximum(scores, firing)
        if earlier is not None and np.array_equal(scores, earlier):
            return
        yield scores
        earlier, reply = reply, scores


def _firing(rules: Rules, mover: Side, other: Side, limit: int | None) -> Table:
    """The best that the mover gets from a turn with a hit in it."""
    most = min(mover.actions, mover.hits) if rules == "classic" else 1
    in_reach = ABEAM[:, _WAITING] <= mover.range
    # By the hits landed so far this turn; each round of the loop allows one more order.
    best = [np.full(_SHAPE, _NEVER, np.int16)]
    best += [_handed_over(table(rules, other, mover.after(hits), limit)) for hits in range(1, most + 1)]
    for spent in reversed(range(mover.actions)):
        for hits in range(min(most, spent + 1)):
            shot = np.minimum(np.where(in_reach, best[hits + 1], _NEVER), _CEILING)
            best[hits] = np.maximum(_one_order(best[hits]), shot)
    return best[0]


def _handed_over(reply: Table) -> Table:
    """What ending a turn in each position is worth, given the table of the side that moves next."""
    scores = reply.take(_SWAPPED)
    worth: Table = np.minimum(np.sign(scores) - scores, _CEILING)
    return worth


def _one_order(scores: Table) -> Table:
    best: Table = np.minimum(scores.take(_NEXT, axis=0).max(axis=0), _CEILING)
    return best
