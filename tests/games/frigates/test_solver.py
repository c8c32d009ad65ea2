from functools import cache
from random import Random

import pytest

from fragata_server.games.frigates import solver, tactics
from fragata_server.games.frigates.poses import pose
from fragata_server.games.frigates.solver import CELL, WIN, Quiet, side
from fragata_shared.frigates.analysis import Verdict
from fragata_shared.frigates.builds import FULL_BUILDS, PRESETS, Build
from fragata_shared.frigates.sailing import ENEMY, ORDERS, SEATS, launch, sail, threatened
from fragata_shared.refusal import Refusal
from tests.games.frigates.duels import RULES, random_ships

SLOW_BUILDS = [Build.parse(text) for text in ("1/1/4/6", "2/4/2/3", "1/3/1/2", "2/6/4/1")]


@cache
def outcomes(ship, enemy, rules):
    """Both ships after every list of orders that the real rules accept."""
    found, lists = {(ship, enemy)}, [()]
    for orders in lists:
        for order in ORDERS:
            try:
                after = sail(ship, enemy, (*orders, order), rules)[:2]
            except Refusal:
                continue
            if after not in found:
                found.add(after)
                lists.append((*orders, order))
    return found


@cache
def search(ship, enemy, rules, plies):
    if ship.disabled or not ship.armour:
        return -WIN
    if not plies:
        return 0
    best = max(-search(other, moved, rules, plies - 1) for moved, other in outcomes(ship, enemy, rules))
    return best - (best > 0) + (best < 0)


@pytest.mark.parametrize("rules", RULES)
def test_the_tables_agree_with_a_plain_search_over_the_real_rules(rules):
    chance, seen = Random(1), set()
    for builds, plies, count in ((SLOW_BUILDS, 4, 30), (FULL_BUILDS[:60], 2, 8)):
        for _ in range(count):
            ship, enemy = random_ships(chance, builds, within=4)
            points = solver.score(rules, ship, enemy)
            found = search(ship, enemy, rules, plies)
            assert found == (points if WIN - abs(points) <= plies else 0), (ship, enemy)
            seen.add(found)
    assert seen >= {0, WIN - 1, 2 - WIN, WIN - 3}


@pytest.mark.parametrize("rules", RULES)
def test_at_any_depth_a_score_is_that_of_the_best_real_turn(rules):
    chance = Random(2)
    for _ in range(15):
        ship, enemy = random_ships(chance, FULL_BUILDS[::30])
        real = outcomes(ship, enemy, rules)
        best = max(-solver.score(rules, other, moved) for moved, other in real)
        assert solver.score(rules, ship, enemy) == best - (best > 0) + (best < 0)
        offered = tactics.choices(ship, enemy, rules).values()
        assert {sail(ship, enemy, orders, rules)[:2] for orders in offered} == real


@pytest.mark.parametrize("quiet_left", [0, 1, 2, 3, 500, 501])
def test_with_one_hit_to_go_the_quiet_limit_draws_whatever_takes_longer(quiet_left):
    chance = Random(3)
    for _ in range(20):
        ship, enemy = random_ships(chance, [Build(2, 1, 1, 1), Build(3, 1, 1, 2)], within=5)
        points = solver.score("classic", ship, enemy)
        table = solver.table_mid_spell(
            "classic", side(ship, enemy), side(enemy, ship), Quiet(quiet_left, 2000)
        )
        assert table.flat[CELL[pose(ship), pose(enemy)]] == (points if WIN - abs(points) <= quiet_left else 0)


@pytest.mark.parametrize(("first", "turns"), [("west", 2), ("east", 3)])
def test_the_raider_beats_the_ironclad_whoever_moves_first(first, turns):
    ships = {"west": launch("west", Build(6, 1, 4, 4)), "east": launch("east", Build(3, 7, 3, 2))}
    assert solver.verdict("classic", ships, first) == Verdict("west", turns)


@pytest.mark.parametrize("rules", RULES)
def test_under_a_quiet_limit_verdicts_and_orders_agree_with_a_plain_search(rules):
    limit = 2

    @cache
    def value(ship, enemy, left):
        if ship.disabled or not ship.armour:
            return -1
        turns = outcomes(ship, enemy, rules) if left else ()
        return max((after(enemy, *ships, left) for ships in turns), default=0)

    def after(enemy, moved, other, left):
        return -value(other, moved, limit if other.armour < enemy.armour else left - 1)

    chance, seen = Random(5), set()
    for _ in range(40):
        ship, enemy = random_ships(chance, [Build(2, 4, 1, 2), Build(1, 4, 1, 1)], within=3)
        quiet = Quiet(chance.randint(1, limit), limit)
        verdict = solver.verdict(rules, {"west": ship, "east": enemy}, "west", quiet)
        expected = value(ship, enemy, quiet.left)
        assert {"west": 1, None: 0, "east": -1}[verdict.winner] == expected, (ship, enemy)
        played = sail(ship, enemy, tactics.best(ship, enemy, rules, quiet), rules)[:2]
        assert after(enemy, *played, quiet.left) == expected
        seen.add((verdict.winner, verdict.by_limit))
    assert seen >= {("west", False), (None, True)}


@pytest.mark.parametrize(
    ("counter", "preset"),
    [("corvette", "raider"), ("raider", "cruiser"), ("cruiser", "corvette"), ("raider", "ironclad")],
)
def test_under_single_shot_rules_each_preset_loses_to_another_whoever_starts(counter, preset):
    assert set(PRESETS) == {"raider", "ironclad", "corvette", "cruiser"}
    for seat in SEATS:
        ships = {seat: launch(seat, PRESETS[counter]), ENEMY[seat]: launch(ENEMY[seat], PRESETS[preset])}
        assert {solver.verdict("single-shot", ships, first).winner for first in SEATS} == {seat}


def test_a_square_is_threatened_exactly_when_some_turn_hits_a_ship_on_it():
    chance = Random(1)
    for _ in range(400):
        mine, target = random_ships(chance, within=chance.choice([3, 6, 10]))
        assert (target.square in threatened(mine)) == any(
            hits for _, hits in tactics.choices(mine, target, "classic")
        )
