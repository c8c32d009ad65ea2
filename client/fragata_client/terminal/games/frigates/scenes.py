"""Turns as pictures and as lines of the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from fragata_client.locales import Translator
from fragata_shared.frigates.sailing import ENEMY, Ship, obey
from fragata_shared.frigates.wire import BattleView, Pose, Turn


@dataclass(frozen=True)
class Scene:
    """Both ships after some of one captain's orders."""

    ships: dict[str, Ship]
    seat: str | None = None
    orders: tuple[str, ...] = ()
    #: The squares that the ship has left on its way.
    wake: tuple[str, ...] = ()


def scenes(ships: dict[str, Ship], seat: str, orders: Sequence[str]) -> list[Scene]:
    """The scene before the orders, and the one after each."""
    steps = [Scene(ships, seat)]
    for order in orders:
        before = steps[-1]
        ship, enemy = obey(before.ships[seat], before.ships[ENEMY[seat]], order)
        wake = (*before.wake, before.ships[seat].square) if order == "forward" else before.wake
        steps.append(Scene({seat: ship, ENEMY[seat]: enemy}, seat, (*before.orders, order), wake))
    return steps


def played(view: BattleView, seat: str, turn: Turn) -> list[Scene]:
    def posed(ship: Ship, pose: Pose) -> Ship:
        disabled = pose.armour == 1 < ship.build.armour
        return replace(ship, square=pose.square, heading=pose.heading, armour=pose.armour, disabled=disabled)

    enemy = ENEMY[seat]
    ships = {seat: posed(view.ships[seat], turn.ship), enemy: posed(view.ships[enemy], turn.enemy)}
    return scenes(ships, seat, turn.orders)


def spell(t: Translator, orders: Sequence[str]) -> str:
    runs = ((t(f"order.{order}"), len(list(run))) for order, run in groupby(orders))
    return ", ".join(word if count == 1 else f"{word} ×{count}" for word, count in runs)


def log_lines(t: Translator, seat: str, turn: Turn, after: Scene) -> list[str]:
    ship, enemy = after.ships[seat], after.ships[ENEMY[seat]]
    key = "log.turn" if turn.orders else "log.pass"
    lines = [t(key, turn=turn.turn, seat=seat, orders=spell(t, turn.orders), square=ship.square)]
    if damage := turn.enemy.armour - enemy.armour:
        key = "log.sunk" if enemy.armour == 0 else "log.disabled" if enemy.disabled else "log.hit"
        lines.append("   " + t(key, seat=ENEMY[seat], damage=damage, armour=enemy.armour))
    return lines
