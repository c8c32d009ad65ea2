from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from fragata_game import History
from fragata_game.testing import Table
from fragata_server.games.frigates import solver, tactics
from fragata_server.games.frigates.machine import Frigates
from fragata_server.games.frigates.review import review
from fragata_shared.frigates.builds import FULL_BUILDS
from fragata_shared.frigates.sailing import SEATS, sail
from fragata_shared.frigates.wire import Move
from tests.games.frigates.duels import CAPTAINS, RULES, battle, match, play_out, position, random_ships, ship


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", CAPTAINS)
def test_a_captain_varies_its_builds_whatever_the_other_built(name, rules):
    def chosen(other):
        table = Table(Frigates(), SEATS, rules=rules)
        table.move("west", Move(build=other))
        view = table.view("east")
        return [table.game.computers.move(name, view, "east", Random(seed)).build for seed in range(20)]

    assert chosen(FULL_BUILDS[0]) == chosen(FULL_BUILDS[-1])
    assert len(set(chosen(FULL_BUILDS[0])) & set(FULL_BUILDS)) >= 4


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(CAPTAINS)))
def test_each_captain_beats_the_one_before(weaker, stronger, rules):
    wins, games = Counter(), 12
    for played, table in enumerate(match(stronger, weaker, rules, games), 1):
        wins[table.result[0]] += 1
        if wins["west"] > wins["east"] + games - played:  # the rest cannot turn the match
            break
    assert wins["west"] > wins["east"]


@pytest.mark.parametrize("rules", RULES)
def test_the_admiral_never_lets_a_win_or_a_draw_slip(rules):
    games = match("admiral", "officer", rules, 6, same_builds=True)
    turns = [turn for table in games for turn in review(History(table.setup, table.events, {})).turns]
    assert {turn.seat for turn in turns if turn.lost} == {"east"}


def test_the_officer_takes_a_sinking_shot_and_otherwise_gets_out_of_reach():
    enemy = ship("1/5/4/5", "E5", "N")
    near = ship("4/2/2/3", "C4", "S")
    assert tactics.careful(near, enemy, "classic", Random(0)) == ("forward", "fire", "fire", "fire")
    for seed in range(10):
        exposed = ship("2/2/1/1", "A5", "N")
        moved, _, _ = sail(
            exposed, enemy, tactics.careful(exposed, enemy, "classic", Random(seed)), "classic"
        )
        assert not any(hits for _, hits in tactics.choices(enemy, moved, "classic"))


@pytest.mark.parametrize("name", CAPTAINS[1:])
def test_a_disabled_ship_is_finished_off_by_the_shortest_way(name):
    table = position(ship("2/3/2/1", "A1", "N"), ship("1/3/1/1", "B1", "N"))
    for orders in (("fire",), ("right", "right"), ("forward", "forward"), ("forward", "forward")):
        table.move("west", Move(turn=table.state.turn, orders=orders))
    before = table.state.turn
    assert play_out(table, name, name).result == ("west", "sunk")
    assert table.state.turn - before == 7  # seven orders take four turns, with three passes between


def test_near_the_quiet_limit_the_admiral_hits_in_time_and_keeps_its_win():
    chance, hurried = Random(4), 0
    for _ in range(400):
        mine, enemy = random_ships(chance, [b for b in FULL_BUILDS if str(b) in ("4/6/2/3", "3/6/2/4")], 5)
        if solver.score("single-shot", mine, enemy) <= 0:
            continue
        shots = [orders for (_, hits), orders in tactics.choices(mine, enemy, "single-shot").items() if hits]
        afters = {orders: sail(mine, enemy, orders, "single-shot") for orders in shots}
        winning = {o for o, (moved, hit, _) in afters.items() if solver.score("single-shot", hit, moved) < 0}
        if winning and tactics.best(mine, enemy, "single-shot") not in winning:
            hurried += 1
            assert tactics.best(mine, enemy, "single-shot", solver.Quiet(1, 60)) in winning
    assert hurried


def test_the_admiral_wins_as_fast_as_its_verdict_says():
    table = play_out(battle("3/7/3/2", "6/1/4/4"), "admiral", "admiral")
    turns = review(History(table.setup, table.events, {})).turns
    assert [turn.after.turns for turn in turns[:6]] == [3, 2, 2, 1, 1, 0]
