"""A round as the pictures that are shown one after another, and a captain's plan as a picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from msgspec import structs

from fragata_client.terminal.timings import Timings
from fragata_shared.melee.beats import play_round
from fragata_shared.melee.sea import Sea
from fragata_shared.melee.wire import Round, Ship, Shot


@dataclass(frozen=True)
class Scene:
    round: int
    #: Those that began the round afloat.
    ships: Mapping[str, Ship]
    #: From 1. It is 0 before the first beat.
    beat: int = 0
    orders: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The square that each ship has just left.
    wakes: Mapping[str, str] = field(default_factory=dict)
    stopped: Mapping[str, str] = field(default_factory=dict)
    shots: Sequence[Shot] = ()
    reloading: Sequence[str] = ()
    battered: Sequence[str] = ()
    sunk: Sequence[str] = ()

    def seconds(self, timings: Timings) -> float:
        if self.battered or any(shot.hit for shot in self.shots):
            return timings.damage
        return timings.near_miss if self.shots or self.stopped or self.reloading else timings.sailing


def scenes(played: Round) -> list[Scene]:
    """The start; each beat's sailing and then its firing, if there is any; and the storm's damage."""
    ships = dict(played.ships)
    start = Scene(played.round, ships, orders=played.orders)
    steps = [start]
    for number, beat in enumerate(played.beats, 1):
        sailed = ships | {
            seat: structs.replace(ships[seat], square=pose.square, heading=pose.heading)
            for seat, pose in beat.ships.items()
        }
        if sailed != ships or beat.stopped:
            wakes = {seat: ship.square for seat, ship in ships.items() if ship.square != sailed[seat].square}
            steps.append(replace(start, ships=sailed, beat=number, wakes=wakes, stopped=beat.stopped))
        ships = sailed | {
            seat: structs.replace(sailed[seat], armour=pose.armour) for seat, pose in beat.ships.items()
        }
        if beat.shots or beat.reloading:
            fired = replace(start, ships=ships, beat=number, shots=beat.shots)
            steps.append(replace(fired, reloading=beat.reloading, sunk=beat.sunk))
    if played.battered:
        ships = ships | {
            seat: structs.replace(ships[seat], armour=ships[seat].armour - 1) for seat in played.battered
        }
        stormed = replace(start, ships=ships, beat=len(played.beats) + 1)
        steps.append(replace(stormed, battered=played.battered, sunk=played.foundered))
    return steps


def plan(sea: Sea, number: int, seat: str, ship: Ship, orders: Sequence[str]) -> Round:
    """The round as it would go with nobody else at sea, since where the others will be is unknown."""
    return play_round(sea, number, {seat: ship}, {seat: orders})[1]
