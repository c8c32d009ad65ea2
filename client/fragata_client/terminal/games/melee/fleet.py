"""The list of ships beside the chart, and at the end the standings and the podium."""

from collections.abc import Mapping, Sequence

from msgspec import structs
from textual.content import Content

from fragata_client import State
from fragata_client.locales import Translator
from fragata_client.terminal.games.frigates.helm import ORDER_KEYS
from fragata_client.terminal.games.melee.chart import badge, colour
from fragata_client.terminal.games.melee.commentary import captain
from fragata_client.terminal.games.melee.scenes import Scene
from fragata_client.terminal.wording import fit
from fragata_shared.frigates.builds import MAXIMUM
from fragata_shared.melee.sea import SMALL
from fragata_shared.melee.wire import BattleView, Ship

#: The columns for a name, beside the small sea and the large one.
WIDE, NARROW = 18, 9
STEP_WIDTH = 10


def signs(orders: Sequence[str], beat: int = 0) -> Content:
    """Orders as their keys, with that beat's marked."""
    return Content.assemble(
        *(
            (ORDER_KEYS[order][1], "bold reverse" if number == beat else "")
            for number, order in enumerate(orders, 1)
        )
    )


def places(view: BattleView) -> dict[str, int]:
    """A sunk ship's place is settled as she sinks."""
    left, found = len(view.ships), dict[str, int]()
    for together in view.sunk:
        left -= len(together)
        found |= dict.fromkeys(together, left + 1)
    return {seat: found.get(seat, 1) for seat in view.ships}


def fleet(
    t: Translator, state: State, view: BattleView, scene: Scene | None, away: Sequence[str] = ()
) -> Content:
    """As in that scene, with the orders; or else as it is now, with the builds and who has sealed."""
    ships = view.ships
    if scene:
        ships = {seat: scene.ships.get(seat, structs.replace(ships[seat], armour=0)) for seat in ships}
    lines = []
    for seat, ship in sorted(ships.items()):
        if not ship.armour:
            fate = "resigned" if seat in view.resigned and not (scene and seat in scene.ships) else "sunk"
            rest = Content.styled(t(f"melee.terminal.fleet.{fate}", place=places(view)[seat]), "$text-muted")
        elif scene:
            rest = _armour(seat, ship, state) + signs(scene.orders.get(seat, ()), scene.beat)
        else:
            mark = "✓" if seat in view.sealed else "z" if seat in away else "…"
            rest = _armour(seat, ship, state) + Content.assemble(
                (f"{ship.build} ", "$text-muted"), (mark, "bold $success" if mark == "✓" else "")
            )
        lines.append(_named(t, state, view, seat, ship) + rest)
    return Content("\n").join(lines)


def _named(t: Translator, state: State, view: BattleView, seat: str, ship: Ship) -> Content:
    name = fit(captain(t, state, seat), WIDE if view.size == SMALL else NARROW)
    return Content.assemble(badge(seat, ship, state.you), (f" {name} ", "bold" if seat == state.you else ""))


def _armour(seat: str, ship: Ship, state: State) -> Content:
    bar = ("■" * ship.armour).ljust(ship.build.armour, "·").ljust(MAXIMUM["armour"] + 1)
    return Content.styled(bar, colour(seat, state.you))


def standings(t: Translator, state: State, view: BattleView) -> Content:
    place, wins = places(view), state.wins or {}
    return Content("\n").join(
        Content.assemble(
            f"{place[seat]}. ",
            _named(t, state, view, seat, view.ships[seat]),
            (t("melee.terminal.wins", count=wins[seat]) if wins.get(seat) else "", "$accent"),
        )
        for seat in sorted(place, key=lambda seat: (place[seat], seat))
    )


def podium(t: Translator, state: State, place: Mapping[str, int]) -> Content:
    """The first three, with the winner in the middle. Those who share a place stand equally high."""
    first, second, third = sorted(place, key=lambda seat: (place[seat], seat))[:3]
    steps = []
    for seat in (second, first, third):
        height, style = 4 - place[seat], colour(seat, state.you)
        name = fit(captain(t, state, seat), STEP_WIDTH - 1).strip()
        rows = [(name, f"bold {style}"), (f"#{seat}", style)]
        rows += [(f"{place[seat] if row == 0 else '':^8}", f"bold reverse {style}") for row in range(height)]
        steps.append([("", "")] * (3 - height) + rows)
    return Content("\n").join(
        Content("").join(_centred(*cell) for cell in row) for row in zip(*steps, strict=True)
    )


def _centred(text: str, style: str) -> Content:
    spare = STEP_WIDTH - Content(text).cell_length
    return Content.assemble(" " * (spare // 2), (text, style), " " * (spare - spare // 2))
