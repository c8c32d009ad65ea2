from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_game import Resigned, Sat
from fragata_game.testing import Table
from fragata_server.games.frigates.captains import cadet
from fragata_server.games.frigates.machine import Frigates
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.frigates.sailing import ENEMY, ORDERS, SEATS, Ship, can_fire, obey
from fragata_shared.frigates.wire import Move
from fragata_shared.refusal import Refusal
from tests.games.frigates.duels import battle

builds = st.sampled_from(FULL_BUILDS)
rule_sets = st.sampled_from(["classic", "single-shot"])
seeds = st.integers(0, 10**6)


def turn(table, *orders):
    table.move(table.state.to_move, Move(turn=table.state.turn, orders=orders))


def disable_east(**options):
    table = battle("6/3/2/4", "1/3/1/1", seed=1, **options)
    assert table.state.to_move == "west"
    turn(table, *["forward"] * 6)
    turn(table)
    turn(table, "forward", "forward", "forward", "fire")
    return table


@given(builds, builds, rule_sets, seeds)
def test_any_duel_keeps_the_rules_ends_and_replays_to_the_same_state(west, east, rules, seed):
    table, chance = battle(west, east, seed, rules=rules, quiet_turns=20), Random(seed)
    while not table.result:
        before, seat = table.state, table.state.to_move
        wild = Move(turn=before.turn, orders=tuple(chance.choices(ORDERS, k=chance.randint(0, 7))))
        try:
            table.move(seat, wild)
        except Refusal:
            assert table.state is before
            table.move(seat, table.game.computers.move("cadet", table.view(seat), seat, chance))
        ships, orders = table.state.ships, table.state.last[seat].orders
        mine, enemy = ships[seat], ships[ENEMY[seat]]
        assert len(orders) <= mine.build.actions
        assert rules == "classic" or "fire" not in orders[:-1]
        assert mine.square != enemy.square
        assert mine.armour == before.ships[seat].armour
        assert enemy.armour == max(
            0, before.ships[ENEMY[seat]].armour - orders.count("fire") * mine.build.power
        )
        assert enemy.disabled == (enemy.armour == 1 and enemy.build.armour > 1)
        assert table.result or table.state.to_move == (seat if enemy.disabled else ENEMY[seat])
    assert table.replayed() == table.state


@given(builds, builds, st.sampled_from(SEATS))
def test_a_hidden_build_changes_nothing_that_others_are_sent(one, another, seat):
    tables = [Table(Frigates(), SEATS), Table(Frigates(), SEATS)]
    for table, build in zip(tables, (one, another), strict=True):
        table.move(seat, Move(build=build))
        assert table.view(seat).ships[seat].build == build
    for viewer in (None, ENEMY[seat]):
        assert tables[0].view(viewer) == tables[1].view(viewer)
    assert tables[0].record() == tables[1].record()


def test_whoever_takes_over_in_the_shipyard_builds_afresh():
    table = Table(Frigates(), SEATS)
    table.move("east", Move(build=Build(6, 1, 4, 4)))
    table.signal(Sat("east"))
    assert table.view("east").ships["east"].build is None


def test_a_build_cannot_be_changed():
    table = Table(Frigates(), SEATS)
    table.move("east", Move(build=Build(6, 1, 4, 4)))
    with pytest.raises(Refusal, match="already built"):
        table.move("east", Move(build=Build(3, 7, 3, 2)))


def test_the_ships_start_at_opposite_ends_facing_inwards():
    ships = battle("1/1/1/1", "1/1/1/1").view().ships
    assert [(ships[seat].square, ships[seat].heading) for seat in SEATS] == [("A5", "E"), ("J6", "W")]


@pytest.mark.parametrize("number", [0, 2])
def test_orders_for_an_earlier_or_a_later_turn_are_stale(number):
    with pytest.raises(Refusal) as refused:
        battle("1/1/1/1", "1/1/1/1").move("west", Move(turn=number, orders=()))
    assert refused.value.code == "stale"


def test_quiet_turns_are_30_by_default_and_from_5_to_1000():
    assert battle("1/1/1/1", "1/1/1/1").view().quiet_left == 60
    assert Table(Frigates(), quiet_turns=1000).setup.quiet_turns == 1000
    for number in (4, 1001):
        with pytest.raises(Refusal, match="quiet_turns"):
            Table(Frigates(), quiet_turns=number)


def test_either_ship_may_move_first():
    assert {battle("1/1/1/1", "1/1/1/1", seed).state.to_move for seed in range(10)} == set(SEATS)


def test_the_server_passes_for_a_disabled_ship_and_the_pass_counts_as_a_turn():
    view = disable_east().view()
    assert (view.turn, view.to_move, view.ships["east"].disabled) == (5, "west", True)
    assert (view.last["east"].turn, view.last["east"].orders) == (4, ())


def test_quiet_turns_draw_the_game_when_each_ship_has_had_them():
    table = battle("1/1/1/1", "1/1/1/1", quiet_turns=5)
    for _ in range(9):
        turn(table, "left")
    assert (table.result, table.view().quiet_left) == (None, 1)
    turn(table)
    assert table.result == (None, "stalemate")


def test_quiet_turns_count_from_the_last_hit_and_a_disabled_ship_loses():
    table = disable_east(quiet_turns=5)
    while not table.result:
        turn(table)
    assert (table.result, table.state.turn) == (("west", "disabled"), 14)


def test_a_disabled_captain_may_resign():
    table = disable_east()
    table.signal(Resigned("east"))
    assert table.result == ("west", "resigned")


def test_the_record_has_a_header_and_a_numbered_line_for_each_turn():
    table = disable_east()
    turn(table, "fire", "left")
    assert table.record(west="Ana", east="Ben").splitlines() == [
        "Frigates record: 1", "Rules: classic", "Quiet turns: 30", "West: Ana", "East: Ben",
        "West build: 6/3/2/4", "East build: 1/3/1/1", "First: west", "Result: west (sunk)", "",
        "1. west F F F F F F", "2. east -", "3. west F F F X", "4. east -", "5. west X",
    ]  # fmt: skip


@pytest.mark.parametrize("rules", ["classic", "single-shot"])
def test_the_cadet_sails_at_random_and_only_fires_once_it_can(rules):
    build, lengths, shots = Build(5, 4, 2, 4), set(), 0
    for seed in range(200):
        ship, enemy = Ship("D4", "E", 4, False, build), Ship("E6", "N", 99, False, build)
        orders = cadet(ship, enemy, rules, Random(seed))
        for order in orders:
            assert (order == "fire") == can_fire(ship, enemy)
            ship, enemy = obey(ship, enemy, order)
        lengths.add(len(orders))
        shots = max(shots, orders.count("fire"))
    assert lengths == {1, 2, 3, 4, 5}
    assert shots == (4 if rules == "classic" else 1)


def test_a_rematch_shows_each_captain_their_own_last_build_and_no_other():
    table = battle("6/1/4/4", "3/7/3/2")
    table.signal(Resigned("west"))
    game = table.game
    rematch = game.start(game.rematches.setup(table.state))
    # One that is given up in the shipyard passes the builds on.
    for state in (rematch, game.start(game.rematches.setup(rematch))):
        previous = {
            seat: [berth.previous for berth in game.view(state, seat).ships.values()]
            for seat in (*SEATS, None)
        }
        west, east = Build.parse("6/1/4/4"), Build.parse("3/7/3/2")
        assert previous == {"west": [west, None], "east": [None, east], None: [None, None]}
