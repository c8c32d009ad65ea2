"""Melee for students' bots."""

from fragata.bots.kit import Kit
from fragata.games.frigates.bots import FUNCTIONS, as_build, as_orders, starter
from fragata.games.frigates.bots.view import MELEE, View, ship_of
from fragata.games.frigates.bots.waters import waters
from fragata_shared.frigates.sailing import check_orders
from fragata_shared.melee import wire


def _question(view: wire.View, seat: str) -> tuple[str, View]:
    sea = waters(view.size, view.islands)
    if isinstance(view, wire.ShipyardView):
        return "build", View(sea, MELEE, 0)
    me = ship_of(view.ships[seat])
    enemies = [ship_of(ship) for other, ship in view.ships.items() if other != seat and ship.armour]
    enemies.sort(key=lambda ship: abs(ship.x - me.x) + abs(ship.y - me.y))
    return "turn", View(sea, MELEE, view.round, (me, *enemies), view.storm)


def _move(view: wire.View, seat: str, answer: object) -> wire.Move:
    if isinstance(view, wire.ShipyardView):
        return wire.Move(build=as_build(answer))
    check_orders(orders := as_orders(answer), view.ships[seat].build.actions)
    return wire.Move(round=view.round, orders=tuple(orders))


KIT = Kit(wire.View, FUNCTIONS, _question, _move, {MELEE: {}}, starter)
