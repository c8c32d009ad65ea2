from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fragata.games.melee import plugin
from fragata_game import Away, Refusal, Resigned, Sat, Started
from fragata_game.testing import Table, check_game
from fragata_server.games.melee import captains
from fragata_server.games.melee.machine import ABSENTEES_SECONDS, STOCK_BUILD, Melee
from fragata_server.games.melee.playback import MISS, SAILING
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.frigates.sailing import ORDERS
from tests.games.melee.battles import fight, launched
from tests.support.wire import RAIDER


def seal(table, seat, *orders):
    table.move(seat, {"round": table.state.round, "orders": orders})


@pytest.mark.parametrize("options", [{}, {"ships": 5, "computers": ["cadet"], "round_seconds": None}])
def test_it_passes_the_authors_kit(options):
    def moves(view, seat, chance):
        return [captains.move("cadet", view, seat, chance)]

    assert any(table.state.last for table in check_game(plugin, options, moves=moves, games=4, steps=60))


@pytest.mark.parametrize(
    ("move", "code", "cause"),
    [
        ({"round": 2, "orders": []}, "stale", "stale_round"),
        ({"round": 1, "orders": ["left"] * 5}, "illegal_move", "no_actions"),
        ({"round": 1, "orders": ["ram"]}, "illegal_move", "unknown_order"),
        ({"build": RAIDER}, "illegal_move", "already_built"),
        ({"round": 1}, "bad_message", "malformed"),
    ],
)
def test_a_bad_move_is_refused_by_name(move, code, cause):
    with pytest.raises(Refusal) as refused:
        launched().move("1", move)
    assert (refused.value.code, refused.value.cause) == (code, cause)


def test_orders_can_be_replaced_until_the_last_captain_seals_and_the_late_hold():
    table = launched(3)
    seal(table, "1", "left")
    seal(table, "1", "forward")
    seal(table, "2")
    assert (table.view("1").orders, table.view("3").orders, table.view().sealed) == (
        ("forward",),
        None,
        ["1", "2"],
    )
    table.time_up()
    assert (table.view().round, table.view().last.orders) == (2, {"1": ("forward",), "2": (), "3": ()})
    assert table.state.deadline == table.now + SAILING + 30


def test_a_rounds_time_begins_after_the_playback_of_the_one_before():
    table = launched(islands=False)
    seal(table, "1", "left", "fire", "hold")
    seal(table, "2")
    assert table.state.deadline == pytest.approx(table.now + 2 * SAILING + MISS + 30)
    table.time_up()  # nothing to show
    assert table.state.deadline == table.now + 30


def test_a_rematch_offers_each_captain_their_last_build_and_nobody_elses():
    table = launched(builds=["6/1/4/4", "3/7/3/2"])
    game = table.game
    again = game.start(game.rematches.setup(table.state))
    assert [berth.previous for berth in game.view(again, "2").ships.values()] == [None, Build(3, 7, 3, 2)]


@pytest.mark.parametrize("ships", [2, 8])
def test_every_game_ends_even_if_nobody_gives_an_order(ships):
    table = launched(ships)
    while not table.result:
        table.time_up()
    assert (table.result, set(table.state.result.ranks.values())) == ((None, "all_sunk"), {1})


@settings(max_examples=15)
@given(st.integers(2, 8), st.integers())
def test_every_game_ends_with_everyone_ranked_whatever_the_orders(ships, seed):
    chance = Random(seed)
    table = launched(ships, [str(chance.choice(FULL_BUILDS)) for _ in range(ships)], seed)
    while not table.result:
        seat = chance.choice(table.state.awaited)
        seal(table, seat, *chance.choices(ORDERS, k=table.state.builds[seat].actions))
        assert table.state.round <= 23  # the storm covers all by round 16, and no ship has over 8 armour
    ranks = table.state.result.ranks
    assert ranks.keys() == set(table.state.manned)
    assert all(rank == 1 + sum(other < rank for other in ranks.values()) for rank in ranks.values())
    assert table.replayed() == table.state


@settings(max_examples=15)
@given(st.integers(2, 8), st.lists(st.lists(st.sampled_from(ORDERS), max_size=4), min_size=2, max_size=2))
def test_a_sealed_order_changes_nothing_for_other_seats_watchers_or_computers(ships, plans):
    def seen(orders):
        table = launched(ships, islands=False)
        seal(table, "1", *orders)
        views = [table.view(seat) for seat in (None, *table.state.manned[1:])]
        return views, table.record(), captains.move("officer", table.view("2"), "2", Random(0))

    assert seen(plans[0]) == seen(plans[1])


def test_ships_rank_by_when_they_sank_and_share_a_rank_if_together():
    table = launched(4, ["4/5/2/4", "4/1/2/4", "4/1/2/4", "4/8/2/1"])
    table.signal(Resigned("4"))
    assert table.view().ships["4"].armour == 0
    with pytest.raises(Refusal, match="has sunk"):
        seal(table, "4")
    while not table.result:
        table.time_up()
    assert (table.result, table.state.result.ranks) == (("1", "sunk"), {"1": 1, "2": 2, "3": 2, "4": 4})


def test_the_owner_starts_with_fewer_on_their_sea_and_a_late_builder_gets_a_stock_ship():
    table = Table(Melee(), ["1", "3"], ships=8)
    table.signal(Started())
    assert (table.game.seats(table.state).names, table.view().size, len(table.view().islands)) == (
        ("1", "3"),
        10,
        4,
    )
    table.move("1", {"build": RAIDER})
    assert (table.view("3").ships["1"].build, "6/1/4/4" in table.record()) == (None, False)
    table.time_up()
    assert table.view().ships["3"].build == STOCK_BUILD


def test_the_absent_are_not_waited_for_by_people_but_are_by_computers():
    table = launched(3, computers=["cadet"], round_seconds=None)
    seal(table, "3")
    table.signal(Away(("1", "2")))
    seal(table, "2")
    assert table.state.round == 1
    table.signal(Away(("1",)))
    assert table.state.round == 2


def test_with_no_time_limit_the_sunk_do_not_wait_for_ever_for_the_absent():
    table = launched(3, computers=["cadet"], round_seconds=None)
    table.signal(Resigned("1"))
    seal(table, "3")
    table.signal(Away(("1", "2")))
    assert table.state.deadline is None
    table.signal(Away(("2",)))
    table.time_up()
    assert (table.now, table.state.round, table.state.deadline) == (ABSENTEES_SECONDS, 2, None)


def test_whoever_takes_over_a_computer_does_not_see_its_orders_and_keeps_the_seat_in_a_rematch():
    table = launched(3, computers=["cadet", "officer"])
    seal(table, "2", "fire")
    table.signal(Sat("2"))
    assert (table.view("2").orders, table.view().sealed) == (None, [])
    assert table.game.rematches.setup(table.state).computers == {"3": "officer"}


@pytest.mark.parametrize("names", [("officer", "cadet"), ("captain", "officer")])
def test_each_computer_beats_the_one_below(names):
    winners = Counter(fight(names, seed=seed).result[0] for seed in range(20))
    assert winners["1"] >= 0.65 * (winners["1"] + winners["2"]) > 0
