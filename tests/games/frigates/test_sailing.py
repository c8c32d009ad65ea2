import pytest
from hypothesis import given
from hypothesis import strategies as st

from fragata_shared.frigates.builds import FULL_BUILDS, PRESETS, Build
from fragata_shared.frigates.sailing import PLACE, Ship, can_fire, line_of_fire, sail
from fragata_shared.refusal import Refusal


def ship(square, heading, build="4/5/2/3", armour=None):
    built = Build.parse(build)
    return Ship(square, heading, armour or built.armour, False, built)


ships = st.builds(
    ship, st.sampled_from(list(PLACE)), st.sampled_from("NESW"), st.sampled_from(FULL_BUILDS).map(str)
)


def test_there_are_120_builds_of_15_points_and_the_presets_are_among_them():
    assert len(FULL_BUILDS) == 120
    assert {"6/1/4/4", "3/7/3/2"} <= set(map(str, PRESETS.values())) <= set(map(str, FULL_BUILDS))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7/1/1/1", "build_range"),
        ("1/9/1/1", "build_range"),
        ("1/1/5/1", "build_range"),
        ("1/1/1/7", "build_range"),
        ("1/0/1/1", "build_range"),
        ("6/2/4/4", "build_points"),
        ("6-1-4-4", "build_spelling"),
    ],
)
def test_an_illegal_build_names_its_fault(text, cause):
    with pytest.raises(Refusal) as refused:
        Build.parse(text)
    assert refused.value.cause == cause


def test_rows_count_southwards_and_left_is_to_port():
    moved, _, _ = sail(ship("A5", "E"), ship("J6", "W"), ["forward", "left", "forward", "hold"], "classic")
    assert (moved.square, moved.heading) == ("B4", "N")


def test_a_ship_heading_north_fires_along_its_row():
    assert line_of_fire(ship("B4", "N")) == ["A4", "C4", "D4", "E4"]


@given(ships)
def test_the_line_of_fire_is_exactly_where_a_shot_is_allowed(mine):
    reached = {square for square in PLACE if square != mine.square and can_fire(mine, ship(square, "N"))}
    assert reached == set(line_of_fire(mine))


@pytest.mark.parametrize(
    ("enemy", "orders", "rules", "cause", "number"),
    [
        ("J6", ["left", "left", "forward"], "classic", "off_board", 3),
        ("C5", ["forward", "forward"], "classic", "collision", 2),
        ("B5", ["fire"], "classic", "not_abeam", 1),
        ("B6", ["fire"], "classic", "not_abeam", 1),
        ("A9", ["hold", "fire"], "classic", "out_of_range", 2),
        ("A8", ["fire", "hold"], "single-shot", "after_shot", 2),
        ("J6", ["hold"] * 5, "classic", "no_actions", 5),
        ("J6", ["{jump}"], "classic", "unknown_order", 1),
    ],
)
def test_a_refused_order_is_named_with_its_cause(enemy, orders, rules, cause, number):
    with pytest.raises(Refusal) as refused:
        sail(ship("A5", "E"), ship(enemy, "W"), orders, rules)
    assert (refused.value.cause, refused.value.details["number"]) == (cause, number)
    assert orders[number - 1] in refused.value.message


@pytest.mark.parametrize("rules", ["classic", "single-shot"])
def test_orders_after_the_sinking_shot_are_dropped(rules):
    _, enemy, done = sail(ship("A5", "W"), ship("A8", "W", armour=2), ["fire", "forward", "fire"], rules)
    assert (enemy.armour, enemy.disabled, done) == (0, False, ("fire",))


def test_a_ship_left_with_one_armour_is_disabled():
    _, enemy, _ = sail(ship("A5", "E"), ship("A8", "W"), ["fire", "fire"], "classic")
    assert (enemy.armour, enemy.disabled) == (1, True)
