import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fragata_server.games.melee import outcomes
from fragata_shared.frigates.builds import FULL_BUILDS, Build
from fragata_shared.frigates.sailing import ORDERS, RIGHT
from fragata_shared.melee.beats import BEATS, play_round
from fragata_shared.melee.sea import PLACE, SQUARE, Sea
from fragata_shared.melee.wire import Ship

WORDS = {"L": "left", "R": "right", "F": "forward", "H": "hold", "X": "fire"}


def play(*ships, islands=(), number=1, build="6/4/1/4"):
    """Each ship is written as square, heading, orders and perhaps armour. Their seats are a, b, c…"""
    parts, built = dict(zip("abcdefgh", map(str.split, ships), strict=False)), Build.parse(build)
    fleet = {s: Ship(p[0], p[1], int(p[3]) if p[3:] else built.armour, built) for s, p in parts.items()}
    orders = {seat: [WORDS[letter] for letter in part[2]] for seat, part in parts.items()}
    return play_round(Sea(10, islands), number, fleet, orders)


@pytest.mark.parametrize(
    ("ships", "squares", "stopped"),
    [
        (["A1 N F", "C2 E F"], "A1 C2", {"a": "edge", "b": "island"}),
        (["A5 E F", "C5 W F"], "A5 C5", {"a": "ship", "b": "ship"}),
        (["A5 E F", "B5 W F"], "A5 B5", {"a": "ship", "b": "ship"}),
        (["A5 E F", "B5 E F"], "B5 C5", {}),
        (["A2 E F", "B2 E F", "C2 E F"], "A2 B2 C2", {"a": "ship", "b": "ship", "c": "island"}),
        (["E5 E F", "F5 S F", "F6 W F", "E6 N F"], "F5 F6 E6 E5", {}),
    ],
)
def test_ships_sail_at_once_and_one_that_stays_may_stop_another(ships, squares, stopped):
    after, played = play(*ships, islands=("D2",))
    assert ([ship.square for ship in after.values()], played.beats[0].stopped) == (squares.split(), stopped)
    assert {ship.armour for ship in after.values()} == {4}


@pytest.mark.parametrize(
    ("ships", "armour"),
    [
        (["E5 N X", "C5 S H", "G5 E H"], [4, 3, 2]),  # both sides, and a rake
        (["E5 N X", "F5 N H", "G5 N H"], [4, 3, 4]),  # the first ship only
        (["E5 N X", "J5 N H"], [4, 4]),  # out of range
        (["B2 N X", "E2 N H"], [4, 4]),  # behind the island
        (["E5 N XXX", "G5 N H"], [4, 3]),  # reloading
        (["E5 N XXX", "G7 N FF"], [4, 3]),  # a miss does not reload, and ships sail before guns fire
        (["E5 N X", "G5 N L"], [4, 2]),  # and turn before them
        (["E5 N X 1", "G5 N X 1"], [0, 0]),
        (["E5 N HX 1", "G5 N X", "A9 N H"], [0, 4, 4]),
        (["E5 N HX", "F5 N H 1", "G5 N X"], [4, 0, 3]),  # a wreck hides nobody
    ],
)
def test_broadsides(ships, armour):
    assert [ship.armour for ship in play(*ships, islands=("D2",))[0].values()] == armour


def test_the_storm_takes_one_armour_after_the_sixth_beat_unless_the_game_has_ended():
    assert [Sea(10).storm(number) for number in (1, 3, 4, 6, 7, 16, 99)] == [0, 0, 1, 1, 2, 5, 5]
    assert [Sea(14).storm(number) for number in range(15)] == [0, 0, 0, 1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]
    after, played = play("A5 E H", "A7 E HHHHHF", "J1 S H 1", number=4)
    assert ([ship.armour for ship in after.values()], played.battered, played.foundered) == (
        [3, 4, 0],
        ["a", "c"],
        ["c"],
    )
    after, played = play("A5 N X 1", "C5 N H 1", number=4)
    assert (after["a"].armour, len(played.beats), played.battered) == (1, 1, [])


@st.composite
def crowds(draw, most=6):
    """In a corner of the sea, so that they meet."""
    count = draw(st.integers(2, most))
    squares = draw(st.permutations([SQUARE[col, row] for col in range(4) for row in range(4)]))
    ships, orders = {}, {}
    for seat, square in zip(map(str, range(count)), squares, strict=False):
        build = draw(st.sampled_from(FULL_BUILDS))
        ships[seat] = Ship(square, draw(st.sampled_from("NESW")), build.armour, build)
        plans = st.lists(
            st.sampled_from((*ORDERS, "forward", "fire")), min_size=build.actions, max_size=build.actions
        )
        orders[seat] = draw(plans)
    return Sea(10, tuple(squares[-2:])), ships, orders


@given(crowds(), st.integers(1, 9), st.randoms())
def test_the_order_of_seats_never_matters_and_no_two_ships_share_a_square(crowd, number, chance):
    sea, ships, orders = crowd
    after, played = play_round(sea, number, ships, orders)
    assert play_round(sea, number, dict(chance.sample(list(ships.items()), len(ships))), orders)[0] == after
    for beat in played.beats:
        squares = [*sea.islands, *(pose.square for pose in beat.ships.values())]
        assert len(set(squares)) == len(squares)


@given(crowds(), st.integers(1, 9))
def test_turning_the_chart_changes_nothing(crowd, number):
    def turn(square):
        return SQUARE[9 - PLACE[square][1], PLACE[square][0]]

    def turned(ships):
        return {
            s: replace(each, square=turn(each.square), heading=RIGHT[each.heading])
            for s, each in ships.items()
        }

    sea, ships, orders = crowd
    after = play_round(Sea(10, tuple(map(turn, sea.islands))), number, turned(ships), orders)[0]
    assert after == turned(play_round(sea, number, ships, orders)[0])


@settings(max_examples=200)
@given(crowds(most=2))
def test_the_computers_forecast_for_two_ships_is_what_the_rules_give(crowd):
    sea, ships, orders = crowd
    padded = ([*given, *["hold"] * BEATS][:BEATS] for given in orders.values())
    plans = tuple(np.array([list(map(outcomes.ORDERS.index, plan))]) for plan in padded)
    tables, after = outcomes.tables(sea), play_round(sea, 1, ships, orders)[0].values()
    ends = outcomes.endings(tables, tuple(ships.values()), plans)
    assert [end.armour.item() for end in ends] == [ship.armour for ship in after]
    if all(ship.armour for ship in after):
        assert [end.square.item() for end in ends] == [tables.pose(ship) // 4 for ship in after]
