"""The puzzles are held to a search over the real rules, which asks the solver only for verdicts."""

from itertools import product

import pytest

from fragata_client.locales import LANGUAGES, catalogue
from fragata_server.games.frigates import solver
from fragata_server.games.frigates.puzzles import PUZZLES
from fragata_shared.frigates.puzzles import HER, YOU, PuzzleMove
from fragata_shared.frigates.sailing import LETTERS, obey
from fragata_shared.refusal import Refusal

PINNED = {
    "2026-12-26": ("single-shot", 2, "3/5/4/3 G4 W", "4/4/4/3 J1 N"),
    "2027-01-01": ("single-shot", 4, "5/2/3/5 I8 W", "4/1/4/6 B6 E"),
    "2028-02-29": ("classic", 3, "4/4/2/5 E3 S", "5/6/3/1 A5 S"),
}


def turns(ship, enemy, rules):
    """By both ships after it, the orders of each different turn."""
    found = {(ship, enemy): ()}
    for _ in range(ship.build.actions):
        for (sides, orders), order in product(list(found.items()), LETTERS):
            if sides[1].armour and not (rules == "single-shot" and "fire" in orders):
                try:
                    found.setdefault(obey(*sides, order), (*orders, order))
                except Refusal:
                    continue
    return found


def check(puzzle):
    moves, (view, _) = [], PUZZLES.attempt(puzzle, [])
    for left in range(view.turns, 0, -1):
        before = solver.verdict(view.rules, view.ships, YOU)
        assert (before.winner, before.turns) == (YOU, left)
        right = []
        for (you, her), orders in turns(view.ships[YOU], view.ships[HER], view.rules).items():
            after, solved = PUZZLES.attempt(puzzle, [*moves, PuzzleMove(orders)])
            assert solved == (her.armour == 0) and not her.disabled
            best = solver.verdict(view.rules, {YOU: you, HER: her}, HER)
            if best.winner == YOU and best.turns < left:
                right.append(orders)
                assert after.outcome == ("open" if left > 1 else "solved")
            else:
                assert after.outcome == {YOU: "slower", None: "escaped", HER: "lost"}[best.winner]
            if not solved:  # her defence gives nothing away
                then = solver.verdict(view.rules, after.ships, YOU)
                assert (then.winner, then.turns) == (best.winner, best.turns - (best.winner == HER))
        assert len(right) == 1 or left == 1
        moves.append(PuzzleMove(PUZZLES.hint(puzzle, moves).orders))
        view, solved = PUZZLES.attempt(puzzle, moves)
    assert solved


@pytest.mark.parametrize("name", [*PUZZLES.course, *PINNED])
def test_one_way_wins_and_every_other_turn_meets_the_best_defence(name):
    check(PUZZLES.pose(name))


def test_the_course_has_thirty_lessons_from_one_turn_to_a_faster_ship():
    for language, name, part in product(LANGUAGES, PUZZLES.course, ("title", "lesson")):
        assert f"puzzle.{part}.{name}" in catalogue(language)
    first, last = (PUZZLES.pose(PUZZLES.course[place]).way for place in (0, -1))
    assert len(PUZZLES.course) == 30 and [step.orders for step in first] == [("fire",)]
    assert last[0].her.build.actions > last[0].you.build.actions


@pytest.mark.parametrize("date", PINNED)
def test_a_date_gives_the_same_puzzle_everywhere(date):
    rules, way, _ = PUZZLES.pose(date)
    ships = (f"{ship.build} {ship.square} {ship.heading}" for ship in way[0][:2])
    assert (rules, len(way), *ships) == PINNED[date]


def test_other_orders_to_the_same_position_are_the_same_way():
    puzzle = PUZZLES.pose("close")
    for about in (("left", "left"), ("right", "right")):
        assert PUZZLES.attempt(puzzle, [PuzzleMove((*about, "forward"))])[0].outcome == "open"
