"""The bots' view has its own form of the rules. Here it is held to the games'."""

import contextlib
import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from fragata.games.frigates.bots.view import Ship, View, ship_of
from fragata.games.frigates.bots.waters import waters
from fragata_shared.frigates import sailing
from fragata_shared.frigates.builds import FULL_BUILDS
from fragata_shared.melee import wire
from fragata_shared.melee.beats import play_round
from fragata_shared.melee.sea import SQUARE, Sea
from fragata_shared.refusal import Refusal

BUILDS = [build for build in FULL_BUILDS if build.actions <= 4]
CORNER = [SQUARE[place] for place in product(range(4), repeat=2)]


def all_turns(ship):
    orders = ("left", "right", "forward", "fire")
    return [turn for count in range(ship.build.actions + 1) for turn in product(orders, repeat=count)]


def duel_endings(ship, enemy, rules):
    found = {}
    for orders in all_turns(ship):
        with contextlib.suppress(Refusal):
            found[orders] = tuple(map(ship_of, sailing.sail(ship, enemy, orders, rules)[:2]))
    return found


@pytest.mark.parametrize("rules", ["classic", "single-shot"])
def test_in_a_duel_the_helpers_agree_with_trying_every_turn(rules):
    chance, dangers = Random(1), set()
    for _ in range(40):
        me, enemy = (
            sailing.Ship(square, chance.choice("NESW"), build.armour, False, build)
            for square, build in zip(chance.sample(CORNER, 2), chance.sample(BUILDS, 2), strict=True)
        )
        view, endings = (
            View(waters(10), rules, 1, [ship_of(me), ship_of(enemy)]),
            duel_endings(me, enemy, rules),
        )
        for orders in chance.sample(all_turns(me), 5):
            if orders in endings:
                assert (view.after(orders).me, view.after(orders).enemy) == endings[orders]
            else:
                with pytest.raises(ValueError, match="refused"):
                    view.after(orders)
        listed = [(view.after(orders).me, view.after(orders).enemy) for orders in view.legal_turns()]
        assert listed == [endings[tuple(orders)] for orders in view.legal_turns()]
        assert len(listed) == len(set(listed)) and set(listed) == set(endings.values())
        assert view.can_hit() == sailing.can_fire(me, enemy)
        replies = duel_endings(enemy, me, rules).values()
        assert view.can_be_hit() == any(mine.armour < me.armour for _, mine in replies)
        dangers.add(view.can_be_hit())
    assert dangers == {True, False}


def test_in_melee_after_is_the_round_in_which_the_others_hold():
    chance = Random(2)
    for _ in range(150):
        squares, number = chance.sample(CORNER, 6), chance.randint(1, 8)
        sea = Sea(10, tuple(squares[4:]))
        ships = {
            str(seat): replace(
                wire.Ship(squares[seat], chance.choice("NESW"), 0, build), armour=chance.randint(1, 6)
            )
            for seat, build in enumerate(chance.sample(FULL_BUILDS, chance.randint(2, 4)))
        }
        view = View(
            waters(10, sea.islands), "melee", number, list(map(ship_of, ships.values())), sea.storm(number)
        )
        any_orders = chance.choices(sailing.ORDERS, k=view.me.actions)
        for orders in (any_orders, *view.legal_turns()[-3:]):
            after, played = view.after(orders), play_round(sea, number, ships, {"0": orders})[0]
            assert [after.me, *after.enemies] == list(map(ship_of, played.values()))


@pytest.mark.parametrize("page", ["bots.md", "bots.es.md"])
def test_the_lesson_names_all_that_is_public(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    public = {name for name in dir(View(waters(10), "classic", 0)) if not name.startswith("_")}
    assert set(re.findall(r"`view\.(\w+)", text)) == public
    assert [name for name in Ship.__struct_fields__ if f"`{name}`" not in text] == []
