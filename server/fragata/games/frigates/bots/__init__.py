"""Frigates for students' bots. Melee shares the view and the checks."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from fragata.bots.kit import Kit
from fragata.games.frigates.bots.view import View, ship_of
from fragata.games.frigates.bots.waters import waters
from fragata_shared.frigates import wire
from fragata_shared.frigates.builds import Build
from fragata_shared.frigates.sailing import ENEMY, SIZE, Rules, sail
from fragata_shared.refusal import Refusal

FUNCTIONS = ("build", "turn")


def as_build(answer: object) -> Build:
    if not isinstance(answer, str):
        raise Refusal("illegal_move", "bot_no_build", '`build` must return a text, such as "6/1/4/4".')
    return Build.parse(answer)


def as_orders(answer: object) -> Sequence[str]:
    if not (isinstance(answer, list | tuple) and all(isinstance(order, str) for order in answer)):
        raise Refusal(
            "illegal_move",
            "bot_no_orders",
            '`turn` must return a list of texts, such as ["forward", "left"].',
        )
    return [str(order) for order in answer]


def starter(language: str) -> str:
    return (Path(__file__).parent / f"starter.{'es' if language == 'es' else 'en'}.txt").read_text("utf-8")


def _question(view: wire.View, seat: str) -> tuple[str, View]:
    if isinstance(view, wire.ShipyardView):
        return "build", View(waters(SIZE), view.rules, 0)
    ships = tuple(ship_of(view.ships[each]) for each in (seat, ENEMY[seat]))
    return "turn", View(waters(SIZE), view.rules, view.turn, ships)


def _move(view: wire.View, seat: str, answer: object) -> wire.Move:
    if isinstance(view, wire.ShipyardView):
        return wire.Move(build=as_build(answer))
    _, _, done = sail(view.ships[seat], view.ships[ENEMY[seat]], as_orders(answer), view.rules)
    return wire.Move(turn=view.turn, orders=done)


# The arena changes the seats from game to game, and with them the first move.
_RULES = {rules: {"rules": rules, "first": "west"} for rules in get_args(Rules)}
KIT = Kit(wire.View, FUNCTIONS, _question, _move, _RULES, starter)
