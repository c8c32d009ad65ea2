"""Works a position out into a puzzle: its one way to win, and the answer to every other turn."""

from typing import NamedTuple

from fragata_server.games.frigates import solver
from fragata_server.games.frigates.poses import POSES, Orders
from fragata_server.games.frigates.tactics import choices
from fragata_shared.frigates.puzzles import Outcome
from fragata_shared.frigates.sailing import SQUARE, Rules, Ship, sail

#: Your square and heading, and her armour. Lists of orders that agree in these are the same turn.
Ending = tuple[str, str, int]


class Step(NamedTuple):
    """One turn of the way that wins."""

    you: Ship
    her: Ship
    orders: Orders
    #: Her answer. None when these orders sink her.
    defence: Orders | None


class Puzzle(NamedTuple):
    rules: Rules
    way: list[Step]
    #: For each step, her answer to every turn that does not win, and what comes of it.
    refutations: list[dict[Ending, tuple[Orders, Outcome]]]


class Option(NamedTuple):
    """A turn, with both ships after it, and the solver's score for the one that did not move."""

    score: int
    orders: Orders
    mover: Ship
    other: Ship


def ending(you: Ship, her: Ship) -> Ending:
    return you.square, you.heading, her.armour


def winning_in(turns: int) -> int:
    """The score of a ship that is to move, and wins on that turn of its own."""
    return solver.WIN - (2 * turns - 1)


def sinks_outright(armour: int, power: int) -> bool:
    """The solver stops at a disabled ship, so in a puzzle no hit may leave her with 1 armour."""
    return armour == 1 or (armour - 1) % power != 0


def options(rules: Rules, mover: Ship, other: Ship) -> list[Option]:
    """Every different turn, the best first. The order is fixed, since the daily puzzles follow from it."""
    found = []
    for (pose, hits), orders in choices(mover, other, rules).items():
        col, row, heading = POSES[pose]
        moved = Ship(SQUARE[col, row], heading, mover.armour, False, mover.build)
        struck = other.hit(hits * mover.build.power) if hits else other
        score = solver.score(rules, struck, moved)
        found.append(((score, -hits, len(orders), pose), Option(score, orders, moved, struck)))
    return [option for _, option in sorted(found)]


def only_way(rules: Rules, you: Ship, her: Ship, turns: int) -> list[Step] | None:
    """None unless she sinks in so many turns and no fewer, and none but the last could be another."""
    if solver.score(rules, you, her) != winning_in(turns):
        return None
    best, second, *_ = options(rules, you, her)
    if turns == 1:
        return [Step(you, her, best.orders, None)]
    if second.score == best.score:
        return None
    answers = options(rules, best.other, best.mover)
    ways = (
        [Step(you, her, best.orders, answer.orders), *rest]
        for answer in answers
        if answer.score == answers[0].score
        and (rest := only_way(rules, answer.other, answer.mover, turns - 1))
    )
    if turns == 2:  # nothing saves her now, so she makes the last shot as hard to reach as she can
        return max(ways, key=lambda way: len(way[-1].orders))
    return next(ways, None)


def worked_out(rules: Rules, way: list[Step]) -> Puzzle:
    return Puzzle(rules, way, [_refutations(rules, step) for step in way])


def _refutations(rules: Rules, step: Step) -> dict[Ending, tuple[Orders, Outcome]]:
    right = ending(*sail(step.you, step.her, step.orders, rules)[:2])
    found: dict[Ending, tuple[Orders, Outcome]] = {}
    for score, _, you, her in options(rules, step.you, step.her):
        if her.armour and ending(you, her) != right:
            outcome: Outcome = "lost" if score > 0 else "slower" if score else "escaped"
            found[ending(you, her)] = options(rules, her, you)[0].orders, outcome
    return found
