"""One round: every ship carries out her orders at once, beat by beat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from fragata_shared.frigates.sailing import LEFT, RIGHT
from fragata_shared.frigates.wire import Pose
from fragata_shared.melee.sea import Sea
from fragata_shared.melee.wire import Beat, Round, Ship, Shot

BEATS = 6
_TURNS = {"left": LEFT, "right": RIGHT}

Ships = dict[str, Ship]


def play_round(
    sea: Sea, number: int, ships: Mapping[str, Ship], orders: Mapping[str, Sequence[str]]
) -> tuple[Ships, Round]:
    """All the ships afterwards, and what happened. A ship with no orders holds."""
    first = {seat: ship for seat, ship in ships.items() if ship.armour}
    given = {seat: tuple(orders.get(seat, ())) for seat in first}
    after, afloat, beats = dict(ships), first, list[Beat]()
    have_hit: set[str] = set()
    # A ship alone is a client's preview of her path, which must not stop at once.
    fewest = min(2, len(first))
    while len(beats) < BEATS and len(afloat) >= max(1, fewest):
        now = {seat: (*given[seat], *["hold"] * BEATS)[len(beats)] for seat in afloat}
        afloat, beat = _beat(sea, afloat, now, have_hit)
        have_hit |= {shot.seat for shot in beat.shots if shot.hit}
        beats.append(beat)
        after |= afloat
        afloat = {seat: ship for seat, ship in afloat.items() if ship.armour}
    storm = sea.storm(number)
    battered = [
        seat for seat, ship in afloat.items() if len(afloat) >= fewest and sea.ring(ship.square) < storm
    ]
    after |= {seat: replace(after[seat], armour=after[seat].armour - 1) for seat in battered}
    foundered = [seat for seat in battered if not after[seat].armour]
    return after, Round(number, storm, first, given, beats, battered, foundered)


def _beat(sea: Sea, ships: Ships, orders: dict[str, str], have_hit: set[str]) -> tuple[Ships, Beat]:
    squares, stopped = _sail(sea, ships, [seat for seat in ships if orders[seat] == "forward"])
    ships = {
        seat: Ship(
            squares[seat],
            _TURNS.get(orders[seat], {}).get(ship.heading, ship.heading),
            ship.armour,
            ship.build,
        )
        for seat, ship in ships.items()
    }
    firing = [seat for seat in ships if orders[seat] == "fire"]
    shots = [shot for seat in firing if seat not in have_hit for shot in _broadsides(sea, ships, seat)]
    for shot in shots:
        if shot.hit:
            ships[shot.hit] = replace(ships[shot.hit], armour=max(0, ships[shot.hit].armour - shot.damage))
    poses = {seat: Pose(ship.square, ship.heading, ship.armour) for seat, ship in ships.items()}
    sunk = [seat for seat, ship in ships.items() if not ship.armour]
    return ships, Beat(poses, stopped, shots, [seat for seat in firing if seat in have_hit], sunk)


def _sail(
    sea: Sea, ships: Ships, sailing: list[str]
) -> tuple[dict[str, str], dict[str, Literal["edge", "island", "ship"]]]:
    """Where each ship ends, and what stopped those that stayed."""
    goals = {seat: ship.square for seat, ship in ships.items()}
    stopped: dict[str, Literal["edge", "island", "ship"]] = {}
    for seat in sailing:
        ahead = sea.ahead(ships[seat].square, ships[seat].heading)
        if ahead is None or ahead in sea.islands:
            stopped[seat] = "island" if ahead else "edge"
        else:
            goals[seat] = ahead
    while True:  # a ship that stays may stop another in turn
        crowded = Counter(goals.values())
        courses = {(ships[seat].square, goals[seat]) for seat in sailing if seat not in stopped}
        clashing = [
            seat
            for seat in sailing
            if seat not in stopped
            and (crowded[goals[seat]] > 1 or (goals[seat], ships[seat].square) in courses)
        ]
        if not clashing:
            return goals, stopped
        for seat in clashing:
            goals[seat], stopped[seat] = ships[seat].square, "ship"


def _broadsides(sea: Sea, ships: Ships, seat: str) -> list[Shot]:
    ship, at = ships[seat], {other.square: name for name, other in ships.items()}
    shots = []
    for lane in sea.lanes(ship.square, ship.heading, ship.build.range):
        if struck := next((square for square in lane if square in at), None):
            rake = (ship.heading in "NS") != (ships[at[struck]].heading in "NS")
            damage = ship.build.power * (2 if rake else 1)
            shots.append(Shot(seat, lane[: lane.index(struck) + 1], at[struck], damage, rake))
        else:
            shots.append(Shot(seat, lane))
    return shots
