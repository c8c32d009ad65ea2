"""A captain for tests, who sails the shortest way to a shot so that duels end quickly."""

from fragata_shared.codec import convert
from fragata_shared.frigates.sailing import ENEMY, can_fire, obey
from fragata_shared.frigates.wire import BattleView
from fragata_shared.refusal import Refusal


def attack(view, seat):
    """A move from a battle's view as it comes off the wire."""
    view = convert(view, BattleView)
    ship, enemy = view.ships[seat], view.ships[ENEMY[seat]]
    routes, seen = [(ship, [])], {ship}
    for here, route in routes:
        if can_fire(here, enemy):
            shots = ship.build.actions if view.rules == "classic" else 1
            return {"turn": view.turn, "orders": (route + ["fire"] * shots)[: ship.build.actions]}
        for order in ("forward", "left", "right"):
            try:
                there, _ = obey(here, enemy, order)
            except Refusal:
                continue
            if there not in seen:
                seen.add(there)
                routes.append((there, [*route, order]))
    raise AssertionError("no way to a shot")


async def fight(room, build):
    """Play a duel to its end on the Python client, and return the last state."""
    async for state in room.states():
        view = state.view
        if state.status != "playing":
            continue
        if view["phase"] == "build" and not view["ships"][state.you]["ready"]:
            await room.move({"build": build})
        elif view["to_move"] == state.you:
            await room.move(attack(view, state.you))
    return state
