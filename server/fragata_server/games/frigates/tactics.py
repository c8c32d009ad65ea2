"""Choosing a turn's orders: by looking one turn ahead, or from the solver's tables."""

from random import Random

from fragata_server.games.frigates import solver
from fragata_server.games.frigates.poses import APART, POSES, Orders, endings, pose
from fragata_server.games.frigates.solver import CELL, Quiet, Side, side
from fragata_shared.frigates.sailing import Rules, Ship


def choices(ship: Ship, enemy: Ship, rules: Rules) -> dict[tuple[int, int], Orders]:
    to_sink = -(-enemy.armour // ship.build.power)
    return endings(pose(ship), pose(enemy), ship.build.actions, ship.build.range, to_sink, rules)


def finish(ship: Ship, enemy: Ship) -> Orders:
    """The start of the shortest way to sink a disabled ship."""
    ways = endings(pose(ship), pose(enemy), len(POSES), ship.build.range, 1, "single-shot")
    return next(orders for (_, hits), orders in ways.items() if hits)[: ship.build.actions]


def careful(ship: Ship, enemy: Ship, rules: Rules, chance: Random) -> Orders:
    """The best exchange of shots over one turn each, closing in when nothing else tells turns apart."""
    mine, theirs, there = side(ship, enemy), side(enemy, ship), pose(enemy)
    turns = choices(ship, enemy, rules)
    danger = {
        here: max(hits for _, hits in endings(there, here, *theirs, rules))
        for here in {here for here, _ in turns}
    }

    def merit(end: tuple[int, int]) -> tuple[float, ...]:
        here, hits = end
        if hits >= mine.hits:
            return 2, hits
        trade = hits / mine.hits - danger[here] / theirs.hits
        return danger[here] < theirs.hits, trade, hits, chance.uniform(0, 3) - int(APART[here, there])

    return turns[max(turns, key=merit)]


def best(
    ship: Ship, enemy: Ship, rules: Rules, quiet: Quiet | None = None, chance: Random | None = None
) -> Orders:
    """The fastest win, the slowest loss, or the draw with the most losing replies.

    Among equals it draws lots, or with no `chance` takes the fewest orders.
    """
    if enemy.disabled:
        return finish(ship, enemy)
    mine, theirs, there = side(ship, enemy), side(enemy, ship), pose(enemy)
    turns = choices(ship, enemy, rules)
    points = solver.score(rules, ship, enemy)
    replies = {hits: solver.table(rules, theirs, mine.after(hits)) for _, hits in turns}
    if quiet and solver.outlasts(points, quiet):  # a win needs its hits in time, and a loss may be sat out
        replies = {
            hits: solver.table(rules, theirs, mine.after(hits), quiet.limit) for hits in replies if hits
        }
        replies[0] = solver.table_mid_spell(rules, theirs, mine, Quiet(quiet.left - 1, quiet.limit))

    def merit(here: int, hits: int) -> tuple[int, ...]:
        cell = CELL[there, here]
        unlimited = -int(solver.table(rules, theirs, mine.after(hits)).flat[cell])
        if unlimited == points == 0:
            return 0, 0, _traps(rules, theirs, mine.after(hits), there, here), hits
        return -int(replies[hits].flat[cell]), unlimited, 0, hits

    merits = {orders: merit(*end) for end, orders in turns.items()}
    top = max(merits.values())
    equals = [orders for orders, each in merits.items() if each == top]
    return chance.choice(equals) if chance else equals[0]


def _traps(rules: Rules, mover: Side, other: Side, start: int, there: int) -> int:
    """How many of the mover's turns lose."""
    replies = endings(start, there, *mover, rules)
    tables = {hits: solver.table(rules, other, mover.after(hits)) for hits in {hits for _, hits in replies}}
    cells = CELL[there].tolist()
    return sum(tables[hits].item(cells[here]) > 0 for here, hits in replies)
